//! Users' text in output that may reach a terminal.

use alloc::borrow::Cow;
use alloc::format;
use alloc::string::String;
use core::fmt::{self, Display, Write};

/// Whether a character could move a terminal's cursor, or turn its text around.
pub fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// In double quotes, with controls and the common invisible characters escaped. `{:?}` would link Unicode's tables, which
/// add kilobytes to a game's download.
pub(crate) fn quoted(text: &str) -> impl Display {
    fmt::from_fn(move |out| {
        out.write_char('"')?;
        for character in text.chars() {
            let is_invisible = matches!(character, '\u{a0}' | '\u{200b}'..='\u{200f}' | '\u{feff}');
            if is_control(character) || is_invisible || matches!(character, '"' | '\\') {
                character
                    .escape_default()
                    .try_for_each(|it| out.write_char(it))?;
            } else {
                out.write_char(character)?;
            }
        }
        out.write_char('"')
    })
}

/// JSON with the same meaning, in which the controls that JSON lets a string hold are escaped too.
pub fn printable_json(json: &str) -> Cow<'_, str> {
    // Those below a space can only be layout here.
    let is_bare = |character| character > ' ' && is_control(character);
    if !json.contains(is_bare) {
        return json.into();
    }
    let mut escaped = String::new();
    for character in json.chars() {
        if is_bare(character) {
            escaped += &format!("\\u{:04x}", u32::from(character));
        } else {
            escaped.push(character);
        }
    }
    escaped.into()
}

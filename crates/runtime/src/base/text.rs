//! Users' text in output that may reach a terminal.

use alloc::borrow::Cow;
use alloc::format;
use alloc::string::String;

/// Whether a character could move a terminal's cursor, or turn its text around.
pub fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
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

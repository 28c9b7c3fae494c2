//! Users' text, made safe to show.

use std::borrow::Cow;

/// One line of a user's text, in which each character that a terminal would obey is spelt out.
pub fn printable(text: &str) -> Cow<'_, str> {
    spell_controls(text, |control| control.escape_default().to_string())
}

/// One line of JSON with the same meaning, in which the controls that JSON allows are escaped too.
pub fn printable_json(json: &str) -> Cow<'_, str> {
    spell_controls(json, |control| format!("\\u{:04x}", u32::from(control)))
}

fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn spell_controls(text: &str, spell: impl Fn(char) -> String) -> Cow<'_, str> {
    if !text.contains(is_control) {
        return text.into();
    }
    text.chars()
        .map(|it| {
            if is_control(it) {
                spell(it)
            } else {
                it.to_string()
            }
        })
        .collect()
}

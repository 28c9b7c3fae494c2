//! Users' text, made safe to show.

use std::borrow::Cow;

use wavesmith::authoring::text::is_control;
pub use wavesmith::authoring::text::printable_json;

/// Escapes the control characters in a user's text, so that a terminal shows it on one line.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_control) {
        return text.into();
    }
    let spelt = |it: char| match is_control(it) {
        true => it.escape_default().to_string(),
        false => it.to_string(),
    };
    text.chars().map(spelt).collect()
}

//! Messages, colour, and text that is safe to show.

use std::borrow::Cow;
use std::io::{self, BufWriter, Write};

use anstyle::{AnsiColor, Style};
use clap::ColorChoice;

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const FAINT: Style = Style::new().dimmed();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(crate) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(crate) const NOTICE: Style = AnsiColor::Cyan.on_default().bold();

pub(crate) fn choose_colour(choice: ColorChoice) {
    match choice {
        ColorChoice::Auto => {}
        ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
        ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
    }
}

/// Standard output, buffered, for text that may hold styles. Flush it, or its errors are lost.
pub(crate) fn styled_output() -> impl Write {
    BufWriter::new(anstream::stdout().lock())
}

/// Writes data to standard output as it is.
pub(crate) fn output(bytes: &[u8]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(bytes)?;
    out.flush()
}

/// Writes text that may hold styles to standard error.
pub(crate) fn message(styled: &str) {
    // With standard error gone, there is nowhere to report that.
    let _ = anstream::stderr().write_all(styled.as_bytes());
}

pub(crate) fn error(text: &str) {
    message(&format!(
        "{BAD}error{BAD:#}{BOLD}: {}{BOLD:#}\n",
        printable(text)
    ));
}

pub(crate) fn note(text: &str) {
    message(&format!("{NOTICE}note{NOTICE:#}: {}\n", printable(text)));
}

/// Whether a terminal would obey this character instead of showing it.
pub(crate) fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// One line of a user's text, with each control character spelt out.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    spell_controls(text, |control| control.escape_default().to_string())
}

/// `1 error`, `2 errors`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Compact JSON with the same meaning, in which the controls that JSON allows are escaped too.
pub(crate) fn printable_json(json: &str) -> Cow<'_, str> {
    spell_controls(json, |control| format!("\\u{:04x}", u32::from(control)))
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

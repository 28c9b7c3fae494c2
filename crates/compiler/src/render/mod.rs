//! Diagnostics as text.

mod excerpt;
mod human;
mod json;

use crate::{Diagnostic, Sources, limits};

/// How to show a diagnostic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// With the lines at fault, and the help.
    Human {
        /// Whether to use ANSI colours.
        colour: bool,
    },
    /// One line: `file:line:column: error[code]: message`.
    Short,
    /// One JSON object on one line, as `wave check --format json` prints it.
    Json,
}

/// One diagnostic, ending in a line end. No control character of the source gets through.
///
/// ```
/// use wavesmith_compiler::{Diagnostic, FileId, Format, Sources, Span, render};
///
/// let sources = Sources::new("cave.wave", "spawn 3 bat");
/// let own = Diagnostic::warning("no-model", FileId::ROOT.at(Span::new(8, 11)), "`bat` has no model");
/// assert_eq!(render(&own, &sources, Format::Short), "cave.wave:1:9: warning[no-model]: `bat` has no model\n");
/// ```
pub fn render(diagnostic: &Diagnostic, sources: &Sources, format: Format) -> String {
    match format {
        Format::Human { colour } => human::render(diagnostic, sources, colour),
        Format::Short => short(diagnostic, sources),
        Format::Json => json::render(diagnostic, sources),
    }
}

/// Many diagnostics. [`Format::Human`] shows at most 50, errors before warnings, and counts the rest.
pub fn render_all(diagnostics: &[Diagnostic], sources: &Sources, format: Format) -> String {
    let mut shown: Vec<_> = diagnostics.iter().collect();
    if matches!(format, Format::Human { .. }) && shown.len() > limits::SHOWN {
        shown.sort_by_key(|diagnostic| diagnostic.severity);
        shown.truncate(limits::SHOWN);
    }
    let mut text: String = shown.iter().map(|it| render(it, sources, format)).collect();
    let rest = diagnostics.len() - shown.len();
    if rest > 0 {
        text += &format!("and {rest} more, which `wave check --format short` lists\n\n");
    }
    text
}

fn short(diagnostic: &Diagnostic, sources: &Sources) -> String {
    let file = diagnostic.location.file;
    let start = sources.position(file, diagnostic.location.span.start);
    format!(
        "{}:{}:{}: {}[{}]: {}\n",
        printable(sources.name(file)),
        start.line,
        start.column,
        diagnostic.severity.name(),
        diagnostic.code,
        printable(&diagnostic.message),
    )
}

/// The text, safe to write to a terminal.
pub fn printable(text: &str) -> String {
    text.chars().map(visible).collect()
}

/// A stand-in for any character that would move a terminal's cursor or turn its text around.
fn visible(character: char) -> char {
    match character {
        '\t' => '\t',
        '\0'..='\x1f' => char::from_u32(0x2400 + character as u32).unwrap_or('\u{fffd}'),
        _ if wavesmith::authoring::text::is_control(character) => '\u{fffd}',
        _ => character,
    }
}

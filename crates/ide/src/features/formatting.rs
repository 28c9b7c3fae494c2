//! Runs the formatter of `wave fmt`, and returns its result as a small edit, so that the editor keeps its place.

use wavesmith_compiler::Span;

use crate::analysis::Analysis;

/// A replacement in the root file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextEdit {
    /// What to take out.
    pub span: Span,
    /// What to put in.
    pub text: String,
}

/// The edits that format the root file. `None` for a text with syntax errors, which is left alone.
pub fn format(analysis: &Analysis) -> Option<Vec<TextEdit>> {
    let old = analysis.text();
    let new = wavesmith_syntax::format(old).ok()?;
    if new == old {
        return Some(Vec::new());
    }
    // Only the lines from the first that differs to the last are replaced, so that marks and folds around them stay.
    let (old_lines, new_lines) = (old.split_inclusive('\n'), new.split_inclusive('\n'));
    let start = shared_length(old_lines, new_lines);
    let (old_rest, new_rest) = (
        old[start..].split_inclusive('\n'),
        new[start..].split_inclusive('\n'),
    );
    let tail = shared_length(old_rest.rev(), new_rest.rev());
    Some(vec![TextEdit {
        span: Span::new(start, old.len() - tail),
        text: new[start..new.len() - tail].to_owned(),
    }])
}

fn shared_length<'a>(
    left: impl Iterator<Item = &'a str>,
    right: impl Iterator<Item = &'a str>,
) -> usize {
    let shared = left.zip(right).take_while(|(left, right)| left == right);
    shared.map(|(line, _)| line.len()).sum()
}

//! `wave fmt`, as edits.

use lsp_types::TextEdit;
use wavesmith_syntax::{Span, format};

use crate::analysis::Analysis;

/// `None` for a text with syntax errors, which is left alone.
pub(crate) fn edits(analysis: &Analysis) -> Option<Vec<TextEdit>> {
    let old = analysis.text();
    let new = format(old).ok()?;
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
    let range = analysis.range(Span::new(start, old.len() - tail));
    Some(vec![TextEdit::new(
        range,
        new[start..new.len() - tail].to_owned(),
    )])
}

fn shared_length<'a>(
    left: impl Iterator<Item = &'a str>,
    right: impl Iterator<Item = &'a str>,
) -> usize {
    let shared = left.zip(right).take_while(|(left, right)| left == right);
    shared.map(|(line, _)| line.len()).sum()
}

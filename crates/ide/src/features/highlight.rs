//! Marks the other occurrences of the name under the cursor. Editors ask on every move, so it reads only one file.

use wavesmith_compiler::{FileId, Span};

use crate::analysis::Analysis;

/// One occurrence of a name in the root file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Highlight {
    /// The name.
    pub span: Span,
    /// Whether this occurrence declares it.
    pub is_declaration: bool,
}

/// Every occurrence in the root file of the name at `offset`, in order.
pub fn highlights(analysis: &Analysis, offset: usize) -> Vec<Highlight> {
    let offset = analysis.clamp(offset);
    let names = analysis.names();
    let symbols: Vec<_> = names.at(FileId::ROOT, offset).map(|it| it.symbol).collect();
    let occurrences = names.occurrences().iter();
    let own =
        occurrences.filter(|it| it.location.file == FileId::ROOT && symbols.contains(&it.symbol));
    let mut found: Vec<_> = own
        .map(|it| (it.location.span, !it.is_definition))
        .collect();
    found.sort();
    found.dedup_by_key(|(span, _)| *span);
    let highlights = found.into_iter().map(|(span, is_use)| Highlight {
        span,
        is_declaration: !is_use,
    });
    highlights.collect()
}

//! The other appearances of a name in one file.

use lsp_types::{DocumentHighlight, DocumentHighlightKind};
use wavesmith_compiler::FileId;

use crate::analysis::Analysis;

pub(crate) fn at(analysis: &Analysis, offset: usize) -> Vec<DocumentHighlight> {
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
    let highlights = found.into_iter().map(|(span, is_use)| DocumentHighlight {
        range: analysis.range(span),
        kind: Some(if is_use {
            DocumentHighlightKind::READ
        } else {
            DocumentHighlightKind::WRITE
        }),
    });
    highlights.collect()
}

//! From a name to its declaration, and from an import to its file.

use lsp_types::Location;
use wavesmith_compiler::internal::imported;
use wavesmith_compiler::{FileId, Span};
use wavesmith_syntax::{Head, Item};

use crate::analysis::Analysis;
use crate::tree;

pub(crate) fn at(analysis: &Analysis, offset: usize) -> Option<Location> {
    if let Some(Item::Statement(statement)) = tree::item_from(analysis.tree(), offset)
        && let Head::Import { path } = &statement.head
        && path.span.touches(offset)
    {
        let file = imported(&analysis.sources, FileId::ROOT.at(path.span))?;
        return Some(analysis.location(file.at(Span::at(0))));
    }
    let names = analysis.names();
    // An entry's name declares the entry and uses a kind; the kind is the one worth a jump.
    let occurrence = names
        .at(FileId::ROOT, offset)
        .min_by_key(|it| it.is_definition)?;
    Some(analysis.location(names.symbol(occurrence.symbol).definition))
}

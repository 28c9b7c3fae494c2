//! Go to definition: takes the user from a name to its declaration, and from an import to its file.

use wavesmith_compiler::internal::imported;
use wavesmith_compiler::{FileId, Location, Span};
use wavesmith_syntax::{Head, Item};

use crate::analysis::Analysis;
use crate::tree;

/// The declaration of the name at `offset`, or the start of the file that is imported there.
pub fn definition(analysis: &Analysis, offset: usize) -> Option<Location> {
    let offset = analysis.clamp(offset);
    if let Some(Item::Statement(statement)) = tree::item_from(analysis.tree(), offset)
        && let Head::Import { path } = &statement.head
        && path.span.touches(offset)
    {
        let file = imported(&analysis.sources, FileId::ROOT.at(path.span))?;
        return Some(file.at(Span::at(0)));
    }
    let names = analysis.names();
    // An entry's name declares the entry and uses a kind. The cursor is already at the entry, so go to the kind.
    let occurrence = names
        .at(FileId::ROOT, offset)
        .min_by_key(|it| it.is_definition)?;
    Some(names.symbol(occurrence.symbol).definition)
}

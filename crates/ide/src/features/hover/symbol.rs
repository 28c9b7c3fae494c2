//! Describes a name that the level declares, so that the user need not jump to its declaration.

use wavesmith::authoring::Item;
use wavesmith_compiler::FileId;
use wavesmith_compiler::internal::{Symbol, SymbolId, SymbolKind};

use crate::analysis::Analysis;
use crate::markup::words::shortened;
use crate::markup::{HoverBuilder, code};
use crate::previews::{self, entry, kind, volume};

const MAX_HEAD: usize = 120;

pub(super) fn describe(out: &mut HoverBuilder, analysis: &Analysis, id: SymbolId) {
    let names = analysis.names();
    let symbol = names.symbol(id);
    summary(out, analysis, symbol);
    if symbol.is_assumed {
        return;
    }
    let index = symbol.index;
    match (symbol.kind, symbol.parent) {
        (SymbolKind::Kind, _) => kind::describe(out, analysis, symbol),
        (SymbolKind::Tag, _) => entry::describe_tag(out, analysis, index),
        (SymbolKind::Volume, _) => volume::describe(out, analysis, symbol.definition),
        (SymbolKind::Table, _) => previews::describe(out, analysis, Item::Table(index)),
        (SymbolKind::Phase, _) => previews::describe(out, analysis, Item::Phase(index)),
        (SymbolKind::Segment, _) => previews::describe(out, analysis, Item::Segment(index)),
        (SymbolKind::Entry, Some(table)) => {
            let table = names.symbol(table).index;
            previews::describe(
                out,
                analysis,
                Item::Entry {
                    table,
                    entry: index,
                },
            );
        }
        _ => {}
    }
}

/// The kind that an entry is named after, if it has a declaration to show.
pub(super) fn describe_namesake(out: &mut HoverBuilder, analysis: &Analysis, id: SymbolId) {
    if declaration(analysis, analysis.names().symbol(id)).is_some() {
        out.separator();
        describe(out, analysis, id);
    }
}

/// A symbol's declaration, value and `///` comment. It has no preview, so it is cheap enough for every completion.
pub(crate) fn summary(out: &mut HoverBuilder, analysis: &Analysis, symbol: &Symbol) {
    let head = declaration(analysis, symbol);
    match &head {
        Some(head) => out.source(head),
        None => out.paragraph(format!(
            "The {} {}.",
            symbol.kind.noun(),
            code(&symbol.name)
        )),
    }
    if let Some(value) = &symbol.value
        && !head.is_some_and(|head| head.ends_with(&format!(": {value}")))
    {
        out.paragraph(format!(
            "That comes to {}.",
            code(&shortened(value, MAX_HEAD))
        ));
    }
    out.doc(symbol.doc.as_deref());
    if symbol.definition.file != FileId::ROOT {
        out.paragraph(format!(
            "From {}.",
            code(&analysis.file_name(symbol.definition.file))
        ));
    }
}

/// The head of the statement that declares it; `None` for a name that is declared by its first use.
fn declaration(analysis: &Analysis, symbol: &Symbol) -> Option<String> {
    let statement = analysis.statement_at(symbol.definition)?;
    let is_implied = symbol.kind == SymbolKind::Kind && statement.keyword.text != "kind";
    let head = analysis
        .sources
        .slice(symbol.definition.file.at(statement.head_span));
    (!is_implied).then(|| shortened(head, MAX_HEAD))
}

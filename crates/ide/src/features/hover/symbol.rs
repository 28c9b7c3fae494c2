//! Describes a name that the level declares, so that the user need not jump to its declaration.

use wavesmith::authoring::Item;
use wavesmith_compiler::FileId;
use wavesmith_compiler::internal::{Symbol, SymbolId, SymbolKind};

use super::template;
use crate::analysis::Analysis;
use crate::markup::words::shortened;
use crate::markup::{HoverBuilder, code};
use crate::previews::{self, entry, kind, volume};
use crate::templates;

const MAX_HEAD: usize = 120;

/// `from` is the file that the cursor is in.
pub(super) fn describe(out: &mut HoverBuilder, analysis: &Analysis, from: FileId, id: SymbolId) {
    let names = analysis.names();
    let symbol = names.symbol(id);
    summary(out, analysis, from, id);
    if symbol.is_assumed {
        return;
    }
    let index = symbol.index;
    match (symbol.kind, symbol.parent) {
        (SymbolKind::Kind, _) => kind::describe(out, analysis, symbol),
        (SymbolKind::Parameter, _) => template::values(out, analysis, symbol),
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
pub(super) fn describe_namesake(
    out: &mut HoverBuilder,
    analysis: &Analysis,
    from: FileId,
    id: SymbolId,
) {
    if declaration(analysis, analysis.names().symbol(id)).is_some() {
        out.separator();
        describe(out, analysis, from, id);
    }
}

/// A symbol's declaration, value and `///` comment. It has no preview, so it is cheap enough for every completion.
pub(crate) fn summary(out: &mut HoverBuilder, analysis: &Analysis, from: FileId, id: SymbolId) {
    let symbol = analysis.names().symbol(id);
    let head = declaration(analysis, symbol);
    let owner = symbol
        .parent
        .filter(|_| symbol.kind == SymbolKind::Parameter);
    if let Some(owner) = owner.map(|it| &analysis.names().symbol(it).name) {
        let value = templates::argument(analysis, id)
            .map(|it| format!(" Here it is {}.", code(&shortened(it, MAX_HEAD))));
        out.paragraph(format!(
            "The parameter {} of {}.{}",
            code(&symbol.name),
            code(owner),
            value.unwrap_or_default()
        ));
        return out.doc(symbol.doc.as_deref());
    }
    match &head {
        Some(head) => out.source(head),
        None => out.paragraph(format!(
            "The {} {}.",
            symbol.kind.noun(),
            code(&symbol.name)
        )),
    }
    if let Some(value) = &symbol.value
        && analysis.statement_at(symbol.definition).is_none_or(|it| {
            !analysis
                .sources
                .slice(symbol.definition.file.at(it.head_span))
                .ends_with(&format!(": {value}"))
        })
    {
        out.paragraph(format!(
            "That comes to {}.",
            code(&shortened(value, MAX_HEAD))
        ));
    }
    out.doc(symbol.doc.as_deref());
    if symbol.definition.file != from {
        out.paragraph(format!(
            "From {}.",
            code(&analysis.file_name(symbol.definition.file))
        ));
    }
}

/// The head of the statement that declares it; `None` for a name that is declared by its first use.
fn declaration(analysis: &Analysis, symbol: &Symbol) -> Option<String> {
    let statement = analysis.statement_at(symbol.definition)?;
    let is_implied = (symbol.kind == SymbolKind::Kind && statement.keyword.text != "kind")
        || statement.keyword.text == "use";
    let head = analysis
        .sources
        .slice(symbol.definition.file.at(statement.head_span));
    (!is_implied).then(|| shortened(head, MAX_HEAD))
}

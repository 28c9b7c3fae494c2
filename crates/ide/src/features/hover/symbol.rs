//! A name that the level declares.

use wavesmith::authoring::Item;
use wavesmith_compiler::FileId;
use wavesmith_compiler::internal::{Symbol, SymbolId, SymbolKind};

use crate::analysis::Analysis;
use crate::card::words::shortened;
use crate::card::{Card, code};
use crate::previews::{self, entry, kind, volume};

const MAX_HEAD: usize = 120;

pub(super) fn describe(card: &mut Card, analysis: &Analysis, id: SymbolId) {
    let names = analysis.names();
    let symbol = names.symbol(id);
    summary(card, analysis, symbol);
    let index = symbol.index;
    match (symbol.kind, symbol.parent) {
        (SymbolKind::Kind, _) => kind::describe(card, analysis, symbol),
        (SymbolKind::Tag, _) => entry::describe_tag(card, analysis, index),
        (SymbolKind::Volume, _) => volume::describe(card, analysis, symbol.definition),
        (SymbolKind::Table, _) => previews::describe(card, analysis, Item::Table(index)),
        (SymbolKind::Phase, _) => previews::describe(card, analysis, Item::Phase(index)),
        (SymbolKind::Segment, _) => previews::describe(card, analysis, Item::Segment(index)),
        (SymbolKind::Entry, Some(table)) => {
            let table = names.symbol(table).index;
            previews::describe(
                card,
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
pub(super) fn describe_namesake(card: &mut Card, analysis: &Analysis, id: SymbolId) {
    if declaration(analysis, analysis.names().symbol(id)).is_some() {
        card.divide();
        describe(card, analysis, id);
    }
}

/// What it is and what its author said of it. That is quick enough for every item of a completion.
pub(crate) fn summary(card: &mut Card, analysis: &Analysis, symbol: &Symbol) {
    let head = declaration(analysis, symbol);
    match &head {
        Some(head) => card.source(head),
        None => card.say(format!(
            "The {} {}.",
            symbol.kind.noun(),
            code(&symbol.name)
        )),
    }
    if let Some(value) = &symbol.value
        && !head.is_some_and(|head| head.ends_with(&format!(": {value}")))
    {
        card.say(format!(
            "That comes to {}.",
            code(&shortened(value, MAX_HEAD))
        ));
    }
    card.doc(symbol.doc.as_deref());
    if symbol.definition.file != FileId::ROOT {
        card.say(format!(
            "From {}.",
            code(&analysis.file_name(symbol.definition.file))
        ));
    }
}

/// The head of the statement that declares it; `None` for a name that using declares.
fn declaration(analysis: &Analysis, symbol: &Symbol) -> Option<String> {
    let statement = analysis.statement_at(symbol.definition)?;
    let is_implied = symbol.kind == SymbolKind::Kind && statement.keyword.text != "kind";
    let head = analysis
        .sources
        .slice(symbol.definition.file.at(statement.head_span));
    (!is_implied).then(|| shortened(head, MAX_HEAD))
}

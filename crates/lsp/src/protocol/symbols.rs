//! Outlines and found declarations, in the protocol's shape.

use lsp_types::{DocumentSymbol, Location, OneOf, SymbolKind, WorkspaceSymbol};
use wavesmith_ide::{FileId, FlatSymbol, OutlineKind, OutlineSymbol};

use crate::client::Kinds;
use crate::snapshot::Snapshot;

pub(crate) fn nested(
    snapshot: &Snapshot,
    kinds: Kinds,
    symbols: Vec<OutlineSymbol>,
) -> Vec<DocumentSymbol> {
    #[expect(deprecated, reason = "the field cannot be left out")]
    let convert = |symbol: OutlineSymbol| DocumentSymbol {
        name: symbol.name,
        detail: symbol.detail,
        kind: icon(kinds, symbol.kind),
        tags: None,
        deprecated: None,
        range: snapshot.range(symbol.span),
        selection_range: snapshot.range(symbol.name_span),
        children: Some(nested(snapshot, kinds, symbol.children)).filter(|it| !it.is_empty()),
    };
    symbols.into_iter().map(convert).collect()
}

pub(crate) fn flat(
    snapshot: &Snapshot,
    kinds: Kinds,
    symbols: Vec<FlatSymbol>,
) -> Vec<WorkspaceSymbol> {
    let convert = |symbol: FlatSymbol| {
        let location = snapshot.location(FileId::ROOT.at(symbol.span));
        located(kinds, symbol, location)
    };
    symbols.into_iter().map(convert).collect()
}

pub(crate) fn located(kinds: Kinds, symbol: FlatSymbol, location: Location) -> WorkspaceSymbol {
    WorkspaceSymbol {
        name: symbol.name,
        kind: icon(kinds, symbol.kind),
        tags: None,
        container_name: symbol.container,
        location: OneOf::Left(location),
        data: None,
    }
}

/// The VS Code extension finds expectations by their kind, so nothing else may be an event.
fn icon(kinds: Kinds, kind: OutlineKind) -> SymbolKind {
    let best = match kind {
        OutlineKind::Constant => SymbolKind::CONSTANT,
        OutlineKind::Signal => SymbolKind::VARIABLE,
        OutlineKind::Places => SymbolKind::ARRAY,
        OutlineKind::Kind => SymbolKind::CLASS,
        OutlineKind::Table => SymbolKind::ENUM,
        OutlineKind::Entry => SymbolKind::ENUM_MEMBER,
        OutlineKind::Phase => SymbolKind::FUNCTION,
        OutlineKind::Segment => SymbolKind::NAMESPACE,
        OutlineKind::Encounter => SymbolKind::STRUCT,
        OutlineKind::Checkpoint => SymbolKind::KEY,
        OutlineKind::NamedSpawn => SymbolKind::OBJECT,
        OutlineKind::Template => SymbolKind::CONSTRUCTOR,
        OutlineKind::Unnamed => SymbolKind::OPERATOR,
        OutlineKind::Expectation => SymbolKind::EVENT,
    };
    kinds.choose(best, SymbolKind::FIELD)
}

//! The outline of a file, and the search through all files. Both need only the tree.

use lsp_types::{DocumentSymbol, Location, OneOf, SymbolKind, Uri, WorkspaceSymbol};
use wavesmith_syntax::{Block, ExprKind, Head, Name, Span, Statement, parse};

use crate::analysis::Analysis;
use crate::card::words::shortened;
use crate::positions::Lines;
use crate::workspace::Workspace;

const MAX_FOUND: usize = 500;
const MAX_LABEL: usize = 60;

pub(crate) fn outline(analysis: &Analysis) -> Vec<DocumentSymbol> {
    symbols_in(analysis.tree(), analysis.text(), analysis.lines())
}

/// For an editor that cannot nest symbols.
pub(crate) fn flat_outline(analysis: &Analysis) -> Vec<WorkspaceSymbol> {
    let mut found = Vec::new();
    flatten(outline(analysis), &analysis.files[0].uri, None, &mut found);
    found
}

/// The declarations whose names hold the letters of `query`, in order; the closest first.
pub(crate) fn search(workspace: &mut Workspace, query: &str) -> Vec<WorkspaceSymbol> {
    let (query, mut found) = (query.to_lowercase(), Vec::new());
    for (uri, text, lines) in workspace.texts() {
        flatten(
            symbols_in(&parse(&text).tree, &text, &lines),
            &uri,
            None,
            &mut found,
        );
        found.retain(|symbol| {
            let mut letters = symbol.name.chars().flat_map(char::to_lowercase);
            symbol.kind != SymbolKind::OPERATOR
                && query.chars().all(|it| letters.any(|letter| letter == it))
        });
        found.sort_by_cached_key(|symbol| {
            (
                !symbol.name.to_lowercase().contains(&query),
                symbol.name.len(),
            )
        });
        found.truncate(MAX_FOUND);
    }
    found
}

fn flatten(
    symbols: Vec<DocumentSymbol>,
    uri: &Uri,
    container: Option<&str>,
    found: &mut Vec<WorkspaceSymbol>,
) {
    for symbol in symbols {
        found.push(WorkspaceSymbol {
            name: symbol.name.clone(),
            kind: symbol.kind,
            tags: None,
            container_name: container.map(str::to_owned),
            location: OneOf::Left(Location::new(uri.clone(), symbol.range)),
            data: None,
        });
        flatten(
            symbol.children.unwrap_or_default(),
            uri,
            Some(&symbol.name),
            found,
        );
    }
}

fn symbols_in(block: &Block, text: &str, lines: &Lines) -> Vec<DocumentSymbol> {
    let symbols = block.statements().filter_map(|statement| {
        let head = shortened(&text[statement.head_span.range()], MAX_LABEL);
        let (kind, name) = classify(statement)?;
        let (label, span, detail) = match name {
            Some((label, span)) if !label.trim().is_empty() => {
                let rest = text
                    .get(span.end..statement.head_span.end)
                    .unwrap_or_default();
                let detail = format!(
                    "{} {}",
                    statement.keyword.text,
                    rest.trim_start_matches(':')
                );
                (
                    shortened(label, MAX_LABEL),
                    span,
                    Some(shortened(&detail, MAX_LABEL)),
                )
            }
            _ => (head, statement.head_span, None),
        };
        let children = statement
            .block
            .as_ref()
            .map(|block| symbols_in(block, text, lines));
        #[expect(deprecated, reason = "the field cannot be left out")]
        Some(DocumentSymbol {
            name: label,
            detail,
            kind,
            tags: None,
            deprecated: None,
            range: lines.range(text, statement.span.to(span)),
            selection_range: lines.range(text, span),
            children: children.filter(|children| !children.is_empty()),
        })
    });
    symbols.collect()
}

/// The VS Code extension finds expectations by their kind, so nothing else may be an event.
fn classify(statement: &Statement) -> Option<(SymbolKind, Option<(&str, Span)>)> {
    let (kind, name): (_, Option<&Name>) = match &statement.head {
        Head::Const { name, .. } => (SymbolKind::CONSTANT, Some(name)),
        Head::Signal { name, .. } => (SymbolKind::VARIABLE, Some(name)),
        Head::Spots { name, .. } | Head::Volume { name, .. } => (SymbolKind::ARRAY, Some(name)),
        Head::Kind { name, .. } => (SymbolKind::CLASS, Some(name)),
        Head::Table { name } => (SymbolKind::ENUM, Some(name)),
        Head::Entry { name } => (SymbolKind::ENUM_MEMBER, Some(name)),
        Head::Phase { name, .. } | Head::Stage { name, .. } => (SymbolKind::FUNCTION, Some(name)),
        Head::Segment { name, .. } => (SymbolKind::NAMESPACE, Some(name)),
        Head::Boss { name } | Head::Camp { name } => (SymbolKind::STRUCT, Some(name)),
        Head::Checkpoint { name } => (SymbolKind::KEY, Some(name)),
        Head::Spawn {
            alias: Some(name), ..
        } => (SymbolKind::OBJECT, Some(name)),
        Head::Rule { .. } | Head::If { .. } | Head::On { .. } | Head::Spawn { .. } => {
            (SymbolKind::OPERATOR, None)
        }
        Head::Expect { title } => {
            let name = match &title.kind {
                ExprKind::Text(text) => Some((text.as_str(), title.span)),
                _ => None,
            };
            return Some((SymbolKind::EVENT, name));
        }
        _ => return None,
    };
    Some((kind, name.map(|name| (name.text.as_str(), name.span))))
}

//! The outline of a file, and the search for declarations in all files. Both read only the syntax tree, so a search
//! compiles nothing.

use wavesmith_syntax::{Block, ExprKind, Head, Name, Span, Statement, parse};

use crate::analysis::Analysis;
use crate::markup::words::shortened;

const MAX_FOUND: usize = 500;
const MAX_LABEL: usize = 60;

/// A statement in the outline of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OutlineSymbol {
    /// Its name, or its head if it has none.
    pub name: String,
    /// Its head without the name.
    pub detail: Option<String>,
    /// What it is.
    pub kind: OutlineKind,
    /// The whole statement.
    pub span: Span,
    /// Its name, or its head if it has none.
    pub name_span: Span,
    /// The statements in its block.
    pub children: Vec<OutlineSymbol>,
}

/// A statement in a list without nesting.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FlatSymbol {
    /// Its name, or its head if it has none.
    pub name: String,
    /// What it is.
    pub kind: OutlineKind,
    /// The name of the statement that it is in.
    pub container: Option<String>,
    /// The whole statement.
    pub span: Span,
}

/// The sort of a statement, for choosing its icon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutlineKind {
    /// A `const`.
    Constant,
    /// A `signal`.
    Signal,
    /// `spots` or a `volume`.
    Places,
    /// A `kind`.
    Kind,
    /// A `table`.
    Table,
    /// An `entry`.
    Entry,
    /// A `phase`, or a boss's `stage`.
    Phase,
    /// A `segment`.
    Segment,
    /// A `boss` or a `camp`.
    Encounter,
    /// A `checkpoint`.
    Checkpoint,
    /// A `spawn` that is named with `as`.
    NamedSpawn,
    /// A `template`.
    Template,
    /// A rule, an `if`, an `on`, a `use` or a `spawn` without a name.
    Unnamed,
    /// An `expect`.
    Expectation,
}

/// The outline of the root file.
pub fn outline(analysis: &Analysis) -> Vec<OutlineSymbol> {
    symbols_in(analysis.tree(), analysis.text())
}

/// The outline of the root file, for an editor that cannot nest symbols.
pub fn flat_outline(analysis: &Analysis) -> Vec<FlatSymbol> {
    let mut found = Vec::new();
    flatten(outline(analysis), None, &mut found);
    found
}

/// The declarations whose names contain the letters of `query` in order, each with its file. The closest matches come
/// first, and there are at most 500.
///
/// A file is whatever the caller likes, and `text_of` gives its text. It is cloned for each of its matches.
pub fn search_symbols<File: Clone>(
    files: impl IntoIterator<Item = File>,
    text_of: impl Fn(&File) -> &str,
    query: &str,
) -> Vec<(File, FlatSymbol)> {
    let (query, mut found) = (query.to_lowercase(), Vec::new());
    for file in files {
        let (text, mut symbols) = (text_of(&file), Vec::new());
        flatten(symbols_in(&parse(text).tree, text), None, &mut symbols);
        symbols.retain(|symbol| {
            let mut letters = symbol.name.chars().flat_map(char::to_lowercase);
            symbol.kind != OutlineKind::Unnamed
                && query.chars().all(|it| letters.any(|letter| letter == it))
        });
        found.extend(symbols.into_iter().map(|symbol| (file.clone(), symbol)));
        found.sort_by_cached_key(|(_, symbol)| {
            (
                !symbol.name.to_lowercase().contains(&query),
                symbol.name.len(),
            )
        });
        found.truncate(MAX_FOUND);
    }
    found
}

fn flatten(symbols: Vec<OutlineSymbol>, container: Option<&str>, found: &mut Vec<FlatSymbol>) {
    for symbol in symbols {
        found.push(FlatSymbol {
            name: symbol.name.clone(),
            kind: symbol.kind,
            container: container.map(str::to_owned),
            span: symbol.span,
        });
        flatten(symbol.children, Some(&symbol.name), found);
    }
}

fn symbols_in(block: &Block, text: &str) -> Vec<OutlineSymbol> {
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
            .map(|block| symbols_in(block, text));
        Some(OutlineSymbol {
            name: label,
            detail,
            kind,
            span: statement.span.to(span),
            name_span: span,
            children: children.unwrap_or_default(),
        })
    });
    symbols.collect()
}

/// A statement's sort, with its name and where that is written. `None` if the outline leaves it out.
fn classify(statement: &Statement) -> Option<(OutlineKind, Option<(&str, Span)>)> {
    let (kind, name): (_, Option<&Name>) = match &statement.head {
        Head::Const { name, .. } => (OutlineKind::Constant, Some(name)),
        Head::Signal { name, .. } => (OutlineKind::Signal, Some(name)),
        Head::Spots { name, .. } | Head::Volume { name, .. } => (OutlineKind::Places, Some(name)),
        Head::Kind { name, .. } => (OutlineKind::Kind, Some(name)),
        Head::Table { name } => (OutlineKind::Table, Some(name)),
        Head::Entry { name } => (OutlineKind::Entry, Some(name)),
        Head::Phase { name, .. } | Head::Stage { name, .. } => (OutlineKind::Phase, Some(name)),
        Head::Segment { name, .. } => (OutlineKind::Segment, Some(name)),
        Head::Boss { name } | Head::Camp { name } => (OutlineKind::Encounter, Some(name)),
        Head::Template { name, .. } => (OutlineKind::Template, Some(name)),
        Head::Checkpoint { name } => (OutlineKind::Checkpoint, Some(name)),
        Head::Spawn {
            alias: Some(name), ..
        } => (OutlineKind::NamedSpawn, Some(name)),
        Head::Rule { .. }
        | Head::If { .. }
        | Head::Else { .. }
        | Head::On { .. }
        | Head::Use { .. }
        | Head::Spawn { .. } => (OutlineKind::Unnamed, None),
        Head::Expect { title } => {
            let name = match &title.kind {
                ExprKind::Text(text) => Some((text.as_str(), title.span)),
                _ => None,
            };
            return Some((OutlineKind::Expectation, name));
        }
        _ => return None,
    };
    Some((kind, name.map(|name| (name.text.as_str(), name.span))))
}

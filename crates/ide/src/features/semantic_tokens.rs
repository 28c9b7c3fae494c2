//! Colours by meaning: the same word can be a keyword, a kind or a field.

use lsp_types::{Position, Range, SemanticToken, SemanticTokens};
use wavesmith_compiler::internal::SymbolKind;
use wavesmith_compiler::internal::vocabulary::{BUILTINS, MEASURES};
use wavesmith_compiler::{FileId, Span};
use wavesmith_syntax::{Class, classify};

use crate::analysis::Analysis;

/// In the order of [`Type`].
pub(crate) const TYPES: &[&str] = &[
    "keyword",
    "property",
    "function",
    "variable",
    "number",
    "string",
    "operator",
    "comment",
    "type",
    "enum",
    "enumMember",
    "namespace",
    "event",
];

#[derive(Clone, Copy)]
enum Type {
    Keyword,
    Property,
    Function,
    Variable,
    Number,
    Text,
    Operator,
    Comment,
    Kind,
    Table,
    Member,
    Part,
    Event,
}

/// In the order of their bits.
pub(crate) const MODIFIERS: &[&str] =
    &["declaration", "readonly", "defaultLibrary", "documentation"];
const DECLARATION: u32 = 1;
const READONLY: u32 = 2;
const BUILT_IN: u32 = 4;
const DOCUMENTATION: u32 = 8;

pub(crate) fn all(analysis: &Analysis) -> SemanticTokens {
    let classes = match analysis.is_refused() {
        true => Vec::new(),
        false => classify(analysis.text(), analysis.tree()),
    };
    let styled = classes
        .into_iter()
        .filter_map(|(span, class)| Some((span, style(analysis, span, class)?)));
    let mut previous = Position::default();
    let tokens = styled.map(|(span, style)| {
        let Range { start, end } = analysis.range(span);
        let margin = if start.line == previous.line {
            previous.character
        } else {
            0
        };
        let token = SemanticToken {
            delta_line: start.line - previous.line,
            delta_start: start.character - margin,
            length: end.character - start.character,
            token_type: style.0 as u32,
            token_modifiers_bitset: style.1,
        };
        previous = start;
        token
    });
    SemanticTokens {
        result_id: None,
        data: tokens.collect(),
    }
}

fn style(analysis: &Analysis, span: Span, class: Class) -> Option<(Type, u32)> {
    Some(match class {
        Class::Keyword | Class::Bool => (Type::Keyword, 0),
        Class::Field => symbol_style(analysis, span).unwrap_or((Type::Property, 0)),
        Class::Function => (Type::Function, BUILT_IN),
        Class::Name => {
            return symbol_style(analysis, span).or_else(|| built_in_style(analysis, span));
        }
        Class::Number => (Type::Number, 0),
        Class::Text => (Type::Text, 0),
        Class::Operator => (Type::Operator, 0),
        Class::Comment => (Type::Comment, 0),
        Class::DocComment => (Type::Comment, DOCUMENTATION),
        _ => return None,
    })
}

fn symbol_style(analysis: &Analysis, span: Span) -> Option<(Type, u32)> {
    let names = analysis.names();
    let here = names
        .at(FileId::ROOT, span.start)
        .filter(|it| it.location.span == span);
    // An entry that is named after its kind looks like that kind everywhere else.
    let occurrence = here.min_by_key(|it| names.symbol(it.symbol).kind)?;
    let (token_type, modifiers) = match names.symbol(occurrence.symbol).kind {
        SymbolKind::Constant | SymbolKind::Spots | SymbolKind::Volume => (Type::Variable, READONLY),
        SymbolKind::Signal | SymbolKind::Spawn => (Type::Variable, 0),
        SymbolKind::Kind => (Type::Kind, 0),
        SymbolKind::Table => (Type::Table, 0),
        SymbolKind::Entry | SymbolKind::Tag => (Type::Member, 0),
        SymbolKind::Phase | SymbolKind::Segment | SymbolKind::Stage | SymbolKind::Camp => {
            (Type::Part, 0)
        }
        SymbolKind::Checkpoint | SymbolKind::Event => (Type::Event, 0),
    };
    Some((
        token_type,
        modifiers
            | if occurrence.is_definition {
                DECLARATION
            } else {
                0
            },
    ))
}

fn built_in_style(analysis: &Analysis, span: Span) -> Option<(Type, u32)> {
    let word = &analysis.text()[span.range()];
    let is_built_in = BUILTINS
        .iter()
        .chain(MEASURES)
        .any(|it| it.signature == word);
    is_built_in.then_some((Type::Variable, READONLY | BUILT_IN))
}

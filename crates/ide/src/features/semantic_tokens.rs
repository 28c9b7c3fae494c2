//! Colours text by its meaning. An editor's own grammar cannot, because the same word can be a keyword, a kind or a field.

use wavesmith_compiler::internal::SymbolKind;
use wavesmith_compiler::internal::vocabulary::{BUILTINS, MEASURES};
use wavesmith_compiler::{FileId, Span};
use wavesmith_syntax::{Class, classify};

use crate::analysis::Analysis;

/// A piece of text to colour. It never spans lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SemanticToken {
    /// The text.
    pub span: Span,
    /// What it is.
    pub kind: TokenKind,
    /// What else is known of it.
    pub modifiers: TokenModifiers,
}

/// What a token is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// A keyword, `true` or `false`.
    Keyword,
    /// The name of a field or a property.
    Property,
    /// A built-in function.
    Function,
    /// The name of a value, of spots or of a spawn.
    Variable,
    /// A number, with its unit.
    Number,
    /// Text in quotes.
    Text,
    /// An operator.
    Operator,
    /// A comment.
    Comment,
    /// The name of a kind.
    Kind,
    /// The name of a table.
    Table,
    /// The name of an entry or a tag.
    Member,
    /// The name of a phase, segment, stage or camp.
    Part,
    /// The name of an event or a checkpoint.
    Event,
}

/// Facts about a token that a theme may show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TokenModifiers {
    /// It declares its name.
    pub declaration: bool,
    /// The level cannot change its value.
    pub readonly: bool,
    /// It is part of the language.
    pub built_in: bool,
    /// It is a `///` comment.
    pub documentation: bool,
}

const NONE: TokenModifiers = TokenModifiers {
    declaration: false,
    readonly: false,
    built_in: false,
    documentation: false,
};
const READONLY: TokenModifiers = TokenModifiers {
    readonly: true,
    ..NONE
};
const BUILT_IN: TokenModifiers = TokenModifiers {
    built_in: true,
    ..NONE
};
const DOCUMENTATION: TokenModifiers = TokenModifiers {
    documentation: true,
    ..NONE
};

/// The tokens of the root file, in order.
pub fn semantic_tokens(analysis: &Analysis) -> Vec<SemanticToken> {
    if analysis.exceeds_limits() {
        return Vec::new();
    }
    let classes = classify(analysis.text(), analysis.tree()).into_iter();
    let tokens = classes.filter_map(|(span, class)| {
        let (kind, modifiers) = style(analysis, span, class)?;
        Some(SemanticToken {
            span,
            kind,
            modifiers,
        })
    });
    tokens.collect()
}

fn style(analysis: &Analysis, span: Span, class: Class) -> Option<(TokenKind, TokenModifiers)> {
    Some(match class {
        Class::Keyword | Class::Bool => (TokenKind::Keyword, NONE),
        Class::Field => symbol_style(analysis, span).unwrap_or((TokenKind::Property, NONE)),
        Class::Function => (TokenKind::Function, BUILT_IN),
        Class::Name => {
            return symbol_style(analysis, span).or_else(|| built_in_style(analysis, span));
        }
        Class::Number => (TokenKind::Number, NONE),
        Class::Text => (TokenKind::Text, NONE),
        Class::Operator => (TokenKind::Operator, NONE),
        Class::Comment => (TokenKind::Comment, NONE),
        Class::DocComment => (TokenKind::Comment, DOCUMENTATION),
        _ => return None,
    })
}

fn symbol_style(analysis: &Analysis, span: Span) -> Option<(TokenKind, TokenModifiers)> {
    let names = analysis.names();
    let here = names
        .at(FileId::ROOT, span.start)
        .filter(|it| it.location.span == span);
    // An entry that is named after its kind looks like that kind everywhere else.
    let occurrence = here.min_by_key(|it| names.symbol(it.symbol).kind)?;
    let (kind, modifiers) = match names.symbol(occurrence.symbol).kind {
        SymbolKind::Constant | SymbolKind::Parameter | SymbolKind::Spots | SymbolKind::Volume => {
            (TokenKind::Variable, READONLY)
        }
        SymbolKind::Signal | SymbolKind::Spawn => (TokenKind::Variable, NONE),
        SymbolKind::Kind => (TokenKind::Kind, NONE),
        SymbolKind::Table => (TokenKind::Table, NONE),
        SymbolKind::Entry | SymbolKind::Tag => (TokenKind::Member, NONE),
        SymbolKind::Template
        | SymbolKind::Phase
        | SymbolKind::Segment
        | SymbolKind::Stage
        | SymbolKind::Camp => (TokenKind::Part, NONE),
        SymbolKind::Checkpoint | SymbolKind::Event => (TokenKind::Event, NONE),
    };
    let declaration = occurrence.is_definition;
    Some((
        kind,
        TokenModifiers {
            declaration,
            ..modifiers
        },
    ))
}

fn built_in_style(analysis: &Analysis, span: Span) -> Option<(TokenKind, TokenModifiers)> {
    let word = &analysis.text()[span.range()];
    let is_built_in = BUILTINS
        .iter()
        .chain(MEASURES)
        .any(|it| it.signature == word);
    is_built_in.then_some((
        TokenKind::Variable,
        TokenModifiers {
            readonly: true,
            ..BUILT_IN
        },
    ))
}

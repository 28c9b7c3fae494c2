//! Colours text by its meaning. An editor's own grammar cannot, because the same word can be a keyword, a kind or a field.

use wavesmith_compiler::internal::SymbolKind;
use wavesmith_compiler::internal::vocabulary::{BUILTINS, BlockKind, FIELDS, MEASURES, ValueType};
use wavesmith_compiler::{FileId, Span};
use wavesmith_syntax::{Class, classify};

use crate::analysis::Analysis;
use crate::tree::EnclosingBlock;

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
    /// A built-in function, or a template.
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
    /// A template's parameter.
    Parameter,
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
        Class::Function => symbol_style(analysis, span).unwrap_or((TokenKind::Function, BUILT_IN)),
        Class::Name => {
            return symbol_style(analysis, span).or_else(|| word_style(analysis, span));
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
    // An entry that is named after its kind looks like that kind everywhere else, and a parameter hides all.
    let occurrence = here.min_by_key(|it| {
        let kind = names.symbol(it.symbol).kind;
        (kind != SymbolKind::Parameter, kind)
    })?;
    let (kind, modifiers) = match names.symbol(occurrence.symbol).kind {
        SymbolKind::Parameter => (TokenKind::Parameter, NONE),
        SymbolKind::Template => (TokenKind::Function, NONE),
        SymbolKind::Constant | SymbolKind::Spots | SymbolKind::Volume => {
            (TokenKind::Variable, READONLY)
        }
        SymbolKind::Signal | SymbolKind::Spawn => (TokenKind::Variable, NONE),
        SymbolKind::Kind => (TokenKind::Kind, NONE),
        SymbolKind::Table => (TokenKind::Table, NONE),
        SymbolKind::Entry | SymbolKind::Tag => (TokenKind::Member, NONE),
        SymbolKind::Phase | SymbolKind::Segment | SymbolKind::Stage | SymbolKind::Camp => {
            (TokenKind::Part, NONE)
        }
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

/// A name that nothing declares: a property, one of a field's fixed words, or a built-in value.
fn word_style(analysis: &Analysis, span: Span) -> Option<(TokenKind, TokenModifiers)> {
    let (text, word) = (analysis.text(), &analysis.text()[span.range()]);
    let after = |sign: char| {
        let before = text[..span.start].trim_end().strip_suffix(sign)?.trim_end();
        before
            .rsplit(|it: char| !it.is_alphanumeric() && it != '_')
            .next()
    };
    let is_in_properties =
        || EnclosingBlock::at(analysis.tree(), text, span.start).kind == BlockKind::Properties;
    let field = after(':');
    let mut types = FIELDS
        .iter()
        .filter(|it| Some(it.name) == field)
        .map(|it| it.value);
    if after('(') == Some("base") || types.clone().any(|it| it == ValueType::Property) {
        return Some((TokenKind::Property, NONE));
    }
    if types.any(|it| matches!(it, ValueType::Word(words) if words.contains(&word))) {
        return Some((TokenKind::Member, BUILT_IN));
    }
    // As the whole value of a property, this word stays a word.
    let is_alone = || {
        !text[span.end..]
            .trim_start_matches([' ', '\t'])
            .starts_with(['+', '-', '*', '<', '>', '=', '!'])
    };
    let is_plain_word = word == "remaining" && field.is_some() && is_alone() && is_in_properties();
    let is_built_in = BUILTINS
        .iter()
        .chain(MEASURES)
        .any(|it| it.signature == word);
    let modifiers = TokenModifiers {
        readonly: true,
        ..BUILT_IN
    };
    (is_built_in && !is_plain_word).then_some((TokenKind::Variable, modifiers))
}

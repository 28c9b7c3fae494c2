//! Encodes tokens as the protocol wants them: by number, each relative to the one before.

use lsp_types::{Position, Range, SemanticToken, SemanticTokens};
use wavesmith_ide::{self as ide, TokenKind, TokenModifiers};

use crate::snapshot::Snapshot;

/// In the order of [`type_number`].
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
    "parameter",
];

/// In the order of [`modifier_bits`].
pub(crate) const MODIFIERS: &[&str] =
    &["declaration", "readonly", "defaultLibrary", "documentation"];

pub(crate) fn encode(snapshot: &Snapshot, tokens: Vec<ide::SemanticToken>) -> SemanticTokens {
    let mut previous = Position::default();
    let encoded = tokens.into_iter().map(|token| {
        let Range { start, end } = snapshot.range(token.span);
        let margin = if start.line == previous.line {
            previous.character
        } else {
            0
        };
        let encoded = SemanticToken {
            delta_line: start.line - previous.line,
            delta_start: start.character - margin,
            length: end.character - start.character,
            token_type: type_number(token.kind),
            token_modifiers_bitset: modifier_bits(token.modifiers),
        };
        previous = start;
        encoded
    });
    SemanticTokens {
        result_id: None,
        data: encoded.collect(),
    }
}

fn type_number(kind: TokenKind) -> u32 {
    match kind {
        TokenKind::Keyword => 0,
        TokenKind::Property => 1,
        TokenKind::Function => 2,
        TokenKind::Variable => 3,
        TokenKind::Number => 4,
        TokenKind::Text => 5,
        TokenKind::Operator => 6,
        TokenKind::Comment => 7,
        TokenKind::Kind => 8,
        TokenKind::Table => 9,
        TokenKind::Member => 10,
        TokenKind::Part => 11,
        TokenKind::Event => 12,
        TokenKind::Parameter => 13,
    }
}

fn modifier_bits(modifiers: TokenModifiers) -> u32 {
    u32::from(modifiers.declaration)
        | u32::from(modifiers.readonly) << 1
        | u32::from(modifiers.built_in) << 2
        | u32::from(modifiers.documentation) << 3
}

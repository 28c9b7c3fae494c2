//! Semantic tokens, as ranges with the name of a colour.

use serde_json::{Value, json};
use wavesmith_ide::{Analysis, SemanticToken, TokenKind, semantic_tokens};

use crate::spans::Offsets;

pub(super) fn of(analysis: &Analysis) -> Value {
    let offsets = Offsets::new(analysis.text());
    let tokens = semantic_tokens(analysis).into_iter().map(|token| {
        let [from, to] = offsets.range(token.span);
        json!([from, to, colour(token)])
    });
    tokens.collect()
}

fn colour(token: SemanticToken) -> &'static str {
    match token.kind {
        TokenKind::Keyword => "keyword",
        TokenKind::Property => "property",
        TokenKind::Function => "function",
        TokenKind::Variable if token.modifiers.built_in => "function",
        TokenKind::Variable | TokenKind::Parameter => "variable",
        TokenKind::Number => "number",
        TokenKind::Text => "text",
        TokenKind::Operator => "operator",
        TokenKind::Comment => "comment",
        TokenKind::Kind | TokenKind::Member => "kind",
        TokenKind::Table | TokenKind::Part | TokenKind::Event => "part",
    }
}

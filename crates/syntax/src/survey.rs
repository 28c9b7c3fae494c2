//! A quick look at a text before the grammar sees it.

use crate::limits::{Gauge, TOKENS};
use crate::scan::{Kind, scan};
use crate::{Span, words};

/// The text's comments, if it is within the limits and has no mistake that shows in its tokens alone.
pub fn comments_if_tidy(text: &str) -> Option<Vec<Span>> {
    let mut comments = Vec::new();
    let mut gauge = Gauge::default();
    let mut at_item_start = true;
    let mut after_colon = false;
    // A first word that is no keyword has to be followed by a colon or a block.
    let mut plain_word = None;
    for (count, token) in scan(text).enumerate() {
        let (kind, spelling) = (token.kind, &text[token.span.range()]);
        let fits = match kind {
            Kind::Comment => {
                comments.push(token.span);
                continue;
            }
            Kind::Foreign | Kind::ForeignComment | Kind::ForeignText | Kind::UnclosedText => false,
            Kind::CloseBracket => gauge.in_bracket(),
            Kind::Comma | Kind::LineEnd | Kind::CloseBrace if after_colon => false,
            Kind::CloseBrace => !gauge.in_bracket() && gauge.depth() > 0,
            Kind::OpenBrace => !gauge.in_bracket(),
            Kind::Word | Kind::Comma | Kind::LineEnd => true,
            _ => !at_item_start,
        };
        if !fits || count >= TOKENS {
            return None;
        }
        gauge.take(kind, spelling, token.span).ok()?;
        if kind != Kind::LineEnd
            && let Some(word) = plain_word.take()
            && !matches!(kind, Kind::Colon | Kind::OpenBrace)
            && words::statement(word).is_none()
        {
            return None;
        }
        after_colon = kind == Kind::Colon;
        if at_item_start && kind == Kind::Word {
            plain_word = Some(spelling);
        }
        at_item_start = !gauge.in_bracket()
            && matches!(
                kind,
                Kind::LineEnd | Kind::Comma | Kind::OpenBrace | Kind::CloseBrace
            );
    }
    (gauge.depth() == 0).then_some(comments)
}

//! One fast scan of the tokens before parsing: checks the limits, finds the comments and splits the text into chunks.

use crate::limits::Gauge;
use crate::scan::{Kind, scan};
use crate::{Span, words};

/// The least length of a chunk. Pest keeps some forty bytes for each byte that it reads, and for a
/// chunk of this length they stay in the processor's cache.
const CHUNK: usize = 4096;

/// What the scan found.
pub(crate) struct Prescan {
    pub comments: Vec<Span>,
    /// The whole text, cut between top-level blocks into chunks that can be parsed one at a time.
    pub chunks: Vec<Span>,
}

/// `Some` if the text is within the limits and has no mistake that shows in its tokens alone.
pub(crate) fn scan_if_plausible(text: &str) -> Option<Prescan> {
    let (mut comments, mut chunks) = (Vec::new(), Vec::new());
    let (mut chunk_start, mut after_block) = (0, false);
    // A cut after a block waits for the next item, because an `else` must stay with its `if`.
    let mut cut = None;
    let mut gauge = Gauge::default();
    let mut at_item_start = true;
    let mut after_colon = false;
    // A first word that is no keyword has to be followed by a colon or a block.
    let mut plain_word = None;
    for token in scan(text) {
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
        if !fits {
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
        if after_block && kind == Kind::LineEnd && token.span.end - chunk_start >= CHUNK {
            cut = Some(token.span.end);
        } else if !matches!(kind, Kind::LineEnd | Kind::Comma)
            && let Some(end) = cut.take()
            && spelling != "else"
        {
            chunks.push(Span::new(chunk_start, end));
            chunk_start = end;
        }
        after_block = kind == Kind::CloseBrace && gauge.depth() == 0;
        after_colon = kind == Kind::Colon;
        if at_item_start && kind == Kind::Word {
            plain_word = Some(spelling);
        }
        at_item_start = !gauge.in_bracket() && kind.ends_head();
    }
    chunks.push(Span::new(chunk_start, text.len()));
    (gauge.depth() == 0).then_some(Prescan { comments, chunks })
}

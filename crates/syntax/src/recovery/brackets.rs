//! Pairs each `(` and `[` with its closer.

use super::{Pieces, Recovery};
use crate::error::syntax_error;
use crate::piece::{Piece, group_length, skip_line_ends, starts_with};
use crate::scan::Kind;
use crate::{Code, Diagnostic, Span, limits, words};

/// How many pieces are searched for a bracket's partner, so that many errors do not take quadratic time.
const LOOK_AHEAD: usize = 256;

fn closer_of(opener: &Piece) -> &'static str {
    if opener.is("(") { ")" } else { "]" }
}

impl<'a> Recovery<'a> {
    pub(super) fn brackets(&mut self, pieces: &[Piece<'a>]) -> Result<Pieces<'a>, Diagnostic> {
        let mut out = Pieces::with_capacity(pieces.len());
        let mut open: Vec<&Piece> = Vec::new();
        let mut resume = 0;
        // Whether the outermost open bracket is that of a `use` or a `template`.
        let mut in_named_list = false;
        for (index, piece) in pieces.iter().enumerate() {
            if index < resume {
                continue;
            }
            if self.gives_up_at(piece) {
                break;
            }
            if let Some(length) = list_of_blocks(&pieces[index..]) {
                resume = index + length;
                let span = piece.span.to(pieces[resume - 1].span);
                let error = syntax_error(Code::MisplacedBlock, span, "a list cannot hold blocks");
                self.report(error.with_help("give each block a name, as in `drops { gold { amount: 5 }, gem { amount: 1 } }`"));
                out.push(Piece::unreadable(span));
                continue;
            }
            let starts_line = index > 0 && pieces[index - 1].kind == Kind::LineEnd;
            if open.is_empty() {
                in_named_list = matches!(&pieces[..index], [.., keyword, name]
                    if words::has_named_list(&keyword.text) && name.kind == Kind::Word);
            } else if !(in_named_list && open.len() == 1 && is_named_element(pieces, index))
                && cannot_be_in_bracket(&pieces[index..], starts_line)
            {
                if in_named_list && piece.kind == Kind::OpenBrace {
                    // A last comma belongs to the list. After the `)`, it would cut the head from its block.
                    let end = out.iter().rposition(|it| it.kind != Kind::LineEnd);
                    if let Some(end) = end.filter(|&end| out[end].kind == Kind::Comma) {
                        out[end] = Piece::unreadable(out[end].span);
                    }
                }
                self.close(&mut open, 0, &mut out);
            }
            match piece.kind {
                Kind::OpenBracket if open.len() == limits::NESTING => {
                    return Err(limits::too_deep(piece.span));
                }
                Kind::OpenBracket => open.push(piece),
                Kind::CloseBracket => {
                    let closer = self.closer(piece, &pieces[index + 1..], &mut open, &mut out);
                    out.push(closer);
                    continue;
                }
                _ => {}
            }
            out.push(piece.clone());
        }
        self.close(&mut open, 0, &mut out);
        Ok(out)
    }

    fn closer(
        &mut self,
        piece: &Piece<'a>,
        rest: &[Piece],
        open: &mut Vec<&Piece>,
        out: &mut Pieces<'a>,
    ) -> Piece<'a> {
        // In `[(0s, 1), 5min, 4)]`, the `]` shows that the `)` lacks an opener, and does not close an outer one.
        let lacks_opener = open.last().map(|it| closer_of(it)).is_some_and(|due| {
            !piece.is(due)
                && unopened_closers(rest).count() >= open.len()
                && unopened_closers(rest).take(1).any(|next| next.is(due))
        });
        let partner = open.iter().rposition(|opener| piece.is(closer_of(opener)));
        if let Some(partner) = partner.filter(|_| !lacks_opener) {
            self.close(open, partner + 1, out);
            open.pop();
            return piece.clone();
        }
        let is_spare = lacks_opener || spare_closers(rest) >= open.len();
        let Some(opener) = open.pop_if(|_| !is_spare) else {
            let error = syntax_error(
                Code::UnopenedBracket,
                piece.span,
                format!("this `{}` closes nothing", piece.text),
            );
            self.report(error.with_help("remove it, or add the bracket that it should close"));
            if let Some(name) = named_list_without_opener(out).filter(|_| open.is_empty()) {
                let place = Span::at(out[name].span.end);
                out.insert(
                    name + 1,
                    Piece::new(Kind::OpenBracket, place, "(").guessed(),
                );
                return Piece::new(Kind::CloseBracket, piece.span, ")");
            }
            // The commas since the opener that was left out do not separate items.
            let value = out.iter_mut().rev().take_while(|piece| {
                piece.kind == Kind::Comma || !piece.ends_head() && !piece.is(":")
            });
            value
                .filter(|piece| piece.kind == Kind::Comma)
                .for_each(|comma| *comma = Piece::unreadable(comma.span));
            return Piece::unreadable(piece.span);
        };
        let meant = closer_of(opener);
        let error = syntax_error(
            Code::UnclosedBracket,
            piece.span,
            format!("expected `{meant}`, found `{}`", piece.text),
        );
        self.report(
            error
                .label(opener.span, "to close this")
                .replace_with(meant),
        );
        Piece::new(Kind::CloseBracket, piece.span, meant)
    }

    /// Closes all but the first `keep` open brackets, after the last value that was written in them.
    fn close(&mut self, open: &mut Vec<&Piece>, keep: usize, out: &mut Pieces<'a>) {
        if open.len() == keep {
            return;
        }
        let separators = out
            .iter()
            .rev()
            .take_while(|piece| matches!(piece.kind, Kind::Comma | Kind::LineEnd))
            .count();
        let tail = out.split_off(out.len() - separators);
        let mut earliest = 0;
        for opener in open.drain(keep..).rev() {
            let start = out
                .iter()
                .rposition(|piece| piece.span == opener.span)
                .unwrap_or(0);
            let end = likely_end(out, start)
                .filter(|&end| end >= earliest)
                .unwrap_or(out.len());
            let place = Span::at(out[end - 1].span.end);
            earliest = end + 1;
            let closer = closer_of(opener);
            if self.cut.is_none() {
                let error = syntax_error(
                    Code::UnclosedBracket,
                    opener.span,
                    format!("this `{}` is never closed", opener.text),
                );
                self.report(
                    error
                        .label(place, format!("`{closer}` may belong here"))
                        .fix(format!("add `{closer}`"), place, closer),
                );
            }
            out.insert(end, Piece::new(Kind::CloseBracket, place, closer).guessed());
        }
        out.extend(tail);
    }
}

/// The length of a `[{ … }, { … }]` that the pieces start with.
fn list_of_blocks(pieces: &[Piece]) -> Option<usize> {
    const LONGEST: usize = 1024;
    let near = &pieces[..pieces.len().min(LONGEST)];
    if !near[0].is("[") || !starts_with(skip_line_ends(&near[1..]), &[Kind::OpenBrace]) {
        return None;
    }
    group_length(near).filter(|length| near[length - 1].is("]"))
}

/// Whether the pieces start with a brace, a field or a statement, which shows that a closer was left out.
fn cannot_be_in_bracket(pieces: &[Piece], starts_line: bool) -> bool {
    match pieces {
        [brace, ..] if matches!(brace.kind, Kind::OpenBrace | Kind::CloseBrace) => true,
        _ if starts_with(pieces, &[Kind::Word, Kind::Colon]) => !closes_soon(pieces),
        [word, next, ..] if words::is_group(&word.text) && next.is("{") => true,
        [word, next, ..] if starts_line && word.is_name() => {
            let has_head =
                words::statement(&word.text).is_some() && next.starts_operand() && !next.is("(");
            has_head || starts_with(skip_line_ends(&pieces[1..]), &[Kind::OpenBrace])
        }
        _ => false,
    }
}

/// Whether a `name:` stands at `index` that belongs in the open parentheses, and is not the next field.
fn is_named_element(pieces: &[Piece], index: usize) -> bool {
    if !starts_with(&pieces[index..], &[Kind::Word, Kind::Colon]) {
        return false;
    }
    let mut before = pieces[..index].iter().rev();
    let follows_separator = before
        .find(|piece| piece.kind != Kind::LineEnd)
        .is_some_and(|piece| matches!(piece.kind, Kind::OpenBracket | Kind::Comma));
    follows_separator || unopened_closers(&pieces[index..]).next().is_some()
}

/// Whether the bracket is closed further along the line, as in `(x: 1, y: 2)`.
fn closes_soon(pieces: &[Piece]) -> bool {
    let is_mark = |kind: &Kind| {
        matches!(
            kind,
            Kind::LineEnd
                | Kind::OpenBrace
                | Kind::CloseBrace
                | Kind::OpenBracket
                | Kind::CloseBracket
        )
    };
    pieces.iter().take(32).map(|piece| piece.kind).find(is_mark) == Some(Kind::CloseBracket)
}

/// The closers, before any brace, that have no opener among the pieces.
fn unopened_closers<'p, 'a>(pieces: &'p [Piece<'a>]) -> impl Iterator<Item = &'p Piece<'a>> {
    let near = pieces.iter().take(LOOK_AHEAD);
    let mut depth = 0_usize;
    near.take_while(|piece| !piece.is("{") && !piece.is("}"))
        .filter(move |piece| {
            let is_unopened = piece.kind == Kind::CloseBracket && depth == 0;
            depth += usize::from(piece.kind == Kind::OpenBracket);
            depth = depth.saturating_sub(usize::from(piece.kind == Kind::CloseBracket));
            is_unopened
        })
}

/// The index of the name in the last `use NAME` or `template NAME`, if no bracket or brace has come since.
fn named_list_without_opener(pieces: &[Piece]) -> Option<usize> {
    let pairs = pieces.windows(2).enumerate().rev().take(LOOK_AHEAD);
    let mut pairs = pairs.take_while(|(_, pair)| !["{", "}", "(", ")"].contains(&&*pair[1].text));
    let (keyword, _) =
        pairs.find(|(_, pair)| words::has_named_list(&pair[0].text) && pair[1].is_name())?;
    Some(keyword + 1)
}

/// How many more brackets the rest of the line closes than it opens.
fn spare_closers(rest: &[Piece]) -> usize {
    let line = || rest.iter().take_while(|piece| piece.kind != Kind::LineEnd);
    let count = |kind| line().filter(|piece| piece.kind == kind).count();
    count(Kind::CloseBracket).saturating_sub(count(Kind::OpenBracket))
}

/// Where an unclosed parenthesis ends, if that is before the end of the pieces.
fn likely_end(pieces: &[Piece], opener: usize) -> Option<usize> {
    let function = pieces[..opener]
        .last()
        .filter(|function| function.is_name() && pieces[opener].is("("))?;
    let inner = &pieces[opener + 1..];
    let length = match &*function.text {
        "alive" | "dead" | "spawned" | "health" | "reached" | "inside" | "total" | "killed"
        | "base" => inner.first().filter(|name| name.is_name()).map(|_| 1),
        _ if matches!(inner, [_, .., word, _] if word.is("as")) => Some(inner.len() - 2),
        // In `spawn min(2, 3 grunt`, a word that no operator joins to the value is not part of it.
        _ => match inner {
            [.., value, word] if value.ends_operand() && word.is_name() => Some(inner.len() - 1),
            _ => None,
        },
    };
    length.map(|length| opener + 1 + length)
}

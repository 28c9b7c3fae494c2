//! Powers, subscripts and counted lists, as mathematics and other languages write them. Each has its own spelling here:
//! `pow`, `nth` and `squad`.
//!
//! Spans must stay in the order of the text, so a piece that a rewrite moves or repeats gets an empty one.

use std::ops::Range;

use super::numbers::unit_named;
use super::{Pieces, Recovery};
use crate::error::{edit, quote, syntax_error};
use crate::piece::{Piece, group_length, length_until};
use crate::scan::Kind;
use crate::{Code, Span, limits, words};

/// Longer heads are left to the generic errors, so that rewriting stays cheap.
const MOST_PIECES: usize = 256;
/// The most members of a squad that a fix writes out one by one.
const MOST_WRITTEN_OUT: usize = 12;

impl<'a> Recovery<'a> {
    pub(super) fn notations(&mut self, head: &mut Pieces<'a>) {
        let is_short = head.len() <= MOST_PIECES;
        let mut at = head.len();
        while at > 0 && self.errors.len() - self.earlier <= limits::ERRORS {
            at -= 1;
            let (piece, reported) = (&head[at], self.errors.len());
            let is_doubled = piece.is("*")
                && head
                    .get(at + 1)
                    .is_some_and(|it| it.is("*") && piece.clings_to(it));
            if piece.is("^") || (is_doubled && is_short) {
                self.power(head, at..at + 1 + usize::from(is_doubled), is_short);
            } else if piece.is("[")
                && !piece.span.is_empty()
                && is_short
                && self.subscript(head, at).is_none()
            {
                self.counted_list(head, at);
            }
            // A rewrite moves the pieces before it too.
            if is_short && self.errors.len() > reported {
                at = head.len();
            }
        }
    }

    /// `1.1 ^ round` and `2 ** round`
    fn power(&mut self, head: &mut Pieces<'a>, sign: Range<usize>, is_short: bool) {
        let span = head[sign.start].span.to(head[sign.end - 1].span);
        let message = format!(
            "a power is written with `pow`, not {}",
            quote(self.text(span))
        );
        let error = syntax_error(Code::ForeignOperator, span, message);
        let operands =
            is_short.then(|| operand_start(head, sign.start).zip(operand_end(head, sign.end)));
        let Some((start, end)) = operands.flatten() else {
            self.report(
                error.with_help("it takes the base and then the exponent, as in `pow(1.1, round)`"),
            );
            head.splice(sign, [Piece::unreadable(span)]);
            return;
        };
        let (before, after) = (
            Span::at(head[start].span.start),
            Span::at(head[end - 1].span.end),
        );
        // The parentheses around an exponent become those of the call.
        let has_parentheses = head[sign.end].is("(");
        let exponent = sign.end + usize::from(has_parentheses);
        let between = Span::new(head[sign.start - 1].span.end, head[exponent].span.start);
        let mut edits = vec![edit(before, "pow("), edit(between, ", ")];
        if !has_parentheses {
            edits.push(edit(after, ")"));
            head.insert(end, Piece::new(Kind::CloseBracket, after, ")"));
        }
        head.splice(sign.start..exponent, [Piece::new(Kind::Comma, span, ",")]);
        head.splice(start..start, opening("pow", before));
        self.report(error.with_fix_of_edits("write `pow(…)`", edits));
    }

    /// `counts[round]`. Returns `None` if the bracket at `open` is no subscript.
    fn subscript(&mut self, head: &mut Pieces<'a>, open: usize) -> Option<()> {
        let last = head[..open]
            .last()
            .filter(|it| it.clings_to(&head[open]) && (it.is_name() || it.is("]")))?;
        let (start, end) = (
            operand_start(head, open)?,
            open + group_length(&head[open..])?,
        );
        let index = &head[open + 1..end - 1];
        let is_in_value = head[..start]
            .iter()
            .any(|it| matches!(it.kind, Kind::Colon | Kind::OpenBracket))
            || matches!(
                &*head[0].text,
                "if" | "else" | "when" | "whenever" | "at" | "scroll" | "check"
            )
            || (head[0].is("spawn") && head.get(end).is_some_and(|it| !it.is("as")));
        let is_one_value =
            !index.is_empty() && length_until(index, |it| it.kind == Kind::Comma) == index.len();
        if !is_in_value || !is_one_value || words::CLAUSE_WORDS.contains(&&*last.text) {
            return None;
        }
        let (list, span) = (
            head[start].span.to(last.span),
            head[start].span.to(head[end - 1].span),
        );
        let error = syntax_error(
            Code::ForeignOperator,
            span,
            "an item of a list is read with `nth`",
        );
        // Only in these is it plain whether the writer counts from 0 or from 1.
        let name = match index {
            [name] if name.is_name() => name.clone(),
            [name, minus, one] if name.is_name() && minus.is("-") && one.is("1") => name.clone(),
            _ => {
                self.report(error.with_help(
                    "it counts from 1 and takes the position first, as in `nth(round, [4, 3, 3])`",
                ));
                head.splice(start..end, [Piece::unreadable(span)]);
                return Some(());
            }
        };
        let written = format!("nth({}, {})", self.text(name.span), self.text(list));
        self.report(
            error
                .with_help("`nth` counts from 1, as `round` does")
                .replace_with(&written),
        );
        let after = Span::at(name.span.end);
        let moved: Vec<_> = head[start..open]
            .iter()
            .map(|it| placed(it, after))
            .collect();
        let call = opening("nth", Span::at(span.start))
            .into_iter()
            .chain([name, Piece::new(Kind::Comma, after, ",")]);
        let closer = Piece::new(Kind::CloseBracket, head[end - 1].span, ")");
        head.splice(start..end, call.chain(moved).chain([closer]));
        Some(())
    }

    /// `[4 clot, bloat]`, where a spawn or an entry says what it gives, or in a constant.
    fn counted_list(&mut self, head: &mut Pieces<'a>, open: usize) -> Option<()> {
        let end = open + group_length(&head[open..])?;
        let is_field = open == 2
            && end == head.len()
            && head[1].kind == Kind::Colon
            && (head[0].is("kind") || head[0].is("squad"));
        let is_spawned =
            head[0].is("spawn") && open > 1 && head.get(end).is_none_or(|it| it.is("as"));
        let is_whole_value =
            (head[0].is("entry") && open == 1) || (head[0].is("const") && open == 3);
        if !is_field && !is_spawned && !is_whole_value {
            return None;
        }
        let elements =
            head[open + 1..end - 1].split(|it| matches!(it.kind, Kind::Comma | Kind::LineEnd));
        let members: Vec<_> = elements
            .filter(|it| !it.is_empty())
            .map(member)
            .collect::<Option<_>>()?;
        members.iter().find_map(|(_, count)| *count)?;
        let members: Vec<_> = members
            .into_iter()
            .map(|(name, count)| (name.clone(), count.unwrap_or(1)))
            .collect();

        let span = head[open].span.to(head[end - 1].span);
        let error = syntax_error(
            Code::UnexpectedText,
            span,
            "a list has no counts, but a `squad` does",
        );
        let lines = members
            .iter()
            .map(|(name, count)| format!("{}: {count}", self.text(name.span)));
        let squad = format!("squad {{ {} }}", Vec::from_iter(lines).join(", "));
        let help =
            "it goes in an entry of a table, as in `entry patrol { squad { clot: 4, bloat: 1 } }`";
        let total = members
            .iter()
            .fold(0_usize, |sum, (_, count)| sum.saturating_add(*count));
        if is_field {
            self.report(error.fix(
                format!("write {}", quote(&squad)),
                head[0].span.to(span),
                squad,
            ));
            let mut pieces = vec![
                Piece::new(Kind::Word, head[0].span, "squad"),
                Piece::new(Kind::OpenBrace, head[open].span, "{"),
            ];
            for (name, count) in members {
                let after = Span::at(name.span.end);
                pieces.extend([
                    name,
                    Piece::new(Kind::Colon, after, ":"),
                    Piece::new(Kind::Number, after, count.to_string()),
                    Piece::new(Kind::Comma, after, ","),
                ]);
            }
            pieces.push(Piece::new(Kind::CloseBrace, head[end - 1].span, "}"));
            *head = pieces;
        } else if is_spawned && (1..=MOST_WRITTEN_OUT).contains(&total) {
            let names = members
                .iter()
                .flat_map(|(name, count)| std::iter::repeat_n(self.text(name.span), *count));
            let written = format!("[{}]", Vec::from_iter(names).join(", "));
            self.report(error.with_help(help).fix("list each member", span, written));
            let mut pieces = Vec::new();
            for (name, count) in members {
                let after = Span::at(name.span.end);
                for copy in 0..count {
                    pieces.extend([
                        if copy == 0 {
                            name.clone()
                        } else {
                            placed(&name, after)
                        },
                        Piece::new(Kind::Comma, after, ","),
                    ]);
                }
            }
            head.splice(open + 1..end - 1, pieces);
        } else {
            self.report(error.with_help(help));
            head.splice(open..end, [Piece::unreadable(span)]);
        }
        Some(())
    }
}

/// A kind, with its count if it has one: `4 clot`, `4 x clot`, `clot: 4`, `clot * 4`, `clot x4`.
fn member<'p, 'a>(pieces: &'p [Piece<'a>]) -> Option<(&'p Piece<'a>, Option<usize>)> {
    let count = |it: &Piece| it.text.trim_start_matches('x').parse::<usize>().ok();
    let (first, second) = match pieces {
        [name] => return name.is_name().then_some((name, None)),
        [first, second] => (first, second),
        [first, sign, second] if matches!(&*sign.text, "*" | "x" | ":") => (first, second),
        _ => return None,
    };
    let (name, number) = if first.kind == Kind::Number {
        (second, first)
    } else {
        (first, second)
    };
    // `[30 s]` is a number and its unit.
    (name.is_name() && unit_named(&name.text).is_none()).then_some((name, Some(count(number)?)))
}

/// Where the number, name, call or bracket that ends before `end` starts. It is never the first word of the item.
fn operand_start(head: &[Piece], end: usize) -> Option<usize> {
    let last = head[..end].last().filter(|it| it.ends_operand())?;
    let mut start = end - 1;
    if last.kind == Kind::CloseBracket {
        let mut depth = 0;
        start = head[..end].iter().rposition(|it| {
            depth +=
                i32::from(it.kind == Kind::CloseBracket) - i32::from(it.kind == Kind::OpenBracket);
            depth == 0
        })?;
        start -= usize::from(
            start > 1 && head[start - 1].is_name() && head[start - 1].clings_to(&head[start]),
        );
    }
    (start > 0).then_some(start)
}

/// Where the operand that starts at `start` ends. It may have a minus sign.
fn operand_end(head: &[Piece], start: usize) -> Option<usize> {
    let start = start + usize::from(head.get(start)?.is("-"));
    let first = head.get(start).filter(|it| it.starts_operand())?;
    let is_call = first.is_name()
        && head
            .get(start + 1)
            .is_some_and(|it| it.is("(") && first.span.end <= it.span.start);
    let open = start + usize::from(is_call);
    match head[open].kind {
        Kind::OpenBracket => Some(open + group_length(&head[open..]).filter(|&it| it > 2)?),
        _ => Some(start + 1),
    }
}

fn opening(function: &'static str, at: Span) -> [Piece<'static>; 2] {
    [
        Piece::new(Kind::Word, at, function),
        Piece::new(Kind::OpenBracket, at, "("),
    ]
}

fn placed<'a>(piece: &Piece<'a>, span: Span) -> Piece<'a> {
    Piece {
        span,
        ..piece.clone()
    }
}

//! Checks each item's head (the text before its block) against the grammar, and repairs it if it is invalid.

use super::{Pieces, Recovery};
use crate::error::{edit, syntax_error};
use crate::piece::{Piece, length_until, skip_line_ends, starts_with};
use crate::scan::Kind;
use crate::{Code, Diagnostic, Span, lower, words};

/// Where a head stands.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub has_block: bool,
    pub in_block: bool,
}

impl<'a> Recovery<'a> {
    pub(super) fn heads(&mut self, mut rest: &[Piece<'a>]) -> Result<Pieces<'a>, Diagnostic> {
        let mut out = Pieces::with_capacity(rest.len());
        let mut depth = 0_usize;
        let mut left_faulty = 0;
        while let Some(first) = rest.first() {
            if first.ends_head() {
                match first.kind {
                    Kind::OpenBrace => depth += 1,
                    Kind::CloseBrace => depth = depth.saturating_sub(1),
                    _ => {}
                }
                out.push(first.clone());
                rest = &rest[1..];
                continue;
            }
            if self.gives_up_with(left_faulty, first) {
                out.resize(
                    out.len() + depth,
                    Piece::new(Kind::CloseBrace, Span::at(first.span.start), "}").guessed(),
                );
                break;
            }
            let mut head = take_head(&mut rest);
            self.join_lines(&mut head, &mut rest);
            self.bracket_elements(&mut head, &mut rest);
            let place = Place {
                has_block: starts_with(skip_line_ends(rest), &[Kind::OpenBrace]),
                in_block: depth > 0,
            };
            let follows_block = out.last().is_some_and(|it| it.kind == Kind::CloseBrace);
            if head[0].is("else")
                && !starts_with(&head[1..], &[Kind::Colon])
                && (follows_block || head.len() > 1)
            {
                if follows_block {
                    out.push(Piece::new(Kind::Comma, Span::at(head[0].span.start), ","));
                }
                self.drop_else(&mut head, place);
            }
            if !self.is_valid(&head, place.has_block) && !self.repair_head(&mut head, place) {
                left_faulty += usize::from(!self.silence_if_guessed(&head));
            }
            out.append(&mut head);
        }
        Ok(out)
    }

    /// Reads on as if the branch were an `if` of its own, so that what it holds is checked.
    fn drop_else(&mut self, head: &mut Pieces<'a>, place: Place) {
        let span = head[0].span;
        let error = syntax_error(Code::UnexpectedText, span, "there is no `else`");
        self.report(error.with_help("write a second `if` with the opposite condition"));
        if head.len() > 1 {
            head.remove(0);
        } else if place.has_block {
            let condition = Piece::unreadable(Span::at(span.end));
            *head = vec![Piece::new(Kind::Word, span, "if"), condition];
        } else {
            *head = vec![Piece::unreadable(span)];
        }
    }

    /// Returns whether the head is valid afterwards.
    fn repair_head(&mut self, head: &mut Pieces<'a>, place: Place) -> bool {
        let reported = self.errors.len();
        self.token_fixes(head);
        let was_fixed = self.errors.len() > reported;
        was_fixed && self.is_valid(head, place.has_block)
            || !head.iter().any(|piece| piece.guess) && self.try_repairs(head, place)
    }

    pub(super) fn is_valid(&self, head: &[Piece], has_block: bool) -> bool {
        if is_plainly_sound(head, has_block) {
            return true;
        }
        let end = Span::at(head.last().map_or(0, |last| last.span.end));
        let block = [
            Piece::new(Kind::OpenBrace, end, "{"),
            Piece::new(Kind::CloseBrace, end, "}"),
        ];
        let item = if has_block {
            &[head, &block].concat()
        } else {
            head
        };
        super::within_limits(item).is_ok()
            && lower::after_recovery(self.source, &[], item).1.is_empty()
    }

    fn silence_if_guessed(&mut self, head: &[Piece]) -> bool {
        let is_guessed = head.iter().any(|piece| piece.guess);
        if let (true, Some(first), Some(last)) = (is_guessed, head.first(), head.last()) {
            let span = first.span.to(last.span);
            self.silenced.push(span);
            // A closer that leaves the item faulty may belong somewhere else.
            for error in &mut self.errors {
                if matches!(
                    Code::of(error),
                    Some(Code::UnclosedBracket | Code::UnclosedText)
                ) && span.range().contains(&error.location.span.start)
                {
                    error.fixes.clear();
                }
            }
        }
        is_guessed
    }

    /// Joins the lines of a value that was broken at an operator.
    fn join_lines(&mut self, head: &mut Pieces<'a>, rest: &mut &[Piece<'a>]) {
        let mut edits = Vec::new();
        while let (Some(last), true) = (head.last(), starts_with(rest, &[Kind::LineEnd])) {
            let mut after = skip_line_ends(rest);
            let Some(next) = after.first().filter(|next| !next.ends_head()) else {
                break;
            };
            let is_field = starts_with(after, &[Kind::Word, Kind::Colon]);
            let dangles = last.is_infix() && !last.is("..")
                || last.kind == Kind::Colon && (next.kind != Kind::Word);
            let goes_on = dangles
                && words::statement(&next.text).is_none()
                && !starts_with(&after[1..], &[Kind::OpenBrace])
                || next.is_infix()
                    && last.ends_operand()
                    && !starts_with(&after[1..], &[Kind::OpenBrace]);
            if is_field || !goes_on || head.len() > 1024 {
                break;
            }
            edits.push(edit(Span::new(last.span.end, next.span.start), " "));
            head.append(&mut take_head(&mut after));
            *rest = after;
        }
        let Some(first) = edits.first() else { return };
        let error = syntax_error(
            Code::WrongSeparator,
            Span::at(first.location.span.start),
            "this line ends in the middle of a value",
        )
        .with_help("a value goes on over several lines only inside `( )` or `[ ]`");
        let loses_comment = edits
            .iter()
            .any(|edit| !self.text(edit.location.span).trim().is_empty());
        self.report(if loses_comment {
            error
        } else {
            error.with_fix_of_edits("join the lines", edits)
        });
    }
}

/// Recognises the commonest valid heads without running the grammar, which keeps an editor responsive on a large
/// file with one error in it.
fn is_plainly_sound(head: &[Piece], has_block: bool) -> bool {
    let is_atom =
        |piece: &Piece| piece.is_name() || matches!(piece.kind, Kind::Number | Kind::Text);
    match head {
        [keyword, name] => {
            keyword.is("entry") && name.kind == Kind::Word && !words::is_reserved(&name.text)
        }
        [name, colon, value @ ..]
            if name.kind == Kind::Word && colon.kind == Kind::Colon && !has_block =>
        {
            match value {
                [only] => is_atom(only),
                [opener, elements @ .., closer]
                    if opener.kind == Kind::OpenBracket && closer.kind == Kind::CloseBracket =>
                {
                    elements
                        .split(|piece| piece.kind == Kind::Comma)
                        .all(|element| matches!(element, [only] if is_atom(only)))
                }
                _ => false,
            }
        }
        _ => false,
    }
}

/// Takes the pieces up to the next separator or brace outside brackets.
pub(crate) fn take_head<'a>(rest: &mut &[Piece<'a>]) -> Pieces<'a> {
    let head;
    (head, *rest) = rest.split_at(length_until(rest, Piece::ends_head));
    head.to_vec()
}

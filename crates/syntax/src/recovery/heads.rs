//! Checks each item's head (the text before its block) against the grammar, and repairs it if it is invalid.

use super::branches::Branches;
use super::shapes::ValidShapes;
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
        let mut branches = Branches::default();
        let mut shapes = ValidShapes::default();
        let mut left_faulty = 0;
        while let Some(first) = rest.first() {
            if first.ends_head() {
                branches.pass(first);
                out.push(first.clone());
                rest = &rest[1..];
                continue;
            }
            if self.gives_up_with(left_faulty, first) {
                out.resize(
                    out.len() + branches.depth(),
                    Piece::new(Kind::CloseBrace, Span::at(first.span.start), "}").guessed(),
                );
                break;
            }
            let mut head = take_head(&mut rest);
            self.join_lines(&mut head, &mut rest);
            self.bracket_elements(&mut head, &mut rest);
            let place = Place {
                has_block: starts_with(skip_line_ends(rest), &[Kind::OpenBrace]),
                in_block: branches.depth() > 0,
            };
            self.repair_else(&mut head, place, branches.after_if(), &mut out);
            let ask = || self.is_valid(&head, place.has_block);
            if !shapes.is_valid(&head, place.has_block, ask) && !self.repair_head(&mut head, place)
            {
                left_faulty += usize::from(!self.silence_if_guessed(&head));
            }
            branches.start_item(&head);
            out.append(&mut head);
        }
        Ok(out)
    }

    /// Returns whether the head is valid afterwards.
    fn repair_head(&mut self, head: &mut Pieces<'a>, place: Place) -> bool {
        let reported = self.errors.len();
        self.notations(head);
        self.token_fixes(head);
        let was_fixed = self.errors.len() > reported;
        was_fixed && self.is_valid(head, place.has_block)
            || !head.iter().any(|piece| piece.guess) && self.try_repairs(head, place)
    }

    pub(super) fn is_valid(&self, head: &[Piece], has_block: bool) -> bool {
        // An `else` is valid only after an `if`, which is not in sight here.
        let head = match head {
            [first, second, ..] if first.is("else") && second.is("if") => &head[1..],
            _ => head,
        };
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

/// Takes the pieces up to the next separator or brace outside brackets.
pub(crate) fn take_head<'a>(rest: &mut &[Piece<'a>]) -> Pieces<'a> {
    pass_head(rest).to_vec()
}

/// As [`take_head`], without a copy.
pub(super) fn pass_head<'p, 'a>(rest: &mut &'p [Piece<'a>]) -> &'p [Piece<'a>] {
    let head;
    (head, *rest) = rest.split_at(length_until(rest, Piece::ends_head));
    head
}

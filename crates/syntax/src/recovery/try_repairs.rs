//! Tries repairs on an item until the grammar accepts it.

use super::candidates::{Candidate, capital};
use super::heads::Place;
use super::{Pieces, Recovery};
use crate::error::{edit, quote, syntax_error};
use crate::piece::{Piece, starts_with};
use crate::scan::Kind;
use crate::{Code, Diagnostic, Span, words};

/// Longer items are not worth parsing again for each candidate.
const MOST_PIECES: usize = 96;
const MOST_BYTES: usize = 1024;

/// A repaired head, and the errors that it had.
type Repair<'a> = (Pieces<'a>, Vec<Diagnostic>);

impl<'a> Recovery<'a> {
    /// Returns whether the head was repaired.
    pub(super) fn try_repairs(&mut self, head: &mut Pieces<'a>, place: Place) -> bool {
        if head.len() > MOST_PIECES
            || head.iter().map(|piece| piece.text.len()).sum::<usize>() > MOST_BYTES
        {
            return false;
        }
        let repair = self
            .repair(head, place)
            .or_else(|| self.enclose(head, place))
            .or_else(|| self.split(head, place));
        let Some((repaired, errors)) = repair else {
            return false;
        };
        *head = repaired;
        self.errors.extend(errors);
        true
    }

    /// The head with its keywords in lower case, one other error fixed, or both.
    fn repair(&self, head: &[Piece<'a>], place: Place) -> Option<Repair<'a>> {
        let capitals: Vec<Candidate> = (0..head.len()).filter_map(|at| capital(head, at)).collect();
        // The first word alone, so that a name such as `Boss` in `Entry Boss` stays; then all of them.
        let choices = [
            &capitals[..0],
            &capitals[..capitals.len().min(1)],
            &capitals[..],
        ];
        let lowered = choices.iter().take(capitals.len() + 1).map(|candidates| {
            let repaired = candidates
                .iter()
                .fold(head.to_vec(), |head, candidate| candidate.apply(&head));
            (
                repaired,
                candidates
                    .iter()
                    .map(|candidate| candidate.error.clone())
                    .collect::<Vec<_>>(),
            )
        });
        lowered
            .clone()
            .find(|(head, _)| self.is_valid(head, place.has_block))
            .or_else(|| {
                lowered.rev().find_map(|(head, mut errors)| {
                    let mut candidates = self.candidates(&head, place).into_iter();
                    let candidate = candidates.find(|candidate| {
                        self.is_valid(&candidate.apply(&head), place.has_block)
                    })?;
                    let repaired = candidate.apply(&head);
                    errors.push(candidate.error);
                    Some((repaired, errors))
                })
            })
    }

    /// `at 3s spawn 8 grunt` and `entry grunt weight: 6`: a block's one item, without its braces.
    fn enclose(&self, head: &[Piece<'a>], place: Place) -> Option<Repair<'a>> {
        let keyword = words::statement(&head[0].text).filter(|_| !place.has_block)?;
        let belongs = |&at: &usize| {
            keyword.body == words::Body::Required || starts_with(&head[at + 1..], &[Kind::Colon])
        };
        let at = (2..head.len())
            .filter(belongs)
            .find(|&at| self.is_valid(&head[..at], true) && self.is_valid(&head[at..], false))?;
        let span = head[at].span.to(head[head.len() - 1].span);
        let (start, end) = (Span::at(span.start), Span::at(span.end));
        let error = syntax_error(
            Code::MisplacedBlock,
            span,
            format!("this goes in braces after `{}`", keyword.word),
        );
        let error =
            error.with_fix_of_edits("add `{` and `}`", vec![edit(start, "{ "), edit(end, " }")]);
        let (opener, closer) = (
            Piece::new(Kind::OpenBrace, start, "{"),
            Piece::new(Kind::CloseBrace, end, "}"),
        );
        Some((
            [&head[..at], &[opener], &head[at..], &[closer]].concat(),
            vec![error],
        ))
    }

    /// `weight: 6 cost: 2`: several items with nothing between them.
    fn split(&self, mut head: &[Piece<'a>], place: Place) -> Option<Repair<'a>> {
        let (mut repaired, mut errors) = (Pieces::new(), Vec::new());
        while !self.is_valid(head, place.has_block) {
            let starts_item = |&at: &usize| {
                let is_group = at + 1 == head.len() && place.has_block && head[1].is(":");
                let is_statement =
                    words::statement(&head[at].text).is_some() && at + 1 < head.len();
                head[at].kind == Kind::Word
                    && (is_group || is_statement || starts_with(&head[at + 1..], &[Kind::Colon]))
            };
            let at = (2..head.len())
                .filter(starts_item)
                .take(3)
                .find(|&at| self.is_valid(&head[..at], false))?;
            // What follows `entry grunt` belongs in its block, not beside it.
            if words::statement(&head[0].text)
                .is_some_and(|keyword| keyword.body == words::Body::Optional)
                && !head[1].is(":")
                && starts_with(&head[at + 1..], &[Kind::Colon])
            {
                return None;
            }
            let (next, end) = (&head[at], Span::at(head[at - 1].span.end));
            let message = format!(
                "expected a comma or a line end before {}",
                quote(&next.text)
            );
            errors.push(syntax_error(Code::WrongSeparator, next.span, message).fix(
                "add a comma",
                end,
                ",",
            ));
            repaired.extend_from_slice(&head[..at]);
            repaired.push(Piece::new(Kind::Comma, end, ","));
            head = &head[at..];
        }
        repaired.extend_from_slice(head);
        Some((repaired, errors))
    }
}

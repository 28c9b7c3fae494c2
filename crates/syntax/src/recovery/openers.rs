//! Finds where a `{` was left out, in a text that has a `}` too many.

use std::ops::RangeInclusive;

use super::Recovery;
use super::heads::take_head;
use crate::piece::{Piece, length_until, starts_with};
use crate::scan::Kind;
use crate::words::{self, Body};

impl Recovery<'_> {
    /// The pieces of the line that make a head whose `{` is absent.
    pub(super) fn head_without_opener(
        &self,
        line: &[Piece],
        below: &[Piece],
        has_lines_within: bool,
    ) -> Option<RangeInclusive<usize>> {
        if let [brace, word, ..] = line
            && brace.kind == Kind::CloseBrace
            && word.is("else")
        {
            let head = self.head_without_opener(&line[1..], below, has_lines_within)?;
            return Some(head.start() + 1..=head.end() + 1);
        }
        let braces = |kind| line.iter().filter(|piece| piece.kind == kind).count();
        if braces(Kind::CloseBrace) > braces(Kind::OpenBrace) {
            return self.head_run_into_item(line);
        }
        let is_bare = !starts_with(below, &[Kind::OpenBrace])
            && !line.iter().any(|piece| piece.is("{"))
            && length_until(line, |piece| piece.kind == Kind::Colon) == line.len();
        let wants_block =
            match words::statement(&line[0].text).map_or(Body::Optional, |keyword| keyword.body) {
                Body::Required => true,
                Body::Optional => has_lines_within,
                Body::Never => false,
            };
        (line[0].kind == Kind::Word && is_bare && wants_block).then(|| 0..=line.len() - 1)
    }

    /// `entry grunt weight: 6 }` and `stage calm }`
    fn head_run_into_item(&self, line: &[Piece]) -> Option<RangeInclusive<usize>> {
        let mut rest = line;
        loop {
            let start = line.len() - rest.len();
            let head = take_head(&mut rest);
            let has_block = starts_with(rest, &[Kind::OpenBrace]);
            if !head.is_empty() && !self.is_valid(&head, has_block) {
                let starts_item = |&at: &usize| match head.get(at) {
                    Some(word) => {
                        let is_keyword =
                            words::statement(&word.text).is_some() || words::is_group(&word.text);
                        is_keyword || starts_with(&head[at..], &[Kind::Word, Kind::Colon])
                    }
                    None => starts_with(rest, &[Kind::CloseBrace]),
                };
                let at = (1..=head.len())
                    .filter(starts_item)
                    .take(4)
                    .filter(|&at| self.is_valid(&head[..at], true))
                    .last()?;
                return Some(start..=start + at - 1);
            }
            rest = rest.get(1..)?;
        }
    }
}

//! Error recovery: parses a text that has syntax errors.
//!
//! Each pass rewrites the text's tokens (its `Piece`s) into what was most likely meant, and reports each rewrite as
//! an error with a fix. The grammar then parses the result, and any errors that remain get a generic message.

mod braces;
mod brackets;
mod branches;
mod candidates;
mod characters;
mod heads;
mod json;
mod notations;
mod numbers;
mod openers;
mod phrases;
mod shapes;
mod token_fixes;
mod try_repairs;

pub(crate) use candidates::missing_colon;
pub(crate) use numbers::flawed_number;

use crate::limits::{self, Gauge};
use crate::piece::Piece;
use crate::scan::{Kind, is_space, run, scan};
use crate::{Diagnostic, Parse, Span, lower};

type Pieces<'a> = Vec<Piece<'a>>;

struct Recovery<'a> {
    source: &'a str,
    errors: Vec<Diagnostic>,
    /// How many errors the earlier passes found.
    earlier: usize,
    /// Where reading stopped, if one pass met too many errors.
    cut: Option<usize>,
    /// The items whose remaining faults may follow from an error that has been reported.
    silenced: Vec<Span>,
}

pub(crate) fn parse(source: &str) -> Result<Parse, Diagnostic> {
    parse_after(Vec::new(), source)
}

/// Parses the text as the value of a field; `player` is the one that takes every form of value.
pub(crate) fn parse_value(source: &str) -> Result<Parse, Diagnostic> {
    limits::check_text(source)?;
    parse_after(
        vec![
            Piece::new(Kind::Word, Span::at(0), "player"),
            Piece::new(Kind::Colon, Span::at(0), ":"),
        ],
        source,
    )
}

fn parse_after<'a>(mut pieces: Pieces<'a>, source: &'a str) -> Result<Parse, Diagnostic> {
    let mut comments = Vec::new();
    for token in scan(source) {
        match token.kind {
            Kind::Comment => comments.push(token.span),
            kind => pieces.push(Piece::new(kind, token.span, &source[token.span.range()])),
        }
    }

    let mut recovery = Recovery {
        source,
        errors: Vec::new(),
        earlier: 0,
        cut: None,
        silenced: Vec::new(),
    };
    for pass in [
        Recovery::json,
        Recovery::characters,
        Recovery::numbers,
        Recovery::brackets,
        Recovery::braces,
    ] {
        pieces = recovery.run(pass, &pieces)?;
    }
    // The last pass asks the grammar, and may itself add brackets and operators.
    within_limits(&pieces)?;
    pieces = recovery.run(Recovery::heads, &pieces)?;
    within_limits(&pieces)?;

    let (mut tree, faults) = lower::after_recovery(source, &comments, &pieces);
    tree.damaged |= recovery.cut.is_some();
    Ok(Parse {
        tree,
        errors: recovery.finish(faults),
        comments,
        is_refused: false,
    })
}

fn within_limits(pieces: &[Piece]) -> Result<(), Diagnostic> {
    let mut gauge = Gauge::default();
    pieces
        .iter()
        .try_for_each(|piece| gauge.take(piece.kind, &piece.text, piece.span))
}

type Pass<'a> = fn(&mut Recovery<'a>, &[Piece<'a>]) -> Result<Pieces<'a>, Diagnostic>;

impl<'a> Recovery<'a> {
    fn run(&mut self, pass: Pass<'a>, pieces: &[Piece<'a>]) -> Result<Pieces<'a>, Diagnostic> {
        self.earlier = self.errors.len();
        pass(self, pieces)
    }

    fn report(&mut self, error: Diagnostic) {
        self.errors.push(error);
    }

    /// Whether this pass has met so many errors that it should drop the text from `next` on.
    fn gives_up_at(&mut self, next: &Piece) -> bool {
        self.gives_up_with(0, next)
    }

    fn gives_up_with(&mut self, unreported: usize, next: &Piece) -> bool {
        let too_many = self.errors.len() - self.earlier + unreported > limits::ERRORS;
        if too_many {
            self.cut = Some(next.span.start);
        }
        too_many
    }

    fn text(&self, span: Span) -> &'a str {
        &self.source[span.range()]
    }

    /// The spaces that the line starts with, if only spaces come before `offset` on it.
    fn indent_before(&self, offset: usize) -> Option<&'a str> {
        let before = self.source[..offset].trim_end_matches(is_space);
        let indent = self.source[before.len()..offset].trim_start_matches('\u{FEFF}');
        (before.is_empty() || before.ends_with(['\r', '\n'])).then_some(indent)
    }

    /// The span with the spaces before it, or failing that those after it, so that deleting it leaves no gap.
    fn with_spaces(&self, span: Span) -> Span {
        match self.indent_before(span.start) {
            Some(_) => Span::new(
                span.start,
                span.end + run(&self.source[span.end..], is_space),
            ),
            None if self.source[span.end..].starts_with(crate::scan::is_word_char) => span,
            None => Span::new(
                self.source[..span.start].trim_end_matches(is_space).len(),
                span.end,
            ),
        }
    }

    fn finish(mut self, faults: Vec<Diagnostic>) -> Vec<Diagnostic> {
        let silenced = &self.silenced;
        self.errors.extend(faults.into_iter().filter(|fault| {
            let index = silenced.partition_point(|item| item.end < fault.location.span.start);
            !silenced
                .get(index)
                .is_some_and(|item| item.touches(fault.location.span.start))
        }));
        self.errors.sort_by_key(|error| error.location.span.start);
        let stop = self
            .errors
            .get(limits::ERRORS)
            .map(|error| error.location.span.start)
            .or(self.cut);
        self.errors.truncate(limits::ERRORS);
        self.errors
            .extend(stop.map(|stop| limits::too_many_errors(Span::at(stop))));
        self.errors
    }
}

//! A text as a list of tokens that can be rewritten, each of which remembers where it came from.

use std::borrow::Cow;

use crate::scan::Kind;
use crate::{Span, words};

#[derive(Clone, Debug)]
pub(crate) struct Piece<'a> {
    pub kind: Kind,
    /// Its place in the user's text, which is empty for a piece that was put in.
    pub span: Span,
    pub text: Cow<'a, str>,
    /// Whether it stands in for a reported mistake whose meaning is not certain. Any other fault in its item
    /// may follow from that, and is not reported.
    pub guess: bool,
}

impl<'a> Piece<'a> {
    pub fn new(kind: Kind, span: Span, text: impl Into<Cow<'a, str>>) -> Self {
        Self {
            kind,
            span,
            text: text.into(),
            guess: false,
        }
    }

    pub fn guessed(self) -> Self {
        Self {
            guess: true,
            ..self
        }
    }

    /// A piece that the grammar cannot read, so that the tree has a hole there.
    pub fn unreadable(span: Span) -> Self {
        Self::new(Kind::Foreign, span, "?").guessed()
    }

    pub fn is(&self, text: &str) -> bool {
        self.text == text
    }

    /// Whether it is a word other than an operator.
    pub fn is_name(&self) -> bool {
        self.kind == Kind::Word && !words::is_operator(&self.text)
    }

    pub fn is_bare_number(&self) -> bool {
        self.kind == Kind::Number
            && self
                .text
                .bytes()
                .all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'_'))
    }

    pub fn is_infix(&self) -> bool {
        self.kind == Kind::Operator || words::is_operator(&self.text) && !self.is("not")
    }

    pub fn starts_operand(&self) -> bool {
        self.is_name() || matches!(self.kind, Kind::Number | Kind::Text | Kind::OpenBracket)
    }

    pub fn ends_operand(&self) -> bool {
        self.is_name() || matches!(self.kind, Kind::Number | Kind::Text | Kind::CloseBracket)
    }

    pub fn ends_head(&self) -> bool {
        self.kind.ends_head()
    }

    /// Whether no space comes between it and the next.
    pub fn clings_to(&self, next: &Piece) -> bool {
        self.span.end == next.span.start
    }
}

/// Whether the pieces start with these kinds.
pub(crate) fn starts_with(pieces: &[Piece], kinds: &[Kind]) -> bool {
    pieces.len() >= kinds.len()
        && pieces
            .iter()
            .zip(kinds)
            .all(|(piece, &kind)| piece.kind == kind)
}

/// The pieces from the first that is not a line end.
pub(crate) fn skip_line_ends<'p, 'a>(pieces: &'p [Piece<'a>]) -> &'p [Piece<'a>] {
    &pieces[pieces
        .iter()
        .take_while(|piece| piece.kind == Kind::LineEnd)
        .count()..]
}

/// How many pieces come before the first outside brackets that passes the test.
pub(crate) fn length_until<'a>(pieces: &[Piece<'a>], stops: impl Fn(&Piece<'a>) -> bool) -> usize {
    let mut depth = 0_usize;
    let length = pieces.iter().position(|piece| {
        match piece.kind {
            Kind::OpenBracket => depth += 1,
            Kind::CloseBracket => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 && stops(piece)
    });
    length.unwrap_or(pieces.len())
}

/// The length of the bracket or block that the pieces start with, if it is closed among them.
pub(crate) fn group_length(pieces: &[Piece]) -> Option<usize> {
    let mut depth = 0_usize;
    let last = pieces.iter().position(|piece| {
        match piece.kind {
            Kind::OpenBrace | Kind::OpenBracket => depth += 1,
            Kind::CloseBrace | Kind::CloseBracket => depth -= 1,
            _ => {}
        }
        depth == 0
    });
    last.map(|last| last + 1)
}

/// Pieces written out for the grammar, with the way back to the user's text.
pub(crate) struct Rendering<'a> {
    pub text: String,
    pieces: &'a [Piece<'a>],
    /// For each offset of the text, its end included, how many pieces start before it.
    started: Vec<u32>,
}

impl<'a> Rendering<'a> {
    pub fn new(pieces: &'a [Piece<'a>]) -> Self {
        let mut text = String::new();
        let mut started = Vec::new();
        // Spaces keep tokens apart. Each costs the parser time, so they are left out where they cannot matter.
        let mut last = Kind::LineEnd;
        for (index, piece) in (0..).zip(pieces) {
            let clings = matches!(
                piece.kind,
                Kind::Colon | Kind::Comma | Kind::CloseBracket | Kind::LineEnd
            );
            if !clings && !matches!(last, Kind::OpenBracket | Kind::LineEnd) {
                text.push(' ');
            }
            started.resize(text.len() + 1, index);
            text.push_str(&piece.text);
            last = piece.kind;
        }
        started.resize(text.len() + 1, pieces.len() as u32);
        Self {
            text,
            pieces,
            started,
        }
    }

    /// The last piece that starts before `offset` of the rendered text.
    pub fn before(&self, offset: usize) -> Option<&'a Piece<'a>> {
        self.pieces[..self.started[offset] as usize].last()
    }

    /// The first piece that starts at or after `offset` of the rendered text.
    pub fn after(&self, offset: usize) -> Option<&'a Piece<'a>> {
        self.pieces.get(self.started[offset] as usize)
    }

    /// The place in the user's text of a range of the rendered text.
    pub fn original(&self, start: usize, end: usize) -> Span {
        let end = self.before(end).map_or(0, |piece| piece.span.end);
        Span::new(
            self.after(start)
                .map_or(end, |piece| piece.span.start.min(end)),
            end,
        )
    }
}

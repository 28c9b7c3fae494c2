//! Converts between byte offsets and the protocol's positions. No other module counts columns.

use lsp_types::{Position, Range};
use wavesmith_ide::{Lines, Span};

/// What a column counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Encoding {
    Utf8,
    #[default]
    Utf16,
}

/// Converts offsets and positions in one text.
#[derive(Clone, Debug)]
pub(crate) struct Positions {
    lines: Lines,
    encoding: Encoding,
    /// In UTF-16, the end of each character beyond ASCII, with how many more bytes than units the text has up to
    /// there. With it, a column takes no longer to find in a long line.
    surplus: Vec<(usize, usize)>,
}

impl Positions {
    /// For a text that the editor sent, in which every character counts.
    pub fn new(text: &str, encoding: Encoding) -> Self {
        Self::with_lines(text, Lines::new(text), encoding)
    }

    /// For a text from disk. An editor that opens it drops its byte order mark.
    pub fn for_saved_text(text: &str, encoding: Encoding) -> Self {
        Self::with_lines(text, Lines::skipping_byte_order_mark(text), encoding)
    }

    fn with_lines(text: &str, lines: Lines, encoding: Encoding) -> Self {
        let (mut surplus, mut total) = (Vec::new(), 0);
        if encoding == Encoding::Utf16 && !text.is_ascii() {
            for (at, character) in text.char_indices().filter(|(_, it)| !it.is_ascii()) {
                total += character.len_utf8() - character.len_utf16();
                surplus.push((at + character.len_utf8(), total));
            }
        }
        Self {
            lines,
            encoding,
            surplus,
        }
    }

    /// A position past the end of its line or of the text, or inside a character, moves back.
    pub fn offset(&self, text: &str, position: Position) -> usize {
        let span = self.lines.span(text, position.line);
        let (line, column) = (&text[span.range()], position.character as usize);
        if self.encoding == Encoding::Utf8 {
            return span.start + line.floor_char_boundary(column);
        }
        let mut units = 0;
        let passed = line.char_indices().find(|(_, character)| {
            units += character.len_utf16();
            units > column
        });
        passed.map_or(span.end, |(at, _)| span.start + at)
    }

    pub fn position(&self, text: &str, offset: usize) -> Position {
        let line = self.lines.line(offset);
        let span = self.lines.span(text, line);
        let end = text.floor_char_boundary(offset.clamp(span.start, span.end));
        Position::new(line, (self.units(end) - self.units(span.start)) as u32)
    }

    /// How many units come before a byte.
    fn units(&self, offset: usize) -> usize {
        let passed = &self.surplus[..self.surplus.partition_point(|&(end, _)| end <= offset)];
        offset - passed.last().map_or(0, |&(_, surplus)| surplus)
    }

    /// A range that runs backwards is turned round.
    pub fn offsets(&self, text: &str, range: Range) -> Span {
        Span::at(self.offset(text, range.start)).to(Span::at(self.offset(text, range.end)))
    }

    pub fn range(&self, text: &str, span: Span) -> Range {
        Range::new(
            self.position(text, span.start),
            self.position(text, span.end),
        )
    }
}

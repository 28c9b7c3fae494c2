//! Between byte offsets and the protocol's positions. No other module counts columns.

use lsp_types::{Position, Range};
use wavesmith_syntax::Span;

/// What a column counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Encoding {
    Utf8,
    #[default]
    Utf16,
}

/// Where the lines of one text start. `\n`, `\r\n` and a lone `\r` each end a line.
#[derive(Clone, Debug)]
pub(crate) struct Lines {
    starts: Vec<usize>,
    encoding: Encoding,
    /// In UTF-16, the end of each character beyond ASCII, with how many more bytes than units the text has up to
    /// there. With it, a column takes no longer to find in a long line.
    surplus: Vec<(usize, usize)>,
}

impl Lines {
    /// For a text that the editor sent, in which every character counts.
    pub fn new(text: &str, encoding: Encoding) -> Self {
        let bytes = text.as_bytes();
        let mut starts = vec![0];
        for (at, &byte) in bytes.iter().enumerate() {
            if byte == b'\n' || (byte == b'\r' && bytes.get(at + 1) != Some(&b'\n')) {
                starts.push(at + 1);
            }
        }
        let (mut surplus, mut total) = (Vec::new(), 0);
        if encoding == Encoding::Utf16 && !text.is_ascii() {
            for (at, character) in text.char_indices().filter(|(_, it)| !it.is_ascii()) {
                total += character.len_utf8() - character.len_utf16();
                surplus.push((at + character.len_utf8(), total));
            }
        }
        Self {
            starts,
            encoding,
            surplus,
        }
    }

    /// For a text from disk. An editor that opens it drops its byte order mark.
    pub fn of_saved(text: &str, encoding: Encoding) -> Self {
        let mut lines = Self::new(text, encoding);
        lines.starts[0] = text.len() - text.strip_prefix('\u{feff}').unwrap_or(text).len();
        lines
    }

    /// The line that holds a byte, from 0.
    pub fn line(&self, offset: usize) -> u32 {
        (self.starts.partition_point(|&start| start <= offset).max(1) - 1) as u32
    }

    /// A line without its line end; the end of the text for one past the last.
    pub fn span(&self, text: &str, line: u32) -> Span {
        let start_of = |line: usize| self.starts.get(line).copied().unwrap_or(text.len());
        let start = start_of(line as usize);
        let whole = &text[start..start_of((line as usize).saturating_add(1))];
        Span::new(start, start + whole.trim_end_matches(['\r', '\n']).len())
    }

    /// A position past the end of its line or of the text, or inside a character, moves back.
    pub fn offset(&self, text: &str, position: Position) -> usize {
        let span = self.span(text, position.line);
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
        let line = self.line(offset);
        let span = self.span(text, line);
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

//! From byte offsets to lines and columns.

use std::ops::Range;

/// A place in a text as people count it: from 1, in characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    /// The line. `\n`, `\r\n` and a lone `\r` each end one.
    pub line: usize,
    /// The column. A byte order mark takes none.
    pub column: usize,
}

/// Where each line of a text starts.
#[derive(Clone, Debug)]
pub(crate) struct Lines(Vec<usize>);

impl Lines {
    pub fn new(text: &str) -> Self {
        let bytes = text.as_bytes();
        let mut starts = vec![text.len() - text.strip_prefix('\u{feff}').unwrap_or(text).len()];
        for (at, &byte) in bytes.iter().enumerate() {
            if byte == b'\n' || (byte == b'\r' && bytes.get(at + 1) != Some(&b'\n')) {
                starts.push(at + 1);
            }
        }
        Self(starts)
    }

    /// The line, from 0, that holds `offset`.
    pub fn index(&self, offset: usize) -> usize {
        self.0.partition_point(|&start| start <= offset).max(1) - 1
    }

    /// A line's text without its line end; empty past the last line.
    pub fn range(&self, text: &str, index: usize) -> Range<usize> {
        let start_of = |index: usize| self.0.get(index).copied().unwrap_or(text.len());
        let start = start_of(index);
        let line = text[start..start_of(index + 1)].trim_end_matches(['\r', '\n']);
        start..start + line.len()
    }

    pub fn position(&self, text: &str, offset: usize) -> Position {
        let offset = text.floor_char_boundary(offset);
        let index = self.index(offset);
        Position {
            line: index + 1,
            column: text[self.0[index].min(offset)..offset].chars().count() + 1,
        }
    }
}

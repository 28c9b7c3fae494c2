//! Finds the line of an offset, for the features that work in whole lines and for hosts that count columns.

use wavesmith_syntax::Span;

/// Where the lines of one text start. `\n`, `\r\n` and a lone `\r` each end a line.
#[derive(Clone, Debug)]
pub struct Lines {
    starts: Vec<usize>,
}

impl Lines {
    /// The first line starts at offset 0.
    pub fn new(text: &str) -> Self {
        let bytes = text.as_bytes();
        let mut starts = vec![0];
        for (at, &byte) in bytes.iter().enumerate() {
            if byte == b'\n' || (byte == b'\r' && bytes.get(at + 1) != Some(&b'\n')) {
                starts.push(at + 1);
            }
        }
        Self { starts }
    }

    /// The first line starts after the byte order mark, if the text has one.
    pub fn skipping_byte_order_mark(text: &str) -> Self {
        let mut lines = Self::new(text);
        lines.starts[0] = text.len() - text.strip_prefix('\u{feff}').unwrap_or(text).len();
        lines
    }

    /// The line that contains an offset, counted from 0.
    pub fn line(&self, offset: usize) -> u32 {
        (self.starts.partition_point(|&start| start <= offset).max(1) - 1) as u32
    }

    /// A line without its line end. A line past the last is empty, at the end of the text.
    pub fn span(&self, text: &str, line: u32) -> Span {
        let start_of = |line: usize| self.starts.get(line).copied().unwrap_or(text.len());
        let start = start_of(line as usize);
        let whole = &text[start..start_of((line as usize).saturating_add(1))];
        Span::new(start, start + whole.trim_end_matches(['\r', '\n']).len())
    }
}

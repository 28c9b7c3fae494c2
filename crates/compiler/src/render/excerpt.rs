//! The few lines that one diagnostic shows, made safe for a terminal. Left to itself, codespan prints a line
//! of any length, with its control characters.

use std::collections::BTreeMap;
use std::ops::Range;

use codespan_reporting::files::{Error, Files};

use super::{printable, visible};
use crate::{FileId, Location, Sources};

/// A line of more bytes than this is cut down to what surrounds its labels.
const LONG_LINE: usize = 200;
const CONTEXT: usize = 40;

pub(super) struct Excerpt<'a> {
    sources: &'a Sources,
    /// The lines of all files, one after another.
    text: String,
    lines: BTreeMap<(FileId, usize), Range<usize>>,
    /// Where each end of a label is in `text`.
    marks: BTreeMap<(FileId, usize), usize>,
}

impl<'a> Excerpt<'a> {
    pub fn new(sources: &'a Sources, locations: &[Location]) -> Self {
        let mut wanted = BTreeMap::<_, Vec<usize>>::new();
        for &location in locations {
            let (line, ends) = first_line(sources, location);
            wanted
                .entry((location.file, line))
                .or_default()
                .extend(ends);
            // Codespan fills a gap of one line between two labels.
            wanted.entry((location.file, line + 1)).or_default();
        }
        let mut excerpt = Self {
            sources,
            text: String::new(),
            lines: BTreeMap::new(),
            marks: BTreeMap::new(),
        };
        for ((file, line), mut marks) in wanted {
            marks.sort_unstable();
            excerpt.add_line(file, line, &marks);
        }
        excerpt
    }

    fn add_line(&mut self, file: FileId, line: usize, marks: &[usize]) {
        let source = self.sources.text(file);
        let range = self.sources.lines(file).range(source, line);
        let is_long = range.len() > LONG_LINE;
        let (start, mut from) = (self.text.len(), range.start);
        for (index, &to) in marks.iter().chain([&range.end]).enumerate() {
            let piece = &source[from..to];
            if is_long && piece.len() > 2 * CONTEXT {
                if index > 0 || marks.is_empty() {
                    self.push(&piece[..piece.floor_char_boundary(CONTEXT)]);
                }
                self.text.push('…');
                if index < marks.len() {
                    self.push(&piece[piece.ceil_char_boundary(piece.len() - CONTEXT)..]);
                }
            } else {
                self.push(piece);
            }
            self.marks.entry((file, to)).or_insert(self.text.len());
            from = to;
        }
        self.text.push('\n');
        self.lines.insert((file, line), start..self.text.len());
    }

    fn push(&mut self, text: &str) {
        self.text.extend(text.chars().map(visible));
    }

    /// Where one of the locations that it was made from lies in the excerpt.
    pub fn range(&self, location: Location) -> Range<usize> {
        let (_, ends) = first_line(self.sources, location);
        let [start, end] = ends.map(|offset| self.marks[&(location.file, offset)]);
        start..end
    }
}

/// The line that a location starts on, and the ends of its part of that line.
fn first_line(sources: &Sources, Location { file, span }: Location) -> (usize, [usize; 2]) {
    let (text, lines) = (sources.text(file), sources.lines(file));
    let index = lines.index(span.start);
    let line = lines.range(text, index);
    let clamp = |offset: usize| text.floor_char_boundary(offset.clamp(line.start, line.end));
    (index, [span.start, span.end.max(span.start)].map(clamp))
}

impl<'a> Files<'a> for Excerpt<'_> {
    type FileId = FileId;
    type Name = String;
    type Source = &'a str;

    fn name(&'a self, file: FileId) -> Result<String, Error> {
        Ok(printable(self.sources.name(file)))
    }

    fn source(&'a self, _: FileId) -> Result<&'a str, Error> {
        Ok(&self.text)
    }

    fn line_index(&'a self, _: FileId, offset: usize) -> Result<usize, Error> {
        let line = self.lines.iter().find(|(_, range)| range.contains(&offset));
        line.map(|(&(_, index), _)| index).ok_or(Error::FileMissing)
    }

    fn line_range(&'a self, file: FileId, index: usize) -> Result<Range<usize>, Error> {
        Ok(self.lines.get(&(file, index)).cloned().unwrap_or(0..0))
    }

    fn column_number(&'a self, file: FileId, _: usize, offset: usize) -> Result<usize, Error> {
        let mark = self.marks.iter().find(|(_, shown)| **shown == offset);
        let (&(_, real), _) = mark.ok_or(Error::FileMissing)?;
        Ok(self.sources.position(file, real).column)
    }
}

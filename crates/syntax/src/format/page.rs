//! The lines that the formatter has written.

use unicode_width::UnicodeWidthStr;

const INDENT: &str = "  ";

#[derive(Default)]
pub(crate) struct Page {
    lines: Vec<Line>,
    /// The last line that holds anything but a comment.
    last_code: usize,
}

#[derive(Default)]
struct Line {
    depth: usize,
    code: String,
    comment: String,
}

impl Line {
    fn width(&self) -> usize {
        self.depth * INDENT.len() + self.code.width()
    }

    fn has_trailing_comment(&self) -> bool {
        !self.code.is_empty() && !self.comment.is_empty()
    }
}

impl Page {
    pub fn depth(&self) -> usize {
        self.lines.last().map_or(0, |line| line.depth)
    }

    /// Whether the last line holds nothing but the `}` of a block.
    pub fn ends_with_lone_brace(&self) -> bool {
        self.lines
            .last()
            .is_some_and(|line| line.code == "}" && line.comment.is_empty())
    }

    pub fn start_line(&mut self, depth: usize, after_blank_line: bool) {
        self.lines.extend(after_blank_line.then(Line::default));
        self.lines.push(Line {
            depth,
            ..Line::default()
        });
    }

    pub fn write(&mut self, text: &str) {
        self.last_code = self.lines.len().saturating_sub(1);
        self.append(text);
    }

    /// Writes after the last code, even if comments have come since.
    pub fn append(&mut self, text: &str) {
        if let Some(line) = self.lines.get_mut(self.last_code) {
            line.code.push_str(text);
        }
    }

    /// Keeps what `write` adds to the line only if the line then fits.
    pub fn write_if_within(&mut self, width: usize, write: impl FnOnce(&mut Self)) -> bool {
        let length = self.lines.last().map_or(0, |line| line.code.len());
        write(self);
        let too_wide = self.lines.last_mut().filter(|line| line.width() > width);
        too_wide.map(|line| line.code.truncate(length)).is_none()
    }

    /// Whether the line would fit with what `write` adds to it. The line stays as it is.
    pub fn would_fit(&mut self, width: usize, write: impl FnOnce(&mut Self)) -> bool {
        let length = self.lines.last().map_or(0, |line| line.code.len());
        let fits = self.write_if_within(width, write);
        if let Some(line) = self.lines.last_mut() {
            line.code.truncate(length);
        }
        fits
    }

    pub fn comment(&mut self, text: &str, trails: bool, depth: usize, after_blank_line: bool) {
        if !trails || self.lines.is_empty() {
            self.start_line(depth, after_blank_line);
        }
        if let Some(line) = self.lines.last_mut() {
            line.comment = text.trim_end_matches([' ', '\t']).to_owned();
        }
    }

    /// The text, in which comments that end neighbouring lines stand in one column.
    pub fn finish(self, line_end: &str) -> String {
        let mut text = String::new();
        let aligns = |line: &Line| line.has_trailing_comment() && line.width() <= super::WIDTH;
        for run in self
            .lines
            .chunk_by(|above, below| aligns(above) && aligns(below))
        {
            let column = run.iter().map(Line::width).max().unwrap_or(0) + 1;
            for line in run {
                text.extend(std::iter::repeat_n(INDENT, line.depth));
                text.push_str(&line.code);
                if line.has_trailing_comment() {
                    text.extend(std::iter::repeat_n(' ', column - line.width()));
                }
                text.push_str(&line.comment);
                text.push_str(line_end);
            }
        }
        text
    }
}

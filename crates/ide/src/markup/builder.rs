//! Collects paragraphs, code, tables and images, and renders each in the form that the editor can show.

use base64::Engine;
use unicode_width::UnicodeWidthStr;

use super::escape::{self, escaped};
use super::words;

/// The most rows of a table.
pub(crate) const MAX_ROWS: usize = 12;

const MAX_TRANSPOSED: usize = 6;
const MAX_DOC_BYTES: usize = 4000;
const RULE: &str = "---";

/// What an editor can show. The default is Markdown, with charts and tables drawn in text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MarkupStyle {
    /// It draws SVG images and Markdown tables.
    pub images: bool,
    /// It cannot show Markdown.
    pub plain_text: bool,
}

pub(crate) struct HoverBuilder {
    style: MarkupStyle,
    blocks: Vec<String>,
}

impl HoverBuilder {
    pub(crate) fn new(style: MarkupStyle) -> Self {
        Self {
            style,
            blocks: Vec::new(),
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    pub(crate) fn has_images(&self) -> bool {
        self.style.images
    }

    /// A paragraph of Markdown.
    pub(crate) fn paragraph(&mut self, markdown: impl Into<String>) {
        let markdown = markdown.into();
        self.blocks.push(match self.style.plain_text {
            true => escape::without_markup(&markdown),
            false => markdown,
        });
    }

    /// Adds a line to the last paragraph.
    pub(crate) fn add_line(&mut self, markdown: impl Into<String>) {
        let paragraph = self.blocks.pop().unwrap_or_default();
        self.paragraph(markdown);
        if let Some(line) = self.blocks.last_mut() {
            line.insert_str(0, &(paragraph + "  \n"));
        }
    }

    /// A `///` comment.
    pub(crate) fn doc(&mut self, doc: Option<&str>) {
        if let Some(doc) = doc {
            self.paragraph(escaped(&doc[..doc.floor_char_boundary(MAX_DOC_BYTES)]));
        }
    }

    /// A horizontal rule. It is dropped if nothing comes before or after it.
    pub(crate) fn separator(&mut self) {
        if self.blocks.last().is_some_and(|last| last != RULE) {
            self.blocks.push(RULE.to_owned());
        }
    }

    /// Text in the language, for the editor to colour.
    pub(crate) fn source(&mut self, text: &str) {
        self.fence("wave", text);
    }

    /// Text whose columns must line up.
    pub(crate) fn preformatted(&mut self, text: &str) {
        self.fence("text", text);
    }

    /// An SVG image, if the editor can draw one.
    pub(crate) fn image(&mut self, description: &'static str, svg: impl FnOnce() -> String) {
        if self.has_images() {
            let data = base64::engine::general_purpose::STANDARD.encode(svg());
            self.blocks.push(format!(
                "![{description}](data:image/svg+xml;base64,{data})"
            ));
        }
    }

    /// Cells are plain text. Rows past [`MAX_ROWS`] are only counted.
    pub(crate) fn table(&mut self, head: &[&str], rows: impl IntoIterator<Item = Vec<String>>) {
        let mut rows = rows.into_iter();
        let mut lines = vec![head.iter().map(|&it| it.to_owned()).collect()];
        lines.extend(rows.by_ref().take(MAX_ROWS));
        match rows.count() {
            0 => {}
            more => lines.push(vec![format!("and {} more", words::grouped(more as u64))]),
        }
        // Editors in a terminal show a Markdown table raw, or run its lines together.
        match self.has_images() {
            true => self.blocks.push(markdown_table(&lines)),
            false => self.preformatted(&aligned(&lines)),
        }
    }

    /// A table whose rows become columns if there are few, to save height.
    pub(crate) fn series(&mut self, head: &[&str], rows: Vec<Vec<String>>) {
        if rows.len() > MAX_TRANSPOSED {
            return self.table(head, rows);
        }
        let line = |column: usize| {
            let cells = rows.iter().map(move |row| row[column].as_str());
            Vec::from_iter([head[column]].into_iter().chain(cells))
        };
        let owned = |column| line(column).into_iter().map(str::to_owned).collect();
        self.table(&line(0), (1..head.len()).map(owned));
    }

    pub(crate) fn finish(mut self) -> String {
        self.blocks.pop_if(|last| last == RULE);
        self.blocks.join("\n\n")
    }

    fn fence(&mut self, language: &str, text: &str) {
        let text = escape::visible(text);
        let fence = escape::backticks_around(&text, 3);
        self.blocks.push(match self.style.plain_text {
            true => text,
            false => format!("{fence}{language}\n{text}\n{fence}"),
        });
    }
}

fn markdown_table(lines: &[Vec<String>]) -> String {
    let row = |cells: &Vec<String>| {
        let cells = cells.iter().map(|cell| escaped(&cell.replace('\n', " ")));
        format!("| {} |", cells.collect::<Vec<_>>().join(" &emsp; | "))
    };
    let mut rows: Vec<_> = lines.iter().map(row).collect();
    rows.insert(1, format!("|{}", ":--|".repeat(lines[0].len())));
    rows.join("\n")
}

fn aligned(lines: &[Vec<String>]) -> String {
    let width = |column: usize| {
        let full = lines.iter().filter(|cells| cells.len() > column + 1);
        full.map(|cells| cells[column].width()).max().unwrap_or(0)
    };
    let widths: Vec<_> = (0..lines[0].len()).map(width).collect();
    let row = |cells: &Vec<String>| {
        let padded = cells.iter().zip(&widths).map(|(cell, width)| {
            format!(
                "{cell}{}",
                " ".repeat(width.saturating_sub(cell.width()) + 3)
            )
        });
        padded.collect::<String>().trim_end().to_owned()
    };
    lines.iter().map(row).collect::<Vec<_>>().join("\n")
}

//! The text of a hover. Whatever the user wrote goes through [`escaped`], [`code`], [`Card::source`] or
//! [`Card::table`], so that it stays text.

mod chart;
mod escape;
mod sparkline;
pub(crate) mod words;

use base64::Engine;
use lsp_types::{MarkupContent, MarkupKind};
use unicode_width::UnicodeWidthStr;

use crate::client::Client;

pub(crate) use chart::{Chart, Strip, sketch};
pub(crate) use escape::{code, escaped};
pub(crate) use sparkline::sparkline;
pub(crate) use words::capitalised;

/// The most rows of a table.
pub(crate) const MAX_ROWS: usize = 12;

const MAX_SIDEWAYS: usize = 6;
const MAX_DOC_BYTES: usize = 4000;
const RULE: &str = "---";

pub(crate) struct Card {
    client: Client,
    blocks: Vec<String>,
}

impl Card {
    pub fn new(client: Client) -> Self {
        Self {
            client,
            blocks: Vec::new(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    pub fn draws(&self) -> bool {
        self.client.svg_hovers
    }

    /// A paragraph of Markdown.
    pub fn say(&mut self, markdown: impl Into<String>) {
        let markdown = markdown.into();
        self.blocks.push(match self.client.plain_hovers {
            true => escape::without_markup(&markdown),
            false => markdown,
        });
    }

    /// One more line of the last paragraph.
    pub fn add_line(&mut self, markdown: impl Into<String>) {
        let paragraph = self.blocks.pop().unwrap_or_default();
        self.say(markdown);
        if let Some(line) = self.blocks.last_mut() {
            line.insert_str(0, &(paragraph + "  \n"));
        }
    }

    /// A `///` comment.
    pub fn doc(&mut self, doc: Option<&str>) {
        if let Some(doc) = doc {
            self.say(escaped(&doc[..doc.floor_char_boundary(MAX_DOC_BYTES)]));
        }
    }

    /// A rule between what came before and whatever comes next.
    pub fn divide(&mut self) {
        if self.blocks.last().is_some_and(|last| last != RULE) {
            self.blocks.push(RULE.to_owned());
        }
    }

    /// Text in the language, for the editor to colour.
    pub fn source(&mut self, text: &str) {
        self.fence("wave", text);
    }

    /// Text whose columns must line up.
    pub fn fixed(&mut self, text: &str) {
        self.fence("text", text);
    }

    /// A picture, if the editor can draw one.
    pub fn picture(&mut self, description: &'static str, svg: impl FnOnce() -> String) {
        if self.draws() {
            let data = base64::engine::general_purpose::STANDARD.encode(svg());
            self.blocks.push(format!(
                "![{description}](data:image/svg+xml;base64,{data})"
            ));
        }
    }

    /// Cells are plain text. Rows past [`MAX_ROWS`] are only counted.
    pub fn table(&mut self, head: &[&str], rows: impl IntoIterator<Item = Vec<String>>) {
        let mut rows = rows.into_iter();
        let mut lines = vec![head.iter().map(|&it| it.to_owned()).collect()];
        lines.extend(rows.by_ref().take(MAX_ROWS));
        match rows.count() {
            0 => {}
            more => lines.push(vec![format!("and {} more", words::grouped(more as u64))]),
        }
        // Editors in a terminal show a Markdown table raw, or run its lines together.
        match self.draws() {
            true => self.blocks.push(markdown_table(&lines)),
            false => self.fixed(&aligned(&lines)),
        }
    }

    /// A table that is laid on its side if it is short, to save height.
    pub fn series(&mut self, head: &[&str], rows: Vec<Vec<String>>) {
        if rows.len() > MAX_SIDEWAYS {
            return self.table(head, rows);
        }
        let line = |column: usize| {
            let cells = rows.iter().map(move |row| row[column].as_str());
            Vec::from_iter([head[column]].into_iter().chain(cells))
        };
        let owned = |column| line(column).into_iter().map(str::to_owned).collect();
        self.table(&line(0), (1..head.len()).map(owned));
    }

    pub fn finish(mut self) -> MarkupContent {
        self.blocks.pop_if(|last| last == RULE);
        MarkupContent {
            kind: match self.client.plain_hovers {
                true => MarkupKind::PlainText,
                false => MarkupKind::Markdown,
            },
            value: self.blocks.join("\n\n"),
        }
    }

    fn fence(&mut self, language: &str, text: &str) {
        let text = escape::visible(text);
        let fence = escape::backticks_around(&text, 3);
        self.blocks.push(match self.client.plain_hovers {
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

//! Columns of text for a terminal.

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const FAINT: Style = Style::new().dimmed();

/// A longer cell overflows on its own line instead of widening the column.
const MAX_CELL_WIDTH: usize = 32;

/// The width of each column. The first is aligned to the left, and the others to the right.
pub(crate) struct Columns(Vec<usize>);

impl Columns {
    pub(crate) fn fitting(rows: impl IntoIterator<Item = impl AsRef<[String]>>) -> Self {
        let mut widths = Vec::new();
        for row in rows {
            widths.resize(widths.len().max(row.as_ref().len()), 0);
            for (width, cell) in widths.iter_mut().zip(row.as_ref()) {
                *width = cell.width().min(MAX_CELL_WIDTH).max(*width);
            }
        }
        Self(widths)
    }

    pub(crate) fn line(&self, cells: &[String]) -> String {
        let mut line = String::new();
        for (column, (cell, width)) in cells.iter().zip(&self.0).enumerate() {
            let padding = " ".repeat(width.saturating_sub(cell.width()));
            line.extend(if column == 0 {
                [cell, &padding, ""]
            } else {
                ["   ", &padding, cell]
            });
        }
        line.trim_end().to_owned()
    }
}

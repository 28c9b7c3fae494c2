//! The changes as a table for a terminal.

use super::Diff;
use crate::printable;
use crate::render::table::{BOLD, Columns, FAINT};

impl Diff {
    /// The changes as a table, with ANSI styles for the caller to keep or strip.
    pub fn to_text(&self) -> String {
        let row = |change: &super::Change| {
            let [old, new, by] = change.cells();
            vec![
                format!("  {}", printable(&change.figure.label)),
                old,
                new,
                by,
            ]
        };
        let tables = Vec::from_iter(
            self.parts
                .iter()
                .map(|part| Vec::from_iter(part.changes.iter().map(row))),
        );
        let headings = ["", "old", "new", "change"].map(str::to_owned).to_vec();
        let columns = Columns::fitting(tables.iter().flatten().chain([&headings]));
        let [old, new] = self.titles.each_ref().map(|it| printable(it));
        let mut text = format!(
            "{BOLD}{old}{BOLD:#} -> {BOLD}{new}{BOLD:#}: {}\n",
            self.conditions()
        );
        if !tables.is_empty() {
            text += &format!("\n{FAINT}{}{FAINT:#}", columns.line(&headings));
        }
        for (part, rows) in self.parts.iter().zip(&tables) {
            text += &format!("\n{BOLD}{}{BOLD:#}\n", printable(&part.key.to_string()));
            text.extend(rows.iter().map(|row| columns.line(row) + "\n"));
        }
        text.extend(
            self.remarks()
                .iter()
                .map(|it| format!("\n{}\n", printable(it))),
        );
        text
    }
}

//! The report as a table for a terminal.

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use crate::why::LevelSource;
use crate::{Measure, Part, Report, Spread, Wording, parts, printable};

const BOLD: Style = Style::new().bold();
const FAINT: Style = Style::new().dimmed();
const HEADINGS: [&str; 5] = ["", "median", "5% to 95%", "worst", "in seed"];
/// A longer cell overflows on its own line instead of widening the column.
const MAX_CELL_WIDTH: usize = 32;

impl Report {
    /// The report as a table, with ANSI styles for the caller to keep or strip. With a `source`, it says where the
    /// segments and phases of templates are written and used.
    pub fn to_text(&self, title: &str, source: LevelSource<'_>) -> String {
        let wording = Wording(&self.level);
        let rows = |part| {
            self.shown(part)
                .map(|(measure, spread)| row(wording, measure, spread))
                .collect::<Vec<_>>()
        };
        let tables: Vec<_> = self.parts.iter().map(rows).collect();
        let widths: [usize; 5] = std::array::from_fn(|column| {
            let cells = tables.iter().flatten().map(|row| row[column].width());
            cells
                .fold(HEADINGS[column].len(), usize::max)
                .min(MAX_CELL_WIDTH)
        });

        let mut text = format!(
            "{BOLD}{}{BOLD:#}: {}\n\n",
            printable(title),
            printable(&self.conditions())
        );
        text += &format!("{FAINT}{}{FAINT:#}", line(&HEADINGS, widths));
        for (part, rows) in self.parts.iter().zip(&tables) {
            let caveat = self
                .caveat(part)
                .map(|caveat| format!(" ({caveat})"))
                .unwrap_or_default();
            let places = parts::item_of_part(part.part)
                .filter(|_| !matches!(part.part, Part::Round(..)))
                .and_then(|item| source.in_use(item))
                .map(|it| format!("  {FAINT}{}{FAINT:#}", printable(&it.places())))
                .unwrap_or_default();
            text += &format!(
                "\n{BOLD}{}{BOLD:#}{caveat}{places}\n",
                printable(&wording.part(part.part))
            );
            text.extend(rows.iter().map(|row| line(row, widths) + "\n"));
        }
        text.extend(
            self.omissions()
                .iter()
                .chain(&self.stall())
                .chain(&self.cut_short())
                .map(|omission| format!("\n{}\n", printable(omission))),
        );
        text
    }
}

fn row(wording: Wording<'_>, measure: Measure, spread: Spread) -> [String; 5] {
    let indent = if measure.kind().is_some() {
        "    "
    } else {
        "  "
    };
    let label = format!("{indent}{}", printable(&wording.label(measure)));
    let median = wording.figure(measure, spread.median);
    match wording.range(measure, spread) {
        Some(range) => [
            label,
            median,
            range,
            wording.figure(measure, spread.max),
            spread.worst_seed.to_string(),
        ],
        None => [
            label,
            median,
            "always".to_owned(),
            String::new(),
            String::new(),
        ],
    }
}

fn line(cells: &[impl AsRef<str>; 5], widths: [usize; 5]) -> String {
    let mut line = String::new();
    for (column, (cell, width)) in cells.iter().map(AsRef::as_ref).zip(widths).enumerate() {
        let padding = " ".repeat(width.saturating_sub(cell.width()));
        line.extend(if column == 0 {
            [cell, &padding, ""]
        } else {
            ["   ", &padding, cell]
        });
    }
    line.trim_end().to_owned()
}

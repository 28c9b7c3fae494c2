//! The report as a table for a terminal.

use super::table::{BOLD, Columns, FAINT};
use crate::why::LevelSource;
use crate::{Measure, Part, Report, Spread, Wording, parts, printable};

const HEADINGS: [&str; 5] = ["", "median", "5% to 95%", "worst", "in seed"];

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
        let headings = HEADINGS.map(str::to_owned);
        let columns = Columns::fitting(tables.iter().flatten().chain([&headings]));

        let mut text = format!(
            "{BOLD}{}{BOLD:#}: {}\n\n",
            printable(title),
            printable(&self.conditions())
        );
        text += &format!("{FAINT}{}{FAINT:#}", columns.line(&headings));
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
            text.extend(rows.iter().map(|row| columns.line(row) + "\n"));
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

//! Playtests as a table, in words and as JSON.

use serde_json::{Value, json};

use super::{Fit, Playtests};
use crate::campaign::Column;
use crate::render::table::{BOLD, Columns, FAINT};
use crate::{Measure, Report, Wording, printable, printable_json};

const MEASURES: [Measure; 4] = [
    Measure::Total(None),
    Measure::PeakAlive(None),
    Measure::LongestLife,
    Measure::Duration,
];

impl Playtests {
    /// The headings, a row for the simulation's medians, and one for each game.
    pub(crate) fn rows(&self, simulated: &Report) -> Vec<Vec<String>> {
        let wording = Wording(&simulated.level);
        let row = |name: String, report: &Report, last: String| {
            let figures = report
                .parts
                .iter()
                .take(1)
                .flat_map(|level| MEASURES.map(|it| Column::Plain(it).median(report, level)));
            Vec::from_iter([name].into_iter().chain(figures).chain([last]))
        };
        let headings = [String::new()]
            .into_iter()
            .chain(MEASURES.map(|it| wording.label(it)))
            .chain(["plays like".to_owned()]);
        let games = self.games.iter().map(|game| {
            let unfinished = if game.report.parts[0].unfinished > 0 {
                " (unfinished)"
            } else {
                ""
            };
            let like = game
                .fit
                .map_or("-".to_owned(), |it| wording.player(it.player));
            row(format!("{}{unfinished}", game.name), &game.report, like)
        });
        let first = [
            headings.collect(),
            row(
                "simulated".to_owned(),
                simulated,
                wording.player(simulated.player),
            ),
        ];
        first.into_iter().chain(games).collect()
    }

    /// Says which model fits best, and how the next best do.
    pub fn suggestion(&self, simulated: &Report) -> String {
        let player = |fit: &Fit| Wording(&simulated.level).player(fit.player);
        let [best, others @ ..] = &self.fits[..] else {
            return "No player can be fitted, since every recording begins in the middle of a game.".to_owned();
        };
        let others = Vec::from_iter(
            others
                .iter()
                .take(2)
                .map(|it| format!("`{}` ({:.1})", player(it), it.distance)),
        );
        format!(
            "The player that fits best is `{}`: on average it is {:.1} kills ahead or behind. Next: {}.",
            player(best),
            best.distance,
            others.join(" and ")
        )
    }

    /// A table, with ANSI styles for the caller to keep or strip.
    pub fn to_text(&self, simulated: &Report) -> String {
        let mut rows = self.rows(simulated);
        rows.iter_mut()
            .for_each(|row| row[0] = format!("  {}", printable(&row[0])));
        let columns = Columns::fitting(&rows);
        let body = String::from_iter(rows[1..].iter().map(|row| columns.line(row) + "\n"));
        format!(
            "{BOLD}playtests{BOLD:#}\n{FAINT}{}{FAINT:#}\n{body}\n{}\n",
            columns.line(&rows[0]),
            self.suggestion(simulated)
        )
    }

    /// The simulation's report with two more keys, on one line.
    pub fn to_json(&self, simulated: &Report) -> String {
        let fit = |fit: &Fit| json!({ "player": Wording(&simulated.level).player(fit.player), "distance": (fit.distance * 1000.0).round() / 1000.0 });
        let data =
            |report: &Report| serde_json::from_str::<Value>(&report.json(None)).unwrap_or_default();
        let games = self.games.iter().map(|game| {
            let (seed, parts) = (game.scenario.seed_played(0), data(&game.report)["parts"].take());
            json!({ "file": game.name, "seed": seed, "fit": game.fit.as_ref().map(fit), "parts": parts })
        });
        let mut document = data(simulated);
        document["playtests"] = games.collect();
        document["fits"] = self.fits.iter().map(fit).collect();
        format!("{}\n", printable_json(&document.to_string()))
    }
}

//! The page of `wave diff`: both curves, and the changes.

use super::axis::TimeAxis;
use super::curve::{self, Series, Stop};
use super::document::document;
use super::markup::{Text, key, remark, section};
use super::{alive, shown_length};
use crate::part_keys::{PartKey, PartKeys};
use crate::{Change, Diff, PartDiff, PartReport, Progress, Report, Scenario};

const SIDES: [&str; 2] = ["old", "new"];

/// The changes of the parts after so many are folded away.
const OPEN_PARTS: usize = 6;

impl Diff {
    /// Draws the page. That plays each seed of the old and the new scenario twice more.
    pub fn to_html(&self, scenarios: [&Scenario; 2], progress: Progress<'_>) -> String {
        let reports = scenarios.map(|it| it.simulate(self.seeds, progress));
        let legend = [0, 1].map(|side| {
            key(
                SIDES[side],
                &format!("{}: {}", SIDES[side], self.titles[side]),
            )
        });
        let sections = [
            format!("<p class=\"legend\">{}</p>", legend.concat()),
            waves(&reports),
            over_time(scenarios, &reports, progress),
            self.changes(),
        ];
        document(&self.titles.join(" → "), &self.conditions(), &sections)
    }

    fn changes(&self) -> String {
        let (open, folded) = self.parts.split_at(self.parts.len().min(OPEN_PARTS));
        let mut body = table(open);
        if !folded.is_empty() {
            body += &format!(
                "<details class=\"more\"><summary>{} more, with smaller changes</summary>{}</details>",
                folded.len(),
                table(folded)
            );
        }
        body.extend(self.remarks().iter().map(|it| remark(it)));
        section(
            "changes",
            "Changes",
            "changes that are too large to be chance, the largest first",
            &body,
        )
    }
}

fn table(parts: &[PartDiff]) -> String {
    if parts.is_empty() {
        return String::new();
    }
    let row = |change: &Change| {
        let cells = change.cells().map(|it| format!("<td>{}</td>", Text(&it)));
        format!(
            "<tr><th scope=\"row\">{}</th>{}</tr>",
            Text(&change.figure.label),
            cells.concat()
        )
    };
    let bodies = parts.iter().map(|part| {
        let (name, rows) = (
            part.key.to_string(),
            String::from_iter(part.changes.iter().map(row)),
        );
        format!(
            "<tbody><tr><th scope=\"rowgroup\" colspan=\"4\">{}</th></tr>{rows}</tbody>",
            Text(&name)
        )
    });
    format!(
        "<table class=\"list\"><thead><tr><td></td><td>old</td><td>new</td><td>change</td></tr></thead>{}</table>",
        String::from_iter(bodies)
    )
}

/// Waves are matched by name. One that only the old level has stands after the wave that it followed there.
fn waves(reports: &[Report; 2]) -> String {
    let mut columns: Vec<(PartKey, String, [Option<&PartReport>; 2])> = Vec::new();
    for side in [1, 0] {
        let (report, mut next) = (&reports[side], 0);
        let (keys, waves) = (PartKeys::of(&report.level), report.waves());
        for (&wave, label) in waves.iter().zip(report.wave_labels(&waves)) {
            let key = keys.get(wave.part);
            let index = columns
                .iter()
                .position(|it| it.0 == key)
                .unwrap_or_else(|| {
                    columns.insert(next, (key, label, [None; 2]));
                    next
                });
            (columns[index].2[side], next) = (Some(wave), index + 1);
        }
    }
    if columns.len() < 2 {
        return String::new();
    }
    let stops = columns.iter().map(|(key, label, _)| Stop {
        label: label.clone(),
        title: key.to_string(),
        attributes: String::new(),
    });
    let series = [0, 1].map(|side| Series {
        class: SIDES[side],
        name: SIDES[side],
        parts: columns
            .iter()
            .map(|it| Some((&reports[side], it.2[side]?)))
            .collect(),
    });
    section(
        "curve",
        "Across the waves",
        super::BAND_CAPTION,
        &curve::draw(&Vec::from_iter(stops), &series),
    )
}

fn over_time(scenarios: [&Scenario; 2], reports: &[Report; 2], progress: Progress<'_>) -> String {
    let [old, new] = reports.each_ref().map(|it| &it.level);
    if old.tick_rate() != new.tick_rate() {
        return remark("The levels have different tick rates, so they are not drawn over time.");
    }
    let waves = reports.iter().map(|it| it.waves().len()).max().unwrap_or(0);
    let axis = TimeAxis::new(
        new,
        reports.iter().map(shown_length).max().unwrap_or(0),
        waves,
    );
    let bands = [0, 1].map(|side| {
        (
            SIDES[side],
            alive::Band::record(scenarios[side], reports[side].seeds, axis, progress),
        )
    });
    axis.with_controls("", &alive::compare(&bands, axis))
}

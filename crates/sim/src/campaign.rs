//! The reports of a campaign's levels, side by side.

use std::cmp::Ordering;

use crate::render::data;
use crate::render::table::{BOLD, Columns, FAINT};
use crate::report::hit_points;
use crate::{Measure, PartReport, Report, Spread, Wording, printable, printable_json};

/// The longest bar, in characters.
const BAR_WIDTH: u64 = 20;
const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

/// The levels of a campaign, in the order of their names.
#[derive(Clone, Debug)]
pub struct Campaign {
    pub(crate) title: String,
    pub(crate) levels: Vec<(String, Report)>,
}

/// A figure that each level has in its own terms, since levels number their properties differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Column {
    Plain(Measure),
    HitPoints,
    PeakHitPoints,
}

impl Column {
    /// `None` if the level has no hit points.
    pub(crate) fn measure(self, report: &Report) -> Option<Measure> {
        match self {
            Self::Plain(measure) => Some(measure),
            Self::HitPoints => hit_points(&report.level).map(Measure::Sum),
            Self::PeakHitPoints => hit_points(&report.level).map(Measure::PeakSum),
        }
    }

    pub(crate) fn spread(self, report: &Report, part: &PartReport) -> Option<Spread> {
        Some(part.spread(self.measure(report)?))
    }

    /// `None` if none of the reports has the figure.
    pub(crate) fn label<'a>(self, reports: impl IntoIterator<Item = &'a Report>) -> Option<String> {
        let mut reports = reports.into_iter();
        reports.find_map(|it| Some(Wording(&it.level).label(self.measure(it)?)))
    }

    /// The median, or a dash.
    pub(crate) fn median(self, report: &Report, part: &PartReport) -> String {
        let figure = |measure| Wording(&report.level).figure(measure, part.spread(measure).median);
        self.measure(report).map_or("-".to_owned(), figure)
    }
}

impl Campaign {
    /// Sorts the levels by name, with `level-2` before `level-10`.
    pub fn new(title: String, mut levels: Vec<(String, Report)>) -> Self {
        levels.retain(|(_, report)| !report.parts.is_empty());
        levels.sort_by(|a, b| natural_order(&a.0, &b.0));
        Self { title, levels }
    }

    pub(crate) fn reports(&self) -> impl Iterator<Item = &Report> + Clone {
        self.levels.iter().map(|(_, report)| report)
    }

    pub(crate) fn conditions(&self) -> String {
        let most = self.reports().max_by_key(|it| (it.seeds, it.signals.len()));
        let noun = if self.levels.len() == 1 {
            "level"
        } else {
            "levels"
        };
        format!(
            "{} {noun}, {}",
            self.levels.len(),
            most.map(Report::conditions).unwrap_or_default()
        )
    }

    /// The figures that some level has, with their labels.
    pub(crate) fn columns(&self) -> Vec<(Column, String)> {
        let all = [
            Column::Plain(Measure::Total(None)),
            Column::HitPoints,
            Column::Plain(Measure::Duration),
            Column::Plain(Measure::PeakAlive(None)),
            Column::PeakHitPoints,
        ];
        all.into_iter()
            .filter_map(|it| Some((it, it.label(self.reports())?)))
            .collect()
    }

    /// What a level's row does not show.
    pub(crate) fn caveat(report: &Report) -> Option<String> {
        let unfinished = report
            .caveat(&report.parts[0])
            .map(|it| format!("It is {it}."));
        report.cut_short().or(report.stall()).or(unfinished)
    }

    /// A table of medians, with a bar for each level and ANSI styles for the caller to keep or strip.
    pub fn to_text(&self) -> String {
        let columns = self.columns();
        let has_hit_points = self
            .reports()
            .all(|it| Column::PeakHitPoints.measure(it).is_some());
        let drawn = if has_hit_points {
            Column::PeakHitPoints
        } else {
            Column::Plain(Measure::PeakAlive(None))
        };
        let size = |it: &Report| drawn.spread(it, &it.parts[0]).unwrap_or_default().median;
        let largest = self.reports().map(size).max().unwrap_or(0).max(1);

        let headings = Vec::from_iter(
            [String::new()]
                .into_iter()
                .chain(columns.iter().map(|it| it.1.clone())),
        );
        let rows = Vec::from_iter(self.levels.iter().map(|(name, report)| {
            let medians = columns
                .iter()
                .map(|it| it.0.median(report, &report.parts[0]));
            Vec::from_iter([printable(name).into_owned()].into_iter().chain(medians))
        }));
        let widths = Columns::fitting(rows.iter().chain([&headings]));
        let mut text = format!(
            "{BOLD}{}{BOLD:#}: {}\n\n{FAINT}{}{FAINT:#}\n",
            printable(&self.title),
            printable(&self.conditions()),
            widths.line(&headings)
        );
        for (row, report) in rows.iter().zip(self.reports()) {
            let eighths = (u128::from(size(report)) * u128::from(BAR_WIDTH * 8))
                .div_ceil(largest.into()) as usize;
            let line = format!(
                "{}  {}{}",
                widths.line(row),
                "█".repeat(eighths / 8),
                EIGHTHS[eighths % 8]
            );
            text += &format!("{}\n", line.trim_end());
        }
        text += &format!(
            "\nThe figures are medians, and the bars are {}.\n",
            drawn.label(self.reports()).unwrap_or_default()
        );
        for (name, report) in &self.levels {
            text.extend(Self::caveat(report).map(|it| format!("{}: {it}\n", printable(name))));
        }
        text
    }

    /// A line for each level: its report, with its name as `file`.
    pub fn to_json(&self) -> String {
        let line = |(name, report): &(String, Report)| {
            format!("{}\n", printable_json(&report.json(Some(name))))
        };
        self.levels.iter().map(line).collect()
    }

    /// Each level's rows, with its name in a first column.
    pub fn to_csv(&self) -> String {
        let rows = self
            .levels
            .iter()
            .map(|(name, report)| report.csv_rows(&format!("{},", data::cell(name))));
        data::marked(format!(
            "file,{}{}",
            data::CSV_HEADER,
            String::from_iter(rows)
        ))
    }
}

/// Compares each run of digits as a number.
fn natural_order(a: &str, b: &str) -> Ordering {
    let key = |name: &str| {
        let runs = name
            .as_bytes()
            .chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
        Vec::from_iter(runs.map(|run| {
            match str::from_utf8(run)
                .ok()
                .and_then(|it| it.parse::<u128>().ok())
            {
                Some(number) => (b'0', number),
                None => (run[0].to_ascii_lowercase(), 0),
            }
        }))
    };
    key(a).cmp(&key(b)).then(a.cmp(b))
}

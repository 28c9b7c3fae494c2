//! The report for programs and spreadsheets. Times are in seconds.

use serde::Serialize;
use serde_json::Number;

use crate::wording::is_time;
use crate::{Clock, Measure, Part, PartReport, Report, Spread, Wording, printable, printable_json};

pub(crate) const CSV_HEADER: &str =
    "part,name,round,reached,unfinished,measure,kind,min,p5,median,p95,max,worst_seed\n";

#[derive(Serialize)]
struct Document<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    seeds: u32,
    player: String,
    tick_rate: u32,
    limit: f64,
    parts: Vec<PartData<'a>>,
    unreached: Vec<Place>,
    has_more_rounds: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    cut_short: Option<CutShort>,
}

#[derive(Serialize)]
struct CutShort {
    seeds_wanted: u32,
    stopped_runs: u32,
}

#[derive(Serialize)]
struct Place {
    part: &'static str,
    #[serde(skip_serializing_if = "String::is_empty")]
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    round: Option<u32>,
}

#[derive(Serialize)]
struct PartData<'a> {
    #[serde(flatten)]
    place: Place,
    reached: u64,
    unfinished: u64,
    figures: Vec<Figure<'a>>,
}

#[derive(Serialize)]
struct Figure<'a> {
    measure: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    property: Option<&'a str>,
    min: Number,
    p5: Number,
    median: Number,
    p95: Number,
    max: Number,
    worst_seed: u64,
}

impl Report {
    /// The report as one JSON object, on one line.
    pub fn to_json(&self) -> String {
        format!("{}\n", printable_json(&self.json(None)))
    }

    /// `file` names it among the levels of a campaign.
    pub(crate) fn json(&self, file: Option<&str>) -> String {
        let document = Document {
            file,
            seeds: self.seeds,
            player: Wording(&self.level).player(self.player),
            tick_rate: self.level.tick_rate(),
            limit: Clock::of(&self.level).seconds(self.length),
            parts: self.parts.iter().map(|part| self.part_data(part)).collect(),
            unreached: self
                .unreached
                .iter()
                .map(|&part| self.place(part))
                .collect(),
            has_more_rounds: self.has_more_rounds,
            cut_short: self.cut_short().map(|_| CutShort {
                seeds_wanted: self.seeds_wanted,
                stopped_runs: self.runs.cut_short,
            }),
        };
        serde_json::to_string(&document).expect("a report has no map keys for JSON to refuse")
    }

    /// The report as CSV: a header, then a row for each figure of each part.
    pub fn to_csv(&self) -> String {
        marked(CSV_HEADER.to_owned() + &self.csv_rows(""))
    }

    /// Each row starts with `prefix`.
    pub(crate) fn csv_rows(&self, prefix: &str) -> String {
        let mut csv = String::new();
        for PartData {
            place,
            reached,
            unfinished,
            figures,
        } in self.parts.iter().map(|part| self.part_data(part))
        {
            let round = place
                .round
                .map(|round| round.to_string())
                .unwrap_or_default();
            for Figure {
                measure,
                kind,
                property,
                min,
                p5,
                median,
                p95,
                max,
                worst_seed,
            } in figures
            {
                let (part, name, kind) = (
                    place.part,
                    cell(&place.name),
                    cell(kind.or(property).unwrap_or_default()),
                );
                csv += &format!(
                    "{prefix}{part},{name},{round},{reached},{unfinished},{measure},{kind},{min},{p5},{median},{p95},{max},{worst_seed}\n"
                );
            }
        }
        csv
    }

    fn place(&self, part: Part) -> Place {
        let (word, round) = match part {
            Part::Level => ("level", None),
            Part::Phase(_) => ("phase", None),
            Part::Segment(_) => ("segment", None),
            Part::Round(_, round) => ("round", Some(round)),
        };
        Place {
            part: word,
            name: Wording(&self.level).name(part),
            round,
        }
    }

    fn part_data(&self, part: &PartReport) -> PartData<'_> {
        PartData {
            place: self.place(part.part),
            reached: part.reached,
            unfinished: part.unfinished,
            figures: part
                .figures
                .iter()
                .map(|&(measure, spread)| self.figure(measure, spread))
                .collect(),
        }
    }

    fn figure(&self, measure: Measure, spread: Spread) -> Figure<'_> {
        let seconds = |ticks| {
            Number::from_f64(Clock::of(&self.level).seconds(ticks)).filter(|_| is_time(measure))
        };
        let [min, p5, median, p95, max] =
            [spread.min, spread.p5, spread.median, spread.p95, spread.max]
                .map(|value| seconds(value).unwrap_or_else(|| value.into()));
        let kind = measure.kind().map(|kind| self.level.kind_name(kind));
        Figure {
            measure: measure.word(),
            kind,
            property: Wording(&self.level).property_of(measure),
            min,
            p5,
            median,
            p95,
            max,
            worst_seed: spread.worst_seed,
        }
    }
}

/// Without a byte order mark, Excel reads the file in the system's old encoding. Plain ASCII is the same in any, and
/// some programs take the mark for part of the first column's name.
pub(crate) fn marked(mut csv: String) -> String {
    if !csv.is_ascii() {
        csv.insert(0, '\u{feff}');
    }
    csv
}

/// A name as a cell that a spreadsheet takes for text, never for a formula.
pub(crate) fn cell(name: &str) -> String {
    let guard = if name.trim_start().starts_with(['=', '+', '-', '@']) {
        "'"
    } else {
        ""
    };
    let text = format!("{guard}{}", printable(name));
    if text.contains([',', ';', '"']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text
    }
}

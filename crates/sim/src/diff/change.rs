//! A figure that changed, and how it is written.

use wavesmith::Level;
use wavesmith::authoring::Unit;

use crate::{Clock, Measure, Wording};

/// A figure that changed. Its values are means over the seeds, with times in seconds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Change {
    pub(crate) figure: Figure,
    /// Its value in the old level.
    pub old: f64,
    /// Its value in the new one.
    pub new: f64,
}

/// A measure by name, since the two levels may number their kinds differently.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Figure {
    /// Of equal changes, what spawned comes before what follows from it.
    rank: usize,
    pub(super) word: &'static str,
    pub(super) kind: Option<String>,
    pub(super) property: Option<String>,
    pub(crate) label: String,
    sort: Sort,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Sort {
    Number,
    Time,
    /// Of the seeds.
    Share,
}

impl Change {
    /// From 0 to 1, and the same for a halving as for a doubling.
    pub(super) fn size(&self) -> f64 {
        (self.new - self.old).abs() / self.old.abs().max(self.new.abs())
    }

    /// The old value, the new one and the change, for a table.
    pub(crate) fn cells(&self) -> [String; 3] {
        let amount = |value: f64| match self.figure.sort {
            Sort::Share => format!("{:.0}%", value * 100.0),
            Sort::Time if value >= 600.0 => Clock::new(1).length(value.round() as u64),
            Sort::Time if value >= 10.0 => Clock::new(10).length((value * 10.0).round() as u64),
            Sort::Time => Clock::new(100).length((value * 100.0).round() as u64),
            Sort::Number if value.abs() >= 1000.0 => value.round().to_string(),
            Sort::Number if value.abs() >= 10.0 => ((value * 10.0).round() / 10.0).to_string(),
            Sort::Number => ((value * 100.0).round() / 100.0).to_string(),
        };
        let percent = (self.new - self.old) / self.old.abs() * 100.0;
        let change = match self.figure.sort {
            Sort::Share => format!("{:+.0} points", (self.new - self.old) * 100.0),
            _ if self.old == 0.0 => "new".to_owned(),
            _ if percent.abs() < 0.1 => format!("{percent:+.2}%"),
            _ if percent.abs() < 10.0 => format!("{percent:+.1}%"),
            _ => format!("{percent:+.0}%"),
        };
        [amount(self.old), amount(self.new), change]
    }
}

impl Figure {
    /// Whether a seed reaches the part at all.
    pub(super) fn reached() -> Self {
        let label = "reached".to_owned();
        Self {
            rank: 0,
            word: "reached",
            kind: None,
            property: None,
            label,
            sort: Sort::Share,
        }
    }

    pub(super) fn new(level: &Level, measure: Measure) -> Self {
        let wording = Wording(level);
        Self {
            rank: match measure {
                Measure::Total(None) => 1,
                Measure::Total(Some(_)) => 2,
                Measure::Sum(_) => 3,
                _ => 4,
            },
            word: measure.word(),
            kind: measure.kind().map(|kind| level.kind_name(kind).to_owned()),
            property: wording.property_of(measure).map(str::to_owned),
            label: wording.label(measure),
            sort: match measure.unit() {
                Unit::Duration => Sort::Time,
                Unit::Condition => Sort::Share,
                Unit::Number | Unit::Rate => Sort::Number,
            },
        }
    }
}

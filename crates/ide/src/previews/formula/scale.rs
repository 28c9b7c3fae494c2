//! Writes the runtime's values in the units that the designer used.

use wavesmith::Ratio;
use wavesmith::authoring::Unit;
use wavesmith_sim::Clock;

use crate::analysis::Analysis;
use crate::markup::words::{from_ratio, separated};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scale {
    Number,
    Percent,
    Switch,
    Duration(Clock),
    /// The ticks in the time that it counts by, and its suffix.
    Rate(u64, &'static str),
}

impl Scale {
    /// `written` is some text of the value, from which to take the choice of unit.
    pub(super) fn new(analysis: &Analysis, unit: Unit, written: &str) -> Self {
        let clock = analysis.clock();
        match unit {
            Unit::Number if written.ends_with('%') => Self::Percent,
            Unit::Number => Self::Number,
            Unit::Condition => Self::Switch,
            Unit::Duration => Self::Duration(clock),
            Unit::Rate if written.contains("/s") && !written.contains("/min") => {
                Self::Rate(clock.ticks(1), "/s")
            }
            Unit::Rate => Self::Rate(clock.ticks(60), "/min"),
        }
    }

    pub(super) fn label(self, value: Ratio) -> String {
        match self {
            Self::Number => separated(from_ratio(value)),
            Self::Percent => format!("{}%", separated(from_ratio(value) * 100.0)),
            Self::Switch => (value != Ratio::ZERO).to_string(),
            Self::Duration(clock) => {
                let sign = if value.round() < 0 { "-" } else { "" };
                format!("{sign}{}", clock.length(value.round().unsigned_abs()))
            }
            Self::Rate(ticks, suffix) => {
                format!("{}{suffix}", separated(from_ratio(value) * ticks as f64))
            }
        }
    }
}

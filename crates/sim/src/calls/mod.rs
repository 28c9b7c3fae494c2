//! A game's calls to the director, read from JSON lines.

mod json;
mod signal_value;
mod whole;

use std::num::NonZeroU32;

use serde::Deserialize;
use wavesmith::Level;

use crate::names::{no_such_signal, signal, subject};
use signal_value::SignalValue;

/// A tick's saves are all held in memory at once.
const MAX_SAVES_PER_TICK: usize = 100;

/// A recording of what a game told its director, and when.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Calls(pub(crate) Vec<TimedCall>);

/// Why a recording could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {cause}")]
#[non_exhaustive]
pub struct CallsError {
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
    /// What is wrong there.
    pub cause: String,
}

impl CallsError {
    fn on_line(line: usize, cause: String) -> Self {
        Self {
            line,
            column: 1,
            cause,
        }
    }
}

#[derive(Clone, Debug, Eq)]
pub(crate) struct TimedCall {
    pub(crate) tick: u64,
    pub(crate) line: usize,
    pub(crate) call: Call,
}

/// Ignores the line number, which is only for error messages.
impl PartialEq for TimedCall {
    fn eq(&self, other: &Self) -> bool {
        (self.tick, &self.call) == (other.tick, &other.call)
    }
}

/// One variant for each key that a line may have beside `tick`.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Call {
    Spots {
        #[serde(default, deserialize_with = "whole::points")]
        points: Vec<[i32; 3]>,
        #[serde(default)]
        regions: Vec<Corners>,
    },
    Died {
        #[serde(deserialize_with = "whole::number")]
        entry: u32,
        #[serde(deserialize_with = "whole::number")]
        count: u32,
    },
    Killed {
        #[serde(deserialize_with = "whole::number")]
        ticket: u64,
        #[serde(default, deserialize_with = "whole::optional")]
        at: Option<u64>,
    },
    Despawned {
        #[serde(deserialize_with = "whole::number")]
        ticket: u64,
    },
    Unplaced {
        #[serde(deserialize_with = "whole::number")]
        ticket: u64,
    },
    Split {
        #[serde(deserialize_with = "whole::number")]
        ticket: u64,
        #[serde(deserialize_with = "whole::number")]
        into: u16,
    },
    Health {
        of: String,
        #[serde(deserialize_with = "whole::number")]
        current: u32,
        #[serde(deserialize_with = "whole::number")]
        max: NonZeroU32,
    },
    Signal {
        name: String,
        value: SignalValue,
    },
    Focus(#[serde(deserialize_with = "whole::point")] [i32; 3]),
    SetWeight {
        #[serde(deserialize_with = "whole::number")]
        entry: u32,
        #[serde(deserialize_with = "whole::number")]
        weight: u32,
    },
    Save(bool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a region, with `min` and `max`")]
pub(crate) struct Corners {
    #[serde(deserialize_with = "whole::point")]
    pub(crate) min: [i32; 3],
    #[serde(deserialize_with = "whole::point")]
    pub(crate) max: [i32; 3],
}

impl Calls {
    /// Reads one JSON object after another. They may come in any order of ticks; those of one tick
    /// keep the order in which they are written.
    pub fn parse(text: &str) -> Result<Self, CallsError> {
        let mut calls = json::read(text)?;
        calls.sort_by_key(|call| call.tick);
        for of_a_tick in calls.chunk_by(|a, b| a.tick == b.tick) {
            let mut saves = of_a_tick
                .iter()
                .filter(|timed| timed.call == Call::Save(true));
            if let Some(extra) = saves.nth(MAX_SAVES_PER_TICK) {
                let cause = format!("a tick may have at most {MAX_SAVES_PER_TICK} saves");
                return Err(CallsError::on_line(extra.line, cause));
            }
        }
        Ok(Self(calls))
    }

    /// How many calls belong to `tick` or a later one.
    pub fn count_from(&self, tick: u64) -> usize {
        self.0.len() - self.0.partition_point(|call| call.tick < tick)
    }

    /// Whether any call takes a member out of the game.
    pub fn report_deaths(&self) -> bool {
        self.0.iter().any(|timed| {
            matches!(
                timed.call,
                Call::Died { .. } | Call::Killed { .. } | Call::Despawned { .. }
            )
        })
    }

    pub(crate) fn use_tickets(&self) -> bool {
        let by_ticket = |call: &Call| {
            matches!(
                call,
                Call::Killed { .. }
                    | Call::Despawned { .. }
                    | Call::Unplaced { .. }
                    | Call::Split { .. }
            )
        };
        self.0.iter().any(|timed| by_ticket(&timed.call))
    }

    /// Finds the first line that names something which `level` lacks.
    pub(crate) fn check(&self, level: &Level) -> Result<(), CallsError> {
        let is_unknown = |timed: &&TimedCall| match &timed.call {
            Call::Signal { name, .. } => signal(level, name).is_none(),
            Call::Health { of, .. } => subject(level, of).is_none(),
            _ => false,
        };
        let Some(first) = self
            .0
            .iter()
            .filter(is_unknown)
            .min_by_key(|timed| timed.line)
        else {
            return Ok(());
        };
        let cause = match &first.call {
            Call::Signal { name, .. } => no_such_signal(level, name),
            Call::Health { of, .. } => {
                format!("the level has no kind, spawn, camp or phase called `{of}`")
            }
            _ => return Ok(()),
        };
        Err(CallsError::on_line(first.line, cause))
    }
}

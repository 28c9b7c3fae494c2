//! A game's calls to the director, read from JSON lines.

mod json;

use std::num::NonZeroU32;

use serde::Deserialize;
use serde_json::Value;
use wavesmith::authoring::Subject;
use wavesmith::{Level, Ratio, Signal};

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

#[derive(Clone, Debug, Eq)]
pub(crate) struct TimedCall {
    pub(crate) tick: u64,
    pub(crate) line: usize,
    pub(crate) call: Call,
}

/// The line serves only messages.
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
        #[serde(default)]
        points: Vec<[i32; 3]>,
        #[serde(default)]
        regions: Vec<Corners>,
    },
    Died {
        entry: u32,
        count: u32,
    },
    Killed {
        ticket: u64,
        at: Option<u64>,
    },
    Despawned {
        ticket: u64,
    },
    Unplaced {
        ticket: u64,
    },
    Split {
        ticket: u64,
        into: u16,
    },
    Health {
        of: String,
        current: u32,
        max: NonZeroU32,
    },
    Signal {
        name: String,
        value: SignalValue,
    },
    Focus([i32; 3]),
    SetWeight {
        entry: u32,
        weight: u32,
    },
    Save(bool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a region, with `min` and `max`")]
pub(crate) struct Corners {
    pub(crate) min: [i32; 3],
    pub(crate) max: [i32; 3],
}

/// A number exactly as it was written, or 1 for `true`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Value")]
pub(crate) struct SignalValue(pub(crate) Ratio);

impl Calls {
    /// Reads one JSON object a line. Blank lines are skipped. Lines may come in any order of
    /// ticks; those of one tick keep the order in which they are written.
    pub fn parse(text: &str) -> Result<Self, CallsError> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let lines = text.lines().flat_map(|line| line.split('\r'));
        let mut calls = lines
            .zip(1..)
            .filter(|(line, _)| !line.trim().is_empty())
            .map(|(line, number)| {
                serde_json::from_str(line)
                    .map(|call| TimedCall {
                        line: number,
                        ..call
                    })
                    .map_err(|error| json::locate(&error, line, number))
            })
            .collect::<Result<Vec<TimedCall>, _>>()?;
        calls.sort_by_key(|call| call.tick);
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
        let errors = self
            .0
            .iter()
            .filter_map(|&TimedCall { line, ref call, .. }| {
                let cause = match call {
                    Call::Signal { name, .. } => find_signal(level, name).err()?,
                    Call::Health { of, .. } if subject(level, of).is_none() => {
                        format!("the level has no kind, spawn, camp or phase called `{of}`")
                    }
                    _ => return None,
                };
                Some(CallsError {
                    line,
                    column: 1,
                    cause,
                })
            });
        errors.min_by_key(|error| error.line).map_or(Ok(()), Err)
    }
}

pub(crate) fn find_signal(level: &Level, name: &str) -> Result<Signal, String> {
    level.signal(name).map_err(|_| {
        let known: Vec<_> = level
            .signals()
            .map(|signal| format!("`{}`", level.signal_name(signal)))
            .collect();
        let known = if known.is_empty() {
            "none".to_owned()
        } else {
            known.join(", ")
        };
        format!("the level has no signal called `{name}`; it has {known}")
    })
}

/// What the `of` of a health report names. A game knows kinds best, so they come first.
pub(crate) fn subject(level: &Level, name: &str) -> Option<Subject> {
    let names = &level.blueprint().names;
    let among = |names: &[String]| {
        names
            .iter()
            .position(|it| it == name)
            .map(|index| index as u32)
    };
    let kind = level
        .kind(name)
        .ok()
        .map(|kind| Subject::Kind(kind.index() as u32));
    kind.or(among(&names.labels).map(Subject::Label))
        .or(among(&names.camps).map(Subject::Camp))
        .or(among(&names.phases).map(Subject::Phase))
}

//! What one line of a calls file can say.

use serde::Deserialize;
use wavesmith::{Director, Level, Region};

use super::references::{Bytes, Hash, Name, TicketRef};
use super::signal_value::SignalValue;
use super::whole;
use crate::names;

/// A `fast_forward` is played tick by tick, so a file may not ask for more than a day of one.
const MAX_FAST_FORWARD_SECONDS: u64 = 24 * 3600;

/// One variant for each key that a line may have beside `tick`.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Call {
    Start {
        level: Hash,
        #[serde(deserialize_with = "whole::number")]
        seed: u64,
    },
    End {
        checksum: Option<Hash>,
    },
    Spots {
        #[serde(default, deserialize_with = "whole::points")]
        points: Vec<[i32; 3]>,
        #[serde(default)]
        regions: Vec<Corners>,
    },
    SpotSet {
        name: Name,
        #[serde(default, deserialize_with = "whole::points")]
        points: Vec<[i32; 3]>,
        #[serde(default)]
        regions: Vec<Corners>,
    },
    ResetSpotSet(Name),
    Died {
        #[serde(deserialize_with = "whole::number")]
        entry: u32,
        #[serde(deserialize_with = "whole::number")]
        count: u32,
    },
    Killed {
        ticket: TicketRef,
        #[serde(default, deserialize_with = "whole::optional")]
        at: Option<u64>,
        #[serde(default)]
        all: bool,
    },
    Despawned {
        ticket: TicketRef,
        #[serde(default)]
        all: bool,
    },
    Unplaced {
        ticket: TicketRef,
        #[serde(default)]
        all: bool,
    },
    Split {
        ticket: TicketRef,
        #[serde(deserialize_with = "whole::number")]
        into: u32,
        #[serde(default)]
        all: bool,
    },
    Health {
        of: Option<String>,
        ticket: Option<TicketRef>,
        #[serde(deserialize_with = "whole::number")]
        current: u32,
        #[serde(deserialize_with = "whole::number")]
        max: u32,
    },
    Adopt {
        kind: Name,
        #[serde(deserialize_with = "whole::number")]
        count: u32,
        #[serde(default)]
        support: bool,
    },
    DespawnAll(bool),
    Signal {
        name: Name,
        value: SignalValue,
    },
    Focus(#[serde(deserialize_with = "whole::point")] [i32; 3]),
    Foci(#[serde(deserialize_with = "whole::points")] Vec<[i32; 3]>),
    SetWeight {
        #[serde(deserialize_with = "whole::number")]
        entry: u32,
        #[serde(deserialize_with = "whole::number")]
        weight: u32,
    },
    Restart(bool),
    StartAt {
        segment: Name,
        #[serde(default = "first_round", deserialize_with = "whole::number")]
        round: u32,
    },
    FastForward(#[serde(deserialize_with = "whole::number")] u64),
    Save(bool),
    Restore(Bytes),
}

fn first_round() -> u32 {
    1
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a region, with `min` and `max`")]
pub(crate) struct Corners {
    #[serde(deserialize_with = "whole::point")]
    min: [i32; 3],
    #[serde(deserialize_with = "whole::point")]
    max: [i32; 3],
}

impl Corners {
    pub(crate) fn to_regions(all: &[Self]) -> Vec<Region> {
        all.iter().map(|it| Region::new(it.min, it.max)).collect()
    }
}

impl Call {
    /// What is wrong with it that its fields' types do not rule out.
    pub(super) fn problem(&self) -> Option<&'static str> {
        match self {
            Self::Health { of, ticket, .. } if of.is_some() == ticket.is_some() => {
                Some("`health` needs either `of` or `ticket`")
            }
            Self::Health {
                of: Some(_),
                max: 0,
                ..
            } => Some("`max` is 0, and should be a whole number from 1 to 4294967295"),
            Self::Adopt { count: 0, .. } => Some("`adopt` needs a `count` of 1 or more"),
            _ => None,
        }
    }

    /// Says why a level cannot take it.
    pub(super) fn check(&self, level: &Level) -> Result<(), String> {
        match self {
            Self::Signal { name, .. } => name.signal(level).map(drop),
            Self::SpotSet { name, .. } | Self::ResetSpotSet(name) => name.spot_set(level).map(drop),
            Self::Adopt { kind, .. } => kind.kind(level).map(drop),
            &Self::StartAt { ref segment, round } => {
                let segment = segment.segment(level)?;
                let exists = Director::from_level(level, 0).start_at(segment, round);
                exists.then_some(()).ok_or_else(|| {
                    format!(
                        "segment `{}` has no round {round}",
                        level.segment_name(segment)
                    )
                })
            }
            Self::Health { of: Some(of), .. } if names::subject(level, of).is_none() => Err(
                format!("the level has no kind, spawn, camp or phase called `{of}`"),
            ),
            Self::FastForward(ticks)
                if ticks / u64::from(level.tick_rate()) > MAX_FAST_FORWARD_SECONDS =>
            {
                Err("a `fast_forward` may be a day long at most".to_owned())
            }
            Self::Restore(save) => {
                (Director::from_level(level, 0).restore(&save.0)).map_err(|error| error.to_string())
            }
            _ => Ok(()),
        }
    }
}

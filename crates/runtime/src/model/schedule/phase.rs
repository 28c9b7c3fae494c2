use super::Ramp;
use crate::base::ONE;

#[cfg(feature = "serde")]
crate::base::omit::defaults! {
    flat_one, is_flat_one: Ramp = Ramp::flat(ONE);
}

/// A stretch of time in which one table spawns at some rate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub struct Phase {
    /// Its first tick.
    #[cfg_attr(
        feature = "serde",
        serde(default, skip_serializing_if = "crate::base::omit::is_default")
    )]
    pub start: u64,
    /// The tick after its last; `u64::MAX` for a phase that never ends.
    #[cfg_attr(
        feature = "serde",
        serde(
            default = "crate::base::omit::never",
            skip_serializing_if = "crate::base::omit::is_never"
        )
    )]
    pub end: u64,
    /// An index into [`Schedule::tables`](crate::Schedule::tables).
    #[cfg_attr(
        feature = "serde",
        serde(default, skip_serializing_if = "crate::base::omit::is_default")
    )]
    pub table: u32,
    /// Only entries that share a bit with it are picked; 0 admits them all.
    #[cfg_attr(
        feature = "serde",
        serde(default, skip_serializing_if = "crate::base::omit::is_default")
    )]
    pub tag_filter: u32,
    /// Spawns a minute.
    #[cfg_attr(
        feature = "serde",
        serde(default, skip_serializing_if = "crate::base::omit::is_default")
    )]
    pub rate: Ramp,
    /// The share by which each gap between spawns may vary, from 0 to just under [`ONE`].
    #[cfg_attr(
        feature = "serde",
        serde(default, skip_serializing_if = "crate::base::omit::is_default")
    )]
    pub rate_jitter: i32,
    /// Members in a spawn, floored and at least 1.
    #[cfg_attr(
        feature = "serde",
        serde(default = "flat_one", skip_serializing_if = "is_flat_one")
    )]
    pub group: Ramp,
    /// Handed to the game as [`SpawnOrder::speed`](crate::SpawnOrder::speed).
    #[cfg_attr(
        feature = "serde",
        serde(default = "flat_one", skip_serializing_if = "is_flat_one")
    )]
    pub speed: Ramp,
    /// A rest after so many members.
    #[cfg_attr(
        feature = "serde",
        serde(default, skip_serializing_if = "crate::base::omit::is_default")
    )]
    pub after_spawns: Option<SpawnLull>,
    /// A rest once the phase has spawned and nothing is alive.
    #[cfg_attr(
        feature = "serde",
        serde(default, skip_serializing_if = "crate::base::omit::is_default")
    )]
    pub on_clear: Option<Lull>,
}

impl Phase {
    /// A phase with a rate of 0, groups of 1 and a speed of 1.
    pub const fn new(start: u64, end: u64, table: u32) -> Self {
        Self {
            start,
            end,
            table,
            tag_filter: 0,
            rate: Ramp::flat(0),
            rate_jitter: 0,
            group: Ramp::flat(ONE),
            speed: Ramp::flat(ONE),
            after_spawns: None,
            on_clear: None,
        }
    }

    pub(crate) fn has_rate(&self) -> bool {
        self.rate.from > 0 || self.rate.to > 0
    }
}

/// A rest of `min` to `max` ticks, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub struct Lull {
    /// The shortest rest.
    pub min: u32,
    /// The longest rest.
    pub max: u32,
}

impl Lull {
    /// Always `ticks` long.
    pub const fn fixed(ticks: u32) -> Self {
        Self::between(ticks, ticks)
    }

    /// Drawn afresh each time.
    pub const fn between(min: u32, max: u32) -> Self {
        Self { min, max }
    }
}

/// A rest that a phase takes each time it has spawned enough members.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub struct SpawnLull {
    /// How many members; 0 never rests.
    pub spawns: u32,
    /// How long.
    pub lull: Lull,
}

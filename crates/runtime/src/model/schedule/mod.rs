//! Plain schedules: public data that a game can write as literals, so the fields are fixed for good.

mod phase;
mod quiet;
mod ramp;
mod table;

use alloc::vec::Vec;

pub use phase::{Lull, Phase, SpawnLull};
pub use quiet::{Cycle, Window};
pub use ramp::{Ramp, RampShape};
pub use table::{Anchor, Entry, Line, Table};

use crate::base::{DEFAULT_TICK_RATE, UNCAPPED};

/// What may spawn, when, and how much of it may be alive at once.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub struct Schedule {
    /// Ticks in a second; 60 by default.
    #[cfg_attr(
        feature = "serde",
        serde(
            default = "crate::base::omit::tick_rate",
            skip_serializing_if = "crate::base::omit::is_tick_rate"
        )
    )]
    pub tick_rate: u32,
    /// The total cost that may be alive at once; [`UNCAPPED`] by default.
    #[cfg_attr(
        feature = "serde",
        serde(
            default = "crate::base::omit::uncapped",
            skip_serializing_if = "crate::base::omit::is_uncapped"
        )
    )]
    pub cap: u32,
    /// Whether phases may share ticks.
    #[cfg_attr(
        feature = "serde",
        serde(default, skip_serializing_if = "crate::base::omit::is_default")
    )]
    pub allow_overlap: bool,
    /// What phases pick from.
    #[cfg_attr(
        feature = "serde",
        serde(default, skip_serializing_if = "crate::base::omit::is_default")
    )]
    pub tables: Vec<Table>,
    /// Within a tick, phases spawn in this order.
    #[cfg_attr(
        feature = "serde",
        serde(default, skip_serializing_if = "crate::base::omit::is_default")
    )]
    pub phases: Vec<Phase>,
    /// Times when no phase spawns. They may overlap, in any order.
    #[cfg_attr(
        feature = "serde",
        serde(default, skip_serializing_if = "crate::base::omit::is_default")
    )]
    pub lulls: Vec<Window>,
    /// Repeating times when no phase spawns.
    #[cfg_attr(
        feature = "serde",
        serde(default, skip_serializing_if = "crate::base::omit::is_default")
    )]
    pub cycles: Vec<Cycle>,
    /// Lists of indexes into the [`Spots`](crate::Spots) that the game passes, for [`Entry::spots`].
    #[cfg_attr(
        feature = "serde",
        serde(default, skip_serializing_if = "crate::base::omit::is_default")
    )]
    pub spot_sets: Vec<Vec<u32>>,
}

impl Default for Schedule {
    fn default() -> Self {
        Self {
            tick_rate: DEFAULT_TICK_RATE,
            cap: UNCAPPED,
            allow_overlap: false,
            tables: Vec::new(),
            phases: Vec::new(),
            lulls: Vec::new(),
            cycles: Vec::new(),
            spot_sets: Vec::new(),
        }
    }
}

impl Schedule {
    /// Every entry, table by table.
    pub(crate) fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.tables.iter().flat_map(|table| &table.entries)
    }
}

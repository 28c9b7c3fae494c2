//! Numbers, ids, random streams and containers. Nothing here knows what a level is.

mod capacity;
mod collect;
mod example;
mod ids;
#[cfg(feature = "serde")]
pub(crate) mod omit;
mod power;
pub(crate) mod random;
mod ratio;
mod reuse;
mod rounding;
mod shared_list;
mod sort;
mod sorted_map;
pub mod text;

pub(crate) use capacity::{UNLIMITED, fitting, limit, room};
pub(crate) use example::example;
pub use ids::{
    BossId, Camp, Checkpoint, EmitId, EventName, GameSpotsId, Id, IdRange, IdVec, Kind, LabelId,
    NamedEntryId, PhaseId, PlacesId, Segment, Signal, SpawnId, SpotSet, Stage, TableId, TimerId,
    WithId,
};
pub(crate) use ids::{EntryIndex, RunSlot};
pub(crate) use power::pow;
pub use ratio::Ratio;
pub(crate) use reuse::{Recycled, clone_reusing_memory};
pub(crate) use rounding::{Between, to_count, to_fixed, to_ticks};
pub use shared_list::SharedList;
pub(crate) use sort::{sort, sort_by, sorted, sorted_set};
pub(crate) use sorted_map::SortedMap;

/// 1 in the 16.16 fixed point of ramps, speeds and jitter.
pub const ONE: i32 = 1 << 16;

/// A cap that is no limit at all.
pub const UNCAPPED: u32 = u32::MAX;

/// The [`SpawnOrder::spot`](crate::SpawnOrder::spot) of an order that had no spot to choose from.
pub const NO_SPOT: u32 = u32::MAX;

/// The most spawns that one phase makes in one tick. A line is one spawn.
pub const MAX_ORDERS_PER_TICK: usize = 16;

/// The most members that one `spawn` gives in one tick.
pub const MAX_MEMBERS_PER_TICK: u32 = 4096;

/// With this many `spawn`s unfinished, rules that spawn wait.
pub const MAX_SPAWNS: u32 = 1024;

/// With this many bosses alive, spawns that could give another wait.
pub const MAX_BOSSES: u32 = 256;

/// With this many orders that have living members, spawns wait.
pub const MAX_TICKETS: u32 = 1 << 16;

/// A tick that never comes.
pub(crate) const NEVER: u64 = u64::MAX;

pub(crate) const DEFAULT_TICK_RATE: u32 = 60;

/// Why stored data was refused.
pub(crate) type Damage = &'static str;

pub(crate) fn require(is_valid: bool, cause: Damage) -> Result<(), Damage> {
    if is_valid { Ok(()) } else { Err(cause) }
}

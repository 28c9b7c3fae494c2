//! The machinery that turns time into orders. Each part has a half that is worked out once and
//! shared in the level's [`Plan`](crate::plan::Plan), and a half that each director owns.

pub(crate) mod curve;
pub(crate) mod dispatch;
pub(crate) mod ledger;
pub(crate) mod pace;
pub(crate) mod picker;
pub(crate) mod placer;
pub(crate) mod quiet;
pub(crate) mod timeline;

use crate::UNCAPPED;

/// The room of something that has no cap.
pub(crate) const UNLIMITED: u64 = u64::MAX;

/// A cap, as the room that it leaves when nothing is alive.
#[inline]
pub(crate) fn limit(cap: u32) -> u64 {
    room(cap, 0)
}

/// What a cap has left.
#[inline]
pub(crate) fn room(cap: u32, load: u128) -> u64 {
    if cap == UNCAPPED {
        UNLIMITED
    } else {
        u128::from(cap).saturating_sub(load) as u64
    }
}

/// As many of `wanted` things as fit `room`, when each costs `cost`.
#[inline]
pub(crate) fn fitting(wanted: u32, cost: u64, room: u64) -> u32 {
    if u64::from(wanted).saturating_mul(cost) <= room {
        wanted
    } else {
        (room / cost) as u32
    }
}

/// Whether a phase's tag filter lets an entry through.
#[inline]
pub(crate) fn admits(filter: u32, tags: u32) -> bool {
    (filter == 0) | (filter & tags != 0)
}

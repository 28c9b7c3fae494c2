//! The arithmetic of caps. "Room" is the cost that a cap still allows.

use super::UNCAPPED;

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

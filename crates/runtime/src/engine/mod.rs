//! Plays a plain schedule, and is the fast path: phases, quiet times, the ledger of what is alive, the
//! picker and the placer. Each part has a half that is worked out once and shared in the level's
//! [`Plan`](plan::Plan), and a half that each director owns.

pub(crate) mod curve;
pub(crate) mod dispatch;
pub(crate) mod ledger;
pub(crate) mod pace;
pub(crate) mod picker;
pub(crate) mod placer;
pub(crate) mod plan;
pub(crate) mod quiet;
pub(crate) mod state;
pub(crate) mod timeline;

/// Whether a phase's tag filter lets an entry through.
#[inline]
pub(crate) fn admits(filter: u32, tags: u32) -> bool {
    (filter == 0) | (filter & tags != 0)
}

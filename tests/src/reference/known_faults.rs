//! Results that the runtime gives and should not. The reference director copies each of them
//! through one switch, which goes when the fault is corrected.

/// A boss that has died holds up `cleared` until step 4 of the tick. The segment's rules have run
/// by then, so its `when cleared` does not fire before the segment ends.
pub const DEAD_BOSS_HOLDS_UP_CLEARED: bool = true;

/// `start_at` accepts a round that the segment does not have.
pub const START_AT_ACCEPTS_ANY_ROUND: bool = true;

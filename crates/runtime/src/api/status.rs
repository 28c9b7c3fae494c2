use alloc::vec::Vec;

use super::{Bound, Ticket};
use crate::base::{Camp, Kind, Ratio, Segment, Stage};
use crate::model::Scope;

/// What one thing will do on the next tick, as matters stand. [`Director::describe`](crate::Director::describe) puts it in words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Status {
    /// Which thing.
    pub activity: Activity,
    /// What it is waiting for, if anything.
    pub reason: Reason,
}

/// Something in a level that spawns, or that leads to spawns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Activity {
    /// A phase of the top level or of the running segment, numbered as in [`Source`](crate::Source).
    Phase(u32),
    /// A `spawn` that has started and has not finished.
    #[non_exhaustive]
    Spawn {
        /// Numbered as in [`Source`](crate::Source).
        spawn: u32,
        /// The members or squads that it has left; `None` if it is endless.
        left: Option<u32>,
        /// With `spend`, what is left of its budget. `left` is then the fewest members that this buys.
        budget: Option<Ratio>,
    },
    /// A camp.
    Camp(Camp),
    /// A rule that may still fire.
    #[non_exhaustive]
    Rule {
        #[doc(hidden)]
        /// Where it stands.
        scope: Scope,
        /// Its place, from 0, among the rules of its level, segment or stage.
        rule: u32,
    },
    /// The end of the running segment.
    SegmentEnd(Segment),
    /// The next stage of a boss.
    #[non_exhaustive]
    Stage {
        /// The ticket of its order.
        boss: Ticket,
        /// Which stage.
        stage: Stage,
    },
}

/// What an [`Activity`] is waiting for. Ticks are the level's, as [`Director::now`](crate::Director::now) counts them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// Nothing holds it back.
    Ready,
    /// Its start, delay, gap, respawn timer or `for` runs until this tick.
    NotUntil(u64),
    /// A phase is building up to its next spawn at its rate.
    Charging,
    /// A phase with `spend` is saving up for the group that it has picked.
    #[non_exhaustive]
    Saving {
        /// The id of the entry that it picked.
        entry: u32,
        /// What it has.
        saved: Ratio,
        /// What the group costs.
        price: Ratio,
    },
    /// A phase lies in a `lull` span or a cycle's quiet time, until this tick at least.
    Quiet(u64),
    /// A phase is in its own lull, after spawns or on clear, until this tick.
    Resting(u64),
    /// Its `while`, `when` or `until` does not hold.
    #[non_exhaustive]
    Condition {
        /// Where each false part of it ends, among the steps of the compiled condition.
        false_parts: Vec<usize>,
    },
    /// A segment has no `for` or `until`, and is not cleared.
    NotCleared,
    /// It does not fit a cap. [`Director::fillers`](crate::Director::fillers) says who fills it.
    #[non_exhaustive]
    Cap {
        /// Whose cap.
        owner: CapOwner,
        /// The cap.
        cap: u32,
        /// The cost that is alive under it.
        load: u64,
        /// The least room that it needs.
        need: u64,
    },
    /// There is room, but it is kept for the next batch of this spawn.
    Reserved(u32),
    /// Every entry that it could pick has no weight, has not opened, has a false `while`, or is at its own cap.
    NothingEligible,
    /// No spot lies within its `near`, none is vacant, or the game has emptied its set.
    NoSpot,
    /// One of the runtime's bounds is reached.
    Bound(Bound),
    /// Every slot of a camp is filled.
    Full,
    /// It has ended, or was dismissed.
    Ended,
}

impl Reason {
    /// Whether a cap, or the room that is kept under one, is to blame.
    pub(crate) fn is_cap(&self) -> bool {
        matches!(self, Self::Cap { .. } | Self::Reserved(_))
    }

    /// For something that is ready in every other way, looks for a spot too.
    pub(crate) fn or_no_spot(self, has_spot: impl FnOnce() -> bool) -> Self {
        match self {
            Self::Ready if !has_spot() => Self::NoSpot,
            _ => self,
        }
    }
}

/// What a cap is written on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CapOwner {
    /// The top level.
    Level,
    /// A segment.
    Segment(Segment),
    /// The table with this index.
    Table(u32),
    /// The entry with this id.
    Entry(u32),
    /// A spawn, numbered as in [`Source`](crate::Source).
    Spawn(u32),
}

/// The members of one kind that count towards a cap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Filler {
    /// Which kind.
    pub kind: Kind,
    /// How many are alive.
    pub alive: u64,
    /// What they cost together.
    pub load: u64,
}

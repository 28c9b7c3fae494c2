//! The result of one tick.

use wavesmith::{Director, Event, Source, SpawnOrder};

use super::property_sums::PropertySums;
use super::tracker::{Boundary, PartTracker};

/// The output of one tick of a [`Playthrough`](crate::Playthrough), and the state after it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Step<'a> {
    /// The tick that ran.
    pub tick: u64,
    /// The director, for its queries.
    pub director: &'a Director,
    /// The saves that calls asked for just before it.
    pub saves: &'a [Vec<u8>],
    /// The source of each member that calls reported as not placed just before it.
    pub refused: &'a [Source],
    /// What else the calls just before it did that changes what is alive, such as "the game adopts 2 imp".
    pub remarks: &'a [String],
    /// The parts that ended and began, in order.
    pub boundaries: &'a [Boundary],
    /// Its events.
    pub events: &'a [Event],
    /// Its orders.
    pub orders: &'a [SpawnOrder],
    /// For each of them, the tick on which it was decided. That is an earlier one if it was announced.
    pub decided: &'a [u64],
    /// Whether some order has been announced, and is still to come.
    pub has_announced: bool,
    /// How many members are alive, those just ordered and those announced included.
    pub alive: u64,
    /// The same, by the index of each kind.
    pub alive_by_kind: &'a [u64],
    /// Their summed cost.
    pub load: u64,
    /// Whether a spawn is waiting for room under a cap.
    pub held_by_a_cap: bool,
    /// Whether the tick lay in a lull or a cycle's quiet time. Only a run that is
    /// [`watching_lulls`](crate::Playthrough::watching_lulls) says so.
    pub quiet: bool,
    /// Whether the level has finished.
    pub finished: bool,
    /// The tick on which the oldest living member came.
    pub(crate) oldest_spawn: Option<u64>,
    pub(crate) sums: &'a PropertySums<'a>,
    pub(super) parts: &'a PartTracker,
}

impl Step<'_> {
    /// The orders that were announced on this tick, each with the ticks until it comes.
    pub fn incoming(&self) -> impl Iterator<Item = (&SpawnOrder, u64)> {
        self.events.iter().filter_map(|event| match event {
            Event::Incoming { order, delay, .. } => Some((order, *delay)),
            _ => None,
        })
    }

    /// Each phase that is in a lull of its own, and the tick at which that ends.
    pub fn rests(&self) -> impl Iterator<Item = (u32, u64)> {
        let running = self.parts.running_phases.iter();
        running.filter_map(|&phase| Some((phase, self.director.phase_rests_until(phase)?)))
    }

    /// The phases that are running.
    pub fn phases(&self) -> &[u32] {
        &self.parts.running_phases
    }

    /// Whether a segment or a round of one ended or began on this tick.
    pub(crate) fn leaves_segment(&self) -> bool {
        let mut events = self.events.iter();
        events.any(|it| {
            matches!(
                it,
                Event::SegmentEnded { .. } | Event::SegmentStarted { .. }
            )
        })
    }

    /// The level's cap, or the running segment's if that is lower.
    pub(crate) fn cap(&self) -> Option<u32> {
        self.director.cap()
    }
}

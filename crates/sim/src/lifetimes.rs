//! Members that die a fixed time after they spawn.

use std::collections::{BTreeMap, VecDeque};
use std::num::NonZeroU64;

use wavesmith::SpawnOrder;

#[derive(Clone, Debug)]
pub(crate) struct Lifetimes {
    ticks: NonZeroU64,
    /// Oldest first, which is also the order in which they are due.
    living: VecDeque<Cohort>,
    /// By entry: members in `living` that a recorded call has killed already. They are the oldest.
    died_early: BTreeMap<u32, u64>,
}

#[derive(Clone, Copy, Debug)]
struct Cohort {
    due: u64,
    entry: u32,
    count: u32,
}

impl Lifetimes {
    pub(crate) fn new(ticks: NonZeroU64) -> Self {
        Self {
            ticks,
            living: VecDeque::new(),
            died_early: BTreeMap::new(),
        }
    }

    pub(crate) fn spawned(&mut self, tick: u64, order: &SpawnOrder) {
        let due = tick.saturating_add(self.ticks.get());
        self.living.push_back(Cohort {
            due,
            entry: order.entry,
            count: order.count,
        });
    }

    pub(crate) fn died_early(&mut self, entry: u32, count: u32) {
        *self.died_early.entry(entry).or_default() += u64::from(count);
    }

    /// The entry and count of the next members whose time is up at `tick`.
    pub(crate) fn next_due(&mut self, tick: u64) -> Option<(u32, u32)> {
        let Cohort {
            entry, mut count, ..
        } = self.living.pop_front_if(|cohort| cohort.due <= tick)?;
        if let Some(early) = self.died_early.get_mut(&entry) {
            let gone = count.min(u32::try_from(*early).unwrap_or(u32::MAX));
            *early -= u64::from(gone);
            count -= gone;
        }
        Some((entry, count))
    }
}

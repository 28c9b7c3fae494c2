//! All that changes as a plain schedule plays.

use alloc::vec::Vec;

use crate::api::SpawnOrder;
use crate::base::clone_reusing_memory;
use crate::base::random::{GroupStreams, PaceStreams};
use crate::engine::dispatch::Dispatch;
use crate::engine::ledger::Ledger;
use crate::engine::plan::Plan;
use crate::engine::timeline::Timeline;
use crate::model::Spots;

#[derive(Debug)]
pub(crate) struct EngineState {
    /// The next tick to run.
    pub now: u64,
    /// Nothing can happen before this tick, unless the game calls.
    pub wake: u64,
    /// The game has changed something since the last tick that ran.
    pub changed: bool,
    pub next_group: u32,
    pub ledger: Ledger,
    pub root: Timeline,
    pub pace_streams: PaceStreams,
    pub group_streams: GroupStreams,
}

clone_reusing_memory!(EngineState {
    now,
    wake,
    changed,
    next_group,
    ledger,
    root,
    pace_streams,
    group_streams
});

impl EngineState {
    pub fn new(plan: &Plan, seed: u64) -> Self {
        Self {
            now: 0,
            wake: 0,
            changed: false,
            next_group: 0,
            ledger: Ledger::new(plan),
            root: Timeline::new(&plan.root),
            pace_streams: PaceStreams::new(seed),
            group_streams: GroupStreams::new(seed),
        }
    }

    /// Makes the next tick run, if anything is waiting for a change.
    #[inline]
    pub fn note_change(&mut self) {
        if self.root.listening {
            (self.changed, self.wake) = (true, 0);
        }
    }

    pub fn run_tick(&mut self, plan: &Plan, spots: &Spots<'_>, orders: &mut Vec<SpawnOrder>) {
        let changed = self.ledger.open_entries(plan, self.now) | core::mem::take(&mut self.changed);
        let mut dispatch = Dispatch {
            plan,
            ledger: &mut self.ledger,
            streams: &mut self.group_streams,
            next_group: &mut self.next_group,
            spots,
            orders,
        };
        let (now, streams) = (self.now, &mut self.pace_streams);
        let wake = self
            .root
            .run(&plan.root, now, changed, |running, pace, stretch| {
                running.visit(pace, now, stretch, streams, &mut dispatch);
                true
            });
        self.wake = wake.min(self.ledger.next_opening(plan));
    }
}

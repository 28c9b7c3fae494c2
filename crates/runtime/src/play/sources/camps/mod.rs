//! Camps and their slots. A full camp costs nothing.
//!
//! Each filling of a slot has random streams of its own, so what it picks depends on no other
//! slot, and not on when it happens.

mod fill;
mod reasons;
mod snapshot;

use alloc::collections::BinaryHeap;
use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::mem;
use core::ops::Range;

pub(crate) use self::fill::give;
pub(crate) use self::reasons::{is_held_by_cap, statuses};
pub(crate) use self::snapshot::SavedCamps;
use crate::base::{Camp, IdVec, NEVER, clone_reusing_memory};
use crate::engine::plan::Plan;
use crate::model::Blueprint;
use crate::play::changes::{Input, Readers};
use crate::play::members::counts::{Change, MemberCounts};
use crate::play::script::frame::Frame;
use crate::play::{CompiledLevel, DirectorMut};

#[derive(Debug)]
pub(crate) struct CampPlan {
    pool: u32,
    /// Its slots among all the camps'.
    slots: Range<usize>,
    /// It is told when anything that its `while` reads changes.
    is_told_of_changes: bool,
}

impl CampPlan {
    pub fn all(def: &Blueprint, plan: &mut Plan) -> IdVec<Camp, Self> {
        let mut count = 0;
        def.camps.map(|camp| {
            let first = count;
            count += camp.slots as usize;
            Self {
                pool: plan.pool(camp.table.0, 0, false),
                slots: first..count,
                is_told_of_changes: Input::all_of(def, camp.gate.iter()).is_some(),
            }
        })
    }

    pub fn readers(def: &Blueprint) -> Readers {
        let each = def.camps.iter().zip(0..).flat_map(|(camp, number)| {
            let inputs = Input::all_of(def, camp.gate.iter()).into_iter().flatten();
            inputs.map(move |input| (input, number))
        });
        each.collect()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Slot {
    /// Numbers its streams.
    tries: u64,
    has_filled: bool,
    /// The wait that was drawn when it last filled.
    respawn: u64,
    last_death: u64,
    /// Derived: its members, alive or waiting to respawn.
    members: u64,
}

impl Slot {
    /// When it is to fill, if it is empty.
    fn due(&self) -> Option<u64> {
        (self.members == 0).then(|| self.last_death.saturating_add(self.respawn))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct CampState {
    stopped: bool,
    /// Derived.
    paused: bool,
    members: MemberCounts,
    filled: u32,
    never_filled: u32,
    is_ready: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Camps {
    each: IdVec<Camp, CampState>,
    /// Every camp's, end to end.
    slots: Vec<Slot>,
    /// Derived: when a slot of a camp falls due.
    timers: BinaryHeap<Reverse<(u64, Camp)>>,
    /// Derived: the camps that may have a slot due, except those that are paused until they are told of a change.
    ready: Vec<Camp>,
}

clone_reusing_memory!(Camps {
    each,
    slots,
    timers,
    ready
});

impl Camps {
    pub fn new(def: &Blueprint) -> Self {
        Self {
            each: def.camps.map(|camp| CampState {
                never_filled: camp.slots,
                is_ready: true,
                ..CampState::default()
            }),
            slots: vec![Slot::default(); def.camps.iter().map(|camp| camp.slots as usize).sum()],
            timers: BinaryHeap::new(),
            ready: def.camps.ids().collect(),
        }
    }

    pub fn members(&self, camp: Camp) -> MemberCounts {
        self.each[camp].members
    }

    pub fn is_any_ready(&self) -> bool {
        !self.ready.is_empty()
    }

    fn list(&mut self, camp: Camp) {
        if !mem::replace(&mut self.each[camp].is_ready, true) {
            self.ready.push(camp);
        }
    }

    /// How many of its slots have a member.
    pub fn filled(&self, camp: Camp) -> u32 {
        self.each[camp].filled
    }

    pub fn has_spawned(&self, camp: Camp) -> bool {
        let it = &self.each[camp];
        (it.stopped || it.never_filled == 0) && it.members.pending == 0
    }

    pub fn stop(&mut self, camp: Camp) {
        self.each[camp].stopped = true;
    }

    fn slots(&self, level: &CompiledLevel, camp: Camp) -> &[Slot] {
        &self.slots[level.camps[camp].slots.clone()]
    }

    fn slot_mut(&mut self, level: &CompiledLevel, camp: Camp, slot: u32) -> &mut Slot {
        &mut self.slots[level.camps[camp].slots.start + slot as usize]
    }

    pub fn note_death(&mut self, level: &CompiledLevel, camp: Camp, slot: u32, tick: u64) {
        let slot = self.slot_mut(level, camp, slot);
        slot.last_death = slot.last_death.max(tick);
    }

    pub fn count_members(&mut self, level: &CompiledLevel, camp: Camp, slot: u32, change: Change) {
        let slot = self.slot_mut(level, camp, slot);
        let was_empty = slot.members == 0;
        slot.members = slot
            .members
            .saturating_add_signed(change.alive + change.pending);
        let (due, state) = (slot.due(), &mut self.each[camp]);
        state.members.apply(change);
        state.filled = state.filled + u32::from(was_empty) - u32::from(due.is_some());
        self.timers.extend(due.map(|due| Reverse((due, camp))));
    }

    /// Sets a timer for each empty slot, and counts those that have never filled.
    pub fn recount(&mut self, level: &CompiledLevel) {
        self.ready.clear();
        self.timers.clear();
        for (camp, plan) in level.camps.enumerate() {
            let (state, slots) = (&mut self.each[camp], &self.slots[plan.slots.clone()]);
            state.never_filled = slots.iter().filter(|slot| !slot.has_filled).count() as u32;
            state.is_ready = false;
            self.timers.extend(
                slots
                    .iter()
                    .filter_map(Slot::due)
                    .map(|due| Reverse((due, camp))),
            );
        }
    }
}

/// Has a paused camp's `while` tested again.
pub(crate) fn retest(director: &mut DirectorMut<'_>, camp: u32) {
    let camps = &mut director.state.camps;
    if camps.each[Camp(camp)].paused {
        camps.list(Camp(camp));
    }
}

/// Lists the camps that have a slot due, and tests the `while` of each.
pub(crate) fn prepare(director: &mut DirectorMut<'_>) {
    let (level, now, camps) = (
        director.level,
        director.engine.now,
        &mut director.state.camps,
    );
    while let Some(&Reverse((_, camp))) = camps.timers.peek().filter(|timer| timer.0.0 <= now) {
        camps.timers.pop();
        camps.list(camp);
    }
    if let Some(&Reverse((due, _))) = camps.timers.peek() {
        director.wake_at(due);
    }
    if !director.state.camps.is_any_ready() {
        return;
    }
    let mut ready = mem::take(&mut director.state.camps.ready);
    // Unlike `base::sort`, this is as fast as a tick needs.
    if !ready.is_sorted() {
        ready = BinaryHeap::from(ready).into_sorted_vec();
    }
    ready.retain(|&camp| {
        let gate = (level.def.camps[camp].gate.as_ref())
            .filter(|_| !director.state.camps.each[camp].stopped);
        let (paused, asked) = director.with_wake(|director| {
            gate.is_some_and(|gate| director.is_paused(gate, &Frame::level()))
        });
        let state = &mut director.state.camps.each[camp];
        state.paused = paused;
        state.is_ready = !(paused && asked == NEVER && level.camps[camp].is_told_of_changes);
        state.is_ready
    });
    director.state.camps.ready = ready;
}

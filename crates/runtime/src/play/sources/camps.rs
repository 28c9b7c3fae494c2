//! Camps and their slots. A full camp costs nothing.
//!
//! Each filling of a slot has random streams of its own, so what it picks depends on no other
//! slot, and not on when it happens.

use alloc::collections::BinaryHeap;
use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::issue::{Group, Outlet, Part};
use super::room::Caps;
use crate::authoring::Script;
use crate::engine::{fitting, limit};
use crate::places::Layout;
use crate::play::members::roster::Origin;
use crate::play::members::tally::{Change, Heads};
use crate::play::script::eval::{Luck, to_ticks};
use crate::play::{Game, View};
use crate::random::{GroupStreams, Label, Stream, fork};
use crate::reuse::clone_reusing_memory;
use crate::sort::sort;
use crate::{Bound, MAX_BOSSES, ONE};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Slot {
    /// Numbers its streams.
    pub tries: u64,
    pub has_filled: bool,
    /// The wait that was drawn when it last filled.
    pub respawn: u64,
    pub last_death: u64,
    /// Derived: its members, alive or owed.
    pub members: u64,
}

impl Slot {
    /// When it is to fill, if it is empty.
    pub fn due(&self) -> Option<u64> {
        (self.members == 0).then(|| self.last_death.saturating_add(self.respawn))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct CampState {
    pub stopped: bool,
    /// Derived.
    pub paused: bool,
    pub heads: Heads,
    pub filled: u32,
    pub never_filled: u32,
    pub is_ready: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Camps {
    pub each: Vec<CampState>,
    /// Every camp's, end to end.
    pub slots: Vec<Slot>,
    /// Derived: when a slot of a camp falls due.
    timers: BinaryHeap<Reverse<(u64, u32)>>,
    /// Derived: the camps that may have a slot due.
    ready: Vec<u32>,
}

clone_reusing_memory!(Camps {
    each,
    slots,
    timers,
    ready
});

impl Camps {
    pub fn new(script: &Script) -> Self {
        let fresh = |slots| CampState {
            never_filled: slots,
            is_ready: true,
            ..CampState::default()
        };
        Self {
            each: script.camps.iter().map(|camp| fresh(camp.slots)).collect(),
            slots: vec![Slot::default(); script.camps.iter().map(|camp| camp.slots as usize).sum()],
            timers: BinaryHeap::new(),
            ready: (0..script.camps.len() as u32).collect(),
        }
    }

    pub fn ready(&self) -> impl Iterator<Item = u32> {
        self.ready.iter().copied()
    }
}

/// Why a slot that is due stays empty.
#[derive(Clone, Copy)]
pub(crate) enum Unfilled {
    NothingEligible,
    NoRoom { entry: usize, need: u64 },
    Bound(Bound),
}

/// What a slot is to be filled with.
pub(crate) struct Filling {
    seed: u64,
    streams: GroupStreams,
    entry: usize,
    count: u32,
}

impl<'a> View<'a> {
    pub fn slots_of(&self, camp: u32) -> &'a [Slot] {
        &self.play.camps.slots[self.plan.script.camps[camp as usize].slots.clone()]
    }

    pub fn camp_caps(&self, camp: u32) -> Caps {
        Caps {
            segment: None,
            table: self.script.camps[camp as usize].table,
        }
    }

    /// The pick does not look at the room, which other camps' deaths change: it waits for it.
    pub fn filling(&self, camp: u32, slot: u32) -> Result<Filling, Unfilled> {
        let (plan, ledger, caps) = (self.plan, &self.state.ledger, self.camp_caps(camp));
        let labels = [
            camp.into(),
            slot.into(),
            self.slots_of(camp)[slot as usize].tries,
        ];
        let seed = labels.into_iter().fold(self.play.streams.camps, fork);
        let mut streams = GroupStreams::new(seed);
        let pool = &plan.pools[plan.script.camps[camp as usize].pool as usize];
        let entry = (ledger.pick(plan, pool, self.limit(caps), &mut streams.picks))
            .ok_or(Unfilled::NothingEligible)?;

        let (cost, is_boss) = (
            u64::from(plan.entries[entry].cost),
            plan.script.entries[entry].boss.is_some(),
        );
        let wanted = self.entry_size(entry, &mut streams.forms).unwrap_or(1);
        let wanted = wanted.min(if is_boss { MAX_BOSSES } else { u32::MAX });
        let count = fitting(
            wanted,
            cost,
            self.limit(caps).min(limit(plan.entries[entry].cap)),
        );
        let need = u64::from(count) * cost;
        if need > self.free_room(caps).min(ledger.entry_room(plan, entry)) {
            return Err(Unfilled::NoRoom { entry, need });
        }
        self.headroom(count, if is_boss { count } else { 0 })
            .map_err(Unfilled::Bound)?;
        Ok(Filling {
            seed,
            streams,
            entry,
            count,
        })
    }
}

impl Game<'_> {
    fn slot_mut(&mut self, camp: u32, slot: u32) -> &mut Slot {
        &mut self.play.camps.slots
            [self.plan.script.camps[camp as usize].slots.start + slot as usize]
    }

    pub fn note_death(&mut self, camp: u32, slot: u32, tick: u64) {
        let slot = self.slot_mut(camp, slot);
        slot.last_death = slot.last_death.max(tick);
    }

    pub fn count_in_camp(&mut self, camp: u32, slot: u32, change: Change) {
        let slot = self.slot_mut(camp, slot);
        let was_empty = slot.members == 0;
        slot.members = slot
            .members
            .saturating_add_signed(change.alive + change.owed);
        let (due, camps) = (slot.due(), &mut self.play.camps);
        let state = &mut camps.each[camp as usize];
        state.heads.apply(change);
        state.filled = state.filled + u32::from(was_empty) - u32::from(due.is_some());
        camps.timers.extend(due.map(|due| Reverse((due, camp))));
    }

    /// Sets a timer for each empty slot, and counts those that have never filled.
    pub fn recount_camps(&mut self) {
        let camps = &mut self.play.camps;
        camps.ready.clear();
        camps.timers.clear();
        for (index, (camp, plan)) in (0..).zip(camps.each.iter_mut().zip(&self.plan.script.camps)) {
            let slots = &camps.slots[plan.slots.clone()];
            camp.never_filled = slots.iter().filter(|slot| !slot.has_filled).count() as u32;
            camp.is_ready = false;
            camps.timers.extend(
                slots
                    .iter()
                    .filter_map(Slot::due)
                    .map(|due| Reverse((due, index))),
            );
        }
    }

    /// Lists the camps that have a slot due, and tests the `while` of each.
    pub fn gate_camps(&mut self) {
        let (now, camps) = (self.state.now, &mut self.play.camps);
        let listed = camps.ready.len();
        while let Some(&Reverse((_, camp))) = camps.timers.peek().filter(|timer| timer.0.0 <= now) {
            camps.timers.pop();
            if !core::mem::replace(&mut camps.each[camp as usize].is_ready, true) {
                camps.ready.push(camp);
            }
        }
        if camps.ready.len() > listed {
            sort(&mut camps.ready);
        }
        if let Some(&Reverse((due, _))) = camps.timers.peek() {
            self.wake_at(due);
        }
        for index in 0..self.play.camps.ready.len() {
            let camp = self.play.camps.ready[index] as usize;
            let gate = self.script.camps[camp]
                .gate
                .as_ref()
                .filter(|_| !self.play.camps.each[camp].stopped);
            self.play.camps.each[camp].paused = self.is_paused(gate, &self.view().level_frame());
        }
    }

    pub fn fill_camps(&mut self, outlet: &mut Outlet<'_>) {
        let mut ready = core::mem::take(&mut self.play.camps.ready);
        ready.retain(|&camp| {
            let CampState {
                stopped, paused, ..
            } = self.play.camps.each[camp as usize];
            let is_ready = !stopped && (paused || !self.fill_camp(camp, outlet));
            self.play.camps.each[camp as usize].is_ready = is_ready;
            is_ready
        });
        self.play.camps.ready = ready;
    }

    /// Returns whether every slot that was due has filled.
    fn fill_camp(&mut self, camp: u32, outlet: &mut Outlet<'_>) -> bool {
        let (now, mut all) = (self.now(), true);
        for slot in 0..self.script.camps[camp as usize].slots {
            if self
                .slot_mut(camp, slot)
                .due()
                .is_some_and(|due| due <= now)
            {
                all &= self.fill_slot(camp, slot, outlet);
            }
        }
        all
    }

    fn fill_slot(&mut self, camp: u32, slot: u32, outlet: &mut Outlet<'_>) -> bool {
        let Filling {
            seed,
            mut streams,
            entry,
            count,
        } = match self.view().filling(camp, slot) {
            Ok(filling) => filling,
            Err(Unfilled::Bound(bound)) => {
                self.wait_at(bound);
                return false;
            }
            Err(_) => return false,
        };
        let def = &self.script.camps[camp as usize];
        let layout = self.entry_layout(entry, Layout::of(&def.placement));
        let mut group = Group::new(Origin::Camp { camp, slot }, ONE, outlet);
        let location = self.locate(&mut group, layout.site, &mut streams, outlet);
        let it = self.slot_mut(camp, slot);
        it.tries = it.tries.wrapping_add(1);
        let Some(location) = location else {
            return false;
        };

        let (view, mut timing) = (self.view(), Stream::forked(seed, Label::Timing));
        let respawn = view.evaluate(
            &def.respawn.ops,
            &view.level_frame(),
            Luck::Fresh(&mut timing),
        );
        let (now, it) = (self.now(), self.slot_mut(camp, slot));
        (it.respawn, it.last_death) = (to_ticks(respawn.value), now);
        if !core::mem::replace(&mut it.has_filled, true) {
            self.play.camps.each[camp as usize].never_filled -= 1;
        }
        let whole = Part {
            entry: entry as u32,
            count,
            location,
            offset: [0; 3],
        };
        self.issue_alike(group, whole, &layout, &mut streams, outlet);
        true
    }
}

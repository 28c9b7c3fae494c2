//! The state of every run, in slots that are used again.

use alloc::vec::Vec;
use core::mem;
use core::ops::Index;

use super::reservations::Reservation;
use crate::api::{CapOwner, Ticket};
use crate::base::random::Stream;
use crate::base::{Between, IdVec, LabelId, Ratio, RunSlot, SpawnId, clone_reusing_memory};
use crate::places::Layout;
use crate::play::members::counts::{Change, MemberCounts};
use crate::play::members::roster::Origin;
use crate::play::script::frame::Frame;
use crate::play::sources::room::{CapUsage, Caps};
use crate::play::{CompiledLevel, DirectorRef};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Run {
    pub spawn: SpawnId,
    /// Numbers the runs as they start.
    pub serial: u64,
    pub frame: Frame,
    /// The members or squads still to give; `None` for endless.
    pub(super) left: Option<u32>,
    /// Those that it has given.
    pub(super) given: u32,
    /// When its next batch is due.
    pub(super) due: u64,
    /// The size of that batch.
    pub(super) batch: u32,
    pub(super) batches: Between,
    pub(super) every: Option<Between>,
    pub(super) over: Option<Spread>,
    pub(super) speed: Between,
    pub(super) cap: u32,
    pub(super) paused: bool,
    /// It was cut short, and wants no member back.
    pub(super) stopped: bool,
    /// With `spend`, its count and how much of that is gone. `left` then only says whether it has finished.
    pub(super) budget: Ratio,
    pub(super) spent: Ratio,
    /// Fixes the picks and the live size of its next batch.
    pub(super) salt: u64,
    /// When its last batch came, if its `every` is live.
    pub(super) last_batch: Option<u64>,
    pub(super) warn: u64,
    /// Derived.
    pub(super) members: MemberCounts,
    pub(super) load: u128,
    pub(super) in_use: bool,
}

/// Batches spread over a time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Spread {
    /// When the first was due, moved on by any pause.
    pub start: u64,
    pub length: u64,
    /// How many batches have come.
    pub done: u32,
}

impl Run {
    pub(super) fn is_finished(&self) -> bool {
        self.left == Some(0)
    }

    pub(super) fn origin(&self, slot: RunSlot) -> Origin {
        Origin::Run {
            slot,
            serial: self.serial,
        }
    }

    /// The members or squads that it is sure to give yet.
    pub(super) fn units_to_come(&self, level: &CompiledLevel) -> u32 {
        let plan = &level.spawns[self.spawn];
        if plan.prices.is_some() {
            plan.units_in(self.budget - self.spent)
        } else {
            self.left.unwrap_or(0)
        }
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped
    }

    /// Its `as` name, unless that has been reset since it started.
    pub fn label(&self, director: DirectorRef<'_>) -> Option<LabelId> {
        let label = director.level.def.spawns[self.spawn].label?;
        (self.serial >= director.state.counts.labels[label].since).then_some(label)
    }

    pub(super) fn caps(&self, level: &CompiledLevel) -> Caps {
        Caps {
            segment: self.frame.owner.segment,
            table: level.spawns[self.spawn].table,
        }
    }

    /// How full its own cap is.
    pub(in crate::play::sources) fn usage(&self) -> CapUsage {
        CapUsage {
            owner: CapOwner::Spawn(self.spawn.0),
            cap: self.cap,
            load: self.load,
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Spawns {
    pub(super) slots: IdVec<RunSlot, Run>,
    free: Vec<RunSlot>,
    /// The unfinished runs, oldest first.
    pub(super) active: Vec<RunSlot>,
    /// Some of those have finished after all, and are yet to be dropped.
    has_finished: bool,
    /// Derived: those with this serial or a later one all belong to one segment, or all to the top level.
    pub(super) one_segment_from: u64,
    /// What each slot's run read when it started. Each slot has room for the level's `spawn_values`.
    values: Vec<Ratio>,
    pub(super) next_serial: u64,
    /// In the order they were made.
    pub(super) reservations: Vec<Reservation>,
    /// Made when it is first needed.
    pub(super) salts: Option<Stream>,
}

clone_reusing_memory!(Spawns {
    slots,
    free,
    active,
    has_finished,
    one_segment_from,
    values,
    next_serial,
    reservations,
    salts
});

impl Index<RunSlot> for Spawns {
    type Output = Run;

    #[inline]
    fn index(&self, slot: RunSlot) -> &Run {
        &self.slots[slot]
    }
}

impl Spawns {
    pub fn unfinished(&self) -> impl Iterator<Item = &Run> {
        self.active
            .iter()
            .map(|&slot| &self[slot])
            .filter(|run| !run.is_finished())
    }

    pub fn in_use(&self) -> impl Iterator<Item = &Run> {
        self.slots.iter().filter(|run| run.in_use)
    }

    pub fn active_count(&self) -> usize {
        self.active.len()
    }

    pub fn next_serial(&self) -> u64 {
        self.next_serial
    }

    /// Only a forged save can run out, and no two runs may share a serial.
    pub(super) fn take_serial(&mut self) -> Option<u64> {
        self.next_serial = self.next_serial.checked_add(1)?;
        Some(self.next_serial - 1)
    }

    /// What a run read for its `with`, and then for its placement.
    pub fn values(&self, level: &CompiledLevel, slot: RunSlot) -> &[Ratio] {
        &self.values[slot.index() * level.spawn_values..][..level.spawn_values]
    }

    pub(super) fn values_mut(&mut self, level: &CompiledLevel, slot: RunSlot) -> &mut [Ratio] {
        &mut self.values[slot.index() * level.spawn_values..][..level.spawn_values]
    }

    pub(in crate::play::sources) fn layout<'a>(
        &self,
        level: &'a CompiledLevel,
        slot: RunSlot,
    ) -> Layout<'a> {
        let def = &level.def.spawns[self[slot].spawn];
        let mut layout = Layout::of(&def.placement);
        for (length, value) in def
            .computed
            .iter()
            .zip(&self.values(level, slot)[def.values.len()..])
        {
            layout.set(length.part, value.round());
        }
        layout
    }

    pub(super) fn insert(&mut self, level: &CompiledLevel, run: Run) -> RunSlot {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.values
                .resize((self.slots.len() + 1) * level.spawn_values, Ratio::ZERO);
            self.slots.push(run)
        });
        self.slots[slot] = Run {
            in_use: true,
            ..run
        };
        if !run.is_finished() {
            let newest = self.active.last().map(|&it| self[it].frame.owner.segment);
            if newest != Some(run.frame.owner.segment) {
                self.one_segment_from = run.serial;
            }
            self.active.push(slot);
        }
        slot
    }

    pub(super) fn finish(&mut self, slot: RunSlot) {
        self.slots[slot].left = Some(0);
        self.has_finished = true;
        self.unreserve(slot);
        self.release_if_spent(slot);
    }

    pub(super) fn drop_finished(&mut self) {
        if mem::take(&mut self.has_finished) {
            self.active.retain(|&slot| !self.slots[slot].is_finished());
        }
    }

    pub fn count_members(&mut self, slot: RunSlot, change: Change, cost: i128) {
        let run = &mut self.slots[slot];
        run.members.apply(change);
        run.load = run.load.saturating_add_signed(cost);
        self.release_if_spent(slot);
    }

    /// Its contents stay until the slot is taken again, which is never before the next tick's rules.
    fn release_if_spent(&mut self, slot: RunSlot) {
        let run = &mut self.slots[slot];
        if run.in_use && run.is_finished() && run.members.total() == 0 {
            run.in_use = false;
            self.free.push(slot);
        }
    }

    pub fn release_spent(&mut self) {
        self.slots
            .ids()
            .for_each(|slot| self.release_if_spent(slot));
    }

    pub fn replace_boss_ticket(&mut self, old: Ticket, new: Ticket) {
        let bosses = self
            .slots
            .iter_mut()
            .filter_map(|run| run.frame.boss.as_mut());
        bosses
            .filter(|boss| boss.ticket == old)
            .for_each(|boss| boss.ticket = new);
    }

    pub(in crate::play::sources) fn reservations(&self) -> &[Reservation] {
        &self.reservations
    }

    pub(in crate::play::sources) fn has_reservation(&self, slot: RunSlot) -> bool {
        self.reservations.iter().any(|it| it.slot == slot)
    }

    pub(super) fn unreserve(&mut self, slot: RunSlot) {
        self.reservations.retain(|it| it.slot != slot);
    }
}

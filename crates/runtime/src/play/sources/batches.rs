//! Gives each run's batches, oldest run first.

use super::issue::{Group, Outlet, Part};
use super::runs::Run;
use crate::engine::{fitting, limit, room};
use crate::play::members::roster::Origin;
use crate::play::script::eval::{to_count, to_fixed, to_ticks};
use crate::play::{Game, View};
use crate::{Bound, MAX_BOSSES, MAX_MEMBERS_PER_TICK};

/// A batch that only shared caps and the bounds could hold back.
#[derive(Clone, Copy)]
pub(crate) struct Batch {
    /// Members or squads.
    pub units: u32,
    /// The least that one of them can cost.
    pub unit_cost: u64,
}

impl Batch {
    pub fn need(self) -> u64 {
        self.unit_cost.saturating_mul(self.units.into())
    }
}

/// Why a run has no batch ready.
#[derive(Clone, Copy)]
pub(crate) enum Unready {
    Paused,
    NotDue,
    NothingEligible,
    /// Not one of what it gives would fit, even with nothing alive.
    NeverFits {
        need: u64,
    },
    OwnCap {
        need: u64,
    },
}

impl View<'_> {
    pub fn next_batch(&self, run: &Run) -> Result<Batch, Unready> {
        if run.paused {
            return Err(Unready::Paused);
        }
        if run.due > self.state.now {
            return Err(Unready::NotDue);
        }
        let (plan, ledger) = (
            &self.plan.script.spawns[run.spawn as usize],
            &self.state.ledger,
        );
        let unit_cost = match plan.pool {
            None => plan.squad_cost,
            Some(pool) => (ledger.smallest(self.plan, &self.plan.pools[pool as usize]))
                .ok_or(Unready::NothingEligible)?,
        };
        let units = (run.batch.min(run.left.unwrap_or(u32::MAX)))
            .min(MAX_MEMBERS_PER_TICK / plan.unit())
            .min(MAX_BOSSES.checked_div(plan.bosses).unwrap_or(u32::MAX));
        let mut units = fitting(
            units,
            unit_cost,
            self.limit(self.caps_of(run)).min(limit(run.cap)),
        );
        if self.plan.script.tables[plan.table as usize].has_entry_caps {
            let (at_most, at_present) = ledger.capacity(self.plan, plan.table);
            units = units.min(at_most);
            if at_present < units {
                return Err(Unready::NothingEligible);
            }
        }
        let batch = Batch { units, unit_cost };
        if units == 0 {
            Err(Unready::NeverFits { need: unit_cost })
        } else if batch.need() > room(run.cap, run.load) {
            Err(Unready::OwnCap { need: batch.need() })
        } else {
            Ok(batch)
        }
    }

    pub fn headroom_for(&self, run: &Run, batch: Batch) -> Result<(), Bound> {
        let plan = &self.plan.script.spawns[run.spawn as usize];
        let parted = plan.varied || {
            let def = &self.script.spawns[run.spawn as usize];
            def.placement.shape.is_some()
                || def.placement.spread.is_some()
                || !def.computed.is_empty()
        };
        self.headroom(
            if parted { batch.units * plan.unit() } else { 1 },
            batch.units * plan.bosses,
        )
    }
}

impl Game<'_> {
    pub fn give_batches(&mut self, outlet: &mut Outlet<'_>) {
        self.renew_reservations();
        for index in 0..self.play.runs.active.len() {
            let slot = self.play.runs.active[index];
            let held = self.play.runs.has_reservation(slot);
            self.give_due_batches(slot, outlet);
            if held && !self.is_starved(slot, outlet) {
                self.play.runs.unreserve(slot);
            }
            // When it lets go, older runs have the first claim.
            let let_go = held && !self.play.runs.has_reservation(slot);
            for index in if let_go { 0 } else { index }..=index {
                let slot = self.play.runs.active[index];
                if self.is_starved(slot, outlet) {
                    self.reserve(slot);
                }
            }
            if let_go {
                self.wake_next();
            }
        }
        self.play.runs.drop_finished();
    }

    fn give_due_batches(&mut self, slot: u32, outlet: &mut Outlet<'_>) {
        let mut allowance = MAX_MEMBERS_PER_TICK;
        loop {
            let (view, run) = (self.view(), &self.play.runs.slots[slot as usize]);
            let unit = self.plan.script.spawns[run.spawn as usize].unit();
            let batch = match view.next_batch(run) {
                Ok(batch) if batch.units * unit <= allowance => batch,
                Err(Unready::NotDue) => {
                    self.wake_at(run.due);
                    return;
                }
                _ => return,
            };
            let room = view.room_for(slot);
            if batch.need() > room {
                return;
            }
            if let Err(bound) = view.headroom_for(run, batch) {
                self.wait_at(bound);
                return;
            }
            let members = self.give_batch(slot, batch, room, outlet);
            if members == 0 {
                return;
            }
            allowance -= members;
            self.play.runs.unreserve(slot);
            if !self.schedule_batch(slot, members / unit) {
                self.finish_run(slot);
                return;
            }
        }
    }

    /// Returns how many members it gave: fewer than a whole batch only if a pick found no spot.
    fn give_batch(
        &mut self,
        slot: u32,
        batch: Batch,
        shared_room: u64,
        outlet: &mut Outlet<'_>,
    ) -> u32 {
        let run = &self.play.runs.slots[slot as usize];
        let (plan, layout) = (
            &self.plan.script.spawns[run.spawn as usize],
            self.play
                .runs
                .layout(slot, self.script, self.plan.script.stride),
        );
        let mut spare = shared_room.min(room(run.cap, run.load)) - batch.need();
        let speed = to_fixed(run.speed.draw(&mut self.play.streams.batches));
        let mut group = Group::new(
            Origin::Run {
                slot,
                serial: run.serial,
            },
            speed,
            outlet,
        );
        let mut streams = self.play.streams.groups;
        let members = batch.units * plan.unit();
        let count = if plan.varied || layout.parts_members() {
            1
        } else {
            members
        };
        self.wake_next();
        while group.members < members {
            let entry = match plan.pool {
                None => plan.squad[group.members as usize % plan.squad.len()] as usize,
                Some(pool) => {
                    // Each pick leaves room for the rest of the batch.
                    let (pool, room) = (&self.plan.pools[pool as usize], spare + batch.unit_cost);
                    let Some(entry) =
                        self.state
                            .ledger
                            .pick(self.plan, pool, room, &mut streams.picks)
                    else {
                        break;
                    };
                    spare = room - u64::from(self.plan.entries[entry].cost).max(batch.unit_cost);
                    entry
                }
            };
            let layout = layout.or(&self.plan.script.entries[entry].placement);
            let Some(location) = self.locate(&mut group, layout.site, &mut streams, outlet) else {
                break;
            };
            let offset = layout.offset(group.members, members, self.script.up);
            let part = Part {
                entry: entry as u32,
                count,
                location,
                offset,
            };
            self.issue(&mut group, part, &layout, &mut streams, outlet);
        }
        self.play.streams.groups = streams;
        self.close(&group, outlet);
        group.members
    }

    /// Books a batch, and sets when the next is due. Returns false if there is no next.
    fn schedule_batch(&mut self, slot: u32, units: u32) -> bool {
        let (run, stream) = (
            &mut self.play.runs.slots[slot as usize],
            &mut self.play.streams.batches,
        );
        run.given = run.given.saturating_add(units);
        run.left = run.left.map(|left| left - units);
        if run.is_finished() {
            return false;
        }
        if let Some(every) = run.every {
            run.due = self
                .state
                .now
                .saturating_add(to_ticks(every.draw(stream)).max(1));
        }
        if let (Some(over), Some(left)) = (&mut run.over, run.left) {
            over.done = over.done.saturating_add(1);
            let last = u128::from(over.done) + u128::from(left.div_ceil(units)) - 1;
            let elapsed = (2 * u128::from(over.length) * u128::from(over.done) + last) / (2 * last);
            run.due = over.start.saturating_add(elapsed as u64);
        }
        run.batch = to_count(run.batches.draw(stream)).max(1);
        true
    }
}

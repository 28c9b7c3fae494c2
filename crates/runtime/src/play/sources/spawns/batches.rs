//! Gives each run's batches, oldest run first.

use super::reservations;
use super::runs::Run;
use crate::api::Bound;
use crate::base::random::Stream;
use crate::base::{
    MAX_BOSSES, MAX_MEMBERS_PER_TICK, RunSlot, fitting, limit, to_count, to_fixed, to_ticks,
};
use crate::play::members::roster::Origin;
use crate::play::script::events;
use crate::play::sources::group::{Group, OrderSink, Part};
use crate::play::sources::{pick, room};
use crate::play::{DirectorMut, DirectorRef};

/// A batch that only shared caps and the bounds could hold back.
#[derive(Clone, Copy)]
pub(super) struct Batch {
    /// Members or squads.
    units: u32,
    /// The least that one of them can cost.
    unit_cost: u64,
}

impl Batch {
    pub fn need(self) -> u64 {
        self.unit_cost.saturating_mul(self.units.into())
    }

    pub fn check_bounds(self, director: DirectorRef<'_>, run: &Run) -> Result<(), Bound> {
        let (def, plan) = (
            &director.level.def.spawns[run.spawn],
            &director.level.spawns[run.spawn],
        );
        let has_an_order_each = plan.varied
            || def.placement.shape.is_some()
            || def.placement.spread.is_some()
            || !def.computed.is_empty();
        room::check_bounds(
            director,
            if has_an_order_each {
                self.units * plan.unit()
            } else {
                1
            },
            self.units * plan.bosses,
        )
    }
}

/// Why a run has no batch ready.
#[derive(Clone, Copy)]
pub(super) enum Unready {
    Paused,
    NotDue,
    NothingEligible,
    /// Its own cap is full, or not one of what it gives would fit even with nothing alive.
    NoRoom {
        need: u64,
    },
}

pub(super) fn next(director: DirectorRef<'_>, run: &Run) -> Result<Batch, Unready> {
    if run.paused {
        return Err(Unready::Paused);
    }
    if run.due > director.now() {
        return Err(Unready::NotDue);
    }
    let (level, plan) = (director.level, &director.level.spawns[run.spawn]);
    let unit_cost = match plan.pool {
        None => plan.squad_cost,
        Some(pool) => {
            pick::least_need(director, level.pool(pool)).ok_or(Unready::NothingEligible)?
        }
    };
    let units = (run.batch.min(run.left.unwrap_or(u32::MAX)))
        .min(MAX_MEMBERS_PER_TICK / plan.unit())
        .min(MAX_BOSSES.checked_div(plan.bosses).unwrap_or(u32::MAX));
    let mut units = fitting(
        units,
        unit_cost,
        run.caps(level).limit(director).min(limit(run.cap)),
    );
    if level.tables.tables[plan.table].has_entry_caps {
        let (at_most, at_present) = director.engine.ledger.capacity(&level.plan, plan.table.0);
        units = units.min(at_most);
        if at_present < units {
            return Err(Unready::NothingEligible);
        }
    }
    let batch = Batch { units, unit_cost };
    if units == 0 {
        Err(Unready::NoRoom { need: unit_cost })
    } else if batch.need() > run.usage().room() {
        Err(Unready::NoRoom { need: batch.need() })
    } else {
        Ok(batch)
    }
}

pub(crate) fn give(director: &mut DirectorMut<'_>, sink: &mut OrderSink<'_>) {
    reservations::renew(director);
    for index in 0..director.state.spawns.active.len() {
        let slot = director.state.spawns.active[index];
        let held = director.state.spawns.has_reservation(slot);
        give_due(director, slot, sink);
        if held && !reservations::is_starved(director, slot, sink) {
            director.state.spawns.unreserve(slot);
        }
        // When it lets go, older runs have the first claim.
        let let_go = held && !director.state.spawns.has_reservation(slot);
        for index in if let_go { 0 } else { index }..=index {
            let slot = director.state.spawns.active[index];
            if reservations::is_starved(director, slot, sink) {
                reservations::reserve(director, slot);
            }
        }
        if let_go {
            director.wake_next();
        }
    }
    director.state.spawns.drop_finished();
}

fn give_due(director: &mut DirectorMut<'_>, slot: RunSlot, sink: &mut OrderSink<'_>) {
    let mut allowance = MAX_MEMBERS_PER_TICK;
    loop {
        let (view, run) = (director.view(), &director.state.spawns[slot]);
        let unit = view.level.spawns[run.spawn].unit();
        let batch = match next(view, run) {
            Ok(batch) if batch.units * unit <= allowance => batch,
            Err(Unready::NotDue) => return director.wake_at(run.due),
            _ => return,
        };
        let room = reservations::room_for(view, slot);
        if batch.need() > room {
            return;
        }
        if let Err(bound) = batch.check_bounds(view, run) {
            return events::wait_at(director, bound);
        }
        let members = give_batch(director, slot, batch, room, sink);
        if members == 0 {
            return;
        }
        allowance -= members;
        let (now, state) = (director.now(), &mut *director.state);
        state.spawns.unreserve(slot);
        if !schedule_next(
            &mut state.spawns.slots[slot],
            members / unit,
            now,
            &mut state.streams.batches,
        ) {
            return super::finish(director, slot);
        }
    }
}

/// Returns how many members it gave: fewer than a whole batch only if a pick found no spot.
fn give_batch(
    director: &mut DirectorMut<'_>,
    slot: RunSlot,
    batch: Batch,
    shared_room: u64,
    sink: &mut OrderSink<'_>,
) -> u32 {
    let (level, run) = (director.level, &director.state.spawns[slot]);
    let (plan, layout) = (
        &level.spawns[run.spawn],
        director.state.spawns.layout(level, slot),
    );
    let mut spare = shared_room.min(run.usage().room()) - batch.need();
    let speed = to_fixed(run.speed.draw(&mut director.state.streams.batches));
    let mut streams = director.state.streams.groups;
    let mut group = Group::new(
        Origin::Run {
            slot,
            serial: run.serial,
        },
        speed,
        &mut streams,
        sink,
    );
    let members = batch.units * plan.unit();
    let count = if plan.varied || layout.separates_members() {
        1
    } else {
        members
    };
    director.wake_next();
    while group.members < members {
        let entry = match plan.pool {
            None => plan.squad[group.members as usize % plan.squad.len()],
            Some(pool) => {
                // Each pick leaves room for the rest of the batch.
                let room = spare + batch.unit_cost;
                let Some(entry) = pick::entry(
                    director.view(),
                    level.pool(pool),
                    room,
                    &mut group.streams.picks,
                ) else {
                    break;
                };
                spare = room - u64::from(level.entry(entry).cost).max(batch.unit_cost);
                entry
            }
        };
        let layout = layout.or(&level.tables.entries[entry].placement);
        let Some(location) = group.locate(director, layout.site) else {
            break;
        };
        let offset = layout.offset(group.members, members, level.def.up);
        group.give(
            director,
            Part {
                entry,
                count,
                location,
                offset,
            },
            &layout,
        );
    }
    let given = group.close();
    director.state.streams.groups = streams;
    given
}

/// Counts a batch as given, and sets when the next is due. Returns false if there is no next.
fn schedule_next(run: &mut Run, units: u32, now: u64, stream: &mut Stream) -> bool {
    run.given = run.given.saturating_add(units);
    run.left = run.left.map(|left| left - units);
    if run.is_finished() {
        return false;
    }
    if let Some(every) = run.every {
        run.due = now.saturating_add(to_ticks(every.draw(stream)).max(1));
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

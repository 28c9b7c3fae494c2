//! Gives each run's batches, oldest run first.

use super::runs::Run;
use super::{fields, reservations, scripted};
use crate::api::Bound;
use crate::base::random::Stream;
use crate::base::{MAX_MEMBERS_PER_TICK, RunSlot, fitting, limit, to_count, to_ticks};
use crate::play::members::details::Path;
use crate::play::members::with;
use crate::play::script::events;
use crate::play::sources::group::{Group, OrderSink};
use crate::play::sources::pick::{self, Planner};
use crate::play::sources::{layout, room};
use crate::play::{DirectorMut, DirectorRef};

/// A batch that only shared caps and the bounds could hold back.
#[derive(Clone, Copy)]
pub(super) struct Batch {
    /// Members, or squads of the spawn's own.
    pub units: u32,
    /// The least that one of them can cost, unless the batch is scripted.
    pub unit_cost: u64,
    /// The least room that it fits.
    pub need: u64,
    /// The most that it can have.
    pub bosses: u32,
}

impl Batch {
    pub fn check_bounds(self, director: DirectorRef<'_>, slot: RunSlot) -> Result<(), Bound> {
        let run = &director.state.spawns[slot];
        let (def, plan) = (
            &director.level.def.spawns[run.spawn],
            &director.level.spawns[run.spawn],
        );
        let has_an_order_each = plan.varied
            || def.placement.shape.is_some()
            || def.placement.spread.is_some()
            || !def.computed.is_empty()
            || with::draws_for_each(director, run.origin(slot), &[], plan.squad[0]);
        room::check_bounds(
            director,
            if has_an_order_each {
                self.units * plan.unit()
            } else {
                1
            },
            self.bosses,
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

#[inline]
pub(super) fn next(
    director: DirectorRef<'_>,
    planner: &mut Planner<'_>,
    slot: RunSlot,
) -> Result<Batch, Unready> {
    let run = &director.state.spawns[slot];
    if run.paused {
        return Err(Unready::Paused);
    }
    if run.due > director.now() {
        return Err(Unready::NotDue);
    }
    let plan = &director.level.spawns[run.spawn];
    let size = if plan.has_salt {
        fields::batch_size(director, planner, run)
    } else {
        run.batch
    };
    let batch = if plan.is_scripted {
        scripted::plan(director, planner, slot, size)
    } else {
        estimate(director, run, size)
    }?;
    if batch.need > run.usage().room() {
        Err(Unready::NoRoom { need: batch.need })
    } else {
        Ok(batch)
    }
}

/// A batch whose picks, if it has any, are made as it comes.
#[inline]
fn estimate(director: DirectorRef<'_>, run: &Run, size: u32) -> Result<Batch, Unready> {
    let (level, plan) = (director.level, &director.level.spawns[run.spawn]);
    let unit_cost = match plan.pool {
        None => plan.squad_cost,
        Some(pool) => {
            pick::least_need(director, level.pool(pool)).ok_or(Unready::NothingEligible)?
        }
    };
    let units = (size.min(run.left.unwrap_or(u32::MAX))).min(plan.most_units);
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
    if units == 0 {
        return Err(Unready::NoRoom { need: unit_cost });
    }
    Ok(Batch {
        units,
        unit_cost,
        need: unit_cost.saturating_mul(units.into()),
        bosses: units * plan.bosses,
    })
}

#[inline(never)]
pub(crate) fn give(director: &mut DirectorMut<'_>, sink: &mut OrderSink<'_>) {
    reservations::renew(director, &mut sink.planner);
    for index in 0..director.state.spawns.active.len() {
        let slot = director.state.spawns.active[index];
        let held = director.state.spawns.has_reservation(slot);
        give_due(director, slot, sink);
        let planner = &mut sink.planner;
        if held && !reservations::is_starved(director, planner, slot) {
            director.state.spawns.unreserve(slot);
        }
        // When it lets go, older runs have the first claim.
        let let_go = held && !director.state.spawns.has_reservation(slot);
        let claimants = match (let_go, held) {
            (true, _) => 0..index + 1,
            (false, false) => index..index + 1,
            (false, true) => 0..0,
        };
        for index in claimants {
            let slot = director.state.spawns.active[index];
            if reservations::is_starved(director, planner, slot) {
                reservations::reserve(director, planner, slot);
            }
        }
        if let_go {
            director.wake_next();
        }
        if reservations::shut_out_runs_after(director.view(), slot) {
            break;
        }
    }
    director.state.spawns.drop_finished();
}

fn give_due(director: &mut DirectorMut<'_>, slot: RunSlot, sink: &mut OrderSink<'_>) {
    let run = &director.state.spawns[slot];
    if run.paused {
        return;
    }
    if run.due > director.now() {
        return director.wake_at(run.due);
    }
    let plan = &director.level.spawns[run.spawn];
    if scripted::is_out_of_budget(director.view(), &mut sink.planner, slot) {
        director.wake_next();
        return super::finish(director, slot);
    }
    let mut allowance = MAX_MEMBERS_PER_TICK;
    loop {
        let view = director.view();
        let batch = match next(view, &mut sink.planner, slot) {
            Ok(batch) if batch.units * plan.unit() <= allowance => batch,
            Err(Unready::NotDue) => return director.wake_at(view.state.spawns[slot].due),
            _ => return,
        };
        let room = reservations::room_for(view, slot);
        if batch.need > room {
            return;
        }
        if let Err(bound) = batch.check_bounds(view, slot) {
            return events::wait_at(director, bound);
        }
        let speed = fields::speed(director, slot);
        director.wake_next();
        let members = if plan.is_scripted {
            scripted::give(director, slot, batch, speed, sink)
        } else {
            give_batch(director, slot, batch, (speed, room), sink)
        };
        if members == 0 {
            return;
        }
        allowance -= members;
        director.state.spawns.unreserve(slot);
        let run = &mut director.state.spawns.slots[slot];
        run.given = run.given.saturating_add(members / plan.unit());
        run.left = run.left.map(|left| {
            if plan.prices.is_some() {
                left
            } else {
                left - members / plan.unit()
            }
        });
        if run.is_finished() || scripted::is_out_of_budget(director.view(), &mut sink.planner, slot)
        {
            return super::finish(director, slot);
        }
        let (now, state) = (director.now(), &mut *director.state);
        let run = &mut state.spawns.slots[slot];
        run.last_batch = plan.has_live_gap.then_some(now);
        schedule_next(run, members / plan.unit(), now, &mut state.streams.batches);
        if plan.has_salt {
            director.state.spawns.slots[slot].salt = fields::next_salt(director);
        }
    }
}

/// Returns how many members it gave: fewer than a whole batch only if a pick found no spot.
fn give_batch(
    director: &mut DirectorMut<'_>,
    slot: RunSlot,
    batch: Batch,
    (speed, shared_room): (i32, u64),
    sink: &mut OrderSink<'_>,
) -> u32 {
    let (level, run) = (director.level, &director.state.spawns[slot]);
    let (plan, own) = (
        &level.spawns[run.spawn],
        layout::of_source(level, director.view(), run.origin(slot)),
    );
    let mut spare = shared_room.min(run.usage().room()) - batch.need;
    let mut streams = director.state.streams.groups;
    let mut group = Group::new(
        director,
        run.origin(slot),
        speed,
        run.warn,
        &mut streams,
        sink,
    );
    let members = batch.units * plan.unit();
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
        let Some(placed) = group.place(director, Path::default(), entry, own) else {
            break;
        };
        let count = if plan.varied || group.needs_an_order_each(director, &placed) {
            1
        } else {
            members
        };
        let offset = placed.layout.offset(group.members, members, level.def.up);
        group.give(director, &placed, count, offset);
    }
    let given = group.close(director);
    director.state.streams.groups = streams;
    given
}

/// Sets when the batch after one of so many units is due, and its size.
fn schedule_next(run: &mut Run, units: u32, now: u64, stream: &mut Stream) {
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
}

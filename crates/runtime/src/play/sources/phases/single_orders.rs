//! The short way through a clock's phases, where each group is one order that needs only a pick and a spot. Most
//! spawns in most games take it.
//!
//! It has the effects of `groups.rs`, but reads the shared caps once, and adds up the shared counts at the end. It does not
//! ask for the next tick: [`tick::run`](crate::play::tick::run) does, if anything could act on the orders.

use alloc::vec::Vec;

use super::PhaseState;
use crate::api::{Source, SpawnOrder, Ticket};
use crate::base::random::GroupStreams;
use crate::base::{
    EntryIndex, IdVec, Kind, MAX_ORDERS_PER_TICK, PhaseId, Segment, UNCAPPED, UNLIMITED, fitting,
    room,
};
use crate::engine::ledger::Ledger;
use crate::engine::pace::{Attempt, Host, Pace};
use crate::model::Spots;
use crate::places::Locator;
use crate::play::members::counts::{self, Change};
use crate::play::members::roster::{Origin, Record, Roster};
use crate::play::script::segments;
use crate::play::sources::{pick, room as caps};
use crate::play::{CompiledLevel, DirectorMut, DirectorRef};

/// Whether this tick can take the short way.
#[inline]
pub(super) fn applies(director: DirectorRef<'_>, clock: Option<Segment>) -> bool {
    let (level, state) = (director.level, director.state);
    let most_groups = super::timeline(director, clock).running().len() * MAX_ORDERS_PER_TICK;
    clock.map_or(level.phases.root_gives_single_orders, |it| {
        level.phases.gives_single_orders[it]
    }) && state.spawns.reservations().is_empty()
        && most_groups <= caps::tickets_left(director) as usize
        && most_groups <= state.roster.numbers_left(director.engine.next_group) as usize
}

#[inline(never)]
pub(super) fn give(
    director: &mut DirectorMut<'_>,
    clock: Option<Segment>,
    spots: &Spots<'_>,
    orders: &mut Vec<SpawnOrder>,
) {
    let (level, view) = (director.level, director.view());
    let (now, time, visit) = (
        view.now(),
        segments::time(view, clock),
        super::visit(view, clock),
    );
    let (shared_room, was_clear) = (
        caps::of_level_and_segment(view, clock),
        super::is_clear(view, clock),
    );
    let (engine, state) = (&mut *director.engine, &mut *director.state);
    let mut host = SingleOrders {
        level,
        ledger: &mut engine.ledger,
        streams: &mut engine.group_streams,
        next_group: &mut engine.next_group,
        roster: &mut state.roster,
        phases: &mut state.phases.each,
        kinds_started: &mut state.counts.kinds_started,
        locator: level.locator(spots, &state.scene),
        orders,
        now,
        visit,
        shared_room,
        was_clear,
        members: 0,
        cost: 0,
        lacks_spot: false,
    };
    let timeline = clock.map_or(&mut engine.root, |_| &mut state.phases.timeline);
    let wake = timeline.run(
        level.timeline(clock),
        time,
        true,
        |running, pace, stretch| {
            let phase = PhaseId(running.phase);
            let (plan, own) = (&level.phases.each[phase], &host.phases[phase]);
            if own.stopped {
                return false;
            }
            let computed = plan
                .computed
                .and_then(|it| state.phases.computed[it].as_ref());
            let stretch = own.within(stretch);
            running.visit(
                computed.unwrap_or(pace),
                time,
                stretch,
                &mut engine.pace_streams,
                &mut host,
            );
            running.listening |= plan.always_listens;
            true
        },
    );
    let SingleOrders {
        members,
        cost,
        lacks_spot,
        ..
    } = host;
    counts::count_on_clock(state, clock, visit, Change::alive(members), cost);
    director.wake_at(wake.saturating_add(now - time));
    if lacks_spot {
        director.wake_next();
    }
}

struct SingleOrders<'a> {
    level: &'a CompiledLevel,
    ledger: &'a mut Ledger,
    streams: &'a mut GroupStreams,
    next_group: &'a mut u32,
    roster: &'a mut Roster,
    phases: &'a mut IdVec<PhaseId, PhaseState>,
    kinds_started: &'a mut IdVec<Kind, bool>,
    locator: Locator<'a>,
    orders: &'a mut Vec<SpawnOrder>,
    now: u64,
    visit: u64,
    /// What the caps of the level and the segment have left.
    shared_room: u64,
    was_clear: bool,
    /// What it has given so far.
    members: i64,
    cost: i128,
    lacks_spot: bool,
}

impl Host for SingleOrders<'_> {
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn spawn(&mut self, phase: u32, pace: &Pace, time: u64) -> Attempt {
        let (level, plan) = (self.level, &self.level.plan);
        let pool = level.pool(plan.phase_pools[phase as usize]);
        let table_room = room(
            plan.tables[pool.table as usize].cap,
            self.ledger.table_load(pool.table),
        );
        let mut room = self.shared_room.min(table_room);
        let Some(index) = self.ledger.pick(plan, pool, room, &mut self.streams.picks) else {
            return Attempt::Blocked;
        };
        let (entry, facts) = (
            &plan.entries[index],
            &level.tables.entries[EntryIndex::from_index(index)],
        );
        let site = &facts.site;
        let Some(location) = self.locator.locate(site, &mut self.streams.positions) else {
            self.lacks_spot = true;
            return Attempt::Blocked;
        };
        let wanted = match &facts.count {
            None => pace.group(time),
            Some(count) => pick::constant_group_size(count, &mut self.streams.forms),
        };
        if entry.cap != UNCAPPED {
            room = room.min(self.ledger.entry_room(plan, index));
        }
        let members = fitting(wanted, entry.cost.into(), room);
        let count = self.ledger.add(plan, index, members);
        self.ledger.refresh_capped(plan, index);

        let (group, speed) = (*self.next_group, pace.speed(time));
        *self.next_group = group.wrapping_add(1);
        let ticket = Ticket {
            group,
            member: 0,
            count: members as u16,
            entry: entry.id,
        };
        self.orders.push(SpawnOrder {
            entry: entry.id,
            kind: entry.kind,
            count: members,
            speed,
            position: location.position,
            spot: location.spot,
            spot_set: site.spots.map(|spots| level.def.spot_set(spots)),
            group,
            member: 0,
            members,
            ticket,
            source: Source::Phase { phase },
        });

        let cost = u64::from(count) * u64::from(entry.cost);
        if self.shared_room != UNLIMITED {
            self.shared_room -= cost;
        }
        self.members += i64::from(count);
        self.cost += i128::from(cost);
        self.phases[PhaseId(phase)].members.alive += u64::from(count);
        self.kinds_started[entry.kind] = true;
        if count > 0 {
            self.roster.add(Record {
                origin: Origin::Phase {
                    phase: PhaseId(phase),
                    visit: self.visit,
                },
                born: self.now,
                speed,
                ..Record::untracked(ticket, EntryIndex::from_index(index), count)
            });
        }
        Attempt::Spawned { members }
    }

    fn is_clear(&self) -> bool {
        self.was_clear && self.members == 0
    }
}

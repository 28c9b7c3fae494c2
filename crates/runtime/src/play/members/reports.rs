//! What the game says of its members.

use core::mem;

use super::counts::count_untracked;
use super::counts::{Change, add_to_ledger, count_members, count_phase_members, take_from_ledger};
use super::kills;
use super::living;
use super::roster::{HealthReport, Origin, Record, UntrackedTicket};
use crate::api::{Fate, Ticket};
use crate::base::{EntryIndex, PhaseId, Ratio};
use crate::engine::state::EngineState;
use crate::play::script::bosses;
use crate::play::sources::respawns;
use crate::play::{CompiledLevel, DirectorMut, DirectorRef, ScriptState};

/// What the death of a phase's or a spawn's member takes, until the next tick that runs.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Deaths {
    /// No boss is listed, no order is announced, and the level keeps no details and no count of kills.
    pub are_only_counted: bool,
    /// It could change what the next tick does.
    pub wake_the_director: bool,
}

/// Reports on up to `most` members, and returns on how many: none, for a stale ticket. It wakes the director if it must.
#[cfg_attr(not(target_arch = "wasm32"), inline(always))]
pub(crate) fn report(director: &mut DirectorMut<'_>, ticket: Ticket, fate: Fate, most: u32) -> u32 {
    let roster = &director.state.roster;
    let found = roster.find(ticket, director.engine.next_group);
    if let Some(index) = found {
        let record = &roster.records[index];
        if record.count == 0 {
            return 0;
        }
        // Most members come from a phase, and their going only has to be counted.
        if let Origin::Phase { phase, visit } = record.origin
            && director.state.deaths.are_only_counted
            && is_end(fate)
        {
            let DirectorMut {
                level,
                engine,
                state,
            } = director.reborrow();
            return remove_from_phase(level, engine, state, index, (phase, visit), most);
        }
    }
    report_otherwise(director.reborrow(), found, ticket, fate, most)
}

/// The director comes in parts, which tells the compiler that they do not overlap.
#[cfg_attr(not(target_arch = "wasm32"), inline(always))]
fn remove_from_phase(
    level: &CompiledLevel,
    engine: &mut EngineState,
    state: &mut ScriptState,
    index: usize,
    (phase, visit): (PhaseId, u64),
    most: u32,
) -> u32 {
    let (plan, record) = (&level.plan, &state.roster.records[index]);
    let entry = record.entry.index();
    let count = engine.ledger.remove(plan, entry, most.min(record.count));
    let cost = u64::from(count) * u64::from(plan.entries[entry].cost);
    state.roster.remove_members(index, count, engine.next_group);
    engine.ledger.refresh_capped(plan, entry);
    let director = &mut DirectorMut {
        level,
        engine,
        state,
    };
    count_phase_members(
        director,
        phase,
        visit,
        Change::alive(-i64::from(count)),
        -i128::from(cost),
    );
    if director.state.deaths.wake_the_director {
        director.wake();
    }
    count
}

/// `found` is the index of the ticket's record.
#[inline(never)]
fn report_otherwise(
    mut director: DirectorMut<'_>,
    found: Option<usize>,
    ticket: Ticket,
    fate: Fate,
    most: u32,
) -> u32 {
    let is_of_spawn = |index: usize| {
        matches!(
            director.state.roster.records[index].origin,
            Origin::Run { .. }
        )
    };
    let deaths = director.state.deaths;
    let is_unnoticed = deaths.are_only_counted
        && !deaths.wake_the_director
        && is_end(fate)
        && found.is_some_and(is_of_spawn);
    let count = match found {
        Some(index) => report_on_record(&mut director, index, fate, most),
        None => report_untracked(&mut director, ticket, fate, most),
    };
    if count > 0 && !is_unnoticed {
        director.wake();
    }
    count
}

/// Whether nothing comes in the member's place.
#[inline]
fn is_end(fate: Fate) -> bool {
    matches!(fate, Fate::Killed | Fate::KilledAt(_) | Fate::Despawned)
}

fn report_on_record(director: &mut DirectorMut<'_>, index: usize, fate: Fate, most: u32) -> u32 {
    let record = director.state.roster.records[index];
    if record.announced {
        return cancel(
            director,
            index,
            if fate == Fate::NotPlaced {
                fate
            } else {
                Fate::Despawned
            },
        );
    }
    let count = most
        .min(record.count)
        .min(in_game(director.view(), record.entry));
    if count == 0 {
        return 0;
    }
    if let Fate::Split(children @ 1..) = fate {
        director.state.roster.records[index].count += split(director, &record, count, children);
    } else {
        take_from_ledger(director, record.entry, count);
        depart(director, index, count, fate);
    }
    count
}

/// An entry's living members, less those that are still to come.
#[inline]
fn in_game(director: DirectorRef<'_>, entry: EntryIndex) -> u32 {
    director
        .alive(entry)
        .saturating_sub(director.state.roster.chains[entry].announced)
}

/// Takes back the whole of an announced order, and returns how many members it had.
fn cancel(director: &mut DirectorMut<'_>, index: usize, fate: Fate) -> u32 {
    let Record { entry, count, .. } = director.state.roster.records[index];
    if count > 0 {
        take_from_ledger(director, entry, count);
        depart(director, index, count, fate);
    }
    count
}

fn is_kill(fate: Fate) -> bool {
    matches!(fate, Fate::Killed | Fate::KilledAt(_) | Fate::Split(0))
}

/// Returns how many more members there are.
fn split(director: &mut DirectorMut<'_>, record: &Record, parents: u32, children: u32) -> u32 {
    let counted = director.view().alive(record.entry)
        + director.state.roster.chains[record.entry].pending_deaths;
    let more = parents.saturating_mul(children - 1);
    let added = add_to_ledger(director, record.entry, more.min(u32::MAX - counted));
    count_members(director, record, Change::alive(added));
    added
}

/// A ticket from before records were kept says for itself what it stands for.
fn report_untracked(director: &mut DirectorMut<'_>, ticket: Ticket, fate: Fate, most: u32) -> u32 {
    let roster = &director.state.roster;
    let Some(entry) = roster
        .untracked
        .entry_of(ticket, director.engine.next_group)
    else {
        return 0;
    };
    let place = roster
        .untracked
        .seen
        .binary_search_by_key(&ticket, |it| it.ticket);
    let left = place.map_or(ticket.count.into(), |place| {
        roster.untracked.seen[place].alive
    });
    let count = (most.min(left)).min(
        director
            .view()
            .alive(entry)
            .min(roster.chains[entry].untracked),
    );
    if count == 0 {
        return 0;
    }
    let record = Record::untracked(ticket, entry, count);
    let alive = if let Fate::Split(children @ 1..) = fate {
        let added = split(director, &record, count, children);
        director.state.roster.chains[entry].untracked += added;
        left.saturating_add(added)
    } else {
        take_from_ledger(director, entry, count);
        if fate == Fate::NotPlaced {
            respawns::add(director, record);
        }
        if is_kill(fate) {
            kills::add(director, &record, count);
        }
        drop_untracked(director, entry, count);
        left - count
    };
    let seen = &mut director.state.roster.untracked.seen;
    match place {
        Ok(place) => seen[place].alive = alive,
        Err(place) => seen.insert(place, UntrackedTicket { ticket, alive }),
    }
    count
}

/// Returns how many there were to drop.
fn drop_untracked(director: &mut DirectorMut<'_>, entry: EntryIndex, count: u32) -> u32 {
    let untracked = &mut director.state.roster.chains[entry].untracked;
    let count = count.min(*untracked);
    *untracked -= count;
    if count > 0 {
        count_untracked(director, entry, -i64::from(count));
    }
    count
}

/// Returns how many there were to remove.
pub(crate) fn died(director: &mut DirectorMut<'_>, entry: EntryIndex, count: u32) -> u32 {
    let removed = take_from_ledger(director, entry, count.min(in_game(director.view(), entry)));
    director.state.roster.add_pending_deaths(entry, removed);
    removed
}

/// Assigns deaths reported with `died` to each entry's oldest orders.
#[inline]
pub(crate) fn assign_deaths(director: &mut DirectorMut<'_>) {
    if !director.state.roster.with_pending_deaths.is_empty() {
        assign_pending_deaths(director);
    }
    director.state.roster.tidy();
}

#[inline(never)]
fn assign_pending_deaths(director: &mut DirectorMut<'_>) {
    while let Some(entry) = director.state.roster.with_pending_deaths.pop() {
        let mut left = mem::take(&mut director.state.roster.chains[entry].pending_deaths);
        let untracked = drop_untracked(director, entry, left);
        if untracked > 0 {
            kills::add(
                director,
                &Record::untracked(Ticket::from_bytes([0; _]), entry, 0),
                untracked,
            );
            left -= untracked;
        }
        while left > 0
            && let Some(index) = director.state.roster.oldest(entry)
        {
            let count = left.min(director.state.roster.records[index].count);
            depart(director, index, count, Fate::Killed);
            left -= count;
        }
    }
}

/// Of several reports for one tick, the lowest stands. Returns false for a stale ticket.
pub(crate) fn report_health(director: &mut DirectorMut<'_>, ticket: Ticket, share: Ratio) -> bool {
    let is_alive = living(director.view(), ticket).is_some_and(|record| !record.announced);
    if is_alive {
        let report = HealthReport {
            ticket,
            share,
            tick: director.now(),
        };
        director
            .state
            .roster
            .set_health(report, director.engine.next_group);
    }
    is_alive
}

/// Asks the game to remove some members. They count as alive until it has, unless they are still to come.
pub(crate) fn dismiss(
    director: &mut DirectorMut<'_>,
    is_meant: impl Fn(DirectorRef<'_>, &Record) -> bool,
) {
    for index in 0..director.state.roster.records.len() {
        let record = director.state.roster.records[index];
        if record.count > 0 && !record.dismissed && is_meant(director.view(), &record) {
            director.state.roster.records[index].dismissed = true;
            director.state.log.dismissed.push(record.ticket);
            bosses::send_away(director, &record);
            if record.announced {
                cancel(director, index, Fate::Despawned);
            }
        }
    }
}

/// Takes every living member away. With `again`, each that was not dismissed is to respawn.
pub(crate) fn remove_all(director: &mut DirectorMut<'_>, again: bool) {
    assign_deaths(director);
    for index in 0..director.state.roster.records.len() {
        let record = director.state.roster.records[index];
        if record.count > 0 {
            take_from_ledger(director, record.entry, record.count);
            if again && !record.dismissed && !record.is_adopted() {
                respawns::add(director, record);
            }
            bosses::send_away(director, &record);
            depart(director, index, record.count, Fate::Despawned);
        }
    }
    for entry in director.state.roster.chains.ids() {
        let count = drop_untracked(director, entry, u32::MAX);
        take_from_ledger(director, entry, count);
    }
}

/// Takes members, already gone from the ledger, from their record.
#[inline]
fn depart(director: &mut DirectorMut<'_>, index: usize, count: u32, fate: Fate) {
    let (level, now) = (director.level, director.now());
    (director.state.roster).remove_members(index, count, director.engine.next_group);
    let record = director.state.roster.records[index];
    if !level.killed.is_empty() && is_kill(fate) {
        kills::add(director, &record, count);
    }
    if let Some(boss) = bosses::of_record(director, &record) {
        boss.killed |= !boss.ended && !matches!(fate, Fate::Despawned | Fate::NotPlaced);
        boss.ended |= record.count == 0;
    }
    match (fate, record.origin) {
        (Fate::NotPlaced, _) if respawns::is_still_wanted(director.view(), &record) => {
            respawns::add(director, Record { count, ..record });
        }
        (Fate::KilledAt(tick), Origin::Camp { camp, slot }) => {
            director
                .state
                .camps
                .note_death(level, camp, slot, tick.max(record.born).min(now));
        }
        (_, Origin::Camp { camp, slot }) => director.state.camps.note_death(level, camp, slot, now),
        _ => {}
    }
    count_members(director, &record, Change::alive(-i64::from(count)));
}

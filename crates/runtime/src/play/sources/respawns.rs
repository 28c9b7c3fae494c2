//! Members that come again, because the game could not place them or has restarted.

use alloc::vec::Vec;
use core::ops::Range;

use super::group::{Group, OrderSink};
use super::layout;
use super::room::{self, CapUsage, Caps};
use crate::api::Bound;
use crate::base::{MAX_MEMBERS_PER_TICK, TableId, clone_reusing_memory, fitting};
use crate::play::members::counts::{Change, count_members};
use crate::play::members::roster::{Origin, Record, age};
use crate::play::script::{bosses, events};
use crate::play::{DirectorMut, DirectorRef};

#[derive(Debug, Default)]
pub(crate) struct Respawns {
    /// By age, so that the order of reports does not matter.
    pending: Vec<Record>,
}

clone_reusing_memory!(Respawns { pending });

impl Respawns {
    pub fn pending(&self) -> &[Record] {
        &self.pending
    }
}

/// Whether what gave a record would give it again.
pub(crate) fn is_still_wanted(director: DirectorRef<'_>, record: &Record) -> bool {
    !record.dismissed
        && match record.origin {
            Origin::Run { slot, .. } => !director.state.spawns[slot].is_stopped(),
            Origin::Phase { phase, visit } => (director.level.def.phases[phase].segment)
                .is_none_or(|it| director.state.segments.is_current(it, visit)),
            Origin::Camp { .. } | Origin::Unknown => true,
            Origin::Adopted { .. } => false,
        }
}

pub(crate) fn add(director: &mut DirectorMut<'_>, record: Record) {
    count_members(director, &record, Change::pending(record.count));
    let (pending, next_group) = (
        &mut director.state.respawns.pending,
        director.engine.next_group,
    );
    let key = |record: &Record| age(record.ticket, next_group);
    match pending.binary_search_by_key(&key(&record), key) {
        Ok(place)
            if (pending[place].origin, pending[place].entry) == (record.origin, record.entry) =>
        {
            pending[place].count = pending[place].count.saturating_add(record.count);
        }
        Ok(place) | Err(place) => pending.insert(
            place,
            Record {
                announced: false,
                next: None,
                ..record
            },
        ),
    }
}

pub(crate) fn restore(director: &mut DirectorMut<'_>, pending: Vec<Record>) {
    pending
        .iter()
        .for_each(|record| count_members(director, record, Change::pending(record.count)));
    director.state.respawns.pending = pending;
}

pub(crate) fn cancel(
    director: &mut DirectorMut<'_>,
    is_meant: impl Fn(DirectorRef<'_>, &Record) -> bool,
) {
    for index in 0..director.state.respawns.pending.len() {
        let record = director.state.respawns.pending[index];
        if is_meant(director.view(), &record) {
            take(director, index, record.count);
        }
    }
    director
        .state
        .respawns
        .pending
        .retain(|record| record.count > 0);
}

fn take(director: &mut DirectorMut<'_>, index: usize, count: u32) {
    let record = &mut director.state.respawns.pending[index];
    record.count -= count;
    let record = *record;
    count_members(director, &record, Change::pending(-i64::from(count)));
}

/// Those of one group come as one group again, at a spot that is chosen afresh.
#[inline]
pub(crate) fn give(director: &mut DirectorMut<'_>, sink: &mut OrderSink<'_>) {
    if !director.state.respawns.pending.is_empty() {
        give_pending(director, sink);
    }
}

#[inline(never)]
fn give_pending(director: &mut DirectorMut<'_>, sink: &mut OrderSink<'_>) {
    let mut first = 0;
    while let Some(record) = director.state.respawns.pending.get(first) {
        let rest = director.state.respawns.pending[first..].iter();
        let count = rest
            .take_while(|it| (it.ticket.group, it.origin) == (record.ticket.group, record.origin))
            .count();
        give_group(director, first..first + count, sink);
        first += count;
    }
    director
        .state
        .respawns
        .pending
        .retain(|record| record.count > 0);
}

fn give_group(director: &mut DirectorMut<'_>, indexes: Range<usize>, sink: &mut OrderSink<'_>) {
    let (
        level,
        Record {
            origin,
            speed,
            details,
            ..
        },
    ) = (
        director.level,
        director.state.respawns.pending[indexes.start],
    );
    let mut streams = director.state.streams.groups;
    let (own, warn) = (
        layout::of_source(level, director.view(), origin),
        details.map_or(0, |id| director.state.details[id].warn),
    );
    let mut group = Group::new(director, origin, speed, warn, &mut streams, sink);
    for index in indexes {
        let record = director.state.respawns.pending[index];
        let entry = &level.tables.entries[record.entry];
        let most = if entry.boss.is_some() {
            1
        } else {
            MAX_MEMBERS_PER_TICK - group.members
        };
        let count = count_that_fits(director.view(), &record).min(most);
        if count == 0 || group.members == MAX_MEMBERS_PER_TICK {
            continue;
        }
        group.returning = entry
            .boss
            .and_then(|_| bosses::absent(director.view(), record.ticket));
        let is_new_boss = entry.boss.is_some() && group.returning.is_none();
        if let Err(bound) = room::check_bounds(director.view(), 1, is_new_boss.into()) {
            events::wait_at(director, bound);
            if bound == Bound::Tickets {
                break;
            }
            continue;
        }
        let via = director
            .state
            .details
            .via(&record)
            .iter()
            .copied()
            .collect();
        if let Some(placed) = group.place(director, via, record.entry, own) {
            group.values.earlier = record.details.map(|id| (id, record.entry));
            group.give(director, &placed, count, record.offset.map(Into::into));
            take(director, index, count);
        }
    }
    group.close(director);
    director.state.streams.groups = streams;
}

/// How many of a record's members every cap has room for.
fn count_that_fits(director: DirectorRef<'_>, record: &Record) -> u32 {
    let entry = director.level.entry(record.entry);
    let caps = Caps {
        segment: record.origin.owner(director).segment,
        table: TableId(entry.table),
    };
    let on_path = record
        .path(director)
        .flat_map(|entry| CapUsage::along_path(director, entry));
    let mut room = on_path
        .map(CapUsage::room)
        .fold(caps.room(director), u64::min);
    if let Origin::Run { slot, .. } = record.origin {
        room = room.min(director.state.spawns[slot].usage().room());
    }
    fitting(record.count, entry.cost.into(), room)
}

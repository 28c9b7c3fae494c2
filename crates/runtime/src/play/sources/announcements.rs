//! Orders that the game has been warned of, and that are still to come.

use alloc::vec::Vec;

use super::group::OrderSink;
use crate::api::{Event, Source, SpawnOrder, Ticket};
use crate::base::{NEVER, SpotSet, clone_reusing_memory};
use crate::format::wire::records;
use crate::play::members::living;
use crate::play::members::roster::{Origin, Record};
use crate::play::reload::Matching;
use crate::play::script::{bosses, events};
use crate::play::{DirectorMut, DirectorRef};

/// What its record does not say of a coming order.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Announcement {
    ticket: Ticket,
    due: u64,
    position: [i32; 3],
    spot: u32,
    spot_set: Option<SpotSet>,
    members: u32,
    boss: Option<Ticket>,
}

records! {
    Announcement { 1: ticket, 2: due, 3: position, 4: spot, 5: spot_set, 6: members, 7: boss }
}

#[derive(Debug, Default)]
pub(crate) struct Announcements {
    /// Oldest first. One that was cancelled stays until it is due.
    list: Vec<Announcement>,
    /// Derived: none is due before this tick.
    next_due: u64,
}

clone_reusing_memory!(Announcements { list, next_due });

impl Announcements {
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }
}

impl Announcement {
    /// `None` if it was cancelled.
    fn record(self, director: DirectorRef<'_>) -> Option<&Record> {
        living(director, self.ticket).filter(|record| record.announced)
    }

    pub fn all(director: DirectorRef<'_>) -> impl Iterator<Item = Self> {
        director
            .state
            .announcements
            .list
            .iter()
            .copied()
            .filter(move |it| it.record(director).is_some())
    }

    /// Who gave it, how many members it has, and the tick on which it comes.
    pub fn summary(self, director: DirectorRef<'_>) -> Option<(Source, u32, u64)> {
        let record = self.record(director)?;
        Some((record.origin.source(director), record.count, self.due))
    }

    /// Whether its order is no larger than its group. `count_of` gives the members that a ticket has in the same save.
    pub fn is_valid(self, count_of: impl Fn(Ticket) -> u32) -> bool {
        count_of(self.ticket) <= self.members
    }

    /// The records have been restored.
    pub fn restore(self, director: &mut DirectorMut<'_>) {
        director
            .state
            .roster
            .set_announced(self.ticket, true, director.engine.next_group);
        director.state.announcements.list.push(self);
    }

    pub fn renumber(self, matching: &Matching<'_>) -> Self {
        Self {
            spot_set: self.spot_set.and_then(|it| matching.spot_sets.get(it)),
            ..self
        }
    }
}

/// Tells the game of an order in place of giving it.
pub(super) fn add(director: &mut DirectorMut<'_>, order: SpawnOrder, delay: u64) {
    let SpawnOrder {
        ticket,
        position,
        spot,
        spot_set,
        members,
        ..
    } = order;
    let (due, state) = (director.now().saturating_add(delay), &mut *director.state);
    state
        .roster
        .set_announced(ticket, true, director.engine.next_group);
    state.announcements.list.push(Announcement {
        ticket,
        due,
        position,
        spot,
        spot_set,
        members,
        boss: order.boss(),
    });
    state.announcements.next_due = state.announcements.next_due.min(due);
    events::announce(director, Event::Incoming { order, delay });
}

/// Gives the orders whose time has come.
#[inline]
pub(crate) fn give(director: &mut DirectorMut<'_>, sink: &mut OrderSink<'_>) {
    if director.state.announcements.list.is_empty() {
        return;
    }
    if director.state.announcements.next_due <= director.now() {
        give_due(director, sink);
    }
    director.wake_at(director.state.announcements.next_due);
}

fn give_due(director: &mut DirectorMut<'_>, sink: &mut OrderSink<'_>) {
    let now = director.now();
    for index in 0..director.state.announcements.list.len() {
        let it = director.state.announcements.list[index];
        let Some(&record) = it.record(director.view()).filter(|_| it.due <= now) else {
            continue;
        };
        let entry = director.level.entry(record.entry);
        sink.orders.push(SpawnOrder {
            entry: entry.id,
            kind: entry.kind,
            count: record.count,
            speed: record.speed,
            position: it.position,
            spot: it.spot,
            spot_set: it.spot_set,
            group: it.ticket.group,
            member: it.ticket.member.into(),
            members: it.members,
            ticket: it.ticket,
            source: match record.origin.source(director.view()) {
                Source::Spawn { spawn, .. } => Source::Spawn {
                    spawn,
                    boss: it.boss,
                },
                source => source,
            },
        });
        director
            .state
            .roster
            .set_announced(it.ticket, false, director.engine.next_group);
        bosses::arrive(director, &record);
        director.wake_next();
    }
    let Announcements { list, next_due } = &mut director.state.announcements;
    list.retain(|it| it.due > now);
    *next_due = list.iter().map(|it| it.due).min().unwrap_or(NEVER);
}

/// Whether the level has to wait for some order before it finishes.
pub(crate) fn hold_up_the_end(director: DirectorRef<'_>) -> bool {
    let def = &director.level.def;
    let mut records = director
        .state
        .announcements
        .list
        .iter()
        .filter_map(|it| it.record(director));
    records.any(|record| match record.origin {
        _ if def.segments.is_empty() => true,
        Origin::Run { slot, .. } => !def.spawns[director.state.spawns[slot].spawn].is_support(),
        Origin::Phase { phase, .. } => def.phases[phase].segment.is_some(),
        Origin::Camp { .. } | Origin::Adopted { .. } => false,
        Origin::Unknown => true,
    })
}

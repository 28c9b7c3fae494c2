//! Members that the game made itself, and has asked the director to count.
//!
//! They have records like any others. Each kind has an entry for them, numbered after the level's own entries and in
//! no table. A director keeps nothing for those entries until its first adoption.

use super::counts::{Change, add_to_ledger, count_members};
use super::details::Details;
use super::roster::{Origin, Record};
use super::with::{self, ValueSource};
use crate::api::{AdoptError, Role, Ticket};
use crate::base::{IdVec, Kind, Segment, clone_reusing_memory};
use crate::play::script::bosses;
use crate::play::script::frame::Owner;
use crate::play::sources::room;
use crate::play::{DirectorMut, DirectorRef};

#[derive(Debug, Default)]
pub(crate) struct Adopted {
    /// Derived. It is empty until the first adoption.
    alive: IdVec<Kind, u32>,
}

clone_reusing_memory!(Adopted { alive });

impl Adopted {
    #[inline]
    pub fn alive(&self, kind: Kind) -> u32 {
        self.alive.get(kind).copied().unwrap_or(0)
    }
}

pub(crate) fn adopt(
    director: &mut DirectorMut<'_>,
    kind: Kind,
    count: u32,
    role: Role,
) -> Result<Ticket, AdoptError> {
    let (level, entry) = (director.level, director.level.adoption_entry(kind));
    let boss = level.tables.bosses[kind];
    room::check_bounds(director.view(), 1, boss.is_some().into()).map_err(AdoptError::Bound)?;
    if count > u32::MAX - director.state.adopted.alive(kind) {
        return Err(AdoptError::Count);
    }
    make_room(director);
    director
        .state
        .roster
        .open_group(&mut director.engine.next_group);
    let ticket = Ticket {
        group: director.engine.next_group.wrapping_sub(1),
        member: 0,
        count: count.try_into().unwrap_or(u16::MAX),
        entry: level.entry(entry).id,
    };
    let origin = origin_now(director.view(), role == Role::Required);
    let values = ValueSource {
        group: ticket.group,
        earlier: None,
    };
    let record = Record {
        origin,
        details: level
            .has_details
            .then(|| with::add_order(director, Details::default(), origin, entry, values)),
        born: director.now(),
        ..Record::untracked(ticket, entry, count)
    };
    add_to_ledger(director, entry, count);
    count_members(director, &record, Change::alive(count));
    director.state.roster.add(record);
    director.state.counts.kinds_started[kind] = true;
    if let Some(boss) = boss {
        bosses::start(
            director,
            boss,
            ticket,
            record.origin.owner(director.view()),
            false,
        );
    }
    Ok(ticket)
}

/// Extends what is kept for each entry to those of adopted members.
pub(super) fn make_room(director: &mut DirectorMut<'_>) {
    let level = director.level;
    director
        .state
        .adopted
        .alive
        .resize(level.def.kinds.len(), 0);
    director
        .state
        .roster
        .extend_to(level.plan.entries.len() + level.def.kinds.len());
}

/// As the ledger does for an entry of the level's own. Returns how many it added or removed.
#[cold]
pub(super) fn count(director: &mut DirectorMut<'_>, kind: Kind, change: i64) -> u32 {
    let alive = &mut director.state.adopted.alive[kind];
    let new = (i64::from(*alive) + change).clamp(0, u32::MAX.into());
    let change = new - i64::from(core::mem::replace(alive, new as u32));
    let cost = director
        .level
        .entry(director.level.adoption_entry(kind))
        .cost;
    director.engine.ledger.count_unlisted(change, cost);
    change.unsigned_abs() as u32
}

fn origin_now(director: DirectorRef<'_>, holds: bool) -> Origin {
    let segments = &director.state.segments;
    Origin::adopted(Owner {
        segment: segments.current,
        visit: segments.current.map_or(0, |_| segments.visits),
        holds,
    })
}

/// What the game adopted before the first tick belongs to the first segment, which has just been entered.
pub(crate) fn join_first_segment(director: &mut DirectorMut<'_>) {
    for index in 0..director.state.roster.records.len() {
        let old = director.state.roster.records[index];
        let Origin::Adopted { holds, .. } = old.origin else {
            continue;
        };
        let origin = origin_now(director.view(), holds);
        let (new, owner) = (Record { origin, ..old }, origin.owner(director.view()));
        count_members(director, &old, Change::alive(-i64::from(old.count)));
        count_members(director, &new, Change::alive(new.count));
        director.state.roster.records[index] = new;
        director.state.counts.kinds_started[director.level.entry(new.entry).kind] = true;
        if let Some(boss) = bosses::of_record(director, &new) {
            boss.rules.frame.owner = owner;
        }
    }
}

/// The living that do not hold up `cleared`.
pub(crate) fn support(director: DirectorRef<'_>) -> u64 {
    if director.state.adopted.alive.is_empty() {
        return 0;
    }
    let records = director.state.roster.records.iter();
    let support = records.filter(|it| matches!(it.origin, Origin::Adopted { holds: false, .. }));
    support.map(|it| u64::from(it.count)).sum()
}

impl Origin {
    pub(super) fn adopted(owner: Owner) -> Self {
        Self::Adopted {
            segment: owner.segment.unwrap_or(Segment(0)),
            visit: owner.visit,
            holds: owner.holds,
        }
    }
}

//! The caps that sources share, and the runtime's bounds.

use super::tables;
use crate::api::{Bound, CapOwner, Reason};
use crate::base::to_count;
use crate::base::{
    EntryIndex, MAX_BOSSES, MAX_TICKETS, RunSlot, Segment, TableId, UNCAPPED, UNLIMITED, limit,
    room,
};
use crate::play::script::frame::Frame;
use crate::play::{DirectorMut, DirectorRef};

/// Which caps bind something, beside the level's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Caps {
    pub segment: Option<Segment>,
    pub table: TableId,
}

/// How full one cap is.
#[derive(Clone, Copy)]
pub(super) struct CapUsage {
    pub owner: CapOwner,
    pub cap: u32,
    pub load: u128,
}

impl CapUsage {
    pub fn of_entry(director: DirectorRef<'_>, entry: EntryIndex) -> Self {
        let (it, tables) = (director.level.entry(entry), &director.state.tables);
        let load =
            u128::from(director.alive(entry)) * u128::from(it.cost) + tables.indirect(entry).load;
        let cap = tables
            .entry_caps
            .get(entry)
            .copied()
            .flatten()
            .unwrap_or(it.cap);
        Self {
            owner: CapOwner::Entry(it.id),
            cap,
            load,
        }
    }

    #[inline]
    fn of_table(director: DirectorRef<'_>, table: TableId) -> Self {
        let live = director
            .state
            .tables
            .table_caps
            .get(table)
            .copied()
            .flatten();
        let cap = live.unwrap_or(director.level.plan.tables[table.index()].cap);
        Self {
            owner: CapOwner::Table(table.0),
            cap,
            load: director.engine.ledger.table_load(table.0),
        }
    }

    /// The caps that a pick meets at an entry: the entry's and its table's.
    pub fn along_path(director: DirectorRef<'_>, entry: EntryIndex) -> [Self; 2] {
        [
            Self::of_entry(director, entry),
            Self::of_table(director, TableId(director.level.entry(entry).table)),
        ]
    }

    pub fn room(self) -> u64 {
        room(self.cap, self.load)
    }

    /// The reason of something that needs more room than this cap has.
    pub fn blame(self, need: u64) -> Reason {
        Reason::Cap {
            owner: self.owner,
            cap: self.cap,
            load: self.load.try_into().unwrap_or(u64::MAX),
            need,
        }
    }
}

impl Caps {
    /// The level's, the segment's and the table's.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub fn usage(self, director: DirectorRef<'_>) -> [CapUsage; 3] {
        let segment = self
            .segment
            .map(|segment| &director.state.segments.each[segment]);
        [
            CapUsage {
                owner: CapOwner::Level,
                cap: level_cap(director),
                load: director.engine.ledger.load(),
            },
            CapUsage {
                owner: CapOwner::Segment(self.segment.unwrap_or_default()),
                cap: segment.map_or(UNCAPPED, |segment| segment.cap),
                load: segment.map_or(0, |segment| segment.load),
            },
            CapUsage::of_table(director, self.table),
        ]
    }

    /// What the caps have left, reserved or not.
    #[inline]
    pub fn room(self, director: DirectorRef<'_>) -> u64 {
        of_level_and_segment(director, self.segment)
            .min(CapUsage::of_table(director, self.table).room())
    }

    /// What the caps have left that is not reserved.
    #[inline]
    pub fn unreserved_room(self, director: DirectorRef<'_>) -> u64 {
        if director.state.spawns.reservations().is_empty() {
            return self.room(director);
        }
        self.room_beside_reservations(director)
    }

    #[inline(never)]
    fn room_beside_reservations(self, director: DirectorRef<'_>) -> u64 {
        let [level, segment, table] = self.usage(director).map(CapUsage::room);
        let beside = |room: u64, need: u64| {
            if room == UNLIMITED {
                room
            } else {
                room.saturating_sub(need)
            }
        };
        let each = director.state.spawns.reservations().iter().map(|it| {
            let need_if = |shares: bool| if shares { it.need } else { 0 };
            beside(level, it.need)
                .min(beside(segment, need_if(it.caps.segment == self.segment)))
                .min(beside(table, need_if(it.caps.table == self.table)))
        });
        each.fold(UNLIMITED, u64::min)
    }

    /// What the caps have left when nothing is alive.
    #[inline]
    pub fn limit(self, director: DirectorRef<'_>) -> u64 {
        let [level, segment, table] = self.usage(director).map(|usage| usage.cap);
        limit(level.min(segment).min(table))
    }

    /// What keeps something from having the room that it needs. `run` is the asker, if it is a spawn.
    pub fn obstacle(
        self,
        director: DirectorRef<'_>,
        need: u64,
        run: Option<RunSlot>,
    ) -> Option<Reason> {
        let spawns = &director.state.spawns;
        let full = self
            .usage(director)
            .into_iter()
            .find(|usage| usage.room() < need);
        let is_kept_out = self.unreserved_room(director) < need
            && !run.is_some_and(|it| spawns.has_reservation(it));
        let reserver =
            (spawns.reservations().iter().filter(|_| is_kept_out)).max_by_key(|it| it.need);
        (full.map(|usage| usage.blame(need)))
            .or(reserver.map(|it| Reason::Reserved(spawns[it.slot].spawn.0)))
    }
}

pub(crate) fn read_level_cap(director: &mut DirectorMut<'_>) {
    let cap = director.level.def.computed_cap.as_ref();
    director.state.cap = cap.map(|cap| director.read_count(cap, &Frame::level()));
}

/// Reads the live caps of the level, the running segment, and the tables and their entries.
pub(crate) fn read_live_caps(director: &mut DirectorMut<'_>) {
    let def = &director.level.def;
    if let Some(cap) = def.computed_cap.as_ref().filter(|cap| cap.is_live()) {
        director.state.cap = Some(to_count(director.follow(cap, &Frame::level())));
    }
    if let Some(segment) = director.state.segments.current
        && let Some(cap) = def.segments[segment]
            .cap
            .as_ref()
            .filter(|cap| cap.is_live())
    {
        let frame = director.state.segments.rules.frame;
        director.state.segments.each[segment].cap = to_count(director.follow(cap, &frame));
    }
    tables::read_live_caps(director);
}

#[inline]
pub(crate) fn level_cap(director: DirectorRef<'_>) -> u32 {
    director
        .level
        .plan
        .cap
        .min(director.state.cap.unwrap_or(UNCAPPED))
}

/// What the caps of the level and of a segment have left, reserved or not.
#[inline]
pub(super) fn of_level_and_segment(director: DirectorRef<'_>, segment: Option<Segment>) -> u64 {
    let segment = segment.map(|it| &director.state.segments.each[it]);
    room(level_cap(director), director.engine.ledger.load())
        .min(segment.map_or(UNLIMITED, |it| room(it.cap, it.load)))
}

/// What the cap of an entry of a table that is not scripted has left.
pub(super) fn of_entry(director: DirectorRef<'_>, entry: EntryIndex) -> u64 {
    director
        .engine
        .ledger
        .entry_room(&director.level.plan, entry.index())
}

pub(super) fn tickets_left(director: DirectorRef<'_>) -> u32 {
    MAX_TICKETS.saturating_sub(director.state.roster.live())
}

/// The dead do not count: their `on death` may be waiting for the very spawns that ask.
pub(super) fn bosses_left(director: DirectorRef<'_>) -> u32 {
    let bosses = director.state.bosses.iter();
    MAX_BOSSES.saturating_sub(bosses.filter(|it| !(it.ended && it.killed)).count() as u32)
}

/// Whether so many more orders and bosses stay within the bounds.
pub(crate) fn check_bounds(
    director: DirectorRef<'_>,
    orders: u32,
    bosses: u32,
) -> Result<(), Bound> {
    if orders > tickets_left(director) {
        Err(Bound::Tickets)
    } else if bosses > 0 && bosses > bosses_left(director) {
        Err(Bound::Bosses)
    } else {
        Ok(())
    }
}

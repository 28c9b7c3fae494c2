//! The orders that have living members, oldest first.

use alloc::vec::Vec;
use core::num::{NonZeroU32, NonZeroU64};
use core::{iter, mem};

use super::details::DetailsId;
use super::hints::Hints;
use crate::api::Ticket;
use crate::base::ONE;
use crate::base::{
    Camp, EntryIndex, IdVec, PhaseId, Ratio, RunSlot, Segment, clone_reusing_memory, sort,
};
use crate::engine::plan::Plan;
use crate::engine::state::EngineState;

/// One order. The fields keep this order in memory, so that a checksum can load them in pairs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub(crate) struct Record {
    pub ticket: Ticket,
    pub entry: EntryIndex,
    /// Its members that are alive or, in a pending respawn, still to come.
    pub count: u32,
    /// With `offset`, what its members need to come again as they first did.
    pub speed: i32,
    pub origin: Origin,
    pub born: u64,
    pub offset: [i32; 3],
    pub dismissed: bool,
    /// Derived: the game has been warned of it, and it is still to come.
    pub announced: bool,
    /// Saved beside it.
    pub details: Option<DetailsId>,
    /// Derived: the next record of its entry.
    pub next: Option<NonZeroU32>,
}

impl Record {
    pub fn is_adopted(&self) -> bool {
        matches!(self.origin, Origin::Adopted { .. })
    }

    /// Stands in for members that have no record.
    #[inline]
    pub fn untracked(ticket: Ticket, entry: EntryIndex, count: u32) -> Self {
        Self {
            ticket,
            entry,
            count,
            origin: Origin::Unknown,
            born: 0,
            speed: ONE,
            offset: [0; 3],
            dismissed: false,
            announced: false,
            details: None,
            next: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// The serial tells the run from later ones in the same slot.
    Run {
        slot: RunSlot,
        serial: u64,
    },
    Phase {
        phase: PhaseId,
        visit: u64,
    },
    Camp {
        camp: Camp,
        slot: u32,
    },
    /// The game made it. A visit of 0 stands for the top level, which keeps this as small as the others.
    Adopted {
        segment: Segment,
        visit: u64,
        holds: bool,
    },
    /// It came before tickets were kept, or from something that a reload removed.
    Unknown,
}

/// The health that was last reported for a ticket.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct HealthReport {
    pub ticket: Ticket,
    pub share: Ratio,
    pub tick: u64,
}

/// The records of one entry.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Chain {
    /// The oldest and the newest.
    ends: Option<(u32, u32)>,
    /// Living members that have no record.
    pub untracked: u32,
    /// Deaths reported by entry, which are assigned to orders when the next tick begins. That
    /// way it does not matter whether they came before or after reports by ticket.
    pub pending_deaths: u32,
    /// Members whose orders are still to come, and which therefore cannot die.
    pub announced: u32,
}

/// What is known of the orders that a plain level gave before tickets were kept.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct UntrackedOrders {
    /// The first group that has records.
    pub(super) until: u32,
    /// Each id that such a ticket may carry, in order, with the index of its entry.
    pub(super) ids: Vec<[u32; 2]>,
    /// Those that have been reported, in order.
    pub(super) seen: Vec<UntrackedTicket>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct UntrackedTicket {
    pub ticket: Ticket,
    pub alive: u32,
}

clone_reusing_memory!(UntrackedOrders { until, ids, seen });

#[derive(Debug, Default)]
pub(crate) struct Roster {
    /// Those with no one left stay until there are many.
    pub records: Vec<Record>,
    /// How many records have someone left.
    live: u32,
    /// How many records are in their entry's chain. Only `died` needs those, so the rest are linked when it does.
    linked: u32,
    hints: Hints,
    pub(super) chains: IdVec<EntryIndex, Chain>,
    pub(super) with_pending_deaths: Vec<EntryIndex>,
    /// Oldest ticket first.
    pub(super) health: Vec<HealthReport>,
    pub untracked: UntrackedOrders,
}

clone_reusing_memory!(Roster {
    records,
    live,
    linked,
    hints,
    chains,
    with_pending_deaths,
    health,
    untracked
});

/// Orders tickets from oldest to newest, although group numbers wrap.
#[inline]
pub(crate) fn age(ticket: Ticket, next_group: u32) -> u64 {
    age_of_member(ticket.group, ticket.member, next_group)
}

#[inline]
fn age_of_member(group: u32, member: u16, next_group: u32) -> u64 {
    u64::from(group.wrapping_sub(next_group)) << 16 | u64::from(member)
}

pub(super) const BLOCK: usize = 64;

/// The indexes of those among the first [`BLOCK`] records that have someone left. Deaths are scattered, so a branch
/// on each count would often be mispredicted.
#[inline]
pub(super) fn living_in_block(records: &[Record]) -> impl Iterator<Item = usize> + use<> {
    let block = records[..records.len().min(BLOCK)].iter().rev();
    let mut bits = block.fold(0u64, |bits, it| bits << 1 | u64::from(it.count > 0));
    iter::from_fn(move || {
        let index = NonZeroU64::new(bits)?.trailing_zeros();
        bits &= bits - 1;
        Some(index as usize)
    })
}

impl UntrackedOrders {
    /// The entry of a ticket that is older than the records.
    pub fn entry_of(&self, ticket: Ticket, next_group: u32) -> Option<EntryIndex> {
        let is_older = next_group.wrapping_sub(ticket.group) > next_group.wrapping_sub(self.until);
        let found = self
            .ids
            .binary_search_by_key(&ticket.entry, |&[id, _]| id)
            .ok()?;
        is_older.then(|| EntryIndex(self.ids[found][1]))
    }

    /// Whether each ticket's id is still that of its entry.
    pub fn ids_match(&self, plan: &Plan) -> bool {
        self.ids
            .iter()
            .all(|&[id, entry]| plan.entries[entry as usize].id == id)
    }
}

impl Roster {
    pub fn new(plan: &Plan) -> Self {
        Self {
            chains: plan.entries.iter().map(|_| Chain::default()).collect(),
            ..Self::default()
        }
    }

    pub(super) fn extend_to(&mut self, entries: usize) {
        self.chains.resize(entries, Chain::default());
    }

    /// How many orders have living members.
    pub fn live(&self) -> u32 {
        self.live
    }

    pub fn health(&self) -> &[HealthReport] {
        &self.health
    }

    /// Takes on what is alive in a level that has kept no records.
    pub fn add_untracked(&mut self, plan: &Plan, engine: &EngineState) {
        self.untracked.until = engine.next_group;
        for (index, (entry, count)) in (0..).zip(plan.entries.iter().zip(engine.ledger.entries())) {
            self.chains[EntryIndex(index)].untracked = count.alive;
            self.untracked
                .ids
                .extend((count.alive > 0).then_some([entry.id, index]));
        }
        sort(&mut self.untracked.ids);
        // Room for every living member, so that reporting them allocates nothing more.
        self.untracked
            .seen
            .reserve(engine.ledger.heads().min(1 << 16) as usize);
    }

    /// How many groups can be numbered before the numbers come round to one that is still listed.
    #[inline]
    pub fn numbers_left(&self, next_group: u32) -> u32 {
        let until = |ticket: Ticket| ticket.group.wrapping_sub(next_group);
        (self.records.first().map_or(u32::MAX, |it| until(it.ticket)))
            .min(self.health.first().map_or(u32::MAX, |it| until(it.ticket)))
    }

    /// Moves `next_group` just past the number for a new group.
    #[inline]
    pub fn open_group(&mut self, next_group: &mut u32) {
        loop {
            let has_wrapped = self.numbers_left(*next_group) == 0;
            let group = mem::replace(next_group, next_group.wrapping_add(1));
            if !(has_wrapped && self.renew(group)) {
                return;
            }
        }
    }

    /// The numbers have come round to the oldest group. What is left of it counts as the newest
    /// from now on, which keeps the lists in order. Returns false if nothing is left.
    #[cold]
    fn renew(&mut self, group: u32) -> bool {
        let records = self
            .records
            .iter()
            .take_while(|it| it.ticket.group == group)
            .count();
        let reports = self
            .health
            .iter()
            .take_while(|it| it.ticket.group == group)
            .count();
        let is_left = reports > 0 || self.records[..records].iter().any(|it| it.count > 0);
        self.unlink();
        self.records.rotate_left(records);
        self.health.rotate_left(reports);
        self.compact();
        is_left
    }

    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub fn add(&mut self, record: Record) {
        self.hints.set(record.ticket, self.records.len());
        self.records.push(record);
        self.live += 1;
        if !self.hints.has_room_for(self.records.len()) {
            self.hints.grow(self.records.iter().map(|it| it.ticket));
        }
    }

    fn unlink(&mut self) {
        for record in &self.records[..mem::take(&mut self.linked) as usize] {
            self.chains[record.entry].ends = None;
        }
    }

    fn link(&mut self, index: usize) {
        self.records[index].next = None;
        let (chain, index) = (&mut self.chains[self.records[index].entry], index as u32);
        let (first, last) = chain.ends.get_or_insert((index, index));
        if *first != index {
            self.records[*last as usize].next = NonZeroU32::new(index);
        }
        *last = index;
    }

    /// The record of a ticket, even one with no one left.
    #[inline]
    pub fn find(&self, ticket: Ticket, next_group: u32) -> Option<usize> {
        let has_ticket = |&index: &usize| {
            self.records
                .get(index)
                .is_some_and(|it| it.ticket == ticket)
        };
        (self.hints.get(ticket).filter(has_ticket)).or_else(|| self.search(ticket, next_group))
    }

    #[inline(never)]
    fn search(&self, ticket: Ticket, next_group: u32) -> Option<usize> {
        let key = |record: &Record| age(record.ticket, next_group);
        let index = self
            .records
            .binary_search_by_key(&age(ticket, next_group), key)
            .ok()?;
        (self.records[index].ticket == ticket).then_some(index)
    }

    /// The ticket of a record that has someone left.
    pub fn find_numbered(&self, group: u32, member: u16, next_group: u32) -> Option<Ticket> {
        let key = age_of_member(group, member, next_group);
        let index = self
            .records
            .binary_search_by_key(&key, |it| age(it.ticket, next_group))
            .ok()?;
        Some(&self.records[index])
            .filter(|it| it.count > 0)
            .map(|it| it.ticket)
    }

    /// The oldest record of an entry that has someone left in the game.
    pub(super) fn oldest(&mut self, entry: EntryIndex) -> Option<usize> {
        (self.linked as usize..self.records.len()).for_each(|index| self.link(index));
        self.linked = self.records.len() as u32;
        let chain = &mut self.chains[entry];
        let mut index = loop {
            let (first, last) = chain.ends?;
            let record = &self.records[first as usize];
            if record.count > 0 {
                break first as usize;
            }
            chain.ends = record.next.map(|next| (next.get(), last));
        };
        while self.records[index].announced || self.records[index].count == 0 {
            index = self.records[index].next?.get() as usize;
        }
        Some(index)
    }

    pub fn set_announced(&mut self, ticket: Ticket, announced: bool, next_group: u32) {
        let Some(record) = self
            .find(ticket, next_group)
            .map(|index| &mut self.records[index])
        else {
            return;
        };
        if mem::replace(&mut record.announced, announced) != announced {
            let count = &mut self.chains[record.entry].announced;
            *count = if announced {
                *count + record.count
            } else {
                *count - record.count
            };
        }
    }

    #[inline]
    pub(super) fn remove_members(&mut self, index: usize, count: u32, next_group: u32) {
        let record = &mut self.records[index];
        record.count -= count;
        if record.announced {
            self.chains[record.entry].announced -= count;
        }
        self.live -= u32::from(record.count == 0);
        if !self.health.is_empty() && record.count == 0 {
            self.forget_health(index, next_group);
        }
    }

    #[inline(never)]
    fn forget_health(&mut self, index: usize, next_group: u32) {
        if let Ok(place) = self.find_health(self.records[index].ticket, next_group) {
            self.health.remove(place);
        }
    }

    pub(super) fn add_pending_deaths(&mut self, entry: EntryIndex, count: u32) {
        let pending = &mut self.chains[entry].pending_deaths;
        if *pending == 0 && count > 0 {
            self.with_pending_deaths.push(entry);
        }
        *pending += count;
    }

    /// Where the report for a ticket is, or would go.
    fn find_health(&self, ticket: Ticket, next_group: u32) -> Result<usize, usize> {
        self.health
            .binary_search_by_key(&age(ticket, next_group), |it| age(it.ticket, next_group))
    }

    pub(super) fn set_health(&mut self, report: HealthReport, next_group: u32) {
        match self.find_health(report.ticket, next_group) {
            Ok(place)
                if self.health[place].tick == report.tick
                    && self.health[place].share < report.share => {}
            Ok(place) => self.health[place] = report,
            Err(place) => self.health.insert(place, report),
        }
    }

    /// Drops the records with no one left, once they are most of the list.
    #[inline]
    pub(super) fn tidy(&mut self) {
        if self.records.len() >= 16 + 2 * self.live as usize {
            self.compact();
        }
    }

    /// Drops all that is left of members that have been removed.
    pub fn forget_removed(&mut self) {
        self.health.clear();
        self.compact();
    }

    #[inline(never)]
    fn compact(&mut self) {
        self.unlink();
        let (records, mut kept) = (&mut self.records[..], 0);
        for first in (0..records.len()).step_by(BLOCK) {
            for index in living_in_block(&records[first..]) {
                let record = records[first + index];
                self.hints.set(record.ticket, kept);
                records[kept] = record;
                kept += 1;
            }
        }
        self.records.truncate(kept);
    }
}

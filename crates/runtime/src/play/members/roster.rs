//! The orders that have living members, oldest first.

use alloc::vec;
use alloc::vec::Vec;

use crate::plan::Plan;
use crate::reuse::clone_reusing_memory;
use crate::sort::sort;
use crate::state::State;
use crate::{Ratio, Ticket};

/// One order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Record {
    pub ticket: Ticket,
    /// An index into the plan's entries.
    pub entry: u32,
    /// Its members that are alive or, in a debt, owed.
    pub count: u32,
    pub origin: Origin,
    pub born: u64,
    /// What its members need to come again as they first did.
    pub speed: i32,
    pub offset: [i32; 3],
    pub dismissed: bool,
    /// Derived: the next record of its entry.
    pub next: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// The serial tells the run from later ones in the same slot.
    Run {
        slot: u32,
        serial: u64,
    },
    Phase {
        phase: u32,
        visit: u64,
    },
    Camp {
        camp: u32,
        slot: u32,
    },
    /// It came before tickets were kept, or from something that a reload removed.
    Unknown,
}

/// The health that was last reported for a ticket.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Wound {
    pub ticket: Ticket,
    pub share: Ratio,
    pub tick: u64,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Chain {
    /// Its oldest and newest records.
    ends: Option<(u32, u32)>,
    /// Living members that have no record.
    pub inherited: u32,
    /// Deaths reported by entry, which are put down to orders when the next tick begins. That
    /// way it does not matter whether they came before or after reports by ticket.
    pub unclaimed: u32,
}

/// What is known of the orders that a plain level gave before tickets were kept.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Heritage {
    /// The first group that has records.
    pub until: u32,
    /// The index of each id that such a ticket may carry, by id.
    pub ids: Vec<[u32; 2]>,
    /// Those that have been reported, in order.
    pub seen: Vec<Heirloom>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Heirloom {
    pub ticket: Ticket,
    pub alive: u32,
}

clone_reusing_memory!(Heritage { until, ids, seen });

#[derive(Debug, Default)]
pub(crate) struct Roster {
    /// Those with no one left stay until there are many.
    pub records: Vec<Record>,
    /// How many records have someone left.
    pub live: u32,
    /// One for each entry.
    pub chains: Vec<Chain>,
    /// The entries that have unclaimed deaths.
    pub bereaved: Vec<u32>,
    /// Oldest ticket first.
    pub wounds: Vec<Wound>,
    pub heritage: Heritage,
}

clone_reusing_memory!(Roster {
    records,
    live,
    chains,
    bereaved,
    wounds,
    heritage
});

/// Orders tickets from oldest to newest, although group numbers wrap.
pub(crate) fn age(ticket: Ticket, next_group: u32) -> (u32, u16) {
    (ticket.group.wrapping_sub(next_group), ticket.member)
}

impl Heritage {
    /// The entry of a ticket that is older than the records.
    pub fn entry_of(&self, ticket: Ticket, next_group: u32) -> Option<u32> {
        let is_older = next_group.wrapping_sub(ticket.group) > next_group.wrapping_sub(self.until);
        let found = self
            .ids
            .binary_search_by_key(&ticket.entry, |&[id, _]| id)
            .ok()?;
        is_older.then(|| self.ids[found][1])
    }
}

impl Roster {
    pub fn new(plan: &Plan) -> Self {
        Self {
            chains: vec![Chain::default(); plan.entries.len()],
            ..Self::default()
        }
    }

    /// Takes on what is alive in a level that has kept no records.
    pub fn inherit(&mut self, plan: &Plan, state: &State) {
        self.heritage.until = state.next_group;
        for (index, (entry, count)) in plan.entries.iter().zip(state.ledger.entries()).enumerate() {
            self.chains[index].inherited = count.alive;
            self.heritage
                .ids
                .extend((count.alive > 0).then_some([entry.id, index as u32]));
        }
        sort(&mut self.heritage.ids);
        // Room for every living member, so that reporting them allocates nothing more.
        self.heritage
            .seen
            .reserve(state.ledger.heads().min(1 << 16) as usize);
    }

    /// Moves `next_group` just past the number for a new group.
    #[inline]
    pub fn open_group(&mut self, next_group: &mut u32) {
        loop {
            let group = core::mem::replace(next_group, next_group.wrapping_add(1));
            let is_lapped = self
                .records
                .first()
                .is_some_and(|it| it.ticket.group == group)
                || self
                    .wounds
                    .first()
                    .is_some_and(|it| it.ticket.group == group);
            if !(is_lapped && self.renew(group)) {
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
        let wounds = self
            .wounds
            .iter()
            .take_while(|it| it.ticket.group == group)
            .count();
        let is_left = wounds > 0 || self.records[..records].iter().any(|it| it.count > 0);
        self.records.rotate_left(records);
        self.wounds.rotate_left(wounds);
        self.compact();
        is_left
    }

    pub fn add(&mut self, record: Record) {
        self.records.push(record);
        self.live += 1;
        self.link(self.records.len() - 1);
    }

    fn link(&mut self, index: usize) {
        self.records[index].next = None;
        let (chain, index) = (
            &mut self.chains[self.records[index].entry as usize],
            index as u32,
        );
        let (first, last) = chain.ends.get_or_insert((index, index));
        if *first != index {
            self.records[*last as usize].next = Some(index);
        }
        *last = index;
    }

    /// The record of a ticket, even one with no one left.
    pub fn find(&self, ticket: Ticket, next_group: u32) -> Option<usize> {
        let key = |record: &Record| age(record.ticket, next_group);
        let index = self
            .records
            .binary_search_by_key(&age(ticket, next_group), key)
            .ok()?;
        (self.records[index].ticket == ticket).then_some(index)
    }

    /// The oldest record of an entry that has someone left.
    pub fn oldest(&mut self, entry: usize) -> Option<usize> {
        let chain = &mut self.chains[entry];
        loop {
            let (first, last) = chain.ends?;
            let record = &self.records[first as usize];
            if record.count > 0 {
                return Some(first as usize);
            }
            chain.ends = record.next.map(|next| (next, last));
        }
    }

    /// Where the wound of a ticket is, or would go.
    pub fn wound(&self, ticket: Ticket, next_group: u32) -> Result<usize, usize> {
        (self.wounds)
            .binary_search_by_key(&age(ticket, next_group), |it| age(it.ticket, next_group))
    }

    /// Drops the records with no one left, once they are most of the list.
    pub fn tidy(&mut self) {
        if self.records.len() >= 16 + 2 * self.live as usize {
            self.compact();
        }
    }

    pub fn compact(&mut self) {
        for record in &self.records {
            self.chains[record.entry as usize].ends = None;
        }
        self.records.retain(|record| record.count > 0);
        (0..self.records.len()).for_each(|index| self.link(index));
    }
}

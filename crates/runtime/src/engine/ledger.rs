//! What is alive, and so what is on offer and how much room there is for it.

use alloc::vec;
use alloc::vec::Vec;

use super::picker::{Offers, Pool};
use crate::base::clone_reusing_memory;
use crate::base::random::Stream;
use crate::base::{NEVER, UNCAPPED, fitting, limit, room};
use crate::engine::plan::Plan;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct EntryCount {
    pub alive: u32,
    /// The live weight.
    pub weight: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct TableCount {
    load: u128,
    /// Entries whose weight on offer is not the level's.
    altered: u32,
}

#[derive(Debug)]
pub(crate) struct Ledger {
    entries: Vec<EntryCount>,
    tables: Vec<TableCount>,
    /// The live weight of each entry that can be picked at present, and 0 for the others.
    offered: Vec<u32>,
    sums: Vec<u64>,
    load: u128,
    heads: u64,
    /// Entries whose `from` is no later than this can be picked.
    clock: u64,
    /// How many of the plan's `openings` have passed.
    opened: usize,
}

clone_reusing_memory!(Ledger {
    entries,
    tables,
    offered,
    sums,
    load,
    heads,
    clock,
    opened
});

impl Ledger {
    pub fn new(plan: &Plan) -> Self {
        let mut ledger = Self {
            entries: plan
                .entries
                .iter()
                .map(|entry| EntryCount {
                    alive: 0,
                    weight: entry.weight,
                })
                .collect(),
            tables: vec![TableCount::default(); plan.tables.len()],
            offered: vec![0; plan.entries.len()],
            sums: vec![0; plan.sum_count],
            load: 0,
            heads: 0,
            clock: 0,
            opened: 0,
        };
        for (index, entry) in plan.entries.iter().enumerate() {
            ledger.tables[entry.table as usize].altered += u32::from(entry.weight != 0);
            ledger.refresh(plan, index);
        }
        ledger
    }

    pub fn entries(&self) -> &[EntryCount] {
        &self.entries
    }

    pub fn heads(&self) -> u64 {
        self.heads
    }

    pub fn load(&self) -> u128 {
        self.load
    }

    pub fn table_load(&self, table: u32) -> u128 {
        self.tables
            .get(table as usize)
            .map_or(0, |table| table.load)
    }

    /// For members that count in a table other than their own entry's.
    pub fn add_table_load(&mut self, table: u32, cost: i128) {
        let load = &mut self.tables[table as usize].load;
        *load = load.saturating_add_signed(cost);
    }

    /// For members that are of no entry, and that cost so much each.
    pub fn count_unlisted(&mut self, members: i64, cost: u32) {
        self.heads = self.heads.saturating_add_signed(members);
        self.load = (self.load).saturating_add_signed(i128::from(members) * i128::from(cost));
    }

    /// What the level's cap and a table's cap both have left.
    #[inline]
    pub fn room(&self, plan: &Plan, table: u32) -> u64 {
        let table = table as usize;
        room(plan.cap, self.load).min(room(plan.tables[table].cap, self.tables[table].load))
    }

    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub fn pick(&self, plan: &Plan, pool: &Pool, room: u64, picks: &mut Stream) -> Option<usize> {
        if pool.is_shut_out(room) {
            return None;
        }
        match pool.guide(room) {
            Some(guide) if self.offers(pool).pristine => Some(guide.pick(picks)),
            _ => self.pick_live(plan, pool, room, picks),
        }
    }

    #[inline(never)]
    fn pick_live(&self, plan: &Plan, pool: &Pool, room: u64, picks: &mut Stream) -> Option<usize> {
        pool.pick(&plan.entries, self.offers(pool), room, picks)
    }

    /// The least room in which a pool has anything to pick.
    pub fn smallest(&self, plan: &Plan, pool: &Pool) -> Option<u64> {
        pool.smallest(&plan.entries, self.offers(pool))
    }

    #[inline]
    fn offers(&self, pool: &Pool) -> Offers<'_> {
        Offers {
            weights: &self.offered,
            sums: &self.sums,
            pristine: self.tables[pool.table as usize].altered == 0,
        }
    }

    /// What an entry's own cap has left.
    pub fn entry_room(&self, plan: &Plan, index: usize) -> u64 {
        let entry = &plan.entries[index];
        room(
            entry.cap,
            u128::from(self.entries[index].alive) * u128::from(entry.cost),
        )
    }

    /// How many members the caps of a table's entries allow when none is alive, and at present.
    pub fn capacity(&self, plan: &Plan, table: u32) -> (u32, u32) {
        let (mut at_most, mut at_present) = (0u32, 0u32);
        for index in plan.tables[table as usize].entries.clone() {
            let entry = &plan.entries[index];
            let members = |room| fitting(u32::MAX, entry.cost.into(), room);
            if self.entries[index].weight > 0 && entry.from <= self.clock {
                at_most = at_most.saturating_add(members(limit(entry.cap)));
                at_present = at_present.saturating_add(members(self.entry_room(plan, index)));
            }
        }
        (at_most, at_present)
    }

    /// Follows an `add` or `remove`, where the entry may have a cap of its own.
    #[inline]
    pub fn refresh_capped(&mut self, plan: &Plan, index: usize) {
        if plan.entries[index].cap != UNCAPPED {
            self.refresh(plan, index);
        }
    }

    /// The count saturates. Returns how many were added.
    #[inline]
    pub fn add(&mut self, plan: &Plan, index: usize, count: u32) -> u32 {
        let (entry, alive) = (&plan.entries[index], &mut self.entries[index].alive);
        let count = count.min(u32::MAX - *alive);
        let cost = u128::from(u64::from(count) * u64::from(entry.cost));
        *alive += count;
        self.heads += u64::from(count);
        self.load += cost;
        self.tables[entry.table as usize].load += cost;
        count
    }

    /// Returns how many there were to remove.
    #[inline]
    pub fn remove(&mut self, plan: &Plan, index: usize, count: u32) -> u32 {
        let (entry, alive) = (&plan.entries[index], &mut self.entries[index].alive);
        let count = count.min(*alive);
        let cost = u128::from(u64::from(count) * u64::from(entry.cost));
        *alive -= count;
        self.heads -= u64::from(count);
        self.load -= cost;
        self.tables[entry.table as usize].load -= cost;
        count
    }

    /// Returns the weight that it had.
    pub fn set_weight(&mut self, plan: &Plan, index: usize, weight: u32) -> u32 {
        let old = core::mem::replace(&mut self.entries[index].weight, weight);
        self.refresh(plan, index);
        old
    }

    pub fn is_reweighted(&self, plan: &Plan) -> bool {
        self.entries
            .iter()
            .zip(&plan.entries)
            .any(|(live, entry)| live.weight != entry.weight)
    }

    /// The next tick on which a late entry opens.
    #[inline]
    pub fn next_opening(&self, plan: &Plan) -> u64 {
        plan.openings
            .get(self.opened)
            .map_or(NEVER, |&(from, _)| from)
    }

    /// Opens the late entries that are due by `tick`, and says whether there were any.
    #[inline]
    pub fn open_entries(&mut self, plan: &Plan, tick: u64) -> bool {
        let before = self.opened;
        self.clock = tick;
        while let Some(&(_, index)) = plan
            .openings
            .get(self.opened)
            .filter(|(from, _)| *from <= tick)
        {
            self.opened += 1;
            self.refresh(plan, index as usize);
        }
        self.opened > before
    }

    /// Brings the weight on offer for one entry up to date.
    fn refresh(&mut self, plan: &Plan, index: usize) {
        let entry = &plan.entries[index];
        let fits = entry.cap == UNCAPPED || entry.footprint <= self.entry_room(plan, index);
        let new = if entry.from <= self.clock && fits {
            self.entries[index].weight
        } else {
            0
        };
        let old = core::mem::replace(&mut self.offered[index], new);
        if new == old {
            return;
        }
        let table = entry.table as usize;
        self.tables[table].altered += u32::from(new != entry.weight);
        self.tables[table].altered -= u32::from(old != entry.weight);
        for &pool in &plan.tables[table].pools_with_sums {
            plan.pools[pool as usize].reweigh(
                index,
                i64::from(new) - i64::from(old),
                &mut self.sums,
            );
        }
    }
}

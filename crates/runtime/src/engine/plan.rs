//! What is worked out once from a checked blueprint, and shared by every director of the level.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::picker::{INDEX_BUDGET, Pool};
use super::timeline::TimelinePlan;
use crate::base::{Kind, SortedMap, UNCAPPED, sort, sorted};
use crate::model::{Blueprint, Entry, Line};

#[derive(Debug)]
pub(crate) struct Plan {
    pub cap: u32,
    pub tick_rate: u32,
    /// Every table's entries, then the named ones. Inside the runtime, an entry is an index into this.
    pub entries: Vec<EntryPlan>,
    pub ids: EntryIds,
    /// The last is not one of the level's: it holds the named entries.
    pub tables: Vec<TablePlan>,
    /// The tick and index of each late entry, soonest first.
    pub openings: Vec<(u64, u32)>,
    pub pools: Vec<Pool>,
    /// The pool of each phase.
    pub phase_pools: Vec<u32>,
    /// How many sums a director keeps for the pools.
    pub sum_count: usize,
    pub spot_sets: Vec<Vec<u32>>,
    pub root: TimelinePlan,
    known_pools: SortedMap<(u32, u32, bool), u32>,
    /// What is left of the budget for the pools' indexes.
    budget: usize,
}

#[derive(Debug)]
pub(crate) struct EntryPlan {
    pub id: u32,
    pub kind: Kind,
    pub table: u32,
    pub weight: u32,
    pub tags: u32,
    pub cost: u32,
    pub cap: u32,
    pub footprint: u64,
    pub from: u64,
    pub line: Option<Line>,
    pub spots: Option<u32>,
}

#[derive(Debug)]
pub(crate) struct TablePlan {
    pub cap: u32,
    pub entries: Range<usize>,
    pub pools_with_sums: Vec<u32>,
}

impl Plan {
    pub fn new(blueprint: &Blueprint) -> Self {
        let (entries, tables) = entries_and_tables(blueprint);
        let ids = EntryIds::new(&entries);
        let late = entries.iter().map(|entry| entry.from).zip(0..);
        let openings = sorted(late.filter(|&(from, _)| from > 0));
        let mut plan = Self {
            cap: blueprint.cap,
            tick_rate: blueprint.tick_rate,
            ids,
            entries,
            tables,
            openings,
            pools: Vec::new(),
            phase_pools: Vec::new(),
            sum_count: 0,
            spot_sets: blueprint
                .game_spots
                .iter()
                .map(|set| set.indexes.clone())
                .collect(),
            root: TimelinePlan::new(blueprint, None),
            known_pools: SortedMap::default(),
            budget: INDEX_BUDGET,
        };
        plan.phase_pools = blueprint
            .phases
            .iter()
            .map(|phase| plan.pool(phase.plain.table, phase.plain.tag_filter, false))
            .collect();
        plan
    }

    /// The pool for a table and filter, which those who ask alike share. `singly` picks one member
    /// at a time.
    pub fn pool(&mut self, table: u32, filter: u32, singly: bool) -> u32 {
        let contents = &mut self.tables[table as usize];
        *self
            .known_pools
            .get_or_insert_with((table, filter, singly), || {
                let (index, range) = (self.pools.len() as u32, contents.entries.clone());
                let pool = Pool::new(
                    table,
                    range,
                    (filter, singly),
                    &self.entries,
                    &mut self.budget,
                    &mut self.sum_count,
                );
                contents
                    .pools_with_sums
                    .extend(pool.has_sums().then_some(index));
                self.pools.push(pool);
                index
            })
    }

    /// The index of an entry, unless it is a named one.
    #[inline]
    pub fn in_table(&self, id: u32) -> Option<usize> {
        self.ids
            .index(id)
            .filter(|&index| self.entries[index].table as usize + 1 < self.tables.len())
    }
}

fn entries_and_tables(blueprint: &Blueprint) -> (Vec<EntryPlan>, Vec<TablePlan>) {
    let count = blueprint.entries().count() + blueprint.named_entries.len();
    let (mut entries, mut tables) = (Vec::with_capacity(count), Vec::new());
    let mut add_table = |cap, contents: &mut dyn Iterator<Item = EntryPlan>| {
        let first = entries.len();
        entries.extend(contents);
        tables.push(TablePlan {
            cap,
            entries: first..entries.len(),
            pools_with_sums: Vec::new(),
        });
    };
    for (table, def) in (0..).zip(&blueprint.tables) {
        let contents = def.entries.iter();
        add_table(
            def.cap,
            &mut contents.map(|it| EntryPlan::new(&it.plain, it.kind, table, it.cap)),
        );
    }
    let (named, table) = (
        blueprint.named_entries.iter(),
        blueprint.tables.len() as u32,
    );
    add_table(
        UNCAPPED,
        &mut named
            .map(|it| EntryPlan::new(&Entry::new(it.id, 0).costing(it.cost), it.kind, table, None)),
    );
    (entries, tables)
}

impl EntryPlan {
    /// For members of a kind that the game made itself. No id or table leads to it.
    pub fn unlisted(kind: Kind, cost: u32) -> Self {
        Self::new(&Entry::new(u32::MAX, 0).costing(cost), kind, u32::MAX, None)
    }

    fn new(entry: &Entry, kind: Kind, table: u32, cap: Option<u32>) -> Self {
        Self {
            id: entry.id,
            kind,
            table,
            weight: entry.weight,
            tags: entry.tags,
            cost: entry.cost,
            cap: cap.unwrap_or(UNCAPPED),
            footprint: entry.footprint(),
            from: entry.from,
            line: entry.line,
            spots: entry.spots,
        }
    }
}

/// From an entry's id to its index.
#[derive(Debug)]
pub(crate) struct EntryIds {
    /// Indexed by id, for the small ids that nearly every level has.
    direct: Vec<Option<u32>>,
    /// The other ids in order, each with its index.
    sparse: Vec<(u32, u32)>,
}

impl EntryIds {
    fn new(entries: &[EntryPlan]) -> Self {
        let small = entries
            .iter()
            .map(|entry| entry.id as usize)
            .filter(|&id| id < 256 + 4 * entries.len());
        let mut ids = Self {
            direct: vec![None; small.max().map_or(0, |id| id + 1)],
            sparse: Vec::new(),
        };
        for (index, entry) in (0..).zip(entries) {
            match ids.direct.get_mut(entry.id as usize) {
                Some(slot) => *slot = Some(index),
                None => ids.sparse.push((entry.id, index)),
            }
        }
        sort(&mut ids.sparse);
        ids
    }

    #[inline]
    pub fn index(&self, id: u32) -> Option<usize> {
        self.small(id).or_else(|| Some(self.search(id)? as usize))
    }

    /// `None` also for an id that only a search would find.
    #[inline]
    pub fn small(&self, id: u32) -> Option<usize> {
        Some((*self.direct.get(id as usize)?)? as usize)
    }

    #[inline(never)]
    fn search(&self, id: u32) -> Option<u32> {
        let place = self.sparse.binary_search_by_key(&id, |&(id, _)| id).ok()?;
        Some(self.sparse[place].1)
    }
}

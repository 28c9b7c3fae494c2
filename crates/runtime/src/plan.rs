//! What is worked out once from a checked blueprint, and shared by every director of the level.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use crate::authoring::Blueprint;
use crate::engine::picker::{INDEX_BUDGET, Pool};
use crate::engine::timeline::TimelinePlan;
use crate::{Kind, Line};

#[derive(Debug)]
pub(crate) struct Plan {
    pub cap: u32,
    /// Every table's entries, end to end. Inside the runtime, an entry is an index into this.
    pub entries: Vec<EntryPlan>,
    pub ids: EntryIds,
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
}

#[derive(Debug)]
pub(crate) struct EntryPlan {
    pub id: u32,
    pub kind: Kind,
    pub table: u32,
    pub weight: u32,
    pub tags: u32,
    pub cost: u32,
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
        let schedule = &blueprint.schedule;
        let (mut entries, mut tables) = (Vec::new(), Vec::new());
        for (table, contents) in (0..).zip(&schedule.tables) {
            let first = entries.len();
            entries.extend(
                contents
                    .entries
                    .iter()
                    .zip(&blueprint.entry_kinds[first..])
                    .map(|(entry, &kind)| EntryPlan {
                        id: entry.id,
                        kind: Kind(kind),
                        table,
                        weight: entry.weight,
                        tags: entry.tags,
                        cost: entry.cost,
                        footprint: entry.footprint(),
                        from: entry.from,
                        line: entry.line,
                        spots: entry.spots,
                    }),
            );
            tables.push(TablePlan {
                cap: contents.cap,
                entries: first..entries.len(),
                pools_with_sums: Vec::new(),
            });
        }
        let mut openings: Vec<_> = entries
            .iter()
            .map(|entry| entry.from)
            .zip(0..)
            .filter(|&(from, _)| from > 0)
            .collect();
        openings.sort_unstable();

        let (mut pools, mut known, mut budget, mut sum_count) =
            (Vec::new(), BTreeMap::new(), INDEX_BUDGET, 0);
        let phase_pools = schedule
            .phases
            .iter()
            .map(|phase| {
                *known
                    .entry((phase.table, phase.tag_filter))
                    .or_insert_with(|| {
                        let (index, table) =
                            (pools.len() as u32, &mut tables[phase.table as usize]);
                        let pool = Pool::new(
                            phase.table,
                            table.entries.clone(),
                            phase.tag_filter,
                            &entries,
                            &mut budget,
                            &mut sum_count,
                        );
                        table
                            .pools_with_sums
                            .extend(pool.has_sums().then_some(index));
                        pools.push(pool);
                        index
                    })
            })
            .collect();
        Self {
            cap: schedule.cap,
            ids: EntryIds::new(&entries),
            entries,
            tables,
            openings,
            pools,
            phase_pools,
            sum_count,
            spot_sets: schedule.spot_sets.clone(),
            root: TimelinePlan::new(
                0,
                &schedule.phases,
                &schedule.lulls,
                &schedule.cycles,
                schedule.tick_rate,
            ),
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
        ids.sparse.sort_unstable();
        ids
    }

    #[inline]
    pub fn index(&self, id: u32) -> Option<usize> {
        let index = match self.direct.get(id as usize) {
            Some(&index) => index?,
            None => self.sparse[self.sparse.binary_search_by_key(&id, |&(id, _)| id).ok()?].1,
        };
        Some(index as usize)
    }
}

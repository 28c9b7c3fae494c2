//! Weighted picks, without a scan of the table.
//!
//! A pick takes the first entry, in table order, whose running weight exceeds a random number,
//! counting only entries that pass a tag filter and fit the room. Each table and filter in use is a
//! [`Pool`]. While a table is as the level wrote it and everything fits, a shared [`Guide`] answers
//! in constant time; otherwise the director's own [`SumTree`] does in logarithmic time.

mod guide;
mod sum_tree;

use alloc::vec::Vec;
use core::ops::Range;

use self::guide::Guide;
use self::sum_tree::{EXCLUDED, SumTree};
use super::admits;
use crate::base::random::Stream;
use crate::base::sorted_set;
use crate::engine::plan::EntryPlan;

/// The entries and sums that all of a level's indexes may cover together. Only a level with
/// thousands of filters or costs on one large table passes it, and its later pools are scanned.
pub(crate) const INDEX_BUDGET: usize = 1 << 22;

/// What one asker may pick from one table.
#[derive(Debug)]
pub(crate) struct Pool {
    pub table: u32,
    pub entries: Range<usize>,
    filter: u32,
    /// It picks single members, so a line takes the room of one.
    singly: bool,
    /// The smallest footprint that has weight as the level wrote it.
    smallest: Option<u64>,
    /// The distinct footprints of the entries that pass the filter, smallest first.
    sizes: Vec<u64>,
    /// The first and last of `sizes`, or 0.
    least_size: u64,
    greatest_size: u64,
    guide: Option<Guide>,
    tree: Option<SumTree>,
}

/// The weights on offer now, as a director holds them.
#[derive(Clone, Copy)]
pub(crate) struct Offers<'a> {
    /// One for each entry of the level; 0 for an entry that cannot be picked at present.
    pub weights: &'a [u32],
    pub sums: &'a [u64],
    /// The pool's table offers just the weights that the level gave it.
    pub pristine: bool,
}

impl Pool {
    /// Takes its share of `budget`, and its place among a director's `sum_count` sums.
    pub fn new(
        table: u32,
        range: Range<usize>,
        (filter, singly): (u32, bool),
        entries: &[EntryPlan],
        budget: &mut usize,
        sum_count: &mut usize,
    ) -> Self {
        let mut pool = Self {
            table,
            entries: range.clone(),
            filter,
            singly,
            smallest: None,
            sizes: Vec::new(),
            least_size: 0,
            greatest_size: 0,
            guide: None,
            tree: None,
        };
        let Some(left) = budget.checked_sub(range.len()) else {
            return pool;
        };
        *budget = left;
        let admitted = || {
            range
                .clone()
                .filter(|&index| admits(filter, entries[index].tags))
        };
        let weighted = admitted().filter(|&index| entries[index].weight > 0);
        pool.smallest = weighted.map(|index| pool.footprint(&entries[index])).min();
        pool.sizes = sorted_set(admitted().map(|index| pool.footprint(&entries[index])));
        pool.sizes.shrink_to_fit();
        pool.least_size = pool.sizes.first().copied().unwrap_or(0);
        pool.greatest_size = pool.sizes.last().copied().unwrap_or(0);
        pool.guide = Guide::new(admitted().map(|index| (index as u32, entries[index].weight)));
        let rank = |entry: &EntryPlan| match pool.sizes.binary_search(&pool.footprint(entry)) {
            Ok(rank) if admits(filter, entry.tags) => rank as u32,
            _ => EXCLUDED,
        };
        let ranks = entries[range.clone()].iter().map(rank).collect();
        pool.tree = SumTree::new(ranks, pool.sizes.len(), *sum_count)
            .filter(|tree| tree.cells() <= *budget);
        let cells = pool.tree.as_ref().map_or(0, SumTree::cells);
        *budget -= cells;
        *sum_count += cells;
        pool
    }

    #[inline]
    fn footprint(&self, entry: &EntryPlan) -> u64 {
        if self.singly {
            entry.cost.into()
        } else {
            entry.footprint
        }
    }

    /// The least room in which there is anything to pick.
    pub fn smallest(&self, entries: &[EntryPlan], offers: Offers<'_>) -> Option<u64> {
        if offers.pristine && self.smallest.is_some() {
            return self.smallest;
        }
        if let Some(tree) = &self.tree {
            let size = (0..self.sizes.len()).find(|&size| tree.total(size, offers.sums) > 0)?;
            return Some(self.sizes[size]);
        }
        let offered = self
            .entries
            .clone()
            .filter(|&it| offers.weights[it] > 0 && admits(self.filter, entries[it].tags));
        offered.map(|index| self.footprint(&entries[index])).min()
    }

    pub fn has_sums(&self) -> bool {
        self.tree.is_some()
    }

    /// Records that the weight on offer for one of the table's entries moved by `change`.
    pub fn reweigh(&self, index: usize, change: i64, sums: &mut [u64]) {
        if let Some(tree) = &self.tree {
            tree.add(index - self.entries.start, change, sums);
        }
    }

    /// Whether it is plain, without a look at the weights, that nothing fits `room`.
    #[inline]
    pub fn is_shut_out(&self, room: u64) -> bool {
        room < self.least_size
    }

    /// What picks for a table that is as the level wrote it, if everything fits `room`.
    #[inline]
    pub fn guide(&self, room: u64) -> Option<&Guide> {
        self.guide.as_ref().filter(|_| room >= self.greatest_size)
    }

    /// Picks an entry that fits `room`. If there is none, nothing is drawn.
    #[inline]
    pub fn pick(
        &self,
        entries: &[EntryPlan],
        offers: Offers<'_>,
        room: u64,
        picks: &mut Stream,
    ) -> Option<usize> {
        let weights = &offers.weights[self.entries.clone()];
        let draw = |total: u64| (total > 0).then(|| picks.below(total));
        let place = match &self.tree {
            Some(tree) => tree.pick(self.largest_size_in(room)?, weights, offers.sums, draw),
            None => self.scan(&entries[self.entries.clone()], weights, room, draw),
        };
        Some(self.entries.start + place?)
    }

    /// A pick from a table that has no tree.
    #[inline(never)]
    fn scan(
        &self,
        entries: &[EntryPlan],
        weights: &[u32],
        room: u64,
        draw: impl FnOnce(u64) -> Option<u64>,
    ) -> Option<usize> {
        let weights = entries.iter().zip(weights).map(|(entry, &weight)| {
            let qualifies = admits(self.filter, entry.tags) & (self.footprint(entry) <= room);
            u64::from(weight) * u64::from(qualifies)
        });
        let roll = draw(weights.clone().sum())?;
        let sums = weights.scan(0, |sum, weight| {
            *sum += weight;
            Some(*sum)
        });
        Some(sums.map(|sum| usize::from(sum <= roll)).sum())
    }

    #[inline]
    fn largest_size_in(&self, room: u64) -> Option<usize> {
        let fitting = if room >= self.greatest_size {
            self.sizes.len()
        } else {
            self.sizes.partition_point(|&size| size <= room)
        };
        fitting.checked_sub(1)
    }
}

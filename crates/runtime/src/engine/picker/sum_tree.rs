use alloc::vec::Vec;
use core::ops::Range;

use super::find;

/// Entries in a leaf, and children of a node.
const WIDTH: usize = 8;

/// A table this short is read directly, and costs a director no memory.
const SHORT_TABLE: usize = 2 * WIDTH;

/// The layout, within a director's sums, of a tree over a pool's entries. A node has one sum for
/// each size of entry: the weight, below the node, of the entries of that size or smaller.
#[derive(Debug)]
pub(super) struct SumTree {
    sizes: usize,
    /// Where the sums of each level lie, from the leaves up to the root.
    levels: Vec<Range<usize>>,
}

impl SumTree {
    /// `None` where a tree would not help. Its sums begin at `start`.
    pub fn new(entries: usize, sizes: usize, mut start: usize) -> Option<Self> {
        if entries <= SHORT_TABLE || sizes == 0 {
            return None;
        }
        let (mut levels, mut nodes) = (Vec::new(), entries);
        while nodes > 1 {
            nodes = nodes.div_ceil(WIDTH);
            let end = start.checked_add(nodes.checked_mul(sizes)?)?;
            levels.push(start..end);
            start = end;
        }
        Some(Self { sizes, levels })
    }

    pub fn cells(&self) -> usize {
        self.levels.iter().map(Range::len).sum()
    }

    pub fn add(&self, entry: usize, size: usize, change: i64, sums: &mut [u64]) {
        let mut node = entry;
        for level in &self.levels {
            node /= WIDTH;
            let start = level.start + node * self.sizes;
            for sum in &mut sums[start + size..start + self.sizes] {
                *sum = sum.wrapping_add_signed(change);
            }
        }
    }

    #[inline]
    pub fn total(&self, size: usize, sums: &[u64]) -> u64 {
        self.levels.last().map_or(0, |root| sums[root.start + size])
    }

    /// The entries of the leaf that `roll` falls in, and what is left of `roll` there.
    #[inline]
    pub fn descend(&self, size: usize, mut roll: u64, sums: &[u64]) -> (Range<usize>, u64) {
        let mut first_child = 0;
        for level in self.levels.iter().rev().skip(1) {
            let children = &sums[level.start + first_child * self.sizes + size..level.end];
            let (child, rest) = find(
                children.iter().copied().step_by(self.sizes).take(WIDTH),
                roll,
            );
            (first_child, roll) = ((first_child + child) * WIDTH, rest);
        }
        (first_child..first_child + WIDTH, roll)
    }
}

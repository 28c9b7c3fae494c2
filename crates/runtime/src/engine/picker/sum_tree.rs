use alloc::vec::Vec;

/// Entries in a leaf, and children of a node.
const WIDTH: usize = 8;

/// A table this short is read directly, and costs a director no memory.
const SHORT_TABLE: usize = 2 * WIDTH;

/// The rank of an entry that the pool's filter keeps out.
pub(super) const EXCLUDED: u32 = u32::MAX;

/// The layout, within a director's sums, of a pool's trees: one for each size of entry, which
/// counts the weight of the entries of that size or smaller. A node holds, for each child, the
/// weight of the children before it. The trees' totals come first.
#[derive(Debug)]
pub(super) struct SumTree {
    /// For each entry, the place of its footprint among the pool's sizes.
    ranks: Vec<u32>,
    start: usize,
    sizes: usize,
    /// The first node of each level within one tree, from the root down.
    levels: Vec<usize>,
    nodes: usize,
}

impl SumTree {
    /// `None` where a tree would not help. Its sums begin at `start`.
    pub fn new(ranks: Vec<u32>, sizes: usize, start: usize) -> Option<Self> {
        if ranks.len() <= SHORT_TABLE || sizes == 0 {
            return None;
        }
        let (mut levels, mut nodes) = (Vec::new(), 0);
        let mut children = ranks.len().div_ceil(WIDTH);
        while children > 1 {
            children = children.div_ceil(WIDTH);
            levels.insert(0, nodes);
            nodes += children;
        }
        start.checked_add((1 + nodes * WIDTH).checked_mul(sizes)?)?;
        Some(Self {
            ranks,
            start,
            sizes,
            levels,
            nodes,
        })
    }

    pub fn cells(&self) -> usize {
        self.sizes * (1 + self.nodes * WIDTH)
    }

    pub fn total(&self, size: usize, sums: &[u64]) -> u64 {
        sums[self.start + size]
    }

    pub fn add(&self, entry: usize, change: i64, sums: &mut [u64]) {
        let rank = match self.ranks[entry] {
            EXCLUDED => return,
            rank => rank as usize,
        };
        let (totals, nodes) = sums[self.start..][..self.cells()].split_at_mut(self.sizes);
        for total in &mut totals[rank..] {
            *total = total.wrapping_add_signed(change);
        }
        let (nodes, _) = nodes.as_chunks_mut::<WIDTH>();
        let mut child = entry / WIDTH;
        for level in self.levels.iter().rev() {
            let changes = AFTER[child % WIDTH].map(|mask| mask & change as u64);
            child /= WIDTH;
            let mut node = rank * self.nodes + level + child;
            while let Some(sums) = nodes.get_mut(node) {
                *sums = core::array::from_fn(|place| sums[place].wrapping_add(changes[place]));
                node += self.nodes;
            }
        }
    }

    /// Picks among the entries up to the `size`th size. `weights` are the table's, and `draw` turns
    /// their total into a roll.
    ///
    /// No search here stops early, because a branch that depends on a random number mispredicts.
    #[inline]
    pub fn pick(
        &self,
        size: usize,
        weights: &[u32],
        sums: &[u64],
        draw: impl FnOnce(u64) -> Option<u64>,
    ) -> Option<usize> {
        let (totals, nodes) = sums[self.start..].split_at(self.sizes);
        let (nodes, _) = nodes.as_chunks::<WIDTH>();
        let tree = &nodes[size * self.nodes..];
        let mut roll = draw(totals[size])?;
        let mut place = 0;
        for level in &self.levels {
            let node = &tree[level + place];
            let child: usize = node[1..]
                .iter()
                .map(|&before| usize::from(before <= roll))
                .sum();
            roll -= node[child];
            place = place * WIDTH + child;
        }

        let passed = |weights: &[u32], ranks: &[u32]| {
            let (mut sum, mut passed) = (0, 0);
            for (&weight, &rank) in weights.iter().zip(ranks) {
                sum += u64::from(weight * u32::from(rank <= size as u32));
                passed += usize::from(sum <= roll);
            }
            passed
        };
        let first = place * WIDTH;
        let (weights, ranks) = (&weights[first..], &self.ranks[first..]);
        // With its length known, the loop over a full leaf is unrolled.
        Some(match (weights.get(..WIDTH - 1), ranks.get(..WIDTH - 1)) {
            (Some(weights), Some(ranks)) => first + passed(weights, ranks),
            _ => first + passed(weights, ranks),
        })
    }
}

/// For each child of a node, a mask of the children after it.
const AFTER: [[u64; WIDTH]; WIDTH] = {
    let mut masks = [[0; WIDTH]; WIDTH];
    let mut cell = 0;
    while cell < WIDTH * WIDTH {
        if cell % WIDTH > cell / WIDTH {
            masks[cell / WIDTH][cell % WIDTH] = u64::MAX;
        }
        cell += 1;
    }
    masks
};

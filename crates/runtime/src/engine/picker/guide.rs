use alloc::vec::Vec;

use crate::base::random::Stream;

/// With this many buckets, a pick seldom has to look past the entry that its bucket names.
const BUCKETS_PER_ENTRY: u64 = 8;

/// Picks among fixed weights in constant expected time.
#[derive(Debug)]
pub(crate) struct Guide {
    total: u64,
    /// The running sum and the index of each entry that has weight.
    steps: Vec<(u64, u32)>,
    /// For each run of `2^shift` rolls, the step that the lowest of them picks.
    buckets: Vec<u32>,
    shift: u32,
}

impl Guide {
    /// From each entry's index and weight; `None` if no entry has any.
    pub fn new(entries: impl Iterator<Item = (u32, u32)>) -> Option<Self> {
        let mut total = 0;
        let mut steps = Vec::new();
        for (index, weight) in entries.filter(|&(_, weight)| weight > 0) {
            total += u64::from(weight);
            steps.push((total, index));
        }
        let highest_roll = total.checked_sub(1)?;
        let shift =
            u64::BITS - (highest_roll / (BUCKETS_PER_ENTRY * steps.len() as u64)).leading_zeros();
        let mut buckets = Vec::new();
        for (step, &(sum, _)) in (0..).zip(&steps) {
            buckets.resize(((sum - 1) >> shift) as usize + 1, step);
        }
        Some(Self {
            total,
            steps,
            buckets,
            shift,
        })
    }

    #[inline]
    pub fn pick(&self, picks: &mut Stream) -> usize {
        let roll = picks.below(self.total);
        let mut step = self.buckets[(roll >> self.shift) as usize] as usize;
        while self.steps[step].0 <= roll {
            step += 1;
        }
        self.steps[step].1 as usize
    }
}

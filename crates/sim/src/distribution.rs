//! The distribution of one measure over many seeds.

use std::cmp::Reverse;
use std::collections::BTreeMap;

/// Counts each distinct value, so that percentiles are exact and merging in any order gives the
/// same result.
#[derive(Clone, Debug, Default)]
pub(crate) struct Distribution<T = u64> {
    counts: BTreeMap<T, u64>,
    samples: u64,
    /// The highest value, and the lowest seed that gave it.
    worst: Option<(T, Reverse<u64>)>,
}

/// How a measure varies from seed to seed. Percentiles are by nearest rank, so each really occurred.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spread<T = u64> {
    /// The lowest value.
    pub min: T,
    /// The 5th percentile.
    pub p5: T,
    /// The 50th percentile.
    pub median: T,
    /// The 95th percentile.
    pub p95: T,
    /// The highest value, which is the worst case.
    pub max: T,
    /// The lowest seed that gave the highest value.
    pub worst_seed: u64,
}

/// Results that threads collect separately and then merge. The order of merging must not matter.
pub(crate) trait Merge: Default + Send {
    fn merge_from(&mut self, other: Self);
}

impl<T: Copy + Default + Ord> Distribution<T> {
    pub(crate) fn add(&mut self, value: T, seed: u64) {
        *self.counts.entry(value).or_default() += 1;
        self.samples += 1;
        self.worst = self.worst.max(Some((value, Reverse(seed))));
    }

    pub(crate) fn samples(&self) -> u64 {
        self.samples
    }

    pub(crate) fn spread(&self) -> Spread<T> {
        self.spread_among(self.samples)
    }

    /// The spread of `samples` values, of which those never added are 0.
    pub(crate) fn spread_among(&self, samples: u64) -> Spread<T> {
        let ranked = |rank: u64| {
            let mut seen = samples - self.samples;
            if rank <= seen {
                return T::default();
            }
            let reaches = |(_, count): &(&T, &u64)| {
                seen += **count;
                seen >= rank
            };
            self.counts
                .iter()
                .find(reaches)
                .map_or(T::default(), |(&value, _)| value)
        };
        let percentile = |percent: u64| ranked((samples * percent).div_ceil(100));
        let (max, worst_seed) = self
            .worst
            .map(|(value, seed)| (value, seed.0))
            .unwrap_or_default();
        Spread {
            min: ranked(1),
            p5: percentile(5),
            median: percentile(50),
            p95: percentile(95),
            max,
            worst_seed,
        }
    }
}

impl<T: Copy + Default + Ord + Send> Merge for Distribution<T> {
    fn merge_from(&mut self, other: Self) {
        for (value, count) in other.counts {
            *self.counts.entry(value).or_default() += count;
        }
        self.samples += other.samples;
        self.worst = self.worst.max(other.worst);
    }
}

impl<A: Merge, B: Merge> Merge for (A, B) {
    fn merge_from(&mut self, other: Self) {
        self.0.merge_from(other.0);
        self.1.merge_from(other.1);
    }
}

impl<K: Ord + Send, V: Merge> Merge for BTreeMap<K, V> {
    fn merge_from(&mut self, other: Self) {
        for (key, value) in other {
            self.entry(key).or_default().merge_from(value);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_by_nearest_rank() {
        let mut values = Distribution::<u64>::default();
        (1..=200)
            .rev()
            .for_each(|value| values.add(value, 1000 - value));
        assert_eq!(
            values.spread(),
            Spread {
                min: 1,
                p5: 10,
                median: 100,
                p95: 190,
                max: 200,
                worst_seed: 800
            }
        );
    }

    #[test]
    fn values_never_added_count_as_zero() {
        let mut values = Distribution::<u64>::default();
        [9, 4, 6].into_iter().for_each(|seed| values.add(7, seed));
        assert_eq!(
            values.spread_among(10),
            Spread {
                min: 0,
                p5: 0,
                median: 0,
                p95: 7,
                max: 7,
                worst_seed: 4
            }
        );
    }
}

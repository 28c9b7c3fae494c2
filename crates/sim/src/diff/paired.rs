//! Tells a real change of one figure from luck.

use crate::distribution::Merge;

/// The most that the chance may be of listing any figure that only luck has changed.
const FALSE_ALARM_RATE: f64 = 0.01;

/// With so many seeds, a figure that moves by the same amount in each is beyond chance among 15,000 others.
pub(super) const LEAST_SEEDS: u32 = 30;

/// A figure's old and new values over the same seeds. The sums are whole, so the order of adding does not matter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Paired {
    sums: [i128; 2],
    squared_differences: i128,
}

impl Paired {
    pub(super) fn add(&mut self, [old, new]: [i128; 2], seeds: u32) {
        let seeds = i128::from(seeds);
        self.merge_from(Self {
            sums: [old * seeds, new * seeds],
            squared_differences: (new - old).saturating_pow(2).saturating_mul(seeds),
        });
    }

    pub(super) fn differs(&self) -> bool {
        self.squared_differences > 0
    }

    pub(super) fn means(&self, seeds: u32) -> [f64; 2] {
        self.sums.map(|sum| sum as f64 / f64::from(seeds))
    }

    /// If only luck differs, each seed's difference is as likely to have either sign. By Hoeffding's inequality, their
    /// sum then exceeds `t` times the root of their squares with a chance of at most `2 exp(-t² / 2)`, however they
    /// are distributed. That chance is shared among all the `figures` that are tested.
    pub(super) fn is_beyond_chance(&self, figures: usize) -> bool {
        let sum = (self.sums[1] - self.sums[0]) as f64;
        sum * sum
            > 2.0 * (2.0 * figures as f64 / FALSE_ALARM_RATE).ln() * self.squared_differences as f64
    }
}

impl Merge for Paired {
    fn merge_from(&mut self, other: Self) {
        self.sums = [0, 1].map(|side| self.sums[side] + other.sums[side]);
        self.squared_differences = self
            .squared_differences
            .saturating_add(other.squared_differences);
    }
}

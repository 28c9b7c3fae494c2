//! A count that is known only to lie between two ends.

use core::iter::Sum;
use core::ops::{Add, Mul};

use crate::api::Forecast;

/// The `most` of something that has no limit. Arithmetic saturates, so it stays that.
pub(super) const UNBOUNDED: u64 = u64::MAX;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub fewest: u64,
    pub most: u64,
}

impl Tally {
    pub const NONE: Self = Self::up_to(0);
    pub const ONE: Self = Self::exactly(1);
    pub const ANY: Self = Self::up_to(UNBOUNDED);

    pub const fn exactly(count: u64) -> Self {
        Self {
            fewest: count,
            most: count,
        }
    }

    pub const fn up_to(most: u64) -> Self {
        Self { fewest: 0, most }
    }

    /// The same, but perhaps none unless it is sure.
    pub fn sure_if(self, is_sure: bool) -> Self {
        if is_sure {
            self
        } else {
            Self::up_to(self.most)
        }
    }

    pub fn at_most(self, limit: u64) -> Self {
        Self {
            fewest: self.fewest.min(limit),
            most: self.most.min(limit),
        }
    }

    /// One or the other.
    pub fn or(self, other: Self) -> Self {
        Self {
            fewest: self.fewest.min(other.fewest),
            most: self.most.max(other.most),
        }
    }

    pub fn bounded_most(self) -> Option<u64> {
        (self.most != UNBOUNDED).then_some(self.most)
    }
}

/// How many things of one size fit a total.
pub(super) fn divide(total: u64, size: u64) -> u64 {
    match total {
        UNBOUNDED => UNBOUNDED,
        _ => total.checked_div(size).unwrap_or(UNBOUNDED),
    }
}

impl Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            fewest: self.fewest.saturating_add(other.fewest),
            most: self.most.saturating_add(other.most),
        }
    }
}

impl Mul for Tally {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self {
            fewest: self.fewest.saturating_mul(other.fewest),
            most: self.most.saturating_mul(other.most),
        }
    }
}

impl Sum for Tally {
    fn sum<Each: Iterator<Item = Self>>(each: Each) -> Self {
        each.fold(Self::NONE, Self::add)
    }
}

impl From<Tally> for Forecast {
    fn from(tally: Tally) -> Self {
        Self {
            fewest: tally.fewest,
            most: tally.bounded_most(),
        }
    }
}

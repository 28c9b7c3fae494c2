//! How far a check is from failing, or from holding.

use std::cmp::Ordering;

use wavesmith::Ratio;

use crate::Measure;

/// The slack of something that never came, which is further from holding than any likely number.
const MISSING_SLACK: f64 = -1000.0;

/// The verdict on a condition, and how close it was.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Margin {
    /// Whether the condition holds.
    pub holds: bool,
    /// The gap as a share of the bound, or the gap itself if the bound is 0. It is negative if the condition fails.
    pub slack: f64,
    /// The comparison that decides the condition; `None` for one such as `finishes`.
    pub comparison: Option<Comparison>,
}

/// One comparison of a check, in one seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Comparison {
    /// The distance between its two sides.
    pub gap: Ratio,
    /// The side that is just a measure, if one is, with its value.
    pub measured: Option<(Measure, Ratio)>,
    /// What the other side came to.
    pub bound: Ratio,
    /// Its place among the check's steps, and on which side of the bound the value lay.
    pub(crate) cause: (usize, Ordering),
}

impl Margin {
    /// For a part that is never reached, or a first spawn that never comes.
    pub(crate) const MISSING: Self = Self {
        holds: false,
        slack: MISSING_SLACK,
        comparison: None,
    };

    pub(crate) fn of_truth(holds: bool) -> Self {
        Self {
            holds,
            slack: if holds { 1.0 } else { -1.0 },
            comparison: None,
        }
    }

    pub(crate) fn of_comparison(holds: bool, comparison: Comparison) -> Self {
        let scale = comparison.bound.to_f64().abs();
        let size = comparison.gap.to_f64() / if scale == 0.0 { 1.0 } else { scale };
        Self {
            holds,
            slack: if holds { size } else { -size },
            comparison: Some(comparison),
        }
    }

    pub(crate) fn negated(self) -> Self {
        Self {
            holds: !self.holds,
            slack: -self.slack,
            ..self
        }
    }

    /// Sorts from the worst to the best.
    pub(crate) fn order(&self, other: &Self) -> Ordering {
        (self.holds.cmp(&other.holds)).then(self.slack.total_cmp(&other.slack))
    }

    pub(crate) fn worse(self, other: Self) -> Self {
        std::cmp::min_by(self, other, Self::order)
    }

    pub(crate) fn better(self, other: Self) -> Self {
        std::cmp::max_by(self, other, Self::order)
    }

    /// Whether both fail, in the same comparison and on the same side of it.
    pub(crate) fn fails_like(&self, other: &Self) -> bool {
        let cause = |it: &Self| it.comparison.map(|it| it.cause);
        !self.holds && !other.holds && cause(self) == cause(other)
    }

    /// The margin of the seed that decides a check which must hold in `share` of `seeds`: the worst that counts.
    pub(crate) fn deciding(seeds: &mut [Self], share: Ratio) -> Self {
        seeds.sort_by(Self::order);
        let may_fail = seeds.len() - needed(share, seeds.len() as u32) as usize;
        seeds.get(may_fail).copied().unwrap_or(Self::MISSING)
    }
}

/// In how many of so many seeds a check must hold.
pub(crate) fn needed(share: Ratio, seeds: u32) -> u32 {
    u32::try_from((share * seeds.into()).ceil()).unwrap_or(seeds)
}

//! Spots within a band of distance from the focus.

use core::ops::Range;

use super::index::PointIndex;
use super::{on_ground, turn};
use crate::base::NO_SPOT;
use crate::base::random::Stream;
use crate::engine::placer::{self, Location};
use crate::model::{Axis, Band, Region, Spots};

/// How many positions are drawn before giving up on one that lies in the band.
const TRIES: usize = 32;

pub(super) struct Reach {
    focus: [i32; 3],
    band: Band,
    squares: Range<u128>,
}

/// How much of a box lies in the band.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Overlap {
    None,
    Part,
    All,
}

impl Reach {
    pub fn new(focus: [i32; 3], band: Band) -> Self {
        let square = |length: u32| u128::from(length).pow(2);
        let end = match band.max {
            u32::MAX => u128::MAX,
            max => square(max) + u128::from(band.includes_max),
        };
        Self {
            focus,
            band,
            squares: square(band.min)..end,
        }
    }

    pub fn holds(&self, point: [i32; 3]) -> bool {
        let gaps = [0, 1, 2].map(|axis| point[axis].abs_diff(self.focus[axis]));
        self.squares.contains(&squared(gaps))
    }

    /// Both corners are part of the box.
    pub fn overlap(&self, [low, high]: [[i32; 3]; 2]) -> Overlap {
        let gap = |axis: usize, to: i32| to.abs_diff(self.focus[axis]);
        let nearest = squared([0, 1, 2].map(|it| gap(it, self.focus[it].clamp(low[it], high[it]))));
        let furthest = squared([0, 1, 2].map(|it| gap(it, low[it]).max(gap(it, high[it]))));
        if furthest < self.squares.start || nearest >= self.squares.end {
            Overlap::None
        } else if nearest >= self.squares.start && furthest < self.squares.end {
            Overlap::All
        } else {
            Overlap::Part
        }
    }

    /// Any point of the band on the ground plane through the focus, each as likely.
    pub fn on_ground(&self, up: Axis, positions: &mut Stream) -> Location {
        let at = |radius: u64, angle: u64| {
            let offset = on_ground(turn::point(radius as i64, angle, 1 << 32), up);
            [0, 1, 2].map(|axis| placer::clamp(i128::from(self.focus[axis]) + offset[axis]))
        };
        let (min, max) = (u64::from(self.band.min), u64::from(self.band.max));
        let areas = (max * max).saturating_sub(min * min) + 1;
        let mut tries = (0..TRIES).map(|_| {
            let area = min * min + positions.below(areas);
            let radius = area.isqrt();
            at(
                radius + u64::from(area - radius * radius > radius),
                positions.below(1 << 32),
            )
        });
        let position = tries.find(|&point| self.holds(point));
        Location {
            spot: NO_SPOT,
            position: position.unwrap_or_else(|| at(min, 0)),
        }
    }

    pub fn among_listed(
        &self,
        spots: &Spots<'_>,
        set: &[u32],
        positions: &mut Stream,
    ) -> Option<Location> {
        let candidates = || {
            set.iter()
                .map(|&spot| spot as usize)
                .filter(|&spot| self.touches(spots, spot))
        };
        let spot = candidates().nth(draw(candidates().count(), positions)?)?;
        self.within(spots, spot, positions)
    }

    pub fn among_indexed(
        &self,
        spots: &Spots<'_>,
        index: &PointIndex,
        positions: &mut Stream,
    ) -> Option<Location> {
        let boxes =
            || (spots.points.len()..spots.count()).filter(|&spot| self.touches(spots, spot));
        let points = index.count(self);
        let choice = draw(points + boxes().count(), positions)?;
        let spot = match choice.checked_sub(points) {
            None => index.nth(self, choice),
            Some(choice) => boxes().nth(choice),
        };
        self.within(spots, spot?, positions)
    }

    pub fn touches(&self, spots: &Spots<'_>, spot: usize) -> bool {
        match spots.points.get(spot) {
            Some(&point) => self.holds(point),
            None => (spots.regions.get(spot - spots.points.len()))
                .is_some_and(|region| self.overlap(corners(region)) != Overlap::None),
        }
    }

    /// A position in the band, at a spot that touches it.
    pub fn within(
        &self,
        spots: &Spots<'_>,
        spot: usize,
        positions: &mut Stream,
    ) -> Option<Location> {
        let position = spots.points.get(spot).copied().or_else(|| {
            let [low, high] = corners(&spots.regions[spot - spots.points.len()]);
            let mut coordinate = |axis: usize| {
                let (focus, reach) = (i64::from(self.focus[axis]), i64::from(self.band.max));
                let clip = |value: i64| value.clamp(low[axis].into(), high[axis].into());
                positions.between(clip(focus - reach), clip(focus + reach)) as i32
            };
            (0..TRIES)
                .map(|_| [0, 1, 2].map(&mut coordinate))
                .find(|&point| self.holds(point))
        })?;
        Some(Location {
            spot: spot as u32,
            position,
        })
    }
}

fn draw(count: usize, positions: &mut Stream) -> Option<usize> {
    (count > 0).then(|| positions.below(count as u64) as usize)
}

fn squared(gaps: [u32; 3]) -> u128 {
    gaps.into_iter()
        .map(|gap| u128::from(u64::from(gap).pow(2)))
        .sum()
}

/// The lowest and highest positions that a region can give.
fn corners(region: &Region) -> [[i32; 3]; 2] {
    let last = |axis: usize| region.max[axis].saturating_sub(1).max(region.min[axis]);
    [region.min, [0, 1, 2].map(last)]
}

//! Spots within a band of distance from one focus, and no nearer than that to any other.

use core::ops::Range;

use super::index::PointIndex;
use super::turn;
use crate::base::NO_SPOT;
use crate::base::random::Stream;
use crate::engine::placer::Location;
use crate::model::{Axis, Band, Region, Spots};

/// How many positions are drawn before giving up on one that lies in the band.
const TRIES: usize = 32;

pub(super) struct Reach<'a> {
    focus: [i32; 3],
    /// Every focus, if there are several.
    others: &'a [[i32; 3]],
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

impl<'a> Reach<'a> {
    /// `focus` is one of `foci`.
    pub fn new(focus: [i32; 3], foci: &'a [[i32; 3]], band: Band) -> Self {
        let square = |length: u32| u128::from(length).pow(2);
        let end = match band.max {
            u32::MAX => u128::MAX,
            max => square(max) + u128::from(band.includes_max),
        };
        Self {
            focus,
            others: if foci.len() > 1 && band.min > 0 {
                foci
            } else {
                &[]
            },
            band,
            squares: square(band.min)..end,
        }
    }

    pub fn each(foci: &'a [[i32; 3]], band: Band) -> impl Iterator<Item = Self> + Clone {
        foci.iter().map(move |&focus| Self::new(focus, foci, band))
    }

    /// One of the foci that have a spot, each as likely, however many spots it has. A single focus takes no draw.
    #[inline]
    pub fn choose(
        foci: &'a [[i32; 3]],
        band: Band,
        has_spot: impl Fn(&Self) -> bool,
        positions: &mut Stream,
    ) -> Option<Self> {
        if let &[focus] = foci {
            return Some(Self::new(focus, foci, band));
        }
        let able = || Self::each(foci, band).filter(&has_spot);
        able().nth(draw(able().count(), positions)?)
    }

    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub fn holds(&self, point: [i32; 3]) -> bool {
        self.squares.contains(&distance(point, self.focus)) && self.is_clear_of_others(point)
    }

    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn is_clear_of_others(&self, point: [i32; 3]) -> bool {
        (self.others.iter()).all(|&other| distance(point, other) >= self.squares.start)
    }

    /// Both corners are part of the box. With several foci, `Part` may turn out to be none of it.
    pub fn overlap(&self, corners: [[i32; 3]; 2]) -> Overlap {
        let [nearest, furthest] = distances(self.focus, corners);
        if furthest < self.squares.start || nearest >= self.squares.end {
            return Overlap::None;
        }
        let mut is_all = nearest >= self.squares.start && furthest < self.squares.end;
        for &other in self.others {
            let [nearest, furthest] = distances(other, corners);
            if furthest < self.squares.start {
                return Overlap::None;
            }
            is_all &= nearest >= self.squares.start;
        }
        if is_all { Overlap::All } else { Overlap::Part }
    }

    /// The focus's two coordinates on the ground.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn centre(&self, up: Axis) -> [i32; 2] {
        up.ground().map(|axis| self.focus[axis])
    }

    /// The point with those coordinates on the ground, at the height of the focus.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn at(&self, ground: [i32; 2], up: Axis) -> [i32; 3] {
        let ([x, y, z], [first, second]) = (self.focus, ground);
        match up {
            Axis::X => [x, first, second],
            Axis::Y => [first, y, second],
            Axis::Z => [first, second, z],
        }
    }

    /// Any point of the band on the ground plane through the focus, each as likely.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn try_on_ground(&self, up: Axis, positions: &mut Stream) -> Option<[i32; 3]> {
        let (min, max) = (u64::from(self.band.min), u64::from(self.band.max));
        let areas = (max * max).saturating_sub(min * min) + 1;
        let centre = self.centre(up);
        for _ in 0..TRIES {
            let area = min * min + positions.below(areas);
            let radius = nearest_root(area, max.max(min));
            let ground = around(centre, radius, positions.below(1 << 32));
            let gaps = [0, 1].map(|it| ground[it].abs_diff(centre[it]));
            let point = self.at(ground, up);
            if self.squares.contains(&squared(gaps)) && self.is_clear_of_others(point) {
                return Some(point);
            }
        }
        None
    }

    fn boxes(&self, spots: &Spots<'_>) -> impl Iterator<Item = usize> {
        (spots.points.len()..spots.count()).filter(|&spot| self.touches(spots, spot))
    }

    pub fn count_indexed(&self, spots: &Spots<'_>, index: &PointIndex) -> usize {
        index.count(self) + self.boxes(spots).count()
    }

    pub fn among_indexed(
        &self,
        spots: &Spots<'_>,
        index: &PointIndex,
        positions: &mut Stream,
    ) -> Option<Location> {
        let points = index.count(self);
        let choice = draw(points + self.boxes(spots).count(), positions)?;
        let spot = match choice.checked_sub(points) {
            None => index.nth(self, choice),
            Some(choice) => self.boxes(spots).nth(choice),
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

/// A point of the band around one of the foci. `None` only if there is no focus.
pub(super) fn on_ground(
    foci: &[[i32; 3]],
    band: Band,
    up: Axis,
    positions: &mut Stream,
) -> Option<Location> {
    let position = match *foci {
        [focus] => Reach::new(focus, &[], band).try_on_ground(up, positions),
        _ => around_any(foci, band, up, positions),
    };
    Some(Location {
        spot: NO_SPOT,
        position: position.or_else(|| beyond_all(foci, band, up))?,
    })
}

#[inline(never)]
fn around_any(foci: &[[i32; 3]], band: Band, up: Axis, positions: &mut Stream) -> Option<[i32; 3]> {
    let first = draw(foci.len(), positions)?;
    // A focus that others surround passes its turn on.
    let mut turns = foci[first..].iter().chain(&foci[..first]);
    turns.find_map(|&focus| Reach::new(focus, foci, band).try_on_ground(up, positions))
}

/// No focus is nearer to this point than the one that is furthest along.
#[cold]
fn beyond_all(foci: &[[i32; 3]], band: Band, up: Axis) -> Option<[i32; 3]> {
    let &last = foci.iter().max_by_key(|focus| focus[up.ground()[0]])?;
    let reach = Reach::new(last, foci, band);
    Some(reach.at(around(reach.centre(up), band.min.into(), 0), up))
}

/// The square root, rounded, by Newton's method. It is at most `limit`, which is below 2^32. Most of a band's area lies near its
/// outer edge, so starting from there takes two or three steps.
#[cfg_attr(not(target_arch = "wasm32"), inline(always))]
fn nearest_root(square: u64, limit: u64) -> u64 {
    let mut root = limit;
    while root * root > square {
        root = (root + square / root) / 2;
    }
    root + u64::from(square - root * root > root)
}

/// The point at a distance and an angle from a centre. A whole turn is 2^32.
#[cfg_attr(not(target_arch = "wasm32"), inline(always))]
fn around(centre: [i32; 2], radius: u64, angle: u64) -> [i32; 2] {
    let offset = turn::point(radius as i64, angle, 1 << 32);
    [0, 1].map(|it| {
        (i64::from(centre[it]) + offset[it]).clamp(i32::MIN.into(), i32::MAX.into()) as i32
    })
}

/// Squared.
#[cfg_attr(not(target_arch = "wasm32"), inline(always))]
fn distance(from: [i32; 3], to: [i32; 3]) -> u128 {
    squared([0, 1, 2].map(|it| from[it].abs_diff(to[it])))
}

/// The squared distances from a point to the nearest and the furthest point of a box.
#[inline]
fn distances(from: [i32; 3], [low, high]: [[i32; 3]; 2]) -> [u128; 2] {
    let gap = |axis: usize, to: i32| to.abs_diff(from[axis]);
    [
        squared([0, 1, 2].map(|it| gap(it, from[it].clamp(low[it], high[it])))),
        squared([0, 1, 2].map(|it| gap(it, low[it]).max(gap(it, high[it])))),
    ]
}

pub(super) fn draw(count: usize, positions: &mut Stream) -> Option<usize> {
    (count > 0).then(|| positions.below(count as u64) as usize)
}

fn squared<const N: usize>(gaps: [u32; N]) -> u128 {
    gaps.into_iter()
        .map(|gap| u128::from(u64::from(gap).pow(2)))
        .sum()
}

/// The lowest and highest positions that a region can give.
fn corners(region: &Region) -> [[i32; 3]; 2] {
    let last = |axis: usize| region.max[axis].saturating_sub(1).max(region.min[axis]);
    [region.min, [0, 1, 2].map(last)]
}

#[cfg(test)]
mod tests {
    use super::nearest_root;

    #[test]
    fn a_root_is_rounded_from_any_start() {
        for root in (0..300).chain([65_535, 65_536, u64::from(u32::MAX) - 1]) {
            for limit in [root + 1, u32::MAX.into()] {
                let squares = [0, root, root + 1, 2 * root + 1].map(|more| root * root + more);
                assert_eq!(
                    squares.map(|it| nearest_root(it, limit)),
                    [root, root, root + 1, root + 1]
                );
            }
        }
    }
}

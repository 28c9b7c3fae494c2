//! Where a group goes, and where each of its members stands.

use crate::base::NO_SPOT;
use crate::base::random::Stream;
use crate::model::{Anchor, Line, Region, Spots};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Location {
    pub spot: u32,
    pub position: [i32; 3],
}

impl Location {
    pub const NOWHERE: Self = Self {
        spot: NO_SPOT,
        position: [0; 3],
    };
}

/// One of `spots`, or one of those that `set` lists and that exist.
#[cfg_attr(not(target_arch = "wasm32"), inline(always))]
pub(crate) fn locate(spots: &Spots<'_>, set: Option<&[u32]>, positions: &mut Stream) -> Location {
    if set.is_some() || !spots.regions.is_empty() {
        return locate_among(spots, set, positions);
    }
    if spots.points.is_empty() {
        return Location::NOWHERE;
    }
    let spot = positions.below(spots.points.len() as u64) as usize;
    Location {
        spot: spot as u32,
        position: spots.points[spot],
    }
}

/// The general case. It is apart so that the one above stays small enough to inline.
#[inline(never)]
fn locate_among(spots: &Spots<'_>, set: Option<&[u32]>, positions: &mut Stream) -> Location {
    let count = spots.count();
    let mut draw =
        |candidates: usize| (candidates > 0).then(|| positions.below(candidates as u64) as usize);
    let spot = match set {
        None => draw(count),
        Some(set) => {
            let existing = || {
                set.iter()
                    .map(|&spot| spot as usize)
                    .filter(|&spot| spot < count)
            };
            draw(existing().count()).and_then(|choice| existing().nth(choice))
        }
    };
    spot.map_or(Location::NOWHERE, |spot| at_spot(spots, spot, positions))
}

/// A position at one of `spots`.
#[inline]
pub(crate) fn at_spot(spots: &Spots<'_>, spot: usize, positions: &mut Stream) -> Location {
    Location {
        spot: spot as u32,
        position: match spots.points.get(spot) {
            Some(&point) => point,
            None => point_in(&spots.regions[spot - spots.points.len()], positions),
        },
    }
}

fn point_in(region: &Region, positions: &mut Stream) -> [i32; 3] {
    [0, 1, 2].map(|axis| {
        let (min, max) = (region.min[axis], region.max[axis]);
        if max > min {
            positions.between(min.into(), i64::from(max) - 1) as i32
        } else {
            min
        }
    })
}

/// How far one member of a line lies from the line's spot, before spread.
pub(crate) fn line_offset(line: &Line, member: u32, members: u32) -> [i128; 3] {
    let last = i128::from(members) - 1;
    let half_gaps = 2 * i128::from(member)
        - match line.anchor {
            Anchor::Start => 0,
            Anchor::Centre => last,
            Anchor::End => 2 * last,
        };
    line.direction
        .map(|step| i128::from(step) * i128::from(line.gap) * half_gaps / 2)
}

/// `origin + offset`, moved by a draw on each axis that has spread.
#[inline]
pub(crate) fn scatter(
    origin: [i32; 3],
    offset: [i128; 3],
    spread: [i32; 3],
    spreads: &mut Stream,
) -> [i32; 3] {
    if offset == [0; 3] && spread == [0; 3] {
        return origin;
    }
    [0, 1, 2].map(|axis| {
        let reach = i64::from(spread[axis]);
        let stray = if reach > 0 {
            spreads.between(-reach, reach)
        } else {
            0
        };
        clamp(i128::from(origin[axis]) + offset[axis] + i128::from(stray))
    })
}

pub(crate) fn clamp(coordinate: i128) -> i32 {
    coordinate.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

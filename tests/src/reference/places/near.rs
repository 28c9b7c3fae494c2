//! Positions in a band of distance from the focus.

use wavesmith::authoring::{Axis, Band};

use super::{Candidate, circle, moved};
use crate::reference::random::{Stream, one_of};

const TRIES: usize = 32;
const FULL_TURN: u64 = 1 << 32;

pub struct Near<'a> {
    pub focus: [i32; 3],
    /// All of them, `focus` included.
    pub foci: &'a [[i32; 3]],
    pub band: Band,
}

/// The squared distances to the nearest and the furthest position of a box.
fn squares(focus: [i32; 3], low: [i32; 3], high: [i32; 3]) -> (u128, u128) {
    (0..3).fold((0, 0), |(nearest, furthest), axis| {
        let square = |to: i32| u128::from(focus[axis].abs_diff(to)).pow(2);
        (
            nearest + square(focus[axis].clamp(low[axis], high[axis])),
            furthest + square(low[axis]).max(square(high[axis])),
        )
    })
}

/// `near` without spots. `None` only if there is no focus.
pub fn anywhere(bands: &[Near<'_>], up: Axis, stream: &mut Stream) -> Option<[i32; 3]> {
    let first = one_focus(bands.len(), stream)?;
    let mut turns = bands[first..].iter().chain(&bands[..first]);
    turns
        .find_map(|it| it.on_the_ground(up, stream))
        .or_else(|| {
            let axis = usize::from(up == Axis::X);
            let last = bands.iter().max_by_key(|it| it.focus[axis])?;
            Some(last.at(up, last.band.min.into(), 0))
        })
}

/// A single focus takes no draw.
fn one_focus(foci: usize, stream: &mut Stream) -> Option<usize> {
    match foci {
        0 => None,
        1 => Some(0),
        _ => Some(stream.below(foci as u64) as usize),
    }
}

/// One of the foci whose band meets one of the candidates.
pub(super) fn choose<'n, 'a>(
    bands: &'n [Near<'a>],
    candidates: &[Candidate],
    stream: &mut Stream,
) -> Option<&'n Near<'a>> {
    if let [only] = bands {
        return Some(only);
    }
    let has_spot = |near: &&Near<'_>| candidates.iter().any(|it| near.touches(it.low, it.high));
    one_of(&Vec::from_iter(bands.iter().filter(has_spot)), stream)
}

impl Near<'_> {
    /// Whether the band meets the box between two positions, both included.
    pub fn touches(&self, low: [i32; 3], high: [i32; 3]) -> bool {
        let (nearest, _) = squares(self.focus, low, high);
        let [min, max] = [self.band.min, self.band.max].map(|it| u128::from(it).pow(2));
        let is_within = self.band.max == u32::MAX
            || nearest < max
            || (self.band.includes_max && nearest == max);
        is_within
            && self
                .foci
                .iter()
                .all(|&focus| squares(focus, low, high).1 >= min)
    }

    pub fn in_box(&self, low: [i32; 3], high: [i32; 3], stream: &mut Stream) -> Option<[i32; 3]> {
        self.first_in_band(|| {
            [0, 1, 2].map(|axis| {
                let (focus, reach) = (i64::from(self.focus[axis]), i64::from(self.band.max));
                let ends = [focus - reach, focus + reach];
                let [from, to] = ends.map(|end| end.clamp(low[axis].into(), high[axis].into()));
                stream.between(from, to) as i32
            })
        })
    }

    fn at(&self, up: Axis, radius: i64, angle: u64) -> [i32; 3] {
        moved(self.focus, circle::offset(up, radius, angle, FULL_TURN))
    }

    fn on_the_ground(&self, up: Axis, stream: &mut Stream) -> Option<[i32; 3]> {
        let (min, max) = (i64::from(self.band.min), i64::from(self.band.max));
        self.first_in_band(|| {
            let square = stream.between(min * min, (max * max).max(min * min));
            let nearest_root = ((4 * square).isqrt() + 1) / 2;
            self.at(up, nearest_root, stream.below(FULL_TURN))
        })
    }

    fn first_in_band(&self, draw: impl FnMut() -> [i32; 3]) -> Option<[i32; 3]> {
        let mut tries = std::iter::repeat_with(draw).take(TRIES);
        tries.find(|&position| self.touches(position, position))
    }
}

/// Puts the points of one of the file's own sets in the order in which `near` counts them.
pub(super) fn sort_points(points: &mut [Candidate]) {
    if points.len() <= 16 {
        points.sort_by_key(|point| point.spot);
        return;
    }
    let extent = |axis: usize| {
        let values = points.iter().map(|point| i64::from(point.low[axis]));
        values.clone().max().unwrap_or(0) - values.min().unwrap_or(0)
    };
    let axis = (0..3)
        .max_by_key(|&axis| (extent(axis), axis))
        .expect("there are three axes");
    points.sort_by_key(|point| (point.low[axis], point.spot));
    let (lower, upper) = points.split_at_mut(points.len() / 2);
    sort_points(lower);
    sort_points(upper);
}

//! Positions in a band of distance from the focus.

use wavesmith::authoring::{Axis, Band};

use super::{Candidate, circle, moved};
use crate::reference::random::Stream;

const TRIES: usize = 32;
const FULL_TURN: u64 = 1 << 32;

pub struct Near {
    pub focus: [i32; 3],
    pub band: Band,
}

impl Near {
    /// Whether the band meets the box between two positions, both included.
    pub fn touches(&self, low: [i32; 3], high: [i32; 3]) -> bool {
        let (mut nearest, mut furthest) = (0, 0);
        for axis in 0..3 {
            let focus = self.focus[axis];
            let square = |to: i32| u128::from(focus.abs_diff(to)).pow(2);
            nearest += square(focus.clamp(low[axis], high[axis]));
            furthest += square(low[axis]).max(square(high[axis]));
        }
        let [min, max] = [self.band.min, self.band.max].map(|it| u128::from(it).pow(2));
        let is_within = self.band.max == u32::MAX
            || nearest < max
            || (self.band.includes_max && nearest == max);
        furthest >= min && is_within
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

    pub fn on_the_ground(&self, up: Axis, stream: &mut Stream) -> [i32; 3] {
        let at = |radius, angle| moved(self.focus, circle::offset(up, radius, angle, FULL_TURN));
        let (min, max) = (i64::from(self.band.min), i64::from(self.band.max));
        let found = self.first_in_band(|| {
            let square = stream.between(min * min, (max * max).max(min * min));
            let nearest_root = ((4 * square).isqrt() + 1) / 2;
            at(nearest_root, stream.below(FULL_TURN))
        });
        found.unwrap_or(at(min, 0))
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

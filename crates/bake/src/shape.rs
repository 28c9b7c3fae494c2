use crate::{Axis, BakeError};

/// The space that a volume fills.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// From `min` up to, but not including, `max`. An axis with no extent stays at `min`.
    Box {
        /// The lowest corner.
        min: [i32; 3],
        /// The opposite corner.
        max: [i32; 3],
    },
    /// Everything within `radius` of `centre`.
    Sphere {
        /// The middle.
        centre: [i32; 3],
        /// Above 0.
        radius: f64,
    },
    /// An outline on the ground plane, raised from `bottom` to `top`.
    Prism {
        /// Three corners or more, on the two axes that are not up, in the order x, y, z. Where the
        /// outline crosses itself, what it goes round twice is outside.
        outline: Vec<[i32; 2]>,
        /// The lowest height.
        bottom: i32,
        /// The height of its top: at least `bottom`.
        top: i32,
    },
}

impl Shape {
    pub(crate) fn check(&self) -> Result<(), BakeError> {
        match self {
            Self::Box { min, max } if (0..3).any(|axis| min[axis] > max[axis]) => {
                Err(BakeError::Corners)
            }
            Self::Sphere { centre, radius } => {
                let fits = |&at: &i32| f64::from(at).abs() + radius < f64::from(i32::MAX);
                (*radius > 0.0 && centre.iter().all(fits))
                    .then_some(())
                    .ok_or(BakeError::Radius)
            }
            Self::Prism { outline, .. } if outline.len() > 1000 => Err(BakeError::LongOutline),
            Self::Prism { outline, .. } if !has_area(outline) => Err(BakeError::Outline),
            Self::Prism { bottom, top, .. } if bottom > top => Err(BakeError::Height),
            _ => Ok(()),
        }
    }

    /// The same shape with `up` as its last axis, which the methods below take for granted.
    pub(crate) fn upright(&self, up: Axis) -> Self {
        match *self {
            Self::Box { min, max } => Self::Box {
                min: up.upright(min),
                max: up.upright(max),
            },
            Self::Sphere { centre, radius } => Self::Sphere {
                centre: up.upright(centre),
                radius,
            },
            Self::Prism { .. } => self.clone(),
        }
    }

    /// The lowest and highest value on one axis.
    pub(crate) fn extent(&self, axis: usize) -> (f64, f64) {
        match self {
            Self::Box { min, max } => (min[axis].into(), max[axis].into()),
            Self::Sphere { centre, radius } => {
                let centre = f64::from(centre[axis]);
                (centre - radius, centre + radius)
            }
            Self::Prism { bottom, top, .. } if axis == 2 => ((*bottom).into(), (*top).into()),
            Self::Prism { outline, .. } => outline
                .iter()
                .map(|corner| f64::from(corner[axis]))
                .fold((f64::MAX, f64::MIN), |(low, high), at| {
                    (low.min(at), high.max(at))
                }),
        }
    }

    /// The shape's bottom and top at a place on the ground plane, if it stands there at all.
    pub(crate) fn column(&self, place: [f64; 2]) -> Option<(f64, f64)> {
        match self {
            Self::Box { .. } => (0..2)
                .all(|axis| within(self.extent(axis), place[axis]))
                .then(|| self.extent(2)),
            Self::Sphere { centre, radius } => {
                let [a, b, height] = centre.map(f64::from);
                let (a, b) = (place[0] - a, place[1] - b);
                let left = radius * radius - (a * a + b * b);
                (left >= 0.0).then(|| (height - left.sqrt(), height + left.sqrt()))
            }
            Self::Prism { outline, .. } => {
                encloses(outline, place.map(|at| at as i32)).then(|| self.extent(2))
            }
        }
    }

    pub(crate) fn contains(&self, [a, b, height]: [f64; 3]) -> bool {
        self.column([a, b]).is_some_and(|(bottom, top)| match self {
            Self::Sphere { .. } => (bottom..=top).contains(&height),
            _ => within((bottom, top), height),
        })
    }
}

fn within((low, high): (f64, f64), at: f64) -> bool {
    at == low || (low..high).contains(&at)
}

/// Positive when `point` is left of the line from `from` to `to`, and 0 when it is on it.
fn side(from: [i32; 2], to: [i32; 2], point: [i32; 2]) -> i128 {
    let step = |end: [i32; 2], axis: usize| i128::from(end[axis]) - i128::from(from[axis]);
    step(to, 0) * step(point, 1) - step(to, 1) * step(point, 0)
}

fn has_area(outline: &[[i32; 2]]) -> bool {
    outline
        .windows(2)
        .any(|edge| side(outline[0], edge[0], edge[1]) != 0)
}

/// The even-odd rule. An edge belongs to the side with the higher coordinates, as a box's does, so
/// two outlines that share an edge never share a point.
fn encloses(outline: &[[i32; 2]], point: [i32; 2]) -> bool {
    let edges = outline.iter().zip(outline.iter().cycle().skip(1));
    let crossings = edges.filter(|&(&from, &to)| {
        let (low, high) = if from[1] < to[1] {
            (from, to)
        } else {
            (to, from)
        };
        (low[1]..high[1]).contains(&point[1]) && side(low, high, point) > 0
    });
    crossings.count() % 2 == 1
}

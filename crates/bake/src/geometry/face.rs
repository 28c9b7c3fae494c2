//! What one triangle says about a vertical line.
//!
//! Grid points often fall exactly on a terrain's edges and vertices. A general ray cast hits both
//! neighbours there, or neither, so this test is exact and gives each such line to one triangle.

use std::cmp::Ordering;

use parry3d_f64::shape::Triangle;

use crate::Axis;

/// Where a vertical line goes through a triangle.
pub(super) struct Crossing {
    pub(super) height: f64,
    /// 1 or -1: which way the triangle faces.
    pub(super) facing: i32,
}

pub(super) fn crossing(triangle: &Triangle, up: Axis, place: [f64; 2]) -> Option<Crossing> {
    let [a, b, c] = [triangle.a, triangle.b, triangle.c].map(|corner| {
        let [first, second, height] = up.upright(corner.to_array());
        [first - place[0], second - place[1], height]
    });
    let turn = side(a, b);
    if turn == Ordering::Equal || side(b, c) != turn || side(c, a) != turn {
        return None;
    }
    let area = |p: [f64; 3], q: [f64; 3]| (p[0] * q[1] - p[1] * q[0]).abs();
    let (near_a, near_b, near_c) = (area(b, c), area(c, a), area(a, b));
    let whole = (near_a + near_b + near_c).max(f64::MIN_POSITIVE);
    // Measured from one corner, so that a level triangle gives its height exactly.
    let rise = (near_b * (b[2] - a[2]) + near_c * (c[2] - a[2])) / whole;
    Some(Crossing {
        height: a[2] + rise,
        facing: turn as i32,
    })
}

/// Which side of an edge the origin is on. An origin on the edge counts as a hair further along the
/// first axis, and a much finer hair along the second.
fn side(from: [f64; 3], to: [f64; 3]) -> Ordering {
    let order = |a: f64, b: f64| a.partial_cmp(&b).unwrap_or(Ordering::Equal);
    let (left, right) = (from[0] * to[1], from[1] * to[0]);
    order(left, right)
        // Equal products may differ in what rounding took off them.
        .then_with(|| {
            order(
                from[0].mul_add(to[1], -left),
                from[1].mul_add(to[0], -right),
            )
        })
        .then_with(|| order(from[1], to[1]))
        .then_with(|| order(to[0], from[0]))
}

/// The cosine of a triangle's slope: 1 when it is level, 0 when it is upright.
pub(super) fn levelness(triangle: &Triangle, up: Axis) -> f64 {
    let normal = (triangle.b - triangle.a).cross(triangle.c - triangle.a);
    up.upright(normal.to_array())[2].abs() / normal.length()
}

//! Points on a circle, in 30-bit fixed point.

use wavesmith::authoring::Axis;

const ONE: i64 = 1 << 30;
const HALF_PI: u64 = 1_686_629_713;

/// The offset that lies `part / whole` of a turn round a circle on the ground plane.
pub fn offset(up: Axis, radius: i64, part: u64, whole: u64) -> [i64; 3] {
    let (quarters, rest) = (4 * part / whole, 4 * part % whole);
    let angle = (rest * HALF_PI / whole) as i64;
    let cosine = series(angle, [15, 13, 11, 9, 7, 5, 3, 1]);
    let sine = times(angle, series(angle, [16, 14, 12, 10, 8, 6, 4, 2]));
    let [mut along, mut across] = [cosine, sine].map(|it| (radius * it + ONE / 2).div_euclid(ONE));
    for _ in 0..quarters {
        (along, across) = (-across, along);
    }
    let ([first, second], mut offset) = (up.ground(), [0; 3]);
    (offset[first], offset[second]) = (along, across);
    offset
}

fn times(a: i64, b: i64) -> i64 {
    (a * b).div_euclid(ONE)
}

fn series(angle: i64, steps: [i64; 8]) -> i64 {
    let mut sum = ONE;
    for n in steps {
        sum = ONE - times(times(angle, angle), sum) / (n * (n + 1));
    }
    sum
}

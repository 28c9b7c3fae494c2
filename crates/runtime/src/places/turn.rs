//! Points on a circle, in integers, so that they are the same on every platform.

const BITS: u32 = 30;
const UNIT: i64 = 1 << BITS;
const QUARTER_TURN: u64 = 1_686_629_713;

/// The point that lies `part / whole` of a turn from the first axis towards the second. `whole` is
/// at most 2^32, and `part` is below it.
#[cfg_attr(not(target_arch = "wasm32"), inline(always))]
pub(super) fn point(radius: i64, part: u64, whole: u64) -> [i64; 2] {
    let angle = 4 * part % whole * QUARTER_TURN / whole;
    let square = (angle * angle) >> BITS;
    // Taylor's series, by Horner's rule. Only the cosine's last step can go below 0, so the divisions are of small
    // unsigned numbers by constants, which compile to one multiplication each.
    let term = |rest: u64, power: u32| ((square * rest) >> BITS) as u32 / (power * (power + 1));
    let tail = |first: u32| {
        (1..8).rev().fold(UNIT as u64, |rest, it| {
            UNIT as u64 - u64::from(term(rest, first + 2 * it))
        })
    };
    let series = |first: u32| UNIT - i64::from(term(tail(first), first));
    let scaled = |value: i64| (radius * value + UNIT / 2) >> BITS;
    let (cos, sin) = (
        scaled(series(1)),
        scaled((angle as i64 * series(2)) >> BITS),
    );
    match 4 * part / whole {
        0 => [cos, sin],
        1 => [-sin, cos],
        2 => [-cos, -sin],
        _ => [sin, -cos],
    }
}

#[cfg(test)]
mod tests {
    use super::point;

    #[test]
    fn twelfths_of_a_turn_are_the_known_points() {
        let points = [0, 1, 2, 3, 4, 6, 9, 11].map(|part| point(1_000_000, part, 12));
        let expected = [
            [1_000_000, 0],
            [866_025, 500_000],
            [500_000, 866_025],
            [0, 1_000_000],
            [-500_000, 866_025],
            [-1_000_000, 0],
            [0, -1_000_000],
            [866_025, -500_000],
        ];
        assert_eq!(points, expected);
    }
}

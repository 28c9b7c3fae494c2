//! Fractions, where they stop being exact.

use wavesmith::Ratio;

const STEP: i64 = 65_536;

#[test]
fn a_fraction_is_in_its_lowest_terms_with_the_sign_on_top() {
    for (given, kept) in [((6, -4), (-3, 2)), ((-6, -4), (3, 2)), ((0, -4), (0, 1))] {
        let ratio = Ratio::new(given.0, given.1);
        assert_eq!((ratio.numerator(), ratio.denominator()), kept);
    }
}

#[test]
fn one_that_outgrows_64_bits_rounds_to_the_nearest_step() {
    // Odd, so that nothing cancels.
    let bottom = (1i128 << 80) + 1;
    for (quarters, steps) in [(1, 0), (3, 1), (41, 10), (43, 11)] {
        for sign in [1, -1] {
            let ratio = Ratio::nearest(i128::from(sign * quarters) << 62, bottom);
            assert_eq!(ratio, Ratio::new(sign * steps, STEP), "{sign} {quarters}");
        }
    }
}

#[test]
fn it_stops_at_the_largest_on_either_side_so_that_it_can_be_negated() {
    let largest = Ratio::from(i64::MAX);
    assert_eq!(largest + Ratio::ONE, largest);
    assert_eq!(-largest - Ratio::ONE, -largest);
    assert_eq!(-Ratio::new(i64::MIN, 1), largest);
    assert_eq!(largest * -largest, -largest);
}

#[test]
fn the_remainder_has_the_sign_of_the_right_side() {
    for (left, right, rest) in [(7, 3, 1), (-7, 3, 2), (7, -3, -2), (-7, -3, -1), (6, -3, 0)] {
        assert_eq!(Ratio::from(left) % Ratio::from(right), Ratio::from(rest));
    }
}

#[test]
fn one_that_is_too_large_for_steps_keeps_its_whole_part_and_its_sign() {
    for sign in [1, -1] {
        let ratio = Ratio::nearest(i128::from(sign) * ((3 << 62) + 1), 3);
        assert_eq!(ratio, Ratio::from(sign * (1i64 << 62)));
    }
}

#[test]
fn half_a_step_rounds_up_on_either_side_of_zero() {
    // An odd number of half steps, too many for 64 bits.
    let halves = (1i128 << 63) + 1;
    let rounded = [halves, -halves].map(|top| Ratio::nearest(top, (2 * STEP).into()));
    assert_eq!(
        rounded,
        [(1 << 62) + 1, -(1 << 62)].map(|steps| Ratio::new(steps, STEP))
    );
}

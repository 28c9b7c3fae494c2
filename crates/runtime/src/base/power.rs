//! Powers in integer arithmetic, so that they are the same on every platform. The results are frozen.

use super::Ratio;

/// The bits after the point in a logarithm.
const PLACES: u32 = 56;
const LN_2: u128 = 0xb1_7217_f7d1_cf79;

/// Exact for a whole exponent while the result fits, and otherwise the nearest 1/65,536. A power that
/// has no value, such as the root of a negative number, is 0.
pub(crate) fn pow(base: Ratio, exponent: Ratio) -> Ratio {
    if exponent == Ratio::ZERO {
        return Ratio::ONE;
    }
    if base == Ratio::ZERO || (base < Ratio::ZERO && !exponent.is_whole()) {
        return Ratio::ZERO;
    }
    let (top, bottom) = (base.numerator().abs(), base.denominator());
    let size = exact(top, bottom, exponent).unwrap_or_else(|| {
        let scaled = log2(top as u128, bottom as u128) * i128::from(exponent.numerator());
        exp2(scaled.div_euclid(exponent.denominator().into()))
    });
    if base < Ratio::ZERO && exponent.numerator() % 2 != 0 {
        -size
    } else {
        size
    }
}

fn exact(top: i64, bottom: i64, exponent: Ratio) -> Option<Ratio> {
    let times = exponent
        .is_whole()
        .then(|| exponent.numerator().unsigned_abs().min(64) as u32)?;
    let (top, bottom) = (top.checked_pow(times)?, bottom.checked_pow(times)?);
    Some(if exponent < Ratio::ZERO {
        Ratio::new(bottom, top)
    } else {
        Ratio::new(top, bottom)
    })
}

/// One bit at a time: squaring a number doubles its logarithm.
fn log2(top: u128, bottom: u128) -> i128 {
    let mut logarithm = i128::from(top.ilog2()) - i128::from(bottom.ilog2());
    let (mut top, bottom) = (top << (62 - top.ilog2()), bottom << (62 - bottom.ilog2()));
    if top < bottom {
        (top, logarithm) = (top * 2, logarithm - 1);
    }
    let (mut mantissa, mut fraction) = (((top << 63) / bottom) as u64, 0u64);
    for _ in 0..PLACES {
        let square = u128::from(mantissa) * u128::from(mantissa);
        let has_doubled = square >> 127 == 1;
        mantissa = if has_doubled {
            square >> 64
        } else {
            square >> 63
        } as u64;
        fraction = 2 * fraction + u64::from(has_doubled);
    }
    (logarithm << PLACES) + i128::from(fraction)
}

/// The fractional part goes through the Taylor series of e^x.
fn exp2(exponent: i128) -> Ratio {
    let whole = match exponent >> PLACES {
        63.. => return i64::MAX.into(),
        ..-18 => return Ratio::ZERO,
        whole => whole,
    };
    let x = (exponent.rem_euclid(1 << PLACES) as u128 * LN_2) >> PLACES;
    let sum = u128::from((1..17).rev().fold(1u64 << PLACES, |sum, term| {
        (1 << PLACES) + ((u128::from(sum) * u128::from(x as u64)) >> PLACES) as u64 / term
    }));
    // The whole part is applied as a smaller shift to the right, because one to the left could overflow.
    let fixed = match 40 - whole {
        shift @ 1.. => (sum + (1 << (shift - 1))) >> shift,
        shift => sum << -shift,
    };
    Ratio::nearest(fixed as i128, 1 << 16)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_exponents_are_exact() {
        assert_eq!(pow(Ratio::new(11, 10), 2.into()), Ratio::new(121, 100));
        assert_eq!(pow(Ratio::new(-2, 3), (-3).into()), Ratio::new(-27, 8));
        assert_eq!(pow((-1).into(), i64::MAX.into()), (-1).into());
    }

    #[test]
    fn other_powers_round_to_the_nearest_step() {
        let fixed = |base, exponent| pow(base, exponent).to_fixed();
        assert_eq!(pow(9.into(), Ratio::new(1, 2)), 3.into());
        assert_eq!(pow(8.into(), Ratio::new(1, 3)), 2.into());
        assert_eq!(fixed(2.into(), Ratio::new(1, 5)), 75_281);
        assert_eq!(fixed(Ratio::new(11, 10), 30.into()), 1_143_564);
        assert_eq!(fixed(Ratio::new(95, 100), 19.into()), 24_730);
    }

    #[test]
    fn extremes_saturate() {
        let (most, least) = (Ratio::from(i64::MAX), Ratio::new(1, i64::MAX));
        assert_eq!(pow(most, most), most);
        assert_eq!(pow(least, -most), most);
        assert_eq!(pow(least, most), Ratio::ZERO);
        assert_eq!(pow(2.into(), Ratio::new(125, 2)).floor() >> 56, 90);
    }
}

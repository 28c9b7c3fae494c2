//! `curve` and `pow`, as "Functions" in the manual gives them.

use wavesmith::Ratio;

/// `points` has the two coordinates of each.
pub fn curve(x: Ratio, points: &[Ratio]) -> Ratio {
    if x <= points[0] {
        return points[1];
    }
    match points.windows(4).step_by(2).find(|it| x < it[2]) {
        Some(&[x0, y0, x1, y1]) => y0 + (y1 - y0) * ((x - x0) / (x1 - x0)),
        _ => points[points.len() - 1],
    }
}

pub fn pow(base: Ratio, exponent: Ratio) -> Ratio {
    let is_whole = exponent.denominator() == 1;
    if exponent == Ratio::ZERO {
        return Ratio::ONE;
    }
    if base == Ratio::ZERO || (base < Ratio::ZERO && !is_whole) {
        return Ratio::ZERO;
    }
    let (p, q) = (base.numerator().abs(), base.denominator());
    let power = |it: i64| match it {
        1 => Some(1),
        _ => it.checked_pow(exponent.numerator().unsigned_abs().try_into().ok()?),
    };
    let size = match (power(p), power(q)) {
        (Some(p), Some(q)) if is_whole && exponent > Ratio::ZERO => Ratio::new(p, q),
        (Some(p), Some(q)) if is_whole => Ratio::new(q, p),
        _ => approximate(p as u128, q as u128, exponent),
    };
    let is_negative = base < Ratio::ZERO && exponent.numerator() % 2 != 0;
    if is_negative { -size } else { size }
}

fn approximate(p: u128, q: u128, exponent: Ratio) -> Ratio {
    let mut log = i128::from(p.ilog2()) - i128::from(q.ilog2());
    let (mut p, q) = (p << (62 - p.ilog2()), q << (62 - q.ilog2()));
    if p < q {
        (p, log) = (2 * p, log - 1);
    }
    let mut m = (p << 63) / q;
    for _ in 0..56 {
        (m, log) = ((m * m) >> 63, 2 * log);
        if m >= 1 << 64 {
            (m, log) = (m >> 1, log + 1);
        }
    }
    let t = (log * i128::from(exponent.numerator())).div_euclid(exponent.denominator().into());
    let (w, x) = (t >> 56, (t.rem_euclid(1 << 56) * 0xb1_7217_f7d1_cf79) >> 56);
    match w {
        63.. => i64::MAX.into(),
        ..-18 => Ratio::ZERO,
        _ => {
            let s = (1..=16)
                .rev()
                .fold(1 << 56, |s, n| (1 << 56) + ((s * x) >> 56) / n);
            let fixed = (((s as u128) << (w + 18)) + (1 << 57)) >> 58;
            Ratio::from((fixed >> 16) as u64) + Ratio::new((fixed & 0xffff) as i64, 65_536)
        }
    }
}

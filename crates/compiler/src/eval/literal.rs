//! Numbers with their units, converted exactly to ticks.

use wavesmith::Ratio;
use wavesmith::authoring::Unit;
use wavesmith_syntax::{Number, Unit as Suffix};

use super::Scalar;

/// `None` if it is too large.
pub(super) fn value(number: Number, tick_rate: u32) -> Option<Scalar> {
    let rate = i128::from(tick_rate);
    let (unit, times, per) = match number.unit {
        Suffix::None => (Unit::Number, 1, 1),
        Suffix::Percent => (Unit::Number, 1, 100),
        Suffix::Ticks => (Unit::Duration, 1, 1),
        Suffix::Milliseconds => (Unit::Duration, rate, 1000),
        Suffix::Seconds => (Unit::Duration, rate, 1),
        Suffix::Minutes => (Unit::Duration, rate * 60, 1),
        Suffix::Hours => (Unit::Duration, rate * 3600, 1),
        Suffix::PerSecond => (Unit::Rate, 1, rate),
        Suffix::PerMinute => (Unit::Rate, 1, rate * 60),
        Suffix::PerHour => (Unit::Rate, 1, rate * 3600),
    };
    let value = scaled(number, times, per)?;
    let written_fine = number.unit == Suffix::Percent || number.has_point;
    let scalar = Scalar::fixed(unit, value);
    Some(Scalar {
        fine: scalar.fine || written_fine,
        ..scalar
    })
}

/// `number * times / per`, exactly. Decimal places that no fraction of 64-bit integers can hold are dropped.
fn scaled(number: Number, times: i128, per: i128) -> Option<Ratio> {
    // Most numbers are whole, and 128-bit division is slow.
    if (number.denominator, per) == (1, 1) {
        let whole = i128::try_from(number.numerator).ok()?.checked_mul(times)?;
        return i64::try_from(whole).ok().map(Ratio::from);
    }
    let exact = |top: u128, bottom: u128| {
        let top = i128::try_from(top).ok()?.checked_mul(times)?;
        let bottom = i128::try_from(bottom).ok()?.checked_mul(per)?;
        let value = Ratio::nearest(top, bottom);
        let common = bottom / i128::from(value.denominator());
        let is_exact = common * i128::from(value.denominator()) == bottom
            && common.checked_mul(value.numerator().into()) == Some(top);
        is_exact.then_some(value)
    };
    let shorter = |&(top, bottom): &(u128, u128)| (bottom > 1).then_some((top / 10, bottom / 10));
    std::iter::successors(Some((number.numerator, number.denominator)), shorter)
        .find_map(|(top, bottom)| exact(top, bottom))
}

/// How a duration or a rate ends, and which of the two it is.
pub(super) fn suffix(number: Number) -> Option<(&'static str, Unit)> {
    Some(match number.unit {
        Suffix::None | Suffix::Percent => return None,
        Suffix::Ticks => ("t", Unit::Duration),
        Suffix::Milliseconds => ("ms", Unit::Duration),
        Suffix::Seconds => ("s", Unit::Duration),
        Suffix::Minutes => ("min", Unit::Duration),
        Suffix::Hours => ("h", Unit::Duration),
        Suffix::PerSecond => ("/s", Unit::Rate),
        Suffix::PerMinute => ("/min", Unit::Rate),
        Suffix::PerHour => ("/h", Unit::Rate),
    })
}

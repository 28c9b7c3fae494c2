//! Reads a number and its unit exactly.

use crate::scan::run;
use crate::{Number, Unit};

const BOUND: u128 = 10_u128.pow(30);

/// Why a token that starts with a digit is not a number.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    /// What follows this many bytes is no unit.
    Unit(usize),
    Digits,
    TooLong,
    /// Several units that do not run from larger to smaller, or ticks among them.
    Order,
}

pub(crate) fn read(text: &str) -> Result<Number, Flaw> {
    let (mut total, mut at) = part(text, 0)?;
    while at < text.len() {
        let (next, end) = part(text, at)?;
        if next.unit == Unit::None {
            return Err(Flaw::Unit(end));
        }
        let (larger, smaller) = milliseconds(total.unit)
            .zip(milliseconds(next.unit))
            .ok_or(Flaw::Order)?;
        if larger <= smaller {
            return Err(Flaw::Order);
        }
        total = add(total, larger / smaller, next).ok_or(Flaw::TooLong)?;
        at = end;
    }
    while total.denominator > 1 && total.numerator % 10 == 0 {
        total.numerator /= 10;
        total.denominator /= 10;
    }
    Ok(total)
}

fn add(first: Number, scale: u128, second: Number) -> Option<Number> {
    let denominator = first.denominator.max(second.denominator);
    let widen = |number: Number| {
        number
            .numerator
            .checked_mul(denominator / number.denominator)
    };
    let numerator = widen(first)?
        .checked_mul(scale)?
        .checked_add(widen(second)?)?;
    (numerator < BOUND).then_some(Number {
        numerator,
        denominator,
        unit: second.unit,
        has_point: first.has_point || second.has_point,
    })
}

fn milliseconds(unit: Unit) -> Option<u128> {
    match unit {
        Unit::Milliseconds => Some(1),
        Unit::Seconds => Some(1_000),
        Unit::Minutes => Some(60_000),
        Unit::Hours => Some(3_600_000),
        _ => None,
    }
}

/// Reads the digits and the unit at `start`, and gives where they end.
fn part(text: &str, start: usize) -> Result<(Number, usize), Flaw> {
    let digits_end = start + run(&text[start..], |c| matches!(c, '0'..='9' | '.' | '_'));
    let end = digits_end + run(&text[digits_end..], |c| !c.is_ascii_digit());
    let unit = match &text[digits_end..end] {
        "" => Unit::None,
        "%" => Unit::Percent,
        "t" => Unit::Ticks,
        "ms" => Unit::Milliseconds,
        "s" => Unit::Seconds,
        "min" => Unit::Minutes,
        "h" => Unit::Hours,
        "/s" => Unit::PerSecond,
        "/min" => Unit::PerMinute,
        "/h" => Unit::PerHour,
        _ => return Err(Flaw::Unit(digits_end)),
    };
    let digits = &text.as_bytes()[start..digits_end];
    let mut number = Number {
        numerator: 0,
        denominator: 1,
        unit,
        has_point: false,
    };
    for (index, &byte) in digits.iter().enumerate() {
        if byte.is_ascii_digit() {
            number.numerator = number.numerator * 10 + u128::from(byte - b'0');
            number.denominator *= if number.has_point { 10 } else { 1 };
            if number.numerator >= BOUND || number.denominator >= BOUND {
                return Err(Flaw::TooLong);
            }
        } else if !digits.get(index + 1).is_some_and(u8::is_ascii_digit)
            || byte == b'.' && number.has_point
        {
            return Err(Flaw::Digits);
        } else {
            number.has_point |= byte == b'.';
        }
    }
    Ok((number, end))
}

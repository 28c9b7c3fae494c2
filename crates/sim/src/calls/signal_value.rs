//! The value in a `signal` call.

use std::fmt;

use serde::de::{Deserialize, Deserializer, Error, Visitor};
use wavesmith::Ratio;

/// A number exactly as it was written, or 1 for `true`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SignalValue(pub(crate) Ratio);

impl<'de> Deserialize<'de> for SignalValue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ValueVisitor).map(Self)
    }
}

struct ValueVisitor;

const EXPECTED: &str = r#"a number, `true`, `false` or a fraction such as "1/3""#;

impl Visitor<'_> for ValueVisitor {
    type Value = Ratio;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(EXPECTED)
    }

    fn visit_bool<E: Error>(self, holds: bool) -> Result<Ratio, E> {
        Ok(holds.into())
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Ratio, E> {
        exactly(number)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Ratio, E> {
        exactly(number)
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Ratio, E> {
        exactly(number)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Ratio, E> {
        let fraction = text
            .split_once('/')
            .map(|(top, bottom)| (top.trim().parse(), bottom.trim().parse()));
        match fraction {
            Some((Ok(top), Ok(bottom @ 1..))) => Ok(Ratio::new(top, bottom)),
            _ => Err(E::custom(format!(
                "a signal's value is {EXPECTED}; only a fraction has quotes"
            ))),
        }
    }
}

/// A float prints as the shortest decimal that reads back as it, which is what was written.
fn exactly<E: Error>(number: impl fmt::Display) -> Result<Ratio, E> {
    let decimal = number.to_string();
    let (whole, fraction) = decimal.split_once('.').unwrap_or((&decimal, ""));
    let fraction = &fraction[..fraction.len().min(18)];
    match (whole.parse::<i64>(), format!("{whole}{fraction}").parse()) {
        (Ok(_), Ok(digits)) => Ok(Ratio::nearest(digits, 10_i128.pow(fraction.len() as u32))),
        _ => Err(E::custom("the number is too large for a signal")),
    }
}

//! Reading one line of a recording.

use std::fmt;

use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, Error as _, IntoDeserializer, MapAccess, Visitor};
use serde_json::Value;
use wavesmith::Ratio;

use super::{Call, CallsError, SignalValue, TimedCall};

impl TryFrom<Value> for SignalValue {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        // A float prints as the shortest decimal that reads back as it, which is what was written.
        let decimal = match value {
            Value::Bool(holds) => return Ok(Self(holds.into())),
            Value::Number(number) if number.is_f64() => {
                number.as_f64().unwrap_or_default().to_string()
            }
            Value::Number(number) => number.to_string(),
            _ => return Err("a signal's value is a number, `true` or `false`, without quotes"),
        };
        let (whole, fraction) = decimal.split_once('.').unwrap_or((&decimal, ""));
        let fraction = &fraction[..fraction.len().min(18)];
        match (whole.parse::<i64>(), format!("{whole}{fraction}").parse()) {
            (Ok(_), Ok(digits)) => Ok(Self(Ratio::nearest(
                digits,
                10_i128.pow(fraction.len() as u32),
            ))),
            _ => Err("the number is too large for a signal"),
        }
    }
}

pub(super) fn locate(error: &serde_json::Error, text: &str, line: usize) -> CallsError {
    let message = error.to_string();
    let cause = match message.rsplit_once(" at line ") {
        _ if error.is_eof() => "the call is not finished: write each call on one line",
        Some((cause, _)) => cause,
        None => &message,
    };
    // serde speaks of Rust's types, which the author of a JSON file need not know.
    let cause = cause
        .rsplit_once(" Call::")
        .map_or(cause, |(cause, _)| cause)
        .replace("unknown variant", "unknown call")
        .replace("expected struct variant", "expected an object")
        .replace(
            "expected value",
            r#"this is not JSON; a call looks like {"tick":9,"save":true}"#,
        )
        .replace(
            "expected a nonzero u32",
            "expected a whole number from 1 to 4294967295",
        )
        .replace("expected u16", "expected a whole number from 0 to 65535")
        .replace("expected u64", "expected a whole number, 0 or more")
        .replace(
            "expected u32",
            "expected a whole number from 0 to 4294967295",
        )
        .replace(
            "expected i32",
            "expected a whole number from -2147483648 to 2147483647",
        );
    let column = text
        .char_indices()
        .take_while(|&(at, _)| at < error.column())
        .count();
    CallsError {
        line,
        column: column.max(1),
        cause,
    }
}

// Written out because serde's `flatten` would let unknown keys and second calls pass.
impl<'de> Deserialize<'de> for TimedCall {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(LineVisitor)
    }
}

struct LineVisitor;

impl<'de> Visitor<'de> for LineVisitor {
    type Value = TimedCall;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(r#"a call, such as {"tick":9,"save":true}"#)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<TimedCall, A::Error> {
        let (mut tick, mut call) = (None, None);
        while let Some(key) = map.next_key::<String>()? {
            if key == "tick" {
                if tick.replace(map.next_value()?).is_some() {
                    return Err(A::Error::duplicate_field("tick"));
                }
            } else if call.replace(read_call(key, &mut map)?).is_some() {
                return Err(A::Error::custom(
                    "two calls on one line: give each a line of its own",
                ));
            }
        }
        Ok(TimedCall {
            line: 0,
            tick: tick.ok_or_else(|| A::Error::missing_field("tick"))?,
            call: call
                .ok_or_else(|| A::Error::custom("a tick with no call, such as `died` or `save`"))?,
        })
    }
}

/// Reads the value of `key` as the variant of that name.
fn read_call<'de, A: MapAccess<'de>>(key: String, map: &mut A) -> Result<Call, A::Error> {
    Call::deserialize(serde::de::value::MapAccessDeserializer::new(
        KeyAlreadyRead {
            key: Some(key),
            map,
        },
    ))
}

/// A map whose next key has been taken out already.
struct KeyAlreadyRead<'a, A> {
    key: Option<String>,
    map: &'a mut A,
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for KeyAlreadyRead<'_, A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, A::Error> {
        self.key
            .take()
            .map(|key| seed.deserialize(key.into_deserializer()))
            .transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.map.next_value_seed(seed)
    }
}

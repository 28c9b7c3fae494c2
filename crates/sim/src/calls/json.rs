//! Reads the text of a calls file.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, Error as _, IntoDeserializer, MapAccess, Visitor};

use super::whole::Whole;
use super::{Call, CallsError, TimedCall};

/// Limited because a parsed call takes far more memory than its text.
const MAX_CALLS: usize = 5_000_000;

/// The calls in the order written, each with the line that it starts on.
pub(super) fn read(text: &str) -> Result<Vec<TimedCall>, CallsError> {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text).trim_end();
    let text = match text.contains('\r') {
        true => Cow::Owned(text.replace("\r\n", "\n").replace('\r', "\n")),
        false => Cow::Borrowed(text),
    };
    let mut stream = serde_json::Deserializer::from_str(&text).into_iter::<TimedCall>();
    let (mut calls, mut line, mut last_start) = (Vec::new(), 1, 0);
    loop {
        let start = text.len() - text[stream.byte_offset()..].trim_start().len();
        line += text[last_start..start].matches('\n').count();
        last_start = start;
        match stream.next() {
            None => return Ok(calls),
            // A game that crashed may have written half of its last line.
            Some(Err(error))
                if error.is_eof()
                    && matches!(
                        calls.first(),
                        Some(TimedCall {
                            call: Call::Start { .. },
                            ..
                        })
                    ) =>
            {
                return Ok(calls);
            }
            Some(Err(error)) => return Err(locate(&error, &text)),
            Some(Ok(_)) if calls.len() == MAX_CALLS => {
                let cause = "a file may have at most 5,000,000 calls".to_owned();
                return Err(CallsError::on_line(line, cause));
            }
            Some(Ok(call)) => calls.push(TimedCall { line, ..call }),
        }
    }
}

fn locate(error: &serde_json::Error, text: &str) -> CallsError {
    let message = error.to_string();
    let cause = match message.rsplit_once(" at line ") {
        _ if error.is_eof() => "the file ends before this call does",
        Some((cause, _)) => cause,
        None => &message,
    };
    // serde's messages name Rust types, which the author of a JSON file need not know.
    let cause = cause
        .rsplit_once(" Call::")
        .map_or(cause, |(cause, _)| cause)
        .replace("unknown variant", "unknown call")
        .replace("expected struct variant", "expected an object")
        .replace(
            "expected value",
            r#"this is not JSON; a call looks like {"tick":9,"save":true}"#,
        )
        .replace("expected u64", "expected a whole number, 0 or more")
        .replace(
            "expected u32",
            "expected a whole number from 0 to 4294967295",
        )
        .replace(
            "expected i32",
            "expected a whole number from -2147483648 to 2147483647",
        );
    let line = error.line().max(1);
    let column = text
        .split('\n')
        .nth(line - 1)
        .unwrap_or_default()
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
                if tick.replace(map.next_value::<Whole<u64>>()?.0).is_some() {
                    return Err(A::Error::duplicate_field("tick"));
                }
            } else if call.replace(read_call(key, &mut map)?).is_some() {
                return Err(A::Error::custom(
                    "two calls on one line: give each a line of its own",
                ));
            }
        }
        let tick = tick.ok_or_else(|| A::Error::missing_field("tick"))?;
        let call =
            call.ok_or_else(|| A::Error::custom("a tick with no call, such as `died` or `save`"))?;
        match call.problem() {
            Some(problem) => Err(A::Error::custom(problem)),
            None => Ok(TimedCall {
                line: 0,
                tick,
                call,
            }),
        }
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

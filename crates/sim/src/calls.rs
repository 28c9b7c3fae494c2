//! A game's calls to the director, read from JSON lines.

use std::fmt;

use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, Error as _, IntoDeserializer, MapAccess, Visitor};

/// A recording of what a game told its director, and when.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Calls(pub(crate) Vec<TimedCall>);

/// Why a recording could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {cause}")]
#[non_exhaustive]
pub struct CallsError {
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
    /// What is wrong there.
    pub cause: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TimedCall {
    pub(crate) tick: u64,
    pub(crate) call: Call,
}

/// One variant for each key that a line may have beside `tick`.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Call {
    Spots {
        #[serde(default)]
        points: Vec<[i32; 3]>,
        #[serde(default)]
        regions: Vec<Corners>,
    },
    Died {
        entry: u32,
        count: u32,
    },
    SetWeight {
        entry: u32,
        weight: u32,
    },
    Save(bool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a region, with `min` and `max`")]
pub(crate) struct Corners {
    pub(crate) min: [i32; 3],
    pub(crate) max: [i32; 3],
}

impl Calls {
    /// Reads one JSON object a line. Blank lines are skipped. Lines may come in any order of
    /// ticks; those of one tick keep the order in which they are written.
    pub fn parse(text: &str) -> Result<Self, CallsError> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let lines = text.lines().flat_map(|line| line.split('\r'));
        let mut calls = lines
            .zip(1..)
            .filter(|(line, _)| !line.trim().is_empty())
            .map(|(line, number)| {
                serde_json::from_str(line).map_err(|error| locate(&error, line, number))
            })
            .collect::<Result<Vec<TimedCall>, _>>()?;
        calls.sort_by_key(|call| call.tick);
        Ok(Self(calls))
    }

    /// How many calls belong to `tick` or a later one.
    pub fn count_from(&self, tick: u64) -> usize {
        self.0.len() - self.0.partition_point(|call| call.tick < tick)
    }

    /// Whether any call takes a member out of the game.
    pub fn report_deaths(&self) -> bool {
        self.0
            .iter()
            .any(|timed| matches!(timed.call, Call::Died { .. }))
    }
}

fn locate(error: &serde_json::Error, text: &str, line: usize) -> CallsError {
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

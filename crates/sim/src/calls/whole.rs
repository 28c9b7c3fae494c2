//! Whole numbers that may be written as `5.0` or `5e3`. Languages with one type of number, such as
//! Lua and GDScript, often write them so.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Deserialize, Deserializer, Error, IntoDeserializer, Visitor};

/// Beyond this, a float may not be the number that was written.
const LARGEST_EXACT: f64 = ((1_u64 << 53) - 1) as f64;

pub(super) struct Whole<T>(pub(super) T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Whole<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        number(deserializer).map(Self)
    }
}

pub(super) fn number<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<T, D::Error> {
    deserializer.deserialize_any(WholeVisitor(PhantomData))
}

pub(super) fn optional<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<u64>, D::Error> {
    Ok(Option::deserialize(deserializer)?.map(|Whole(it)| it))
}

pub(super) fn point<'de, D: Deserializer<'de>>(deserializer: D) -> Result<[i32; 3], D::Error> {
    Ok(<[_; 3]>::deserialize(deserializer)?.map(|Whole(it)| it))
}

pub(super) fn points<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Vec<[i32; 3]>, D::Error> {
    let points = Vec::<[_; 3]>::deserialize(deserializer)?.into_iter();
    Ok(points.map(|point| point.map(|Whole(it)| it)).collect())
}

/// Hands each value to `T`, which checks its range and words the error.
struct WholeVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for WholeVisitor<T> {
    type Value = T;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a whole number")
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<T, E> {
        T::deserialize(value.into_deserializer())
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<T, E> {
        T::deserialize(value.into_deserializer())
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<T, E> {
        match value.fract() == 0.0 && value.abs() <= LARGEST_EXACT {
            true => self.visit_i64(value as i64),
            false => T::deserialize(value.into_deserializer()),
        }
    }

    fn visit_str<E: Error>(self, value: &str) -> Result<T, E> {
        T::deserialize(value.into_deserializer())
    }
}

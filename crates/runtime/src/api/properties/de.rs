//! Properties into a game's own types.

use alloc::string::{String, ToString};
use core::fmt;

use serde::de::value::{BorrowedStrDeserializer, SeqDeserializer};
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, IntoDeserializer, Visitor};
use serde::forward_to_deserialize_any;

use super::{Properties, Value, Written};
use crate::base::Ratio;
use crate::model::{PropertyValue, Term, Unit};

/// Properties do not fit the type that they were read into.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct PropertyError {
    message: String,
}

impl de::Error for PropertyError {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self {
            message: message.to_string(),
        }
    }

    fn missing_field(name: &'static str) -> Self {
        Self::custom(format_args!("the property `{name}` is missing"))
    }
}

impl<'a> Properties<'a> {
    /// Reads them into a type of your own.
    ///
    /// A duration goes into an integer as ticks, into a float as seconds, or into a
    /// [`Duration`](core::time::Duration). A rate is a number a second. A name or text goes into a
    /// string or an enum. A vector of two fills an array of three, and any value a list of one.
    /// A fraction goes into an integer, floored, only if it was worked out as the level played.
    ///
    /// # Errors
    ///
    /// If a property is missing or of another type. The message names it.
    ///
    #[doc = crate::base::example!()]
    /// #[derive(serde::Deserialize)]
    /// struct Stats {
    ///     hp: u32,
    ///     wind_up: std::time::Duration,
    ///     behaviours: Vec<String>,
    /// }
    ///
    /// let level = compile("kind grunt { hp: 30, wind_up: 0.5s, behaviours: [wander, chase] }");
    /// let stats: Stats = level.properties(level.kind("grunt")?).deserialize()?;
    /// assert_eq!((stats.hp, stats.wind_up.as_millis()), (30, 500));
    /// assert_eq!(stats.behaviours, ["wander", "chase"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn deserialize<T: Deserialize<'a>>(&self) -> Result<T, PropertyError> {
        T::deserialize(de::value::MapAccessDeserializer::new(Fields {
            rest: self.all(),
            next: None,
        }))
    }
}

struct Fields<'a, I> {
    rest: I,
    next: Option<(&'a str, Written<'a>)>,
}

impl<'a, I: Iterator<Item = (&'a str, Written<'a>)>> de::MapAccess<'a> for Fields<'a, I> {
    type Error = PropertyError;

    fn next_key_seed<K: DeserializeSeed<'a>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, PropertyError> {
        self.next = self.rest.next();
        self.next
            .map(|(name, _)| seed.deserialize(BorrowedStrDeserializer::new(name)))
            .transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'a>>(
        &mut self,
        seed: V,
    ) -> Result<V::Value, PropertyError> {
        let (name, value) = self
            .next
            .ok_or_else(|| de::Error::custom("there is no next property"))?;
        seed.deserialize(value)
            .map_err(|error| de::Error::custom(format_args!("property `{name}`: {error}")))
    }
}

fn number<'a, V: Visitor<'a>>(value: Ratio, visitor: V) -> Result<V::Value, PropertyError> {
    if value.is_whole() {
        visitor.visit_i64(value.numerator())
    } else {
        visitor.visit_f64(value.to_f64())
    }
}

fn sequence<'a, V: Visitor<'a>>(
    items: impl Iterator<Item = Written<'a>>,
    visitor: V,
) -> Result<V::Value, PropertyError> {
    SeqDeserializer::new(items).deserialize_any(visitor)
}

impl<'a> Written<'a> {
    fn integer<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, PropertyError> {
        let as_written = matches!(self.value, PropertyValue::Scalar(_, Term::Fixed(_)));
        match self.resolve() {
            Value::Duration { ticks, .. } => visitor.visit_u64(ticks),
            Value::Number(value) if !as_written => visitor.visit_i64(value.floor()),
            _ => self.deserialize_any(visitor),
        }
    }
}

macro_rules! integers {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, PropertyError> {
            self.integer(visitor)
        }
    )*};
}

impl<'a> Deserializer<'a> for Written<'a> {
    type Error = PropertyError;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, PropertyError> {
        match self.resolve() {
            Value::Bool(value) => visitor.visit_bool(value),
            Value::Number(value)
            | Value::Duration { seconds: value, .. }
            | Value::Rate { per_second: value } => number(value, visitor),
            Value::Text(text) | Value::Name(text) => visitor.visit_borrowed_str(text),
            Value::Vector(list) | Value::List(list) => sequence(list.written(), visitor),
            Value::Record(fields) => visitor.visit_map(Fields {
                rest: fields.all(),
                next: None,
            }),
        }
    }

    integers! {
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, PropertyError> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, PropertyError> {
        match self.resolve() {
            Value::Number(value) if name == Ratio::SERDE_NAME => {
                visitor.visit_newtype_struct(value.to_string().into_deserializer())
            }
            _ => visitor.visit_newtype_struct(self),
        }
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, PropertyError> {
        match self.value {
            PropertyValue::List(_) | PropertyValue::Vector(_) => self.deserialize_any(visitor),
            _ => sequence([self].into_iter(), visitor),
        }
    }

    fn deserialize_tuple<V: Visitor<'a>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, PropertyError> {
        static ZERO: PropertyValue = PropertyValue::Scalar(Unit::Number, Term::Fixed(Ratio::ZERO));
        match self.resolve() {
            Value::Vector(list) if length == 3 && list.iter().len() == 2 => sequence(
                list.written().chain([Self {
                    value: &ZERO,
                    ..self
                }]),
                visitor,
            ),
            _ => self.deserialize_seq(visitor),
        }
    }

    fn deserialize_tuple_struct<V: Visitor<'a>>(
        self,
        _: &'static str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, PropertyError> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, PropertyError> {
        match self.resolve() {
            Value::Duration { seconds, .. } if name == "Duration" => {
                let nanos = (seconds % Ratio::ONE * 1_000_000_000.into()).round();
                SeqDeserializer::new([seconds.floor(), nanos].into_iter()).deserialize_any(visitor)
            }
            Value::Vector(_) => self.deserialize_tuple(fields.len(), visitor),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, PropertyError> {
        match self.resolve().as_str() {
            Some(name) => visitor.visit_enum(BorrowedStrDeserializer::new(name)),
            None => self.deserialize_any(visitor),
        }
    }

    forward_to_deserialize_any! {
        <W: Visitor<'a>>
        bool f32 f64 char str string bytes byte_buf unit unit_struct map identifier ignored_any
    }
}

impl<'a> IntoDeserializer<'a, PropertyError> for Written<'a> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

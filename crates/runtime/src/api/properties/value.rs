use core::fmt;

use super::{Context, Draws, Properties, Written};
use crate::base::Ratio;
use crate::base::random::Stream;
use crate::base::{Between, to_ticks};
use crate::model::{PropertyValue, Term, Unit};

/// The value of one property. A draw has been made, and an expression worked out.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value<'a> {
    /// `true` or `false`.
    Bool(bool),
    /// `25%` is 1/4.
    Number(Ratio),
    /// Such as `1.5s`.
    Duration {
        /// Rounded to the nearest tick.
        ticks: u64,
        /// The same length of time.
        seconds: Ratio,
    },
    /// Such as `30/min`.
    Rate {
        /// How many a second.
        per_second: Ratio,
    },
    /// Text in quotes.
    Text(&'a str),
    /// A bare word, such as `chase`.
    Name(&'a str),
    /// Two or three numbers, as written.
    Vector(List<'a>),
    /// Values in square brackets.
    List(List<'a>),
    /// A block of properties.
    Record(Properties<'a>),
}

/// The items of a [`Value::List`] or [`Value::Vector`].
#[derive(Clone, Copy)]
pub struct List<'a> {
    items: &'a [PropertyValue],
    context: Context<'a>,
}

impl<'a> Value<'a> {
    /// `None` unless it is `true` or `false`.
    pub fn as_bool(self) -> Option<bool> {
        match self {
            Self::Bool(value) => Some(value),
            _ => None,
        }
    }

    /// `None` unless it is a number without a unit.
    pub fn as_number(self) -> Option<Ratio> {
        match self {
            Self::Number(value) => Some(value),
            _ => None,
        }
    }

    /// `None` unless it is a duration.
    pub fn as_ticks(self) -> Option<u64> {
        match self {
            Self::Duration { ticks, .. } => Some(ticks),
            _ => None,
        }
    }

    /// `None` unless it is a text or a name.
    pub fn as_str(self) -> Option<&'a str> {
        match self {
            Self::Text(text) | Self::Name(text) => Some(text),
            _ => None,
        }
    }

    /// The items of a list or vector. Any other value is a list of one without its brackets.
    pub fn items(self) -> impl Iterator<Item = Self> {
        let (list, alone) = match self {
            Self::List(list) | Self::Vector(list) => (Some(list), None),
            _ => (None, Some(self)),
        };
        list.into_iter().flat_map(|list| list.iter()).chain(alone)
    }
}

impl<'a> List<'a> {
    /// Its items, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Value<'a>> + use<'a> {
        self.written().map(Written::resolve)
    }

    pub(super) fn written(self) -> impl ExactSizeIterator<Item = Written<'a>> {
        let items = self.items.iter().enumerate();
        items.map(move |(index, value)| Written {
            value,
            context: self.context.within([index as u64]),
        })
    }
}

impl<'a> Written<'a> {
    /// `None` unless it is a number, duration, rate or switch. A duration counts ticks, and is not rounded.
    pub fn number(self) -> Option<Ratio> {
        let context = self.context;
        let read = |term: &Term| match term {
            &Term::Fixed(value) => value,
            &Term::Read(index) => context.value(index),
            Term::Formula(formula) => context.work_out(formula),
        };
        match self.value {
            PropertyValue::Scalar(_, term) => Some(read(term)),
            PropertyValue::Draw {
                low, high, fine, ..
            } => {
                let ends = Between {
                    low: read(low),
                    high: read(high),
                    fine: *fine,
                };
                Some(match context.draws {
                    Draws::Lowest => ends.low,
                    Draws::Highest => ends.high.max(ends.low),
                    Draws::Seeded(seed) => ends.draw(&mut Stream::new(seed)),
                })
            }
            _ => None,
        }
    }

    pub fn resolve(self) -> Value<'a> {
        let context = self.context;
        let (unit, number) = match self.value {
            &PropertyValue::Scalar(unit, _) | &PropertyValue::Draw { unit, .. } => {
                (unit, self.number().unwrap_or_default())
            }
            PropertyValue::Text(text) => return Value::Text(text),
            PropertyValue::Name(name) => return Value::Name(name),
            PropertyValue::Vector(items) => return Value::Vector(List { items, context }),
            PropertyValue::List(items) => return Value::List(List { items, context }),
            PropertyValue::Record(fields) => {
                return Value::Record(Properties::new(fields, context));
            }
        };
        let tick_rate = Ratio::from(context.tick_rate);
        match unit {
            Unit::Number => Value::Number(number),
            Unit::Condition => Value::Bool(number != Ratio::ZERO),
            Unit::Duration => {
                let ticks = to_ticks(number);
                Value::Duration {
                    ticks,
                    seconds: Ratio::from(ticks) / tick_rate,
                }
            }
            Unit::Rate => Value::Rate {
                per_second: number * tick_rate,
            },
        }
    }
}

impl PartialEq for List<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl fmt::Debug for List<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

//! The properties of orders and events, with their draws made.

use std::collections::BTreeMap;

use wavesmith::Ratio;
use wavesmith::authoring::{Op, Property, PropertyValue, Term, Unit};

use super::random::{Draw, Stream, fork};
use super::script::eval::{self, Dice, to_ticks};

/// Names and values, in the order in which the game sees them.
pub type Properties = Vec<(String, Value)>;

/// A [`wavesmith::Value`] that owns its parts.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "named after the runtime's variants")]
pub enum Value {
    Bool(bool),
    Number(Ratio),
    Ticks(u64),
    PerSecond(Ratio),
    Text(String),
    Name(String),
    Vector(Vec<Value>),
    List(Vec<Value>),
    Record(Properties),
}

/// Works out the properties of one order or event.
pub(super) struct Resolver<'a> {
    /// What the `with` or `emit` read.
    pub values: &'a [Ratio],
    /// What `base` gives, by name.
    pub bases: &'a BTreeMap<String, Ratio>,
    pub tick_rate: u32,
}

impl Resolver<'_> {
    pub fn properties(&self, all: &[Property], seed: u64) -> Option<Properties> {
        let resolve = |it: &Property| Some((it.name.clone(), self.property(it, seed)?));
        all.iter().map(resolve).collect()
    }

    /// `None` if it uses a `base` that is missing.
    pub fn property(&self, property: &Property, seed: u64) -> Option<Value> {
        self.value(&property.value, stream_of(property, seed))
    }

    /// What a later `base` of it gives.
    pub fn as_base(&self, property: &Property, seed: u64) -> Option<Ratio> {
        self.number(&property.value, stream_of(property, seed))
    }

    fn value(&self, value: &PropertyValue, stream: Stream) -> Option<Value> {
        let seed = stream.seed;
        let items = |items: &[PropertyValue]| -> Option<Vec<Value>> {
            let numbered = (0..).zip(items);
            numbered
                .map(|(index, item)| self.value(item, fork(seed, [index])))
                .collect()
        };
        Some(match value {
            PropertyValue::Scalar(unit, _) | PropertyValue::Draw { unit, .. } => {
                self.in_unit(*unit, self.number(value, stream)?)
            }
            PropertyValue::Text(text) => Value::Text(text.clone()),
            PropertyValue::Name(name) => Value::Name(name.clone()),
            PropertyValue::Vector(axes) => Value::Vector(items(axes)?),
            PropertyValue::List(list) => Value::List(items(list)?),
            PropertyValue::Record(fields) => Value::Record(self.properties(fields, seed)?),
        })
    }

    fn number(&self, value: &PropertyValue, mut stream: Stream) -> Option<Ratio> {
        match value {
            PropertyValue::Scalar(_, term) => self.term(term),
            PropertyValue::Draw {
                low, high, fine, ..
            } => {
                let (low, high, fine) = (self.term(low)?, self.term(high)?, *fine);
                Some(Draw { low, high, fine }.make(&mut stream))
            }
            _ => None,
        }
    }

    fn term(&self, term: &Term) -> Option<Ratio> {
        match term {
            Term::Fixed(value) => Some(*value),
            Term::Read(index) => Some(self.values[*index as usize]),
            Term::Formula(formula) => {
                let bases = formula.bases.iter().map(|name| self.bases.get(name));
                let bases: Vec<_> = bases.collect::<Option<_>>()?;
                let input = |op| match op {
                    Op::Base(index) => *bases[index as usize],
                    Op::Value(index) => self.values[index as usize],
                    _ => unreachable!("a formula has no {op:?}"),
                };
                Some(eval::work_out(&formula.expr.ops, Dice::Lowest, &input)[0])
            }
        }
    }

    fn in_unit(&self, unit: Unit, number: Ratio) -> Value {
        match unit {
            Unit::Number => Value::Number(number),
            Unit::Condition => Value::Bool(number != Ratio::ZERO),
            Unit::Duration => Value::Ticks(to_ticks(number)),
            Unit::Rate => Value::PerSecond(number * Ratio::from(self.tick_rate)),
        }
    }
}

fn stream_of(property: &Property, seed: u64) -> Stream {
    fork(seed, property.name.bytes().map(u64::from))
}

pub(super) fn holds_a_draw(value: &PropertyValue) -> bool {
    match value {
        PropertyValue::Draw { .. } => true,
        PropertyValue::Vector(items) | PropertyValue::List(items) => items.iter().any(holds_a_draw),
        PropertyValue::Record(fields) => fields.iter().any(|field| holds_a_draw(&field.value)),
        PropertyValue::Scalar(..) | PropertyValue::Text(_) | PropertyValue::Name(_) => false,
    }
}

//! The properties of orders and events, with their draws made.

use wavesmith::Ratio;
use wavesmith::authoring::{Property, PropertyValue, Term, Unit};

use super::random::{Draw, Stream, fork};
use super::script::eval::to_ticks;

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
    /// What the spawn or `emit` read as it started.
    pub values: &'a [Ratio],
    pub tick_rate: u32,
}

impl Resolver<'_> {
    pub fn properties<'p>(
        &self,
        all: impl IntoIterator<Item = &'p Property>,
        seed: u64,
    ) -> Properties {
        let resolve = |property: &Property| {
            let stream = fork(seed, property.name.bytes().map(u64::from));
            (property.name.clone(), self.value(&property.value, stream))
        };
        all.into_iter().map(resolve).collect()
    }

    fn value(&self, value: &PropertyValue, mut stream: Stream) -> Value {
        let seed = stream.seed;
        let items = |items: &[PropertyValue]| {
            let numbered = (0..).zip(items);
            numbered
                .map(|(index, item)| self.value(item, fork(seed, [index])))
                .collect()
        };
        match value {
            PropertyValue::Scalar(unit, term) => self.in_unit(*unit, self.term(term)),
            &PropertyValue::Draw {
                unit,
                ref low,
                ref high,
                fine,
            } => {
                let (low, high) = (self.term(low), self.term(high));
                self.in_unit(unit, Draw { low, high, fine }.make(&mut stream))
            }
            PropertyValue::Text(text) => Value::Text(text.clone()),
            PropertyValue::Name(name) => Value::Name(name.clone()),
            PropertyValue::Vector(axes) => Value::Vector(items(axes)),
            PropertyValue::List(list) => Value::List(items(list)),
            PropertyValue::Record(fields) => Value::Record(self.properties(fields, seed)),
        }
    }

    fn term(&self, term: &Term) -> Ratio {
        match *term {
            Term::Fixed(value) => value,
            Term::Read(index) => self.values[index as usize],
            Term::Formula(_) => unimplemented!("the reference director does not know `base`"),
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

pub(super) fn holds_a_draw(value: &PropertyValue) -> bool {
    match value {
        PropertyValue::Draw { .. } => true,
        PropertyValue::Vector(items) | PropertyValue::List(items) => items.iter().any(holds_a_draw),
        PropertyValue::Record(fields) => fields.iter().any(|field| holds_a_draw(&field.value)),
        PropertyValue::Scalar(..) | PropertyValue::Text(_) | PropertyValue::Name(_) => false,
    }
}

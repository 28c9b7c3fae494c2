//! Kinds and properties: what a level tells the game without acting on it.

use alloc::string::String;
use alloc::vec::Vec;

use crate::base::Ratio;

/// What a spawned thing is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KindDef {
    /// Its name.
    pub name: String,
    /// Inherited ones included. They hold no [`Term::Read`].
    pub properties: Vec<Property>,
}

/// One `name: value` for the game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Property {
    /// No sibling has it.
    pub name: String,
    /// Its value.
    pub value: PropertyValue,
}

/// The value of a [`Property`]. It nests at most [`MAX_DEPTH`](Self::MAX_DEPTH) deep.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "named after the words of the language")]
pub enum PropertyValue {
    Scalar(Unit, Term),
    /// Drawn for each order or event, as [`Op::DrawFine`](super::Op::DrawFine) or
    /// [`Op::DrawWhole`](super::Op::DrawWhole) does.
    Draw {
        unit: Unit,
        low: Term,
        high: Term,
        fine: bool,
    },
    Text(String),
    Name(String),
    /// As written: 2 or 3 values, not scaled.
    Vector(Vec<PropertyValue>),
    List(Vec<PropertyValue>),
    Record(Vec<Property>),
}

/// A number in a [`PropertyValue`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "named after the words of the language")]
pub enum Term {
    Fixed(Ratio),
    /// An index into the `values` of the spawn or emit.
    Read(u32),
}

/// What a number measures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "named after the words of the language")]
pub enum Unit {
    #[default]
    Number,
    /// 0 or 1.
    Condition,
    /// Ticks.
    Duration,
    /// Things a tick.
    Rate,
}

impl PropertyValue {
    /// The most lists, vectors and records that may lie one within another.
    pub const MAX_DEPTH: usize = 32;
}

impl Default for PropertyValue {
    fn default() -> Self {
        Self::List(Vec::new())
    }
}

impl KindDef {
    /// A kind that has only a name.
    pub fn named(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            properties: Vec::new(),
        }
    }
}

//! Kinds and properties: what a level tells the game without acting on it.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use super::Formula;
use crate::base::{Ratio, SharedList, to_count};

/// What a spawned thing is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KindDef {
    /// Its name.
    pub name: String,
    /// Inherited ones included. They hold no [`Term::Read`]. Levels that import one bestiary may share them.
    pub properties: SharedList<Property>,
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
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "named after the words of the language")]
pub enum Term {
    Fixed(Ratio),
    /// An index into the `values` of the `with` or emit.
    Read(u32),
    /// Only in a `with`.
    Formula(Box<Formula>),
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

    /// Whether `test` holds for it, or for any value inside it.
    pub fn any(&self, test: &mut dyn FnMut(&Self) -> bool) -> bool {
        test(self)
            || match self {
                Self::Vector(items) | Self::List(items) => items.iter().any(|item| item.any(test)),
                Self::Record(fields) => fields.iter().any(|field| field.value.any(test)),
                Self::Scalar(..) | Self::Draw { .. } | Self::Text(_) | Self::Name(_) => false,
            }
    }

    /// Whether it, or a value inside it, is drawn for each order.
    pub fn is_drawn(&self) -> bool {
        self.any(&mut |it| matches!(it, Self::Draw { .. }))
    }

    /// Its own formulas, without those of the values inside it.
    pub fn formulas(&self) -> impl Iterator<Item = &Formula> {
        let terms = match self {
            Self::Scalar(_, term) => [Some(term), None],
            Self::Draw { low, high, .. } => [Some(low), Some(high)],
            _ => [None, None],
        };
        terms.into_iter().filter_map(|term| match term? {
            Term::Formula(formula) => Some(&**formula),
            Term::Fixed(_) | Term::Read(_) => None,
        })
    }
}

impl Default for PropertyValue {
    fn default() -> Self {
        Self::List(Vec::new())
    }
}

impl KindDef {
    /// Its `cost`, if it has one.
    pub(crate) fn cost(&self) -> Option<u32> {
        match self.properties.iter().find(|it| it.name == "cost")?.value {
            PropertyValue::Scalar(_, Term::Fixed(cost)) => Some(to_count(cost)),
            _ => None,
        }
    }

    /// A kind that has only a name.
    pub fn named(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            properties: SharedList::default(),
        }
    }
}

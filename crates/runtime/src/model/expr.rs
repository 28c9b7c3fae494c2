//! Expressions, as the director evaluates them.

use alloc::vec;
use alloc::vec::Vec;

use crate::base::{Camp, Checkpoint, Kind, LabelId, PhaseId, PlacesId, Ratio, Signal};

/// A value that is worked out as the level plays, in postfix order.
///
/// Every value is a [`Ratio`]: a duration counts ticks, a rate counts things a tick, and a
/// condition is 0 or 1. The runtime rounds and clamps a result to suit its field.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Expr {
    /// They leave exactly one value.
    pub ops: Vec<Op>,
}

/// One step of an [`Expr`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "named after the words of the language")]
pub enum Op {
    Number(Ratio),
    Signal(Signal),
    Time,
    Distance,
    Round,
    Cleared,
    /// The head count of the whole level.
    AliveInLevel,
    Alive(Subject),
    Spawned(Subject),
    Dead(Subject),
    Health(Subject),
    Reached(Checkpoint),
    Inside(PlacesId),

    Negate,
    Not,
    Floor,
    Ceil,
    Chance,

    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Min,
    Max,
    Less,
    LessOrEqual,
    Equal,
    NotEqual,
    GreaterOrEqual,
    Greater,
    And,
    Or,
    /// A whole number, or a whole number of ticks, between two values.
    DrawWhole,
    /// One of 65,537 evenly spaced values, from one value to another.
    DrawFine,
}

/// The `x` of `dead(x)` and `dismiss x`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "named after the words of the language")]
pub enum Subject {
    Label(LabelId),
    Phase(PhaseId),
    Camp(Camp),
    Kind(Kind),
}

impl Op {
    /// How many values it takes. It always leaves one.
    pub fn arity(self) -> usize {
        use Op::*;
        match self {
            Number(_) | Signal(_) | Time | Distance | Round | Cleared | AliveInLevel | Alive(_)
            | Spawned(_) | Dead(_) | Health(_) | Reached(_) | Inside(_) => 0,
            Negate | Not | Floor | Ceil | Chance => 1,
            Add | Subtract | Multiply | Divide | Modulo | Min | Max | Less | LessOrEqual
            | Equal | NotEqual | GreaterOrEqual | Greater | And | Or | DrawWhole | DrawFine => 2,
        }
    }

    /// What an operator gives, or `None` if it reads the level or draws. One that takes a single
    /// value ignores `right`.
    pub fn apply(self, left: Ratio, right: Ratio) -> Option<Ratio> {
        let holds = |value: Ratio| value != Ratio::ZERO;
        Some(match self {
            Self::Negate => -left,
            Self::Not => (!holds(left)).into(),
            Self::Floor => left.floor().into(),
            Self::Ceil => left.ceil().into(),
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide => left / right,
            Self::Modulo => left % right,
            Self::Min => left.min(right),
            Self::Max => left.max(right),
            Self::Less => (left < right).into(),
            Self::LessOrEqual => (left <= right).into(),
            Self::Equal => (left == right).into(),
            Self::NotEqual => (left != right).into(),
            Self::GreaterOrEqual => (left >= right).into(),
            Self::Greater => (left > right).into(),
            Self::And => (holds(left) && holds(right)).into(),
            Self::Or => (holds(left) || holds(right)).into(),
            _ => return None,
        })
    }
}

impl Expr {
    /// The most values that an expression may have waiting for their operators.
    pub const MAX_DEPTH: usize = 256;

    /// Just a number.
    pub fn constant(value: impl Into<Ratio>) -> Self {
        Self {
            ops: vec![Op::Number(value.into())],
        }
    }

    /// Its value, if it is just a number.
    pub fn as_constant(&self) -> Option<Ratio> {
        match self.ops[..] {
            [Op::Number(value)] => Some(value),
            _ => None,
        }
    }
}

impl From<Vec<Op>> for Expr {
    fn from(ops: Vec<Op>) -> Self {
        Self { ops }
    }
}

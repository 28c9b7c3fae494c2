//! Expressions, as the director evaluates them.

use alloc::vec;
use alloc::vec::Vec;

use super::Scope;
use super::eval::{DrawSource, evaluate, steady};
use crate::base::{
    Camp, Checkpoint, Kind, LabelId, PhaseId, PlacesId, Ratio, Signal, TableId, TimerId, pow,
};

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
    Killed(Subject),
    Remaining,
    Held(TimerId),
    /// In a [`Formula`](super::Formula), one of its `bases`.
    Base(u32),
    /// In a [`Formula`](super::Formula), one of its block's `values`.
    Value(u32),

    Negate,
    Not,
    Floor,
    Ceil,
    Chance,
    /// Changes no value. As the last op of a field, it makes the field follow play.
    Live,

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
    Pow,

    /// Takes a condition and two values. Draws in the one that is not chosen are not made.
    If,
    /// Takes an index and so many items. Draws in those that are not chosen are not made.
    Nth(u32),
    /// Takes a value, and then the two coordinates of each of so many points.
    Curve(u32),
}

/// A `held(…)`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TimerDef {
    /// It starts again when this is entered. [`Scope::Death`] also stands for a boss before its first stage.
    pub scope: Scope,
    /// It draws nothing, and reads only timers that come before this one.
    pub condition: Expr,
}

impl TimerDef {
    /// The most timers that one may hold, itself and those within others included.
    pub const MAX_NESTED: u32 = 16;
}

/// The `x` of `dead(x)` and `dismiss x`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "named after the words of the language")]
pub enum Subject {
    Label(LabelId),
    Phase(PhaseId),
    Camp(Camp),
    Kind(Kind),
    /// Only for `alive` and `killed`.
    Table(TableId),
}

impl Op {
    /// How many values it takes. It always leaves one.
    #[inline]
    pub fn arity(self) -> usize {
        use Op::*;
        match self {
            Number(_) | Signal(_) | Time | Distance | Round | Cleared | AliveInLevel | Alive(_)
            | Spawned(_) | Dead(_) | Health(_) | Reached(_) | Inside(_) | Killed(_) | Remaining
            | Held(_) | Base(_) | Value(_) => 0,
            Negate | Not | Floor | Ceil | Chance | Live => 1,
            Add | Subtract | Multiply | Divide | Modulo | Min | Max | Less | LessOrEqual
            | Equal | NotEqual | GreaterOrEqual | Greater | And | Or | DrawWhole | DrawFine
            | Pow => 2,
            If => 3,
            Nth(items) => (items as usize).saturating_add(1),
            Curve(points) => (points as usize).saturating_mul(2).saturating_add(1),
        }
    }

    /// Whether a spawn or a death can change its value.
    pub(crate) fn reads_members(self) -> bool {
        use Op::*;
        matches!(
            self,
            Cleared
                | AliveInLevel
                | Alive(_)
                | Spawned(_)
                | Dead(_)
                | Health(_)
                | Killed(_)
                | Remaining
        )
    }

    /// Whether it is a draw or a `chance`.
    pub fn is_draw(self) -> bool {
        matches!(self, Self::Chance | Self::DrawWhole | Self::DrawFine)
    }

    /// For `if` and `nth`, which operand is chosen when the first has this value.
    pub fn choice(self, first: Ratio) -> Option<usize> {
        match self {
            Self::If => Some(if first == Ratio::ZERO { 2 } else { 1 }),
            Self::Nth(items) => Some(first.floor().max(1).min(items.into()) as usize),
            _ => None,
        }
    }

    /// What an operator gives, or `None` if it reads the level, draws, or is an `if`, `nth` or `curve`.
    /// One that takes a single value ignores `right`.
    #[inline]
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
            Self::Live => left,
            Self::Pow => pow(left, right),
            _ => return None,
        })
    }
}

impl Expr {
    /// The most values that an expression may have waiting for their operators.
    pub const MAX_DEPTH: usize = 256;

    /// The most ops in an expression that has an `if` or `nth`.
    pub const MAX_OPS_WITH_CHOICE: usize = 4096;

    /// Whether it follows play.
    #[inline]
    pub fn is_live(&self) -> bool {
        matches!(self.ops.last(), Some(Op::Live))
    }

    /// Whether it has any input, such as `time` or a signal.
    pub(crate) fn reads_play(&self) -> bool {
        (self.ops.iter()).any(|op| op.arity() == 0 && !matches!(op, Op::Number(_)))
    }

    /// Whether it holds a draw or a `chance`.
    pub fn draws(&self) -> bool {
        self.ops.iter().any(|op| op.is_draw())
    }

    /// Its value, with each draw at its low end. `input` gives each op that reads the level, such as
    /// [`Op::Time`]. The expression must be balanced, and no deeper than [`MAX_DEPTH`](Self::MAX_DEPTH).
    pub fn value(&self, input: impl Fn(Op) -> Ratio) -> Ratio {
        evaluate(&self.ops, DrawSource::Least, |op| {
            (steady(input(op)), false)
        })
        .value
    }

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

//! The least and the most that an expression can give.

use wavesmith::Ratio;
use wavesmith::authoring::{Expr, Op};

/// A range of values, with both ends included. A condition is 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Bounds {
    pub low: Ratio,
    pub high: Ratio,
}

#[allow(missing_docs, reason = "the names say it")]
impl Bounds {
    pub const EITHER: Self = Self::new(Ratio::ZERO, Ratio::ONE);

    pub const fn new(low: Ratio, high: Ratio) -> Self {
        Self { low, high }
    }

    pub fn exactly(value: impl Into<Ratio>) -> Self {
        let value = value.into();
        Self::new(value, value)
    }

    pub fn at_least(low: impl Into<Ratio>) -> Self {
        Self::new(low.into(), i64::MAX.into())
    }

    pub fn anything() -> Self {
        Self::at_least(i64::MIN)
    }

    /// A condition that starts false.
    pub fn possible(can_hold: bool) -> Self {
        Self::new(Ratio::ZERO, can_hold.into())
    }

    pub fn can_hold(self) -> bool {
        self != Self::exactly(0)
    }

    pub fn must_hold(self) -> bool {
        self.low > Ratio::ZERO
    }

    /// `read` gives the bounds of each op that reads the level.
    pub fn of(expr: &Expr, mut read: impl FnMut(Op) -> Self) -> Self {
        let mut stack: Vec<Self> = Vec::new();
        for &op in &expr.ops {
            let first = stack.len().saturating_sub(op.arity());
            let result = match (op, &stack[first..]) {
                (Op::Number(value), _) => Self::exactly(value),
                (Op::If | Op::Nth(_), [first, items @ ..]) => first.chosen_among(op, items),
                (Op::Curve(_), [_, coordinates @ ..]) => {
                    Self::around(coordinates.iter().skip(1).step_by(2))
                }
                (_, &[only]) => only.combine(op, only),
                (_, &[left, right]) => left.combine(op, right),
                _ => read(op),
            };
            stack.truncate(first);
            stack.push(result);
        }
        stack.pop().unwrap_or_else(Self::anything)
    }

    /// The bounds of an `if` or `nth` whose first operand is `self`.
    fn chosen_among(self, op: Op, items: &[Self]) -> Self {
        let [one, other] = [self.low, self.high].map(|it| op.choice(it).unwrap_or(1));
        // A condition that has no better bounds than "anything" may be 0 between its two ends.
        match op == Op::If && self.low < Ratio::ZERO {
            true => Self::around(items),
            false => Self::around(&items[one.min(other) - 1..one.max(other)]),
        }
    }

    fn around<'b>(all: impl IntoIterator<Item = &'b Self>) -> Self {
        let join = |a: Self, b: Self| Self::new(a.low.min(b.low), a.high.max(b.high));
        all.into_iter()
            .copied()
            .reduce(join)
            .unwrap_or_else(Self::anything)
    }

    fn combine(self, op: Op, other: Self) -> Self {
        let is_exact = self.low == self.high && other.low == other.high;
        match op {
            Op::Chance => Self::possible(self.high > Ratio::ZERO),
            Op::DrawWhole | Op::DrawFine => {
                let low = self.low.min(other.low).floor();
                Self::new(low.into(), self.high.max(other.high).ceil().into())
            }
            Op::Equal | Op::NotEqual if !is_exact => {
                let are_apart = self.high < other.low || other.high < self.low;
                if are_apart {
                    Self::exactly(op == Op::NotEqual)
                } else {
                    Self::EITHER
                }
            }
            Op::And | Op::Or | Op::Not => (self.as_condition())
                .at_corners(op, other.as_condition())
                .unwrap_or(Self::EITHER),
            Op::Modulo | Op::Pow if !is_exact => Self::anything(),
            Op::Divide if !is_exact && other.low <= Ratio::ZERO && Ratio::ZERO <= other.high => {
                Self::anything()
            }
            _ => self.at_corners(op, other).unwrap_or_else(Self::anything),
        }
    }

    /// Whether it holds. A range may pass through 0 without having it at either end.
    fn as_condition(self) -> Self {
        let is_never_zero = self.low > Ratio::ZERO || self.high < Ratio::ZERO;
        Self::new(is_never_zero.into(), self.can_hold().into())
    }

    /// The bounds of an operator that only rises, or only falls, with each operand.
    fn at_corners(self, op: Op, other: Self) -> Option<Self> {
        // Most operands are exact, and have only one end.
        let along = |left| {
            let first = op.apply(left, other.low)?;
            if other.low == other.high {
                return Some(Self::new(first, first));
            }
            let second = op.apply(left, other.high)?;
            Some(Self::new(first.min(second), first.max(second)))
        };
        let first = along(self.low)?;
        if self.low == self.high {
            return Some(first);
        }
        Some(Self::around([&first, &along(self.high)?]))
    }
}

//! The values that an expression can take.

use super::tally::{Tally, UNBOUNDED};
use crate::base::{Ratio, to_count, to_ticks};
use crate::model::{Expr, Op};

/// Both ends belong to it. A [`Ratio`] saturates, so its largest value stands for no limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Interval {
    pub low: Ratio,
    pub high: Ratio,
}

const LARGEST: Ratio = Ratio::whole(i64::MAX);

impl Interval {
    pub const ANY: Self = Self::new(Ratio::whole(-i64::MAX), LARGEST);
    pub const FROM_ZERO: Self = Self::new(Ratio::ZERO, LARGEST);
    pub const FROM_ONE: Self = Self::new(Ratio::ONE, LARGEST);
    pub const ZERO_TO_ONE: Self = Self::new(Ratio::ZERO, Ratio::ONE);

    pub const fn new(low: Ratio, high: Ratio) -> Self {
        Self { low, high }
    }

    pub fn exactly(value: impl Into<Ratio>) -> Self {
        let value = value.into();
        Self::new(value, value)
    }

    /// One or the other.
    pub fn or(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    /// As a condition; `None` if it could go either way.
    pub fn truth(self) -> Option<bool> {
        match (
            self.low > Ratio::ZERO || self.high < Ratio::ZERO,
            self.low == self.high,
        ) {
            (true, _) => Some(true),
            (false, is_zero) => is_zero.then_some(false),
        }
    }

    fn of_truth(truth: Option<bool>) -> Self {
        truth.map_or(Self::ZERO_TO_ONE, Self::exactly)
    }

    /// As a count or a cap.
    pub fn count(self) -> Tally {
        Tally {
            fewest: to_count(self.low).into(),
            most: Some(to_count(self.high))
                .filter(|&it| it < u32::MAX)
                .map_or(UNBOUNDED, u64::from),
        }
    }

    /// As a duration.
    pub fn ticks(self) -> Tally {
        Tally {
            fewest: to_ticks(self.low),
            most: Some(to_ticks(self.high))
                .filter(|&it| it < 1 << 40)
                .unwrap_or(UNBOUNDED),
        }
    }

    /// `input` gives each op that reads the level.
    pub fn of(expr: &Expr, input: &dyn Fn(Op) -> Self) -> Self {
        match expr.ops.len() {
            ..=8 => evaluate::<8>(&expr.ops, input),
            _ => evaluate::<{ Expr::MAX_DEPTH }>(&expr.ops, input),
        }
    }
}

#[inline(never)]
fn evaluate<const DEPTH: usize>(ops: &[Op], input: &dyn Fn(Op) -> Interval) -> Interval {
    let (mut stack, mut depth) = ([Interval::default(); DEPTH], 0);
    for &op in ops {
        depth -= op.arity();
        stack[depth] = match (op, &stack[depth..depth + op.arity()]) {
            (Op::Number(value), _) => Interval::exactly(value),
            (_, []) => input(op),
            (Op::If, &[condition, yes, no]) => {
                (condition.truth()).map_or(yes.or(no), |it| if it { yes } else { no })
            }
            (Op::Nth(_), operands) => {
                let [first, last] =
                    [operands[0].low, operands[0].high].map(|it| op.choice(it).unwrap_or(1));
                operands[first..=last]
                    .iter()
                    .fold(operands[first], |all, &it| all.or(it))
            }
            (Op::Curve(_), [x, coordinates @ ..]) => curve(*x, coordinates.as_chunks().0),
            (_, &[operand]) => unary(op, operand),
            (_, &[left, right]) => binary(op, left, right),
            _ => Interval::ANY,
        };
        depth += 1;
    }
    stack[0]
}

/// For an operator whose result only rises or only falls with each operand.
fn at_corners(op: Op, left: Interval, right: Interval) -> Interval {
    let at = |left, right| {
        op.apply(left, right)
            .map_or(Interval::ANY, Interval::exactly)
    };
    (at(left.low, right.low).or(at(left.low, right.high)))
        .or(at(left.high, right.low).or(at(left.high, right.high)))
}

fn unary(op: Op, operand: Interval) -> Interval {
    match op {
        Op::Not => Interval::of_truth(operand.truth().map(|it| !it)),
        Op::Chance => Interval::new(
            (operand.low >= Ratio::ONE).into(),
            (operand.high > Ratio::ZERO).into(),
        ),
        _ => at_corners(op, operand, Interval::default()),
    }
}

fn binary(op: Op, left: Interval, right: Interval) -> Interval {
    let is_exact = left.low == left.high && right.low == right.high;
    let are_apart = left.high < right.low || right.high < left.low;
    match op {
        // Ends that are the wrong way round give the first.
        Op::DrawWhole | Op::DrawFine => Interval::new(left.low, left.high.max(right.high)),
        _ if is_exact => at_corners(op, left, right),
        Op::Equal | Op::NotEqual => Interval::of_truth(are_apart.then_some(op == Op::NotEqual)),
        Op::And | Op::Or => at_corners(
            op,
            Interval::of_truth(left.truth()),
            Interval::of_truth(right.truth()),
        ),
        Op::Modulo => right.or(Interval::default()),
        Op::Divide if right.truth() != Some(true) => Interval::ANY,
        Op::Pow if left.low <= Ratio::ZERO => Interval::ANY,
        Op::Pow => {
            // A power may be out by 0.01%, or by 1/65,536.
            let Interval { low, high } = at_corners(op, left, right);
            let error = |value: Ratio| value / Ratio::from(4096) + Ratio::from_fixed(2);
            Interval::new((low - error(low)).max(Ratio::ZERO), high + error(high))
        }
        _ => at_corners(op, left, right),
    }
}

/// A curve's extremes lie at the ends of `x`, or at its points in between.
fn curve(x: Interval, points: &[[Interval; 2]]) -> Interval {
    let at = |x: Ratio| match points.iter().position(|[at, _]| x < at.low) {
        None => points.last().map_or(Interval::default(), |&[_, y]| y),
        Some(0) => points[0][1],
        Some(next) => {
            let ([x0, y0], [x1, y1]) = (points[next - 1], points[next]);
            let between =
                |y0: Ratio, y1: Ratio| y0 + (y1 - y0) * ((x - x0.low) / (x1.low - x0.low));
            Interval::exactly(between(y0.low, y1.low))
                .or(Interval::exactly(between(y0.high, y1.high)))
        }
    };
    let inner = points
        .iter()
        .filter(|[at, _]| (x.low..=x.high).contains(&at.low));
    inner.fold(at(x.low).or(at(x.high)), |all, &[_, y]| all.or(y))
}

//! Evaluates a check against one visit to a part of the level.

use wavesmith::Ratio;
use wavesmith::authoring::expectation::Check;
use wavesmith::authoring::{Expr, Op};

use crate::Measure;
use crate::visits::Visit;

/// An expression's value, and which way it could still move if the visit continued.
#[derive(Clone, Copy, Default)]
struct Value {
    /// `None` is the `first_spawn` of something that never spawned. Every comparison with it is false.
    number: Option<Ratio>,
    may_rise: bool,
    may_fall: bool,
}

impl Value {
    fn holds(self) -> bool {
        self.number.is_some_and(|number| number != Ratio::ZERO)
    }

    fn truth(holds: bool, may_change: bool) -> Self {
        Self {
            number: Some(holds.into()),
            may_rise: may_change && !holds,
            may_fall: may_change && holds,
        }
    }

    fn may_change(self) -> bool {
        self.may_rise || self.may_fall
    }
}

/// The margin by which the visit fails the check, or `None` if it passes.
///
/// The end of the run always interrupts the last visit to a part that repeats. So with
/// `may_be_cut_short`, an unfinished visit fails only if it could not have passed by continuing.
pub(crate) fn shortfall(check: &Check, visit: &Visit, may_be_cut_short: bool) -> Option<Ratio> {
    let mut stack = Vec::new();
    let mut gap = None;
    for &op in &check.ops {
        let value = match op {
            Op::Number(number) => Value {
                number: Some(number),
                ..Value::default()
            },
            Op::Signal(index) => measured(check.measures[index.index()], visit),
            Op::If | Op::Nth(_) | Op::Curve(_) => {
                let operands = stack.split_off(stack.len().saturating_sub(op.arity()));
                look_up(op, &operands)
            }
            _ => {
                let right: Value = stack.pop().unwrap_or_default();
                let left = if op.arity() == 2 {
                    stack.pop().unwrap_or_default()
                } else {
                    right
                };
                gap = left
                    .number
                    .zip(right.number)
                    .map(|(left, right)| (left - right).max(right - left));
                combine(op, left, right)
            }
        };
        stack.push(value);
    }
    let value = stack.pop().unwrap_or_default();
    let passes = value.holds() || (may_be_cut_short && value.may_change());
    (!passes).then(|| gap.unwrap_or_default())
}

fn measured(measure: Measure, visit: &Visit) -> Value {
    let number = visit.value(measure).map(Ratio::from);
    let settled = visit.finished || (matches!(measure, Measure::FirstSpawn(_)) && number.is_some());
    Value {
        number,
        may_rise: !settled,
        may_fall: false,
    }
}

/// An `if`, `nth` or `curve`.
fn look_up(op: Op, operands: &[Value]) -> Value {
    let first = operands[0];
    let (number, moves) = match op.choice(first.number.unwrap_or_default()) {
        Some(chosen) if !first.may_change() => return operands[chosen],
        Some(chosen) => (operands[chosen].number, true),
        None => {
            let numbers = operands.iter().map(|it| it.number.map(Op::Number));
            let ops: Option<Vec<_>> = numbers.chain([Some(op)]).collect();
            (
                ops.map(|ops| Expr::from(ops).value(|_| Ratio::ZERO)),
                operands.iter().any(|it| it.may_change()),
            )
        }
    };
    Value {
        number,
        may_rise: moves,
        may_fall: moves,
    }
}

/// A unary operator receives its operand as both `left` and `right`.
fn combine(op: Op, left: Value, right: Value) -> Value {
    let numbers = left.number.zip(right.number);
    let number = numbers.and_then(|(left, right)| op.apply(left, right));
    let either_moves = left.may_change() || right.may_change();
    // How `left - right` could move.
    let (gap_may_rise, gap_may_fall) = (
        left.may_rise || right.may_fall,
        left.may_fall || right.may_rise,
    );
    let settles = |truth: bool| {
        [left, right]
            .iter()
            .any(|side| side.holds() == truth && !side.may_change())
    };
    let moving = |may_rise, may_fall| Value {
        number,
        may_rise,
        may_fall,
    };
    match op {
        Op::Not => Value::truth(!left.holds(), either_moves),
        Op::Or => Value::truth(
            left.holds() || right.holds(),
            either_moves && !settles(true),
        ),
        Op::And => Value::truth(
            left.holds() && right.holds(),
            either_moves && !settles(false),
        ),
        Op::Less
        | Op::LessOrEqual
        | Op::Equal
        | Op::NotEqual
        | Op::GreaterOrEqual
        | Op::Greater => {
            let Some((left, right)) = numbers else {
                return Value::truth(false, either_moves);
            };
            let sign = left.cmp(&right) as i32;
            let mut reachable = (-1..=1)
                .filter(|&other| (other > sign && gap_may_rise) || (other < sign && gap_may_fall));
            Value::truth(
                number == Some(Ratio::ONE),
                reachable.any(|other| op.apply(other.into(), Ratio::ZERO) != number),
            )
        }
        Op::Add | Op::Min | Op::Max | Op::Floor | Op::Ceil => moving(
            left.may_rise || right.may_rise,
            left.may_fall || right.may_fall,
        ),
        Op::Subtract => moving(gap_may_rise, gap_may_fall),
        _ => moving(either_moves, either_moves),
    }
}

//! Evaluates a check against one visit to a part of the level.

use wavesmith::Ratio;
use wavesmith::authoring::expectation::Check;
use wavesmith::authoring::{Expr, Op};

use crate::margin::{Comparison, Margin};
use crate::visits::Visit;
use crate::{Measure, Part};

/// An expression's value, and which way it could still move if the visit continued.
#[derive(Clone, Copy, Default)]
struct Value {
    /// `None` is the `first_spawn` of something that never spawned. Every comparison with it is false.
    number: Option<Ratio>,
    may_rise: bool,
    may_fall: bool,
    /// The measure that it is, if it is just one.
    measure: Option<Measure>,
    /// Of a condition that holds a comparison.
    margin: Option<Margin>,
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
            ..Self::default()
        }
    }

    fn margin(self) -> Margin {
        self.margin.unwrap_or(Margin::of_truth(self.holds()))
    }

    fn may_change(self) -> bool {
        self.may_rise || self.may_fall
    }
}

/// How near the visit is to failing the check, or to passing it. `None` if it passes for being cut short.
///
/// The end of the run always interrupts the last visit to a part that repeats. So with
/// `may_be_cut_short`, an unfinished visit fails only if it could not have passed by continuing.
pub(crate) fn margin(check: &Check, visit: &Visit, may_be_cut_short: bool) -> Option<Margin> {
    let mut stack = Vec::new();
    for (step, &op) in check.ops.iter().enumerate() {
        let value = match op {
            Op::Number(number) => Value {
                number: Some(number),
                ..Value::default()
            },
            Op::Round => Value {
                number: Some(match visit.part {
                    Part::Round(_, round) => round.into(),
                    _ => Ratio::ONE,
                }),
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
                let value = combine(op, left, right);
                Value {
                    margin: margin_of(op, step, [left, right], value.holds()),
                    ..value
                }
            }
        };
        stack.push(value);
    }
    let value = stack.pop().unwrap_or_default();
    let is_open = may_be_cut_short && !visit.finished && (value.holds() || value.may_change());
    (!is_open).then(|| value.margin())
}

fn margin_of(op: Op, step: usize, [left, right]: [Value; 2], holds: bool) -> Option<Margin> {
    Some(match op {
        Op::Not => left.margin().negated(),
        Op::And => left.margin().worse(right.margin()),
        Op::Or => left.margin().better(right.margin()),
        Op::Less
        | Op::LessOrEqual
        | Op::Equal
        | Op::NotEqual
        | Op::GreaterOrEqual
        | Op::Greater => {
            let (side, other) = if left.measure.is_none() && right.measure.is_some() {
                (right, left)
            } else {
                (left, right)
            };
            let Some((value, bound)) = side.number.zip(other.number) else {
                return Some(Margin::MISSING);
            };
            let comparison = Comparison {
                gap: (value - bound).max(bound - value),
                measured: side.measure.map(|it| (it, value)),
                bound,
                cause: (step, value.cmp(&bound)),
            };
            Margin::of_comparison(holds, comparison)
        }
        _ => return None,
    })
}

fn measured(measure: Measure, visit: &Visit) -> Value {
    let number = visit.number(measure);
    let settled = visit.finished || (matches!(measure, Measure::FirstSpawn(_)) && number.is_some());
    Value {
        number,
        may_rise: !settled,
        may_fall: false,
        measure: Some(measure),
        margin: None,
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
        ..Value::default()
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
        ..Value::default()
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

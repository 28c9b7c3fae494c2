//! Whether one stay bears out a check's claim.

use std::cmp::Ordering;

use wavesmith::Ratio;
use wavesmith::authoring::expectation::{Claim, Operator};

use crate::Measure;
use crate::meter::Stay;

/// A claim's value, and which way it could still move if the stay went on.
#[derive(Clone, Copy)]
struct Value {
    /// `None` comes of a first spawn that never came. No comparison with it holds.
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

/// How far the stay is from bearing out the claim; `None` if it does.
///
/// A part that is entered again and again is bound to be cut short by the end of the run. So with
/// `may_be_cut_short`, an unfinished stay fails only if going on could not have mended it.
pub(crate) fn shortfall(claim: &Claim, stay: &Stay, may_be_cut_short: bool) -> Option<Ratio> {
    let value = evaluate(claim, stay);
    if value.holds() || (may_be_cut_short && value.may_change()) {
        return None;
    }
    let Claim::Binary(_, sides) = claim else {
        return Some(Ratio::ZERO);
    };
    let sides = evaluate(&sides[0], stay)
        .number
        .zip(evaluate(&sides[1], stay).number);
    Some(sides.map_or(Ratio::ZERO, |(left, right)| {
        (left - right).max(right - left)
    }))
}

/// The measures in a claim, each once, in the order written.
pub(crate) fn measures(claim: &Claim) -> Vec<Measure> {
    match claim {
        Claim::Constant(_) => Vec::new(),
        Claim::Measure(measure) => vec![*measure],
        Claim::Binary(_, sides) => {
            let (left, mut right) = (measures(&sides[0]), measures(&sides[1]));
            right.retain(|measure| !left.contains(measure));
            [left, right].concat()
        }
    }
}

fn evaluate(claim: &Claim, stay: &Stay) -> Value {
    match claim {
        Claim::Constant(number) => Value {
            number: Some(*number),
            may_rise: false,
            may_fall: false,
        },
        Claim::Measure(measure) => {
            let number = stay.value(*measure).map(Ratio::from);
            let settled =
                stay.finished || (matches!(measure, Measure::FirstSpawn(_)) && number.is_some());
            Value {
                number,
                may_rise: !settled,
                may_fall: false,
            }
        }
        Claim::Binary(operator, sides) => combine(
            *operator,
            evaluate(&sides[0], stay),
            evaluate(&sides[1], stay),
        ),
    }
}

fn combine(operator: Operator, left: Value, right: Value) -> Value {
    let numbers = left.number.zip(right.number);
    let either_moves = left.may_change() || right.may_change();
    let (either_rises, either_falls) = (
        left.may_rise || right.may_rise,
        left.may_fall || right.may_fall,
    );
    // How `left - right` could move.
    let (gap_may_rise, gap_may_fall) = (
        left.may_rise || right.may_fall,
        left.may_fall || right.may_rise,
    );
    let compare = |test: fn(Ordering) -> bool| {
        let Some(order) = numbers.map(|(left, right)| left.cmp(&right)) else {
            return Value::truth(false, either_moves);
        };
        let orders = [Ordering::Less, Ordering::Equal, Ordering::Greater];
        let reachable =
            |other: &Ordering| (*other > order && gap_may_rise) || (*other < order && gap_may_fall);
        Value::truth(
            test(order),
            orders
                .into_iter()
                .filter(reachable)
                .any(|other| test(other) != test(order)),
        )
    };
    let compute = |apply: fn(Ratio, Ratio) -> Ratio, may_rise, may_fall| Value {
        number: numbers.map(|(left, right)| apply(left, right)),
        may_rise,
        may_fall,
    };
    let settles = |side: Value, truth: bool| side.holds() == truth && !side.may_change();
    match operator {
        Operator::Or => Value::truth(
            left.holds() || right.holds(),
            either_moves && !settles(left, true) && !settles(right, true),
        ),
        Operator::And => Value::truth(
            left.holds() && right.holds(),
            either_moves && !settles(left, false) && !settles(right, false),
        ),
        Operator::Less => compare(|order| order.is_lt()),
        Operator::LessOrEqual => compare(|order| order.is_le()),
        Operator::Equal => compare(|order| order.is_eq()),
        Operator::NotEqual => compare(|order| order.is_ne()),
        Operator::GreaterOrEqual => compare(|order| order.is_ge()),
        Operator::Greater => compare(|order| order.is_gt()),
        Operator::Add => compute(|a, b| a + b, either_rises, either_falls),
        Operator::Subtract => compute(|a, b| a - b, gap_may_rise, gap_may_fall),
        Operator::Multiply => compute(|a, b| a * b, either_moves, either_moves),
        Operator::Divide => compute(|a, b| a / b, either_moves, either_moves),
        Operator::Modulo => compute(|a, b| a % b, either_moves, either_moves),
    }
}

//! Turns evaluated values into the expressions that the runtime computes.

use wavesmith::authoring::{Expr, Op, TimerDef, TimerId};

use super::{Context, spots};
use crate::Location;
use crate::eval::{Amount, Node, Scalar};

/// Evaluates a value for a field that the runtime may compute.
pub(super) fn formula<'a>(cx: &mut Context<'a>, node: Node<'a>, amount: Amount) -> Option<Expr> {
    let scalar = cx.eval.amount(node, amount)?;
    encode(cx, scalar, node.at())
}

pub(super) fn encode(cx: &mut Context<'_>, scalar: Scalar, at: Location) -> Option<Expr> {
    encode_with_locations(cx, scalar, at).map(|(expr, _)| expr)
}

/// As [`encode`], for a field or one end of it. If the field is live, so is the result.
pub(super) fn encode_field(cx: &mut Context<'_>, scalar: Scalar, at: Location) -> Option<Expr> {
    let mut expr = encode(cx, scalar, at)?;
    if cx.eval.is_live() {
        make_live(&mut expr);
    }
    Some(expr)
}

/// A constant is left as it is, so that the checks can see its value.
pub(super) fn make_live(expr: &mut Expr) {
    if expr.as_constant().is_none() {
        expr.ops.push(Op::Live);
    }
}

/// Also returns the text that each step of the expression came from.
pub(super) fn encode_with_locations(
    cx: &mut Context<'_>,
    scalar: Scalar,
    at: Location,
) -> Option<(Expr, Vec<Location>)> {
    let (mut ops, locations): (Vec<_>, Vec<_>) = scalar.into_steps(at).into_iter().unzip();
    let mut depth = 0;
    for (op, &location) in ops.iter_mut().zip(&locations) {
        if let Op::Inside(set) = op {
            // Constants are evaluated before spot sets are numbered, so until here this is the set's declaration.
            *set = spots::boxes_of(cx, set.index(), location)?;
        }
        if let Op::Held(timed) = op {
            *timed = add_timer(cx, *timed, location)?;
        }
        depth = depth + 1 - op.arity();
        if depth > Expr::MAX_DEPTH {
            return cx.eval.too_deep(at);
        }
    }
    Some((ops.into(), locations))
}

/// Makes a timer for a condition that the evaluator numbered.
fn add_timer(cx: &mut Context<'_>, timed: TimerId, at: Location) -> Option<TimerId> {
    let condition = cx.eval.timed_condition(timed).clone();
    cx.eval.count_copies(at, condition.steps())?;
    let timer = TimerDef {
        scope: cx.scope,
        condition: encode(cx, condition, at)?,
    };
    Some(cx.level.add_timer(timer))
}

//! Turns evaluated values into the expressions that the runtime computes.

use wavesmith::authoring::{Expr, Op};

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
        depth = depth + 1 - op.arity();
        if depth > Expr::MAX_DEPTH {
            return cx.eval.too_deep(at);
        }
    }
    Some((ops.into(), locations))
}

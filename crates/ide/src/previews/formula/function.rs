//! Works a formula out for any value of one input, with the others held still.

use wavesmith::Ratio;
use wavesmith::authoring::{Expr, Op};
use wavesmith_compiler::internal::Formula;

use super::axis::{Axis, Bounds};
use super::corners;
use super::inputs::Input;
use super::scale::Scale;

/// The most inputs that are tried as the axis.
const MAX_TRIED: usize = 4;

/// A formula, with a value for each of its inputs.
pub(super) struct Function<'a> {
    formula: &'a Formula,
    /// The two ends, if the whole of it is a draw.
    draw: Option<[Expr; 2]>,
    inputs: &'a [Input],
    scale: Scale,
}

impl<'a> Function<'a> {
    pub(super) fn new(formula: &'a Formula, inputs: &'a [Input], scale: Scale) -> Self {
        Self {
            formula,
            draw: draw_ends(&formula.expr),
            inputs,
            scale,
        }
    }

    /// The value at the low and the high end of its draw, with one input set, and rounded as its field rounds it.
    pub(super) fn ends(&self, set: Option<(Op, Ratio)>) -> [Ratio; 2] {
        let rounded = |expr: &Expr| match (self.value(expr, set), self.formula.least_count) {
            (value, Some(least)) => value.floor().max(least.into()).into(),
            (value, None) => value,
        };
        match &self.draw {
            Some(ends) => ends.each_ref().map(rounded),
            None => [rounded(&self.formula.expr); 2],
        }
    }

    fn value(&self, expr: &Expr, set: Option<(Op, Ratio)>) -> Ratio {
        expr.value(|op| match set {
            Some((input, value)) if input == op => value,
            _ => self
                .inputs
                .iter()
                .find(|it| it.op == op)
                .map_or(Ratio::ZERO, |it| it.start),
        })
    }

    pub(super) fn label(&self, [low, high]: [Ratio; 2]) -> String {
        match low == high {
            true => self.scale.label(low),
            false => format!("{} to {}", self.scale.label(low), self.scale.label(high)),
        }
    }

    pub(super) fn length(&self) -> u64 {
        self.formula.expr.ops.len() as u64
    }

    pub(super) fn has_inner_draws(&self) -> bool {
        match &self.draw {
            Some(ends) => ends.iter().any(Expr::draws),
            None => self.formula.expr.draws(),
        }
    }

    /// The rounds or the clock if it reads them, and otherwise what its `curve`, `nth` or `pow` follows.
    pub(super) fn axis(&self, bounds: &Bounds) -> Option<Axis<'a>> {
        let ops = &self.formula.expr.ops;
        let corners =
            |input: &Input| corners::corners(ops, &|part, x| self.value(part, Some((input.op, x))));
        let along = |input: &'a Input| Axis::new(input, &corners(input), bounds);
        let order = match self.formula.is_live {
            true => [Op::Time, Op::Distance, Op::Round],
            false => [Op::Round, Op::Time, Op::Distance],
        };
        let mut clocks = order
            .into_iter()
            .filter_map(|op| self.inputs.iter().find(|it| it.op == op));
        clocks.find_map(along).or_else(|| {
            ops.iter()
                .find(|op| matches!(op, Op::Curve(_) | Op::Nth(_) | Op::Pow))?;
            let others = self
                .inputs
                .iter()
                .filter(|it| !matches!(it.op, Op::Base(_)));
            let axes = others.take(MAX_TRIED).filter_map(along);
            axes.min_by_key(|it| it.corners.is_empty())
        })
    }
}

fn draw_ends(expr: &Expr) -> Option<[Expr; 2]> {
    let (Op::DrawWhole | Op::DrawFine, ends) = expr.ops.split_last()? else {
        return None;
    };
    let mut missing = 1;
    let second = ends.iter().rposition(|op| {
        missing = missing + op.arity() - 1;
        missing == 0
    })?;
    Some([&ends[..second], &ends[second..]].map(|ops| ops.to_vec().into()))
}

//! The `check` lines of an expectation: conditions on what a run measures.

use std::collections::HashMap;

use wavesmith::authoring::expectation::{Check, Measure};
use wavesmith::authoring::{Op, Unit};
use wavesmith::{Ratio, Signal};
use wavesmith_syntax::Head;

use crate::eval::{Evaluator, Node, Role, bad_share, what_is_measured};
use crate::report::Reports;
use crate::resolve::Item;
use crate::{Code, Location};

/// What a check needs to know of its expectation.
pub(super) struct CheckContext {
    /// The signals that it sets, each with its value unless that is live.
    pub signals: HashMap<Signal, Option<Ratio>>,
    /// Whether it measures single rounds.
    pub has_round: bool,
}

pub(super) fn lower_check<'a>(
    eval: &mut Evaluator<'a>,
    item: &Item<'a>,
    context: &CheckContext,
) -> Option<Check> {
    let Head::Check { condition, share } = &item.statement.head else {
        return None;
    };
    eval.muted_if(item.statement.damaged, |eval| {
        let node = Node::new(item.site, condition, Role::Word("check"));
        let evaluated = eval.check_condition(node);
        let share = share.as_ref().map_or(Some(Ratio::ONE), |share| {
            share_of_seeds(
                eval,
                Node::new(item.site, share, Role::Phrase("a share of seeds")),
            )
        });
        let (scalar, measures) = evaluated?;
        let steps = scalar.into_steps(node.at()).into_iter();
        let ops = steps.map(|(op, at)| check_op(eval, op, at, context));
        let mut ops = ops.collect::<Option<Vec<_>>>()?;
        if measures.is_empty() {
            let error = Code::ChecksNothing.error(node.at(), "this check measures nothing");
            return eval.fail(error.with_help(what_is_measured()));
        }
        round_to_ticks(&mut ops, &measures);
        Some(Check {
            span: condition.span.range(),
            ops,
            measures,
            share: share?,
        })
    })
}

/// Numbers the measures from 0, and replaces each real signal by its starting value.
fn check_op(eval: &mut Evaluator<'_>, op: Op, at: Location, context: &CheckContext) -> Option<Op> {
    match op {
        Op::Signal(index) => match (eval.signals.get(index.index()), context.signals.get(&index)) {
            (None, _) => Some(Op::Signal(Signal::from_index(
                index.index() - eval.signals.len(),
            ))),
            (Some(signal), None) => Some(Op::Number(signal.start)),
            (Some(_), Some(&Some(value))) => Some(Op::Number(value)),
            (Some(_), Some(None)) => {
                let message = format!(
                    "{} is live here, so it has no single value for a check to use",
                    eval.quote(at)
                );
                eval.fail(
                    Code::NotMeasured
                        .error(at, message)
                        .with_help(what_is_measured()),
                )
            }
        },
        Op::Round if context.has_round => Some(op),
        Op::Round => {
            let error = Code::NotMeasured.error(at, "this expectation measures no single round");
            eval.fail(error.with_help(
                "give it a `segment` and `round: each`, and `round` is the one being measured",
            ))
        }
        Op::Number(_) | Op::If | Op::Nth(_) | Op::Curve(_) => Some(op),
        _ if op.apply(Ratio::ONE, Ratio::ONE).is_some() => Some(op),
        _ => {
            let text = eval.quote(at);
            let message =
                format!("a check is about a whole run and not one moment, so it cannot use {text}");
            eval.fail(
                Code::NotMeasured
                    .error(at, message)
                    .with_help(what_is_measured()),
            )
        }
    }
}

fn share_of_seeds<'a>(eval: &mut Evaluator<'a>, node: Node<'a>) -> Option<Ratio> {
    let share = eval.fixed(node, Unit::Number)?;
    if Ratio::ZERO < share && share <= Ratio::ONE {
        return Some(share);
    }
    let message = "a share of seeds is above 0%, and at most 100%";
    eval.fail(bad_share(eval.sources, node.at(), message))
}

/// Times are measured in whole ticks, so a duration that one is compared with rounds as it does in a field.
fn round_to_ticks(ops: &mut [Op], measures: &[Measure]) {
    use Op::{Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual, Number, Signal};
    for end in 3..=ops.len() {
        if let [Signal(measure), Number(ticks), operator]
        | [Number(ticks), Signal(measure), operator] = &mut ops[end - 3..end]
            && matches!(
                operator,
                Less | LessOrEqual | Equal | NotEqual | GreaterOrEqual | Greater
            )
            && measures[measure.index()].unit() == Unit::Duration
        {
            *ticks = ticks.round().into();
        }
    }
}

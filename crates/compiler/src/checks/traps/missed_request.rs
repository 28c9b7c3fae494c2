//! A `whenever` that resets its own signal stops for good if the signal is set again before it has seen it false.

use wavesmith::Ratio;
use wavesmith::authoring::{Action, Op, Rule, Trigger};

use super::{Condition, Traps};
use crate::checks::flow::bounds::Bounds;
use crate::words::quoted;
use crate::{Code, Diagnostic, Span};

pub(super) fn check(traps: &Traps<'_, '_, '_>, condition: Condition<'_>) -> Option<Diagnostic> {
    let (_, rule) = condition.rule?;
    let reads_only_signals = (condition.expr.ops.iter())
        .all(|op| matches!(op, Op::Signal(_) | Op::Number(_)) || op.arity() > 0 && !op.is_draw());
    if rule.trigger != Trigger::Whenever || rule.repeat.is_some() || !reads_only_signals {
        return None;
    }
    let signal = sure_actions(rule).find_map(|action| {
        let &Action::Set { signal, ref value } = action else {
            return None;
        };
        let ends_with = |value: Bounds| {
            let read = |op| {
                if op == Op::Signal(signal) {
                    value
                } else {
                    Bounds::anything()
                }
            };
            traps.spend(condition.expr.ops.len()) && !Bounds::of(condition.expr, read).can_hold()
        };
        let resets = match value.ops[..] {
            [Op::Number(value)] => {
                ends_with(Bounds::exactly(value)) && !is_set_elsewhere(traps, action)
            }
            [Op::Signal(it), Op::Number(step), Op::Subtract] => {
                it == signal
                    && step > Ratio::ZERO
                    && ends_with(Bounds::new(i64::MIN.into(), Ratio::ZERO))
            }
            _ => false,
        };
        resets.then_some(signal)
    })?;

    let (name, text) = (
        quoted(&traps.level.signals[signal].name),
        traps.text(condition.at),
    );
    let message = format!("this never fires again if {name} still makes it true on the next tick");
    let repeat = match condition.expr.ops.len() {
        1 => format!("every 1t until not {text}"),
        _ => format!("every 1t until not ({text})"),
    };
    let end = condition
        .at
        .file
        .at(Span::at(condition.mapped.head.span.end));
    Some(
        Code::MissedRequest
            .warning(condition.at, message)
            .with_help(format!(
                "a `whenever` fires again only after its condition has been false; add `{repeat}`"
            ))
            .with_fix(format!("add `{repeat}`"), end, format!(" {repeat}")),
    )
}

fn sure_actions(rule: &Rule) -> impl Iterator<Item = &Action> {
    let mut guarded_until = 0;
    let actions = rule.actions.iter().enumerate();
    actions.filter_map(move |(index, action)| {
        let is_sure = index >= guarded_until;
        if let &Action::If { length, .. } | &Action::Else { length } = action {
            guarded_until = guarded_until.max(index + 1 + length as usize);
        }
        is_sure.then_some(action)
    })
}

/// Whether another action gives the signal another value. It is then the level's own, and not a request of the game's.
fn is_set_elsewhere(traps: &Traps<'_, '_, '_>, reset: &Action) -> bool {
    let mut actions = traps
        .level
        .scopes()
        .flat_map(|it| traps.level.actions_of(it));
    actions.any(|other| {
        !traps.spend(1)
            || matches!((reset, other), (Action::Set { signal: a, .. }, Action::Set { signal: b, .. }) if a == b && reset != other)
    })
}

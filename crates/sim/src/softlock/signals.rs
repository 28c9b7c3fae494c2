//! Guesses the signal that a level waits for, so that the search can get past a lobby or a switch.

use wavesmith::authoring::{Expr, Op, Unit, Wait};
use wavesmith::{Activity, Ratio, Reason, Signal};
use wavesmith_compiler::internal::Bounds;

use crate::Playthrough;
use crate::why::Condition;

/// A value for a signal that is not among `taken`, with which a waiting condition of the segment could hold.
pub(super) fn helpful(run: &Playthrough<'_>, taken: &[(Signal, Ratio)]) -> Option<(Signal, Ratio)> {
    let director = run.director();
    let def = director.level().blueprint();
    if def.signals.is_empty() {
        return None;
    }
    let inspection = director.inspect(&run.spots());
    let mut waits = inspection.waits().to_vec();
    waits.retain(|wait| matches!(wait.status.reason, Reason::Condition { .. }));
    let is_ending = |wait: &Wait| matches!(wait.status.activity, Activity::SegmentEnd(_));
    waits.sort_by_key(|wait| (!is_ending(wait), !wait.holds_cleared));

    // First a signal without which a condition can never hold, and then one that would end the segment now.
    let needed = waits.iter().map(|wait| (wait, false));
    let sufficient = waits
        .iter()
        .filter(|wait| is_ending(wait))
        .map(|wait| (wait, true));
    needed.chain(sufficient).find_map(|(wait, as_of_now)| {
        let condition = Condition::of(def, wait.status.activity, None)?.expr;
        let value_with = |setting: Option<(Signal, Ratio)>| {
            Bounds::of(condition, |op| match (op, setting) {
                (Op::Signal(signal), Some((set, value))) if signal == set => Bounds::exactly(value),
                _ if as_of_now || matches!(op, Op::Signal(_) | Op::Round) => {
                    Bounds::exactly(inspection.read(&[op], wait.context))
                }
                _ => Bounds::anything(),
            })
        };
        let signals = condition.ops.iter().filter_map(|&op| match op {
            Op::Signal(signal) if taken.iter().all(|it| it.0 != signal) => Some(signal),
            _ => None,
        });
        let mut settings = signals.take(4).flat_map(|signal| {
            let values = candidates(condition, def.signals[signal].unit);
            values.into_iter().map(move |value| (signal, value))
        });
        let is_blocked = !value_with(None).can_hold();
        settings.find(|&setting| is_blocked && value_with(Some(setting)).can_hold())
    })
}

/// Both values of a switch; otherwise the whole numbers at and next to those in the condition.
fn candidates(condition: &Expr, unit: Unit) -> Vec<Ratio> {
    if unit == Unit::Condition {
        return vec![Ratio::ONE, Ratio::ZERO];
    }
    let numbers = condition.ops.iter().filter_map(|op| match op {
        Op::Number(number) => Some(number.floor()),
        _ => None,
    });
    let near = numbers
        .take(4)
        .flat_map(|it| [it, it.saturating_add(1), it.saturating_sub(1)]);
    near.filter(|&it| it >= 0).map(Ratio::from).collect()
}

//! The `weight` action rounds down, so a weight such as `0.3 - evo / 2` is 0.

use foldhash::HashMap;
use wavesmith::Ratio;
use wavesmith::authoring::{Action, Item, Op, Pick, Trigger};

use super::Traps;
use crate::lower::WeightAction;
use crate::words::quoted;
use crate::{Code, Diagnostic, Edit};

pub(super) fn check(traps: &Traps<'_, '_, '_>) -> Vec<Diagnostic> {
    let actions = &traps.checker.lowered.weight_actions;
    let mut counts = HashMap::default();
    for action in actions {
        *counts.entry((action.table, action.entry)).or_insert(0) += 1;
    }
    let rounded = actions.iter().filter(|it| can_be_a_fraction(traps, it));
    let warnings = rounded.map(|action| {
        let text = traps.text(action.value_at);
        let message = format!("a weight is rounded down, so {} is 0 whenever it is below 1", quoted(text));
        let warning = Code::RoundedWeight.warning(action.value_at, message);
        let is_alone = counts[&(action.table, action.entry)] == 1;
        match is_alone.then(|| live_instead(traps, action)).flatten() {
            Some(edits) => warning
                .with_help(format!("give the entry `weight: live({text})` in place of this action: there, fractions count"))
                .with_fix_of_edits("make the entry's weight live", edits),
            None => warning.with_help("multiply all the table's weights by 100, or give the entry a live weight, in which fractions count"),
        }
    });
    warnings.collect()
}

/// Whether it lies between 0 and 1 as the level starts, or once its signals have risen by one.
fn can_be_a_fraction(traps: &Traps<'_, '_, '_>, action: &WeightAction) -> bool {
    [Ratio::ZERO, Ratio::ONE].into_iter().any(|rise| {
        let value = action.value.value(|op| match op {
            Op::Signal(signal) => traps.level.signals[signal].initial + rise,
            Op::Round => Ratio::ONE,
            _ => Ratio::ZERO,
        });
        Ratio::ZERO < value && value < Ratio::ONE
    })
}

fn live_instead(traps: &Traps<'_, '_, '_>, action: &WeightAction) -> Option<[Edit; 2]> {
    // `time` and the like would mean something else in a table.
    let means_the_same = |op: &Op| {
        matches!(op, Op::Signal(_) | Op::Number(_) | Op::Round) || op.arity() > 0 && !op.is_draw()
    };
    let (table, entry) = (action.table.index(), action.entry);
    let entry = traps.checker.mapped(Item::Entry { table, entry })?;
    let can_move = action.value.ops.iter().all(means_the_same)
        && traps.level.tables[action.table].pick == Pick::Random
        && entry.head.file == action.at.file
        && applies_throughout(traps, action);
    let value = format!("live({})", traps.text(action.value_at));
    let mut edits = [
        traps.set_field(entry, "weight", &value),
        traps.remove(action.at),
    ];
    edits.sort_by_key(|it| it.location);
    can_move.then_some(edits)
}

/// Whether it runs on a timer, without an `if`, and is not meant for one segment among several.
fn applies_throughout(traps: &Traps<'_, '_, '_>, action: &WeightAction) -> bool {
    let level = traps.level;
    let id = level.tables[action.table].entries[action.entry].plain.id;
    let only_segment = level.segments.iter().filter(|_| level.segments.len() == 1);
    let mut rules = level
        .rules
        .iter()
        .chain(only_segment.flat_map(|it| &it.rules));
    rules.any(|rule| {
        traps.spend(1 + rule.actions.len())
            && rule.trigger == Trigger::At
            && (rule.repeat.is_some() || rule.head.as_constant() == Some(Ratio::ZERO))
            && !rule
                .actions
                .iter()
                .any(|it| matches!(it, Action::If { .. }))
            && (rule.actions.iter())
                .any(|it| matches!(*it, Action::Weight { entry, .. } if entry == id))
    })
}

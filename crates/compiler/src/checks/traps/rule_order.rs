//! `when cleared` is tested before an `at` below it, which may be the last thing that the segment waits for.

use wavesmith::authoring::{Action, Op, Rule, Scope, Trigger};

use super::{Condition, Traps};
use crate::checks::flow::bounds::Bounds;
use crate::{Code, Diagnostic, Edit, Span};

pub(super) fn check(traps: &Traps<'_, '_, '_>, condition: Condition<'_>) -> Option<Diagnostic> {
    let (Scope::Segment(segment), Some((index, _))) = (condition.scope, condition.rule) else {
        return None;
    };
    let def = &traps.level.segments[segment];
    let ends_when_cleared = (def.until.as_ref()).map_or(def.length.is_none(), |until| {
        let cleared = |op| {
            if op == Op::Cleared {
                Bounds::exactly(true)
            } else {
                Bounds::anything()
            }
        };
        Bounds::of(until, cleared).must_hold()
    });
    if condition.expr.ops != [Op::Cleared] || !ends_when_cleared || !traps.spend(def.rules.len()) {
        return None;
    }
    let may_come_last = |rule: &Rule| {
        let mut spawns = rule.actions.iter().filter_map(Action::as_spawn);
        let is_at_the_start = rule.head.as_constant() == Some(0.into());
        let is_awaited = match &rule.repeat {
            None => rule.trigger == Trigger::At && !is_at_the_start,
            Some(repeat) => repeat.times.is_some() || repeat.until.is_some(),
        };
        let ends_with_a_firing = rule.repeat.iter().all(|it| it.until.is_none());
        let leaves = rule.actions.iter().any(|it| matches!(it, Action::Goto(_)));
        is_awaited
            && !leaves
            && !(ends_with_a_firing && spawns.any(|it| !traps.level.spawns[it].is_support()))
    };
    let last = def
        .rules
        .iter()
        .rposition(may_come_last)
        .filter(|&it| it > index)?;
    let (own, other) = (
        condition.mapped.whole,
        traps.checker.lowered.map.rule(condition.scope, last)?,
    );
    let warning = Code::ClearedEarly
        .warning(condition.at, "the segment may end without this rule firing")
        .with_label(
            other.head,
            "if this finishes last, the segment ends before the rule above is tested again",
        )
        .with_help("rules are tested from the top, so move this one below the other");
    if own.file != other.whole.file {
        return Some(warning);
    }
    let text = traps.checker.lowered.sources.text(own.file);
    let line = text[..other.whole.span.start].rsplit('\n').next()?;
    let separator = if line.trim().is_empty() {
        format!("\n{line}")
    } else {
        ", ".to_owned()
    };
    let end = own.file.at(Span::at(other.whole.span.end));
    let edits = [
        traps.remove(own),
        Edit::new(end, separator + traps.text(own)),
    ];
    Some(warning.with_fix_of_edits("move it below the other rule", edits))
}

//! `killed` counts for the whole level, so an `until` on it may hold as its round starts.

use wavesmith::Segment;
use wavesmith::authoring::{Op, Scope, Subject};

use super::givers::Giver;
use super::{Condition, Traps};
use crate::checks::flow::bounds::Bounds;
use crate::words::quoted;
use crate::{Code, Diagnostic};

pub(super) fn check(traps: &Traps<'_, '_, '_>, condition: Condition<'_>) -> Option<Diagnostic> {
    let (Scope::Segment(segment), None) = (condition.scope, condition.rule) else {
        return None;
    };
    let (index, subject) = condition.ops().find_map(|(index, op)| match op {
        Op::Killed(subject) => Some((index, subject)),
        _ => None,
    })?;
    let holds_with = |kills: Bounds| {
        let read = |op| {
            if op == Op::Killed(subject) {
                kills
            } else {
                Bounds::anything()
            }
        };
        Bounds::of(condition.expr, read).must_hold()
    };
    let (carried, source) = match traps.level.rounds_of(segment) {
        Some(_) => (u64::from(u32::MAX), "rounds"),
        None => (sure_before(traps, segment, subject)?, "segments"),
    };
    // With `round` in it, the goal may well rise from round to round.
    if condition.expr.ops.contains(&Op::Round)
        || holds_with(Bounds::exactly(0))
        || !holds_with(Bounds::exactly(carried))
    {
        return None;
    }
    let message = format!(
        "{} also counts the kills of earlier {source}, so the segment ends as it starts",
        quoted(traps.text(condition.step(index)?))
    );
    let help = "`killed` is never reset: raise the goal each time, or wait for `dead`, `cleared` or `remaining`";
    Some(
        Code::TrueTooSoon
            .warning(condition.at, message)
            .with_help(help),
    )
}

/// The members that the segments above spawn by name, at fixed times.
fn sure_before(traps: &Traps<'_, '_, '_>, segment: Segment, subject: Subject) -> Option<u64> {
    let mut members = 0u64;
    for earlier in (0..segment.index()).map(Segment::from_index) {
        for giver in traps.givers(Scope::Segment(earlier), Some(subject))? {
            if let Giver::Spawn(spawn, _) = giver
                && traps.start_of(giver).is_some()
                && traps.table_of(giver).is_none()
                && let Some(count) = traps.level.spawns[spawn].count.exact()
            {
                let count = count.as_constant().map_or(0, |it| it.floor().max(0));
                members = members.saturating_add(count as u64);
            }
        }
    }
    Some(members)
}

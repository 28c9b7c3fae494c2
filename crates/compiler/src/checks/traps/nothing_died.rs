//! `dead(elite)` holds at once if a table happens to give no elite.

use wavesmith::Ratio;
use wavesmith::authoring::{Expr, Op, Pick, Scope, Subject, TableId};

use super::givers::Giver;
use super::{Condition, Traps};
use crate::checks::flow::bounds::Bounds;
use crate::words::quoted;
use crate::{Code, Diagnostic};

pub(super) fn check(traps: &Traps<'_, '_, '_>, condition: Condition<'_>) -> Option<Diagnostic> {
    condition.ops().find_map(|(index, op)| match op {
        Op::Dead(subject @ Subject::Kind(_)) => check_kind(traps, condition, index, subject),
        _ => None,
    })
}

fn check_kind(
    traps: &Traps<'_, '_, '_>,
    condition: Condition<'_>,
    index: usize,
    kind: Subject,
) -> Option<Diagnostic> {
    let level = traps.level;
    let is_own_boss = matches!(condition.scope, Scope::Stage { boss, .. } if kind == Subject::Kind(level.bosses[boss].kind));
    if is_own_boss || condition.expr.ops.contains(&Op::Killed(kind)) {
        return None;
    }
    let own = traps.givers(condition.scope, Some(kind))?;
    let givers = if own.is_empty() {
        traps.all_givers(kind)?
    } else {
        own
    };
    if !givers.iter().all(|&it| may_give_none(traps, it, kind)) {
        return None;
    }
    // It is harmless where the condition also waits for everything to be dead.
    let without_clearing = |op| match op {
        Op::Cleared => Bounds::exactly(false),
        _ => Bounds::anything(),
    };
    if !Bounds::of(condition.expr, without_clearing).can_hold() {
        return None;
    }

    let (at, name) = (condition.step(index)?, level.name_of(kind));
    let text = traps.text(at);
    let message = format!(
        "{} is true even though nothing has died, if no {} comes",
        quoted(text),
        quoted(name)
    );
    let label = format!("this may not spawn any {}", quoted(name));
    let warning = Code::NothingDied
        .warning(at, message)
        .with_label(traps.head_of(*givers.first()?)?, label);
    if condition.rule.is_none() {
        return Some(
            warning
                .with_help("spawn one by name, so that one is sure to come, or wait for `cleared`"),
        );
    }
    // `killed` never starts afresh, so it would also count those of other rounds and segments.
    let repeats = matches!(condition.scope, Scope::Segment(it) if level.rounds_of(it).is_some());
    let is_alone = !repeats && traps.all_givers(kind)?.len() == givers.len();
    let Some(argument) = text.strip_prefix("dead").filter(|_| is_alone) else {
        return Some(
            warning.with_help(
                "to act when one dies, its kind needs a `boss` block with an `on death`",
            ),
        );
    };
    let both = format!("{text} and killed{argument} > 0");
    let is_operand = condition.expr.ops.get(index + 1) == Some(&Op::Not);
    let replacement = if is_operand {
        format!("({both})")
    } else {
        both.clone()
    };
    Some(
        warning
            .with_help(format!(
                "write `{both}`; or, if one must come, spawn it by name"
            ))
            .with_fix(format!("write `{both}`"), at, replacement),
    )
}

/// Whether luck may leave it without a member of the kind.
fn may_give_none(traps: &Traps<'_, '_, '_>, giver: Giver<'_>, kind: Subject) -> bool {
    if let Giver::Spawn(spawn, _) = giver
        && let Some(count) = traps.level.spawns[spawn].count.exact()
        && may_draw_zero(count)
    {
        return true;
    }
    traps
        .table_of(giver)
        .is_some_and(|table| has_other_picks(traps, table, kind))
}

fn may_draw_zero(count: &Expr) -> bool {
    count.draws() && Bounds::of(count, |_| Bounds::at_least(1)).low < Ratio::ONE
}

fn has_other_picks(traps: &Traps<'_, '_, '_>, table: TableId, kind: Subject) -> bool {
    let (level, table) = (traps.level, &traps.level.tables[table]);
    table.pick == Pick::Random
        && table.entries.iter().any(|entry| {
            let mut gives = false;
            match entry.inner_table() {
                Some(inner) if level.table_gives(inner, kind) => {
                    return has_other_picks(traps, inner, kind);
                }
                Some(_) => {}
                None if entry.squad().is_empty() => gives = Subject::Kind(entry.kind) == kind,
                None => {
                    gives = entry.squad().iter().any(|line| {
                        Subject::Kind(level.named_entries[line.entry].kind) == kind
                            && !may_draw_zero(&line.count)
                    });
                }
            }
            !gives
        })
}

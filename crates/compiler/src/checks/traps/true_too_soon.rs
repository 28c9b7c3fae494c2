//! `until: alive <= 2` holds before the members that it is about have come.

use wavesmith::Ratio;
use wavesmith::authoring::{Cast, Expr, Op, Scope, Subject, Trigger};

use super::givers::Giver;
use super::{Condition, Traps};
use crate::checks::flow::bounds::Bounds;
use crate::resolve::{ScopeId, Space};
use crate::words::quoted;
use crate::{Code, Diagnostic, Location};

/// Stands for a number of members that is not known.
const MANY: u64 = 1 << 32;

/// What one source adds to `alive`.
struct Arrival {
    /// The tick of its first order.
    first: u64,
    first_batch: u64,
    total: u64,
}

pub(super) fn check(traps: &Traps<'_, '_, '_>, condition: Condition<'_>) -> Option<Diagnostic> {
    // A `whenever` that refills a segment is meant to fire while it is empty.
    if (condition.rule).is_some_and(|(_, rule)| rule.trigger == Trigger::Whenever) {
        return None;
    }
    let timers = &traps.level.timers;
    let with_timers = condition.ops().flat_map(|(index, op)| {
        let inner = match op {
            Op::Held(timer) => &timers[timer].condition.ops[..],
            _ => &[],
        };
        inner.iter().copied().chain([op]).map(move |op| (index, op))
    });
    let mut counts = with_timers.filter_map(|(index, op)| match op {
        Op::AliveInLevel => Some((index, None)),
        Op::Alive(subject) => Some((index, Some(subject))),
        _ => None,
    });
    let (index, subject) = counts.next()?;
    // Several subjects are judged together, by all that the scope spawns.
    let subject = subject.filter(|&it| counts.all(|(_, other)| other == Some(it)));
    let mut givers = traps.givers(condition.scope, subject)?;
    givers.retain(|&giver| arrival(traps, giver).is_some());
    let arrivals: Vec<_> = givers.iter().filter_map(|&it| arrival(traps, it)).collect();
    let first = arrivals.iter().map(|it| it.first).min()?;
    // Such a rule may be waiting for what the segment before left alive.
    let starts_late = givers.iter().all(|&it| traps.start_of(it) != Some(0));
    let comes_elsewhere = |subject| {
        traps
            .all_givers(subject)
            .is_none_or(|all| all.len() > givers.len())
    };
    if condition.rule.is_some() && starts_late && subject.is_none_or(comes_elsewhere) {
        return None;
    }

    let value = |time: u64, alive: Bounds| {
        let read = |op| match op {
            Op::AliveInLevel | Op::Alive(_) => alive,
            Op::Time => Bounds::exactly(time),
            Op::Cleared => Bounds::exactly(false),
            _ => Bounds::anything(),
        };
        Bounds::of(condition.expr, |op| match op {
            // A condition on `time` may not have held all along.
            Op::Held(timer) if !timers[timer].condition.ops.contains(&Op::Time) => {
                let holds = Bounds::of(&timers[timer].condition, read).must_hold();
                Bounds::new(if holds { time } else { 0 }.into(), time.into())
            }
            _ => read(op),
        })
    };
    let holds_too_soon = |time: u64| {
        let come = arrivals.iter().filter(|it| it.first < time);
        let come: u64 = come.map(|it| it.first_batch).sum();
        let total: u64 = arrivals.iter().map(|it| it.total).sum();
        value(time, Bounds::new(Ratio::ZERO, come.into())).must_hold()
            && !value(time, Bounds::exactly(total)).must_hold()
    };
    // Only the first segment's `until` is tested before the orders of the tick on which it starts.
    let is_tested_later = condition.rule.is_none() && !is_first_segment(traps, condition.scope);
    let first_test = u64::from(is_tested_later);
    if !holds_too_soon(first_test) && !holds_too_soon(first.max(first_test)) {
        return None;
    }

    let outcome = condition
        .rule
        .map_or("the segment ends", |_| "the rule fires");
    let message = format!(
        "{} is true before the members have spawned, so {outcome} too soon",
        quoted(traps.text(condition.at))
    );
    let warning = Code::TrueTooSoon.warning(condition.at, message).with_label(
        traps.head_of(givers[0])?,
        "`alive` does not count those that are still to come",
    );
    Some(match fix(traps, condition, index, &givers) {
        Some((at, text)) => warning
            .with_help(format!(
                "write `{text}` in place of {}",
                quoted(traps.text(at))
            ))
            .with_fix(format!("write `{text}`"), at, text),
        None => warning.with_help("name the spawn with `as`, and also wait until it has `spawned`"),
    })
}

fn is_first_segment(traps: &Traps<'_, '_, '_>, scope: Scope) -> bool {
    let first = traps
        .level
        .segments
        .ids()
        .find(|&it| !traps.level.is_outer(it));
    first.map(Scope::Segment) == Some(scope)
}

/// `None` for support, and for what has no fixed start.
fn arrival(traps: &Traps<'_, '_, '_>, giver: Giver<'_>) -> Option<Arrival> {
    let start = traps.start_of(giver)?;
    let bounds = |expr| Bounds::of(expr, |_| Bounds::at_least(0));
    let most = |expr| bounds(expr).high.floor().clamp(0, MANY as i64) as u64;
    match giver {
        Giver::Spawn(spawn, rule) => {
            let spawn = &traps.level.spawns[spawn];
            let count = spawn.count.exact().filter(|_| !spawn.is_support())?;
            let (unit, picks_squads) = match &spawn.cast {
                Cast::Named(squad) => (squad.len() as u64, false),
                &Cast::Table(table) => (1, traps.level.tables[table].is_scripted()),
            };
            let batch = match spawn.pacing {
                Some(_) if !picks_squads => spawn.batch.as_ref().map_or(1, most),
                _ => most(count),
            };
            let delay = spawn
                .delay
                .as_ref()
                .map_or(0, |it| bounds(it).low.floor().max(0));
            let repeats = rule.is_some_and(|it| it.repeat.is_some());
            Some(Arrival {
                first: start.saturating_add(delay as u64),
                first_batch: (batch * unit).min(spawn.cap.as_ref().map_or(MANY, most)),
                total: if repeats {
                    MANY
                } else {
                    (most(count) * unit).min(MANY)
                },
            })
        }
        Giver::Phase(phase) => {
            let phase = &traps.level.phases[phase];
            (phase.total.is_some() || phase.plain.end != u64::MAX).then(|| Arrival {
                first: start.saturating_add(1),
                first_batch: MANY,
                total: phase.total.as_ref().map_or(MANY, most),
            })
        }
        Giver::Camp(_) => None,
    }
}

/// The text to replace, and its replacement. `index` is that of the `alive`.
fn fix(
    traps: &Traps<'_, '_, '_>,
    condition: Condition<'_>,
    index: usize,
    givers: &[Giver<'_>],
) -> Option<(Location, String)> {
    if let [only] = *givers
        && let Some(name) = name_of(traps, only)
    {
        let at = condition.step(alternative_around(condition.expr, index))?;
        let is_written_here = condition.at.span.to(at.span) == condition.at.span;
        return is_written_here.then(|| (at, format!("spawned({name}) and {}", traps.text(at))));
    }
    let at = condition.step(index)?;
    let symbols = &traps.checker.lowered.symbols;
    let is_counted = |&giver: &Giver<'_>| match giver {
        Giver::Spawn(_, rule) => rule.is_some_and(|it| {
            it.repeat
                .iter()
                .all(|it| it.times.is_some() && it.until.is_none())
        }),
        Giver::Phase(phase) => traps.level.phases[phase].total.is_some(),
        Giver::Camp(_) => false,
    };
    let suits = traps.text(at) == "alive"
        && matches!(condition.scope, Scope::Segment(_))
        && symbols
            .find(ScopeId::LEVEL, Space::Value, "remaining")
            .is_none()
        && givers.iter().all(is_counted);
    suits.then(|| (at, "remaining".to_owned()))
}

/// A name of which `spawned` holds once this source has finished.
fn name_of<'l>(traps: &Traps<'_, 'l, '_>, giver: Giver<'_>) -> Option<&'l str> {
    let level = traps.level;
    let subject = match giver {
        Giver::Spawn(_, rule) if rule?.repeat.is_some() => return None,
        Giver::Spawn(spawn, _) => match (level.spawns[spawn].label, &level.spawns[spawn].cast) {
            (Some(label), _) => Subject::Label(label),
            (None, Cast::Named(squad)) => {
                let kind = Subject::Kind(level.named_entries[squad[0]].kind);
                let finishes = |&it: &Giver<'_>| arrival(traps, it).is_some();
                traps
                    .all_givers(kind)?
                    .iter()
                    .all(finishes)
                    .then_some(kind)?
            }
            (None, Cast::Table(_)) => return None,
        },
        Giver::Phase(phase) => Subject::Phase(phase),
        Giver::Camp(_) => return None,
    };
    // In a template, the level's name for it starts with that of the use.
    level.name_of(subject).rsplit('.').next()
}

/// The last op of the operand of the outermost `or`s that holds the op at `index`.
fn alternative_around(expr: &Expr, index: usize) -> usize {
    let mut last = expr.ops.len() - 1;
    while expr.ops[last] == Op::Or {
        let (mut right_start, mut missing) = (last, 1);
        while missing > 0 {
            right_start -= 1;
            missing = missing + expr.ops[right_start].arity() - 1;
        }
        last = if index < right_start {
            right_start - 1
        } else {
            last - 1
        };
    }
    last
}

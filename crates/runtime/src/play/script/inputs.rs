//! What `time`, `dead(x)`, `cleared` and the like are at present.

use super::bosses;
use super::frame::{BossRef, Frame};
use super::rules::Rules;
use super::timers;
use crate::base::Ratio;
use crate::model::eval::{Sample, steady};
use crate::model::{Op, Subject};
use crate::play::DirectorRef;
use crate::play::members::kills;
use crate::play::members::{belongs, living};
use crate::play::progress;
use crate::play::sources::tables;
use crate::play::sources::{phases, spawns};

/// The flag says that it changes unevenly.
pub(super) fn input(director: DirectorRef<'_>, op: Op, frame: &Frame) -> (Sample, bool) {
    let (state, now) = (director.state, director.now());
    let value = match op {
        Op::Time => {
            let value = now.saturating_sub(frame.began).into();
            return (
                Sample {
                    value,
                    slope: Ratio::ONE,
                },
                false,
            );
        }
        Op::Distance => {
            let value = state.scroll.distance(now) - frame.distance;
            let slope = state.scroll.speed(now);
            return (Sample { value, slope }, state.scroll.curve_left(now) > 0);
        }
        Op::Held(timer) => return timers::read(director, timer, frame),
        Op::Remaining => {
            return (
                steady(progress::remaining(director).into()),
                director.level.has_timed_counts,
            );
        }
        Op::Killed(subject) => kills::count(director, subject).into(),
        Op::Signal(signal) => state.signals[signal],
        Op::Round => frame.round.unwrap_or(state.segments.round.max(1)).into(),
        Op::Cleared => is_cleared(director, frame).into(),
        Op::AliveInLevel => director.engine.ledger.heads().into(),
        Op::Alive(subject) => alive(director, subject).into(),
        Op::Spawned(subject) => (bosses::own_ticket(director.level, subject, frame).is_some()
            || has_spawned(director, subject, frame))
        .into(),
        Op::Dead(subject) => is_dead(director, subject, frame).into(),
        Op::Health(subject) => health(director, subject, frame),
        Op::Reached(checkpoint) => state.reached[checkpoint].into(),
        Op::Inside(set) => state
            .scene
            .has_focus_inside(&director.level.def, set)
            .into(),
        _ => Ratio::ZERO,
    };
    (steady(value), false)
}

fn alive(director: DirectorRef<'_>, subject: Subject) -> u64 {
    let state = director.state;
    match subject {
        Subject::Label(label) => state.counts.labels[label].members.alive,
        Subject::Phase(phase) => state.phases.members(phase).alive,
        Subject::Camp(camp) => state.camps.members(camp).alive,
        Subject::Table(table) => tables::alive(director, table),
        Subject::Kind(kind) => (director.level.tables.of_kinds[kind].iter())
            .map(|&entry| u64::from(director.alive(entry)))
            .fold(state.adopted.alive(kind).into(), u64::saturating_add),
    }
}

fn has_spawned(director: DirectorRef<'_>, subject: Subject, frame: &Frame) -> bool {
    let (level, state) = (director.level, director.state);
    match subject {
        Subject::Label(label) => {
            let it = &state.counts.labels[label];
            it.started
                && it.unfinished == 0
                && it.members.pending == 0
                && !bosses::has_yet_to_start(director, label, frame)
        }
        Subject::Phase(phase) => {
            phases::has_ended(director, phase) && state.phases.members(phase).pending == 0
        }
        Subject::Camp(camp) => state.camps.has_spawned(camp),
        Subject::Table(_) => false,
        Subject::Kind(kind) => {
            state.counts.kinds_started[kind]
                && !(state.spawns.unfinished()).any(|run| spawns::may_give(level, run.spawn, kind))
                && !(state.respawns.pending().iter())
                    .any(|record| belongs(director, record, subject))
                && !phases::running(director).any(|phase| phases::may_give(level, phase, kind))
        }
    }
}

fn is_dead(director: DirectorRef<'_>, subject: Subject, frame: &Frame) -> bool {
    match bosses::own_ticket(director.level, subject, frame) {
        Some(ticket) => living(director, ticket).is_none(),
        None => alive(director, subject) == 0 && has_spawned(director, subject, frame),
    }
}

fn health(director: DirectorRef<'_>, subject: Subject, frame: &Frame) -> Ratio {
    if is_dead(director, subject, frame) {
        return Ratio::ZERO;
    }
    let own = bosses::own_ticket(director.level, subject, frame);
    let counts = |ticket| match own {
        Some(boss) => ticket == boss,
        None => living(director, ticket).is_some_and(|record| belongs(director, record, subject)),
    };
    let reports = director
        .state
        .roster
        .health()
        .iter()
        .filter(|report| counts(report.ticket));
    reports
        .map(|report| report.share)
        .min()
        .unwrap_or(Ratio::ONE)
}

/// In a stage it is about that stage's spawns, and at the top level about the running segment.
pub(super) fn is_cleared(director: DirectorRef<'_>, frame: &Frame) -> bool {
    let segments = &director.state.segments;
    match (frame.boss, segments.current) {
        (Some(boss), _) => is_stage_cleared(director, boss),
        (None, _) if director.level.def.segments.is_empty() => {
            is_scope_cleared(director, &director.state.rules)
        }
        (None, None) => segments.visits > 0,
        (None, Some(_)) => {
            let is_past = frame.owner.segment.is_some() && frame.owner.visit != segments.visits;
            is_past || is_scope_cleared(director, &segments.rules)
        }
    }
}

fn is_scope_cleared(director: DirectorRef<'_>, rules: &Rules) -> bool {
    let owner = rules.frame.owner;
    !rules.holds_cleared()
        && director.state.counts.hold(owner.segment).is_empty()
        && phases::have_ended(director, owner.segment)
        && !(director.state.bosses.iter()).any(|boss| {
            boss.rules.frame.owner == owner && !boss.ended
                || boss.awaits_on_death(director.level, owner)
        })
}

fn is_stage_cleared(director: DirectorRef<'_>, stage: BossRef) -> bool {
    let (mut bosses, mut runs) = (director.state.bosses.iter(), director.state.spawns.in_use());
    !bosses.any(|boss| boss.rules.frame.boss == Some(stage) && boss.rules.holds_cleared())
        && !runs.any(|run| {
            run.frame.boss == Some(stage) && !director.level.def.spawns[run.spawn].is_support()
        })
}

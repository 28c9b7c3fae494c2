//! Decides from an [`Outlook`] whether a run is stuck, whether that was meant, and what is to blame.

use wavesmith::authoring::{
    Action, Blueprint, Count, Expr, Op, PhaseId, Rule, Scope, SpawnId, Trigger, Wait,
};
use wavesmith::{Activity, Progress, Reason, Segment};

use super::outlook::Outlook;

/// Why a run can never leave its segment, or never finish.
#[derive(Clone, Debug)]
pub(super) enum Stall {
    /// A source, a rule or the segment's `until` waits for ever.
    Waits(Wait),
    /// This spawn is started again each time that its members die.
    Respawns(SpawnId),
    /// The segment is written to last for ever.
    Meant,
}

/// `None` unless the run is certainly stuck.
pub(super) fn diagnose(outlook: &Outlook<'_>) -> Option<Stall> {
    let progress = outlook.director.progress();
    if outlook.possible.jumps || progress.finished || progress.time_left.is_some() {
        return None;
    }
    let Some(segment) = progress.segment else {
        return diagnose_finish(outlook);
    };
    let context = outlook.now.running();
    let stall = match &outlook.def.segments[segment].until {
        None => blame_holders(outlook, &progress)?,
        Some(until) if outlook.could_trigger(until, context) => return None,
        Some(until) if until.as_constant().is_some() => Stall::Meant,
        Some(until) if !outlook.can_clear && outlook.waits_only_for_cleared(until, context) => {
            blame_holders(outlook, &progress)?
        }
        Some(until) => blame_until(outlook, until)?,
    };
    match stall {
        Stall::Meant => Some(closed_exit(outlook, segment).map_or(stall, Stall::Waits)),
        _ => Some(stall),
    }
}

/// Whether a segment has something after it: another segment, or another of a fixed number of rounds.
pub(super) fn is_followed(def: &Blueprint, progress: &Progress) -> bool {
    progress
        .rounds
        .is_some_and(|rounds| progress.round < rounds)
        || progress
            .segment
            .is_some_and(|it| follower(def, it).is_some())
}

pub(super) fn follower(def: &Blueprint, segment: Segment) -> Option<Segment> {
    let next = def.segments[segment].next;
    Some(next.unwrap_or(Segment::from_index(segment.index() + 1)))
        .filter(|&it| def.segments.has(it))
}

fn blame_holders(outlook: &Outlook<'_>, progress: &Progress) -> Option<Stall> {
    let stuck: Vec<_> = outlook.stuck_holders().collect();
    if stuck
        .iter()
        .any(|wait| is_written_endless(outlook.def, wait))
    {
        return Some(Stall::Meant);
    }
    match (stuck.first(), outlook.undying_boss()) {
        (Some(&wait), _) => Some(Stall::Waits(wait.clone())),
        (None, Some(spawn)) if is_followed(outlook.def, progress) => Some(Stall::Respawns(spawn)),
        (None, boss) => boss.map(|_| Stall::Meant),
    }
}

/// Blames a spawn or phase that the condition waits for, if one is stuck, and otherwise the condition.
fn blame_until(outlook: &Outlook<'_>, until: &Expr) -> Option<Stall> {
    let subjects = until.ops.iter().filter_map(|&op| match op {
        Op::Dead(subject) | Op::Spawned(subject) => Some(subject),
        _ => None,
    });
    let mut sources = subjects.flat_map(|subject| outlook.sources_of(subject));
    let stuck = sources.find(|&index| {
        !outlook.could_finish(index) && !is_written_endless(outlook.def, &outlook.waits[index])
    });
    let mut waits = outlook.waits.iter();
    let ending = waits.find(|wait| matches!(wait.status.activity, Activity::SegmentEnd(_)));
    let wait = stuck.map(|index| &outlook.waits[index]).or(ending)?;
    Some(Stall::Waits(wait.clone()))
}

/// The rule that was to lead out of an endless segment, and no longer can.
fn closed_exit(outlook: &Outlook<'_>, segment: Segment) -> Option<Wait> {
    let is_exit = |wait: &&Wait| {
        let Activity::Rule { scope, rule, .. } = wait.status.activity else {
            return false;
        };
        let Rule {
            trigger,
            head,
            actions,
            ..
        } = &outlook.def.rules_of(scope)[rule as usize];
        // Luck or a constant may choose between leaving and staying for ever.
        let is_a_choice = head.as_constant().is_some() || head.ops.contains(&Op::Chance);
        // A top-level rule need not be about the last segment.
        let is_about_it =
            scope == Scope::Segment(segment) || follower(outlook.def, segment).is_some();
        *trigger != Trigger::At
            && is_about_it
            && !is_a_choice
            && matches!(wait.status.reason, Reason::Condition { .. })
            && !outlook.could_trigger(head, wait.context)
            && actions
                .iter()
                .any(|action| matches!(action, Action::Goto(_)))
    };
    outlook.waits.iter().find(is_exit).cloned()
}

/// For a level without segments, or past its last.
fn diagnose_finish(outlook: &Outlook<'_>) -> Option<Stall> {
    let (def, waits) = (outlook.def, outlook.waits);
    let has_segments = !def.segments.is_empty();
    if !has_segments && waits.iter().any(|wait| is_written_endless(def, wait)) {
        return Some(Stall::Meant);
    }
    let holds_finish = |wait: &Wait| match wait.status.activity {
        Activity::Spawn { spawn, .. } => {
            !def.spawns[SpawnId::from_index(spawn as usize)].is_support()
        }
        _ => wait.holds_cleared && !has_segments,
    };
    let index =
        (0..waits.len()).find(|&it| holds_finish(&waits[it]) && !outlook.could_finish(it))?;
    Some(Stall::Waits(waits[index].clone()))
}

/// Whether it is under way, and has nothing that could end it.
fn is_written_endless(def: &Blueprint, wait: &Wait) -> bool {
    match wait.status.activity {
        Activity::Spawn { spawn, .. } => {
            def.spawns[SpawnId::from_index(spawn as usize)].count == Count::Endless
        }
        Activity::Phase(phase) => {
            let phase = &def.phases[PhaseId::from_index(phase as usize)];
            phase.plain.end == u64::MAX
                && phase.total.is_none()
                && wait.status.reason != Reason::Ended
        }
        Activity::Rule { scope, rule, .. } => {
            let repeat = def.rules_of(scope)[rule as usize].repeat.as_ref();
            let never = |until: &Expr| until.as_constant().is_some();
            !matches!(wait.status.reason, Reason::Condition { .. })
                && repeat
                    .is_some_and(|it| it.times.is_none() && it.until.as_ref().is_none_or(never))
        }
        Activity::Camp(_) => true,
        _ => false,
    }
}

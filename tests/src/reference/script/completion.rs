//! `cleared`, and the end of the level.

use wavesmith::authoring::{Action, Rule, Trigger};

use super::bosses;
use super::rules::{self, Progress};
use super::visit::{LEVEL, VisitId};
use crate::reference::Event;
use crate::reference::members::{self, Origin, Owner};
use crate::reference::sources::phases;
use crate::reference::world::World;

/// The value of `cleared` in a visit. At the top level, it is about the running segment. For a spawn
/// that outlives its segment, it is true.
pub fn cleared(world: &World<'_>, visit: VisitId) -> bool {
    if world.visits[visit].has_ended && world.visits[visit].segment().is_some() {
        return true;
    }
    if visit != LEVEL || world.level.blueprint.segments.is_empty() {
        return is_cleared(world, visit);
    }
    match world.segments.running {
        Some(running) => is_cleared(world, running.visit),
        None => world.segments.ended.is_some(),
    }
}

pub fn is_cleared(world: &World<'_>, visit: VisitId) -> bool {
    let is_own = |origin| counts_towards(world, origin, visit);
    let mut runs = world.runs.iter().enumerate();
    let mut rules = rules::of(world, visit)
        .iter()
        .zip(&world.visits[visit].rules);
    members::alive_or_owed(world, |record| is_own(record.origin)) == 0
        && !runs.any(|(index, run)| !run.has_finished() && is_own(Origin::Run(index)))
        && !rules.any(|(rule, state)| {
            is_unfinished(rule, state.progress) && !is_idle_repeat(world, rule)
        })
        && phases::have_ended(world, visit)
        && !awaits_on_death(world, visit)
}

/// Whether a source's members hold up a visit's `cleared`.
pub fn counts_towards(world: &World<'_>, origin: Origin, visit: VisitId) -> bool {
    match origin {
        Origin::Run(run) if world.visits[visit].boss.is_some() => {
            let run = &world.runs[run];
            run.visit == visit && !run.def(world.level).is_support()
        }
        _ => {
            origin.owner(world)
                == Owner {
                    visit,
                    is_support: false,
                }
        }
    }
}

/// Whether a boss of this visit was killed, and has yet to run its `on death`.
pub fn awaits_on_death(world: &World<'_>, visit: VisitId) -> bool {
    world.bosses.iter().enumerate().any(|(index, boss)| {
        bosses::is_gone(world, index)
            && boss.was_killed
            && !boss.is_dismissed
            && !world.level.blueprint.bosses[boss.def].on_death.is_empty()
            && !boss.has_ended
            && boss.owner
                == Owner {
                    visit,
                    is_support: false,
                }
    })
}

fn is_unfinished(rule: &Rule, progress: Progress) -> bool {
    match progress {
        Progress::Waiting => rule.trigger == Trigger::At,
        Progress::Firing { .. } => true,
        Progress::Done => false,
    }
}

/// A rule that repeats without bound, and spawns only support or nothing.
fn is_idle_repeat(world: &World<'_>, rule: &Rule) -> bool {
    let spawns = &world.level.blueprint.spawns;
    let must_spawn =
        |action: &Action| matches!(*action, Action::Spawn(it) if !spawns[it].is_support());
    rule.repeat
        .as_ref()
        .is_some_and(|it| it.times.is_none() && it.until.is_none())
        && !rule.actions.iter().any(must_spawn)
}

pub fn finish_if_done(world: &mut World<'_>) {
    if !world.finished && is_done(world) {
        world.finished = true;
        world.output.events.push(Event::Finished);
    }
}

fn is_done(world: &World<'_>) -> bool {
    let mut unfinished = world.runs.iter().filter(|run| !run.has_finished());
    let mut owed = world.records.iter().filter(|record| record.owed > 0);
    let mut announced = world.records.iter().filter(|it| it.incoming.is_some());
    if !world.level.blueprint.segments.is_empty() {
        return world.segments.running.is_none()
            && announced.all(|record| match record.origin {
                Origin::Run(run) => world.runs[run].def(world.level).is_support(),
                Origin::Phase { visit, .. } => visit == LEVEL,
                Origin::Camp { .. } | Origin::Adopted(_) => true,
            })
            && unfinished.all(|run| run.def(world.level).is_support())
            && owed.next().is_none();
    }
    let mut rules = rules::of(world, LEVEL)
        .iter()
        .zip(&world.visits[LEVEL].rules);
    unfinished.next().is_none()
        && announced.next().is_none()
        && owed.next().is_none()
        && !rules.any(|(rule, state)| is_unfinished(rule, state.progress))
        && phases::have_ended(world, LEVEL)
        && world.bosses.iter().all(|boss| boss.has_ended)
        && world.camps.is_empty()
}

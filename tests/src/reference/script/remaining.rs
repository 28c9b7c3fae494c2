//! The members that stand between the player and `cleared`.

use wavesmith::Ratio;
use wavesmith::authoring::{Action, Expr, Rule, SpawnDef, Trigger};

use super::completion::counts_towards;
use super::eval::{self, to_count};
use super::rules::{self, Progress};
use super::visit::{LEVEL, VisitId};
use crate::reference::members::{self, Origin};
use crate::reference::sources::{budgets, phases, spawns};
use crate::reference::world::World;

pub fn of(world: &World<'_>) -> u64 {
    let visit = world.segments.running.map_or(LEVEL, |it| it.visit);
    let mut sum = members::alive_or_owed(world, |it| counts_towards(world, it.origin, visit));
    for (index, run) in world.runs.iter().enumerate() {
        if counts_towards(world, Origin::Run(index), visit) && !run.has_finished() {
            let left = run.budget.unwrap_or(run.left.unwrap_or(0).into());
            sum += sure_of(run.def(world.level), left);
        }
    }
    for (index, state) in world.visits[visit].rules.iter().enumerate() {
        let rule = &rules::of(world, visit)[index];
        if world.turn != Some((visit, index)) {
            sum += sure_firings(world, visit, rule, state.progress)
                * sure_members(world, visit, &rule.actions);
        }
    }
    for (index, run) in world.phases.iter().enumerate() {
        if run.visit == Some(visit) && !phases::has_ended(world, index) {
            let total = world.level.phases[index].total.as_ref();
            sum += match (run.left, total) {
                (Some(left), _) => left.into(),
                (None, Some(total)) => at_least(world, visit, total),
                (None, None) => 0,
            };
        }
    }
    sum
}

fn at_least(world: &World<'_>, visit: VisitId, count: &Expr) -> u64 {
    to_count(eval::look_ahead(world, visit, count)).into()
}

/// How many members a spawn's count or budget is sure to give.
fn sure_of(def: &SpawnDef, count: Ratio) -> u64 {
    match &def.spend {
        Some(prices) => to_count(count / budgets::dearest(prices)).into(),
        None => u64::from(to_count(count)) * spawns::squad_size(def),
    }
}

fn sure_firings(world: &World<'_>, visit: VisitId, rule: &Rule, progress: Progress) -> u64 {
    match (progress, &rule.repeat) {
        (_, Some(repeat)) if repeat.until.is_some() => 0,
        (Progress::Firing { left, .. }, _) => left.unwrap_or(0).into(),
        (Progress::Waiting, repeat) if rule.trigger == Trigger::At => match repeat {
            None => 1,
            Some(repeat) => repeat
                .times
                .as_ref()
                .map_or(0, |it| at_least(world, visit, it)),
        },
        _ => 0,
    }
}

/// What stands in an `if` or its `else` is not sure to come.
fn sure_members(world: &World<'_>, visit: VisitId, mut actions: &[Action]) -> u64 {
    let mut sum = 0;
    while let [action, rest @ ..] = actions {
        actions = rest;
        match *action {
            Action::If { length, .. } => {
                let (body, rest) = actions.split_at(length as usize);
                actions = match body.last() {
                    Some(&Action::Else { length }) => &rest[length as usize..],
                    _ => rest,
                };
            }
            Action::Spawn(spawn) => {
                let def = &world.level.blueprint.spawns[spawn];
                if let Some(count) = def.count.exact().filter(|_| !def.support) {
                    sum += sure_of(def, eval::look_ahead(world, visit, count));
                }
            }
            _ => {}
        }
    }
    sum
}

//! The members that stand between the player and `cleared`.

use wavesmith::authoring::{Action, Expr, Rule, Trigger};

use super::completion::counts_towards;
use super::eval::{self, Dice, to_count};
use super::rules::{self, Progress};
use super::visit::VisitId;
use crate::reference::members::{self, Origin};
use crate::reference::sources::{phases, spawns};
use crate::reference::world::World;

pub fn of(world: &World<'_>, visit: VisitId) -> u64 {
    let mut sum = members::alive_or_owed(world, |it| counts_towards(world, it.origin, visit));
    for (index, run) in world.runs.iter().enumerate() {
        if counts_towards(world, Origin::Run(index), visit) {
            sum += u64::from(run.left.unwrap_or(0)) * spawns::squad_size(run.def(world.level));
        }
    }
    for (rule, state) in rules::of(world, visit)
        .iter()
        .zip(&world.visits[visit].rules)
    {
        sum += sure_firings(world, visit, rule, state.progress)
            * sure_members(world, visit, &rule.actions);
    }
    for (index, run) in world.phases.iter().enumerate() {
        if run.visit == Some(visit) && !phases::has_ended(world, index) {
            let total = world.level.phases[index].total.as_ref();
            sum += match run.has_begun {
                true => run.left.unwrap_or(0).into(),
                false => total.map_or(0, |total| at_least(world, visit, total)),
            };
        }
    }
    sum
}

fn at_least(world: &World<'_>, visit: VisitId, count: &Expr) -> u64 {
    to_count(eval::value(world, visit, &count.ops, Dice::Lowest)).into()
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

/// What stands in an `if` is not sure to come.
fn sure_members(world: &World<'_>, visit: VisitId, mut actions: &[Action]) -> u64 {
    let mut sum = 0;
    while let [action, rest @ ..] = actions {
        actions = rest;
        match *action {
            Action::If { length, .. } => actions = &actions[length as usize..],
            Action::Spawn(spawn) => {
                let def = &world.level.blueprint.spawns[spawn];
                if let Some(count) = def.count.exact().filter(|_| !def.support) {
                    sum += at_least(world, visit, count) * spawns::squad_size(def);
                }
            }
            _ => {}
        }
    }
    sum
}

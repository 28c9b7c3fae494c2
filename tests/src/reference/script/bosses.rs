//! Bosses and their stages.

use wavesmith::Ticket;
use wavesmith::authoring::{BossId, Scope};

use super::segments::EXIT_LABEL;
use super::visit::{self, Visit, VisitId};
use super::{actions, eval, rules, subjects, timers};
use crate::reference::Event;
use crate::reference::members::{self, Owner, Record};
use crate::reference::world::World;

#[derive(Clone)]
pub struct Boss {
    /// Its `boss` block.
    pub def: BossId,
    /// That of its latest order.
    pub ticket: Ticket,
    pub owner: Owner,
    pub stage: Option<u32>,
    /// That of its stage, or before the first its own.
    pub visit: VisitId,
    pub was_killed: bool,
    pub is_dismissed: bool,
    pub has_ended: bool,
}

/// Adds a boss for a member that has just spawned.
pub fn add(world: &mut World<'_>, def: BossId, ticket: Ticket, owner: Owner) -> usize {
    if world
        .bosses
        .iter()
        .all(|boss| boss.def != def || boss.has_ended)
    {
        for stage in 0..world.level.blueprint.bosses[def].stages.len() as u32 {
            subjects::restart_labels(world, Scope::Stage { boss: def, stage });
        }
    }
    let visit = visit::begin(world, Scope::Death { boss: def }, Some(world.bosses.len()));
    world.bosses.push(Boss {
        def,
        ticket,
        owner,
        stage: None,
        visit,
        was_killed: false,
        is_dismissed: false,
        has_ended: false,
    });
    world.bosses.len() - 1
}

/// The boss for a member that has spawned again. If its earlier boss is waiting for it, that one
/// goes on.
pub fn resume(world: &mut World<'_>, record: usize, def: BossId, ticket: Ticket) -> usize {
    let Record {
        boss,
        alive,
        origin,
        ..
    } = world.records[record];
    let Some(boss) = boss.filter(|&boss| alive == 0 && !world.bosses[boss].has_ended) else {
        return add(world, def, ticket, origin.owner(world));
    };
    world.records[record].boss = None;
    world.bosses[boss].ticket = ticket;
    boss
}

/// As its order comes, the game is told its stage. If it has none, and was announced, its clock starts again.
pub fn arrive(world: &mut World<'_>, boss: usize, was_announced: bool) {
    announce_stage(world, boss);
    if was_announced && world.bosses[boss].stage.is_none() {
        let visit = &mut world.visits[world.bosses[boss].visit];
        (visit.began, visit.distance_before) = (world.now, world.scroll.distance);
    }
}

pub fn is_gone(world: &World<'_>, boss: usize) -> bool {
    let is_part = |record: &Record| record.boss == Some(boss);
    let is_owed = members::alive_or_owed(world, is_part) > 0 && !world.bosses[boss].was_killed;
    members::alive(world, is_part) == 0 && !is_owed
}

pub fn step_all(world: &mut World<'_>) {
    for boss in 0..world.bosses.len() {
        if !world.bosses[boss].has_ended {
            step(world, boss);
        }
    }
}

fn step(world: &mut World<'_>, boss: usize) {
    if is_gone(world, boss) || world.bosses[boss].is_dismissed {
        return end(world, boss);
    }
    if members::alive(world, |it| it.boss == Some(boss) && it.incoming.is_none()) == 0 {
        return;
    }
    let mut visit = world.bosses[boss].visit;
    timers::sample(world, visit);
    let Boss { def, stage, .. } = world.bosses[boss];
    let next = stage.map_or(0, |stage| stage + 1);
    if let Some(stage) = world.level.blueprint.bosses[def].stages.get(next as usize)
        && stage
            .when
            .as_ref()
            .is_none_or(|when| eval::test_salted(world, visit, when, EXIT_LABEL))
    {
        visit::end(world, visit);
        visit = visit::begin(
            world,
            Scope::Stage {
                boss: def,
                stage: next,
            },
            Some(boss),
        );
        (world.bosses[boss].stage, world.bosses[boss].visit) = (Some(next), visit);
        announce_stage(world, boss);
        rules::set_up(world, visit);
        timers::sample(world, visit);
    }
    rules::run(world, visit);
}

/// The stages of a `boss` block, and its `on death`.
pub fn scopes(world: &World<'_>, def: BossId) -> Vec<Scope> {
    let is_own = |scope: &Scope| matches!(*scope, Scope::Stage { boss, .. } | Scope::Death { boss } if boss == def);
    world.level.blueprint.scopes().filter(is_own).collect()
}

fn end(world: &mut World<'_>, boss: usize) {
    let visit = world.bosses[boss].visit;
    visit::end(world, visit);
    let Boss {
        def,
        was_killed,
        is_dismissed,
        ..
    } = world.bosses[boss];
    if was_killed && !is_dismissed {
        // `on death` goes on with the last stage's clock, but has spawns of its own.
        let scope = Scope::Death { boss: def };
        world.visits.push(Visit {
            scope,
            rules: Vec::new(),
            ..world.visits[visit].clone()
        });
        let visit = world.visits.len() - 1;
        actions::run(world, visit, &world.level.blueprint.bosses[def].on_death);
    }
    world.bosses[boss].has_ended = true;
}

fn announce_stage(world: &mut World<'_>, boss: usize) {
    let Boss {
        def, ticket, stage, ..
    } = world.bosses[boss];
    if let Some(stage) = stage {
        let stage = world.level.stage_number(def, stage);
        world.output.events.push(Event::Stage {
            boss: ticket,
            stage,
        });
    }
}

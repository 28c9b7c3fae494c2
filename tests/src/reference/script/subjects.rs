//! What the `x` of `alive(x)`, `spawned(x)`, `dead(x)`, `health(x)` and `dismiss x` stands for.

use wavesmith::authoring::{LabelId, Scope, SpawnId, Subject};
use wavesmith::{Ratio, Segment};

use super::bosses;
use super::visit::VisitId;
use crate::reference::Model;
use crate::reference::members::{self, Origin, Record};
use crate::reference::sources::phases;
use crate::reference::world::World;

/// The `as` name of a spawn, and the kinds that it could give.
pub fn of_spawn(level: &Model, spawn: SpawnId) -> Vec<Subject> {
    let label = level.blueprint.spawns[spawn].label.map(Subject::Label);
    kinds(level, level.entries_of_spawn(spawn))
        .chain(label)
        .collect()
}

pub fn kinds(level: &Model, entries: Vec<usize>) -> impl Iterator<Item = Subject> {
    level
        .given_by(&entries)
        .into_iter()
        .map(|entry| Subject::Kind(level.entries[entry].kind))
}

/// Makes the `as` names of a scope's spawns forget what came before.
pub fn restart_labels(world: &mut World<'_>, scope: Scope) {
    let level = world.level;
    for label in level
        .spawns_in(scope)
        .filter_map(|it| level.blueprint.spawns[it].label)
    {
        world.started.remove(&Subject::Label(label));
        for run in &mut world.runs {
            run.is_forgotten |= run.def(level).label == Some(label);
        }
    }
}

/// Makes each kind that a segment's spawns or phases could give, whatever their tags, count as not yet started,
/// unless adopted members of it live.
pub fn restart_kinds(world: &mut World<'_>, segment: Segment) {
    let level = world.level;
    let of_spawns = level
        .spawns_in(Scope::Segment(segment))
        .map(|it| level.entries_of_spawn(it));
    let phases = (0..level.phases.len()).filter(|&it| level.phases[it].segment == Some(segment));
    for entries in
        of_spawns.chain(phases.map(|it| level.entries_of_table(level.phases[it].table())))
    {
        for kind in kinds(level, entries) {
            let is_adopted = |record: &Record| {
                matches!(record.origin, Origin::Adopted(_))
                    && record.alive > 0
                    && includes_anywhere(world, kind, record)
            };
            if !world.records.iter().any(is_adopted) {
                world.started.remove(&kind);
            }
        }
    }
}

/// Inside a `boss` block, that boss, if the subject is its kind.
pub fn own_boss(world: &World<'_>, visit: VisitId, subject: Subject) -> Option<usize> {
    let kind = |boss: usize| world.level.blueprint.bosses[world.bosses[boss].def].kind;
    world.visits[visit]
        .boss
        .filter(|&boss| subject == Subject::Kind(kind(boss)))
}

/// Inside a `boss` block, that boss, if one of the block's spawns has the label.
fn boss_with_label(world: &World<'_>, visit: VisitId, label: LabelId) -> Option<usize> {
    world.visits[visit].boss.filter(|&boss| {
        let scopes = bosses::scopes(world, world.bosses[boss].def).into_iter();
        let mut spawns = scopes.flat_map(|scope| world.level.spawns_in(scope));
        spawns.any(|spawn| world.level.blueprint.spawns[spawn].label == Some(label))
    })
}

pub fn has_label(world: &World<'_>, label: LabelId, run: usize) -> bool {
    let run = &world.runs[run];
    run.def(world.level).label == Some(label) && !run.is_forgotten
}

pub fn includes(world: &World<'_>, visit: VisitId, subject: Subject, record: &Record) -> bool {
    match own_boss(world, visit, subject) {
        Some(boss) => record.boss == Some(boss),
        None => includes_anywhere(world, subject, record),
    }
}

fn includes_anywhere(world: &World<'_>, subject: Subject, record: &Record) -> bool {
    match (subject, record.origin) {
        (Subject::Kind(kind), _) => world.level.entries[record.member.entry].kind == kind,
        (Subject::Table(table), _) => record.member.is_from(world.level, table),
        (Subject::Label(label), Origin::Run(run)) => has_label(world, label, run),
        (Subject::Phase(index), Origin::Phase { phase, visit }) => {
            index.index() == phase && world.phases[phase].visit == Some(visit)
        }
        (Subject::Camp(index), Origin::Camp { camp, .. }) => index.index() == camp,
        _ => false,
    }
}

pub fn alive(world: &World<'_>, subject: Subject) -> u64 {
    members::alive(world, |record| includes_anywhere(world, subject, record))
}

/// No name starts afresh for this.
pub fn killed(world: &World<'_>, subject: Subject) -> u64 {
    let level = world.level;
    let kills = world
        .kills
        .iter()
        .filter(|(member, origin)| match (subject, *origin) {
            (Subject::Kind(kind), _) => level.entries[member.entry].kind == kind,
            (Subject::Table(table), _) => member.is_from(level, table),
            (Subject::Label(label), Origin::Run(run)) => {
                world.runs[run].def(level).label == Some(label)
            }
            (Subject::Phase(index), Origin::Phase { phase, .. }) => index.index() == phase,
            (Subject::Camp(index), Origin::Camp { camp, .. }) => index.index() == camp,
            _ => false,
        });
    kills.count() as u64
}

pub fn has_spawned(world: &World<'_>, visit: VisitId, subject: Subject) -> bool {
    if own_boss(world, visit, subject).is_some() {
        return true;
    }
    let level = world.level;
    let is_owed = |record: &Record| record.owed > 0 && includes_anywhere(world, subject, record);
    if world.records.iter().any(is_owed) {
        return false;
    }
    let mut unfinished = (0..world.runs.len()).filter(|&run| !world.runs[run].has_finished());
    match subject {
        Subject::Phase(phase) => phases::has_ended(world, phase.index()),
        Subject::Camp(camp) => world.camps[camp.index()].has_spawned(),
        Subject::Table(_) => unreachable!("only `alive` and `killed` take a table"),
        Subject::Label(label) => {
            let has_started = match boss_with_label(world, visit, label) {
                None => world.started.contains(&subject),
                Some(boss) => world.runs.iter().any(|run| {
                    world.visits[run.visit].boss == Some(boss)
                        && run.def(level).label == Some(label)
                }),
            };
            has_started && !unfinished.any(|run| has_label(world, label, run))
        }
        Subject::Kind(kind) => {
            let phase_is_to_come = |phase: usize| {
                world.phases[phase].has_begun
                    && !phases::has_ended(world, phase)
                    && level.has_kind(&level.entries_of_phase(phase), kind)
            };
            world.started.contains(&subject)
                && !unfinished
                    .any(|run| level.has_kind(&level.entries_of_spawn(world.runs[run].spawn), kind))
                && !(0..level.phases.len()).any(phase_is_to_come)
        }
    }
}

pub fn is_dead(world: &World<'_>, visit: VisitId, subject: Subject) -> bool {
    match own_boss(world, visit, subject) {
        Some(boss) => bosses::is_gone(world, boss),
        None => has_spawned(world, visit, subject) && alive(world, subject) == 0,
    }
}

pub fn health(world: &World<'_>, visit: VisitId, subject: Subject) -> Ratio {
    if is_dead(world, visit, subject) {
        return Ratio::ZERO;
    }
    let living = world
        .records
        .iter()
        .filter(|it| it.alive > 0 && includes(world, visit, subject, it));
    let shares = living
        .filter_map(|record| record.health)
        .map(|(share, _)| share);
    shares.min().unwrap_or(Ratio::ONE)
}

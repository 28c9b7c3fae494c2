//! What a rule does.

use std::collections::BTreeMap;

use wavesmith::authoring::{Action, Cast, EmitId, Subject};
use wavesmith::{Ratio, Ticket};

use super::eval::{self, to_count};
use super::segments::Jump;
use super::visit::VisitId;
use super::{checkpoints, scroll, subjects};
use crate::reference::Event;
use crate::reference::properties::Resolver;
use crate::reference::random::fork;
use crate::reference::sources::{announced, owed, spawns};
use crate::reference::world::World;

/// An `emit` whose values have been read.
#[derive(Clone)]
pub struct Emit {
    index: EmitId,
    values: Vec<Ratio>,
}

pub fn run(world: &mut World<'_>, visit: VisitId, mut actions: &[Action]) {
    while let [action, rest @ ..] = actions {
        actions = rest;
        match action {
            Action::Spawn(spawn) => spawns::start(world, visit, *spawn),
            Action::Dismiss(subject) => dismiss(world, visit, *subject),
            Action::Emit(index) => emit(world, visit, *index),
            Action::Set { signal, value } => {
                world.signals[*signal] = eval::read(world, visit, value);
            }
            Action::Weight { entry, value } => {
                let entry = world
                    .level
                    .entry_with_id(*entry)
                    .expect("the level was checked");
                world.weights[entry] = to_count(eval::read(world, visit, value));
            }
            Action::Scroll(def) => scroll::change(world, visit, def),
            Action::Checkpoint(checkpoint) => checkpoints::pass(world, *checkpoint),
            Action::Goto(segment) => _ = world.segments.jump.get_or_insert(Jump::Goto(*segment)),
            Action::Else { length } => actions = &actions[*length as usize..],
            Action::If { condition, length } => {
                if eval::read(world, visit, condition) == Ratio::ZERO {
                    actions = &actions[*length as usize..];
                }
            }
        }
    }
}

fn emit(world: &mut World<'_>, visit: VisitId, index: EmitId) {
    let values = world.level.blueprint.emits[index].values.iter();
    let emit = Emit {
        index,
        values: values
            .map(|value| eval::read(world, visit, value))
            .collect(),
    };
    let boss = world.visits[visit]
        .boss
        .map(|boss| world.bosses[boss].ticket);
    send(world, &emit, boss);
    checkpoints::note_emit(world, emit);
}

pub fn send(world: &mut World<'_>, emit: &Emit, boss: Option<Ticket>) {
    let def = &world.level.blueprint.emits[emit.index];
    let place = 1 + world.output.events.len() as u64;
    let seed = fork(world.streams.property_seed, [place, world.now]).seed;
    let resolver = Resolver {
        values: &emit.values,
        bases: &BTreeMap::new(),
        tick_rate: world.level.tick_rate(),
    };
    world.output.events.push(Event::Emit {
        name: def.event,
        boss,
        properties: resolver
            .properties(&def.properties, seed)
            .expect("an `emit` has no `base`"),
    });
}

fn dismiss(world: &mut World<'_>, visit: VisitId, subject: Subject) {
    world
        .output
        .events
        .push(Event::Dismiss(world.level.name_of(subject).into()));
    stop(world, visit, subject);
    for index in 0..world.records.len() {
        if subjects::includes(world, visit, subject, &world.records[index]) {
            let record = &mut world.records[index];
            if record.alive > 0 && !record.is_dismissed {
                world.output.dismissed.push(record.ticket);
            }
            record.is_dismissed = true;
            if let Some(boss) = record.boss {
                world.bosses[boss].is_dismissed = true;
            }
        }
    }
    owed::cancel(world, |record| record.is_dismissed);
    announced::cancel_dismissed(world);
}

fn stop(world: &mut World<'_>, visit: VisitId, subject: Subject) {
    match subject {
        Subject::Phase(phase) => world.phases[phase.index()].is_stopped = true,
        Subject::Camp(camp) => world.camps[camp.index()].is_stopped = true,
        Subject::Kind(_) if subjects::own_boss(world, visit, subject).is_some() => {}
        Subject::Kind(kind) => spawns::stop(world, |world, run| {
            let (level, run) = (world.level, &world.runs[run]);
            matches!(run.def(level).cast, Cast::Named(_))
                && level.has_kind(&level.entries_of_spawn(run.spawn), kind)
        }),
        Subject::Table(_) => unreachable!("a table cannot be dismissed"),
        Subject::Label(label) => {
            spawns::stop(world, |world, run| subjects::has_label(world, label, run))
        }
    }
}

//! The `with` blocks that apply to a member. See "Changed properties" in the manual.

use std::collections::BTreeMap;

use wavesmith::Ratio;
use wavesmith::authoring::{Expr, Property, SpawnId, WithId};

use super::members::{Origin, Record};
use super::properties::{Resolver, holds_a_draw};
use super::random::fork;
use super::script::eval::{self, Dice, GroupField};
use super::script::visit::{LEVEL, VisitId};
use super::world::World;
use super::{Model, Properties};

#[derive(Clone, Copy)]
enum Block {
    OfSpawn(SpawnId),
    Listed(WithId),
}

/// One `with`, and its values as they were when a group was decided.
#[derive(Clone)]
pub struct Step {
    block: Block,
    values: Vec<Ratio>,
}

impl Block {
    fn parts(self, level: &Model) -> (&[Expr], &[Property]) {
        let blueprint = &level.blueprint;
        match self {
            Self::OfSpawn(it) => (&blueprint.spawns[it].values, &blueprint.spawns[it].with),
            Self::Listed(it) => (&blueprint.withs[it].values, &blueprint.withs[it].properties),
        }
    }
}

impl Step {
    pub fn holds_a_draw(&self, level: &Model) -> bool {
        let (_, properties) = self.block.parts(level);
        properties.iter().any(|it| holds_a_draw(&it.value))
    }
}

/// Reads the values that are not live. The others are 0 until a group reads them.
pub fn read_once(world: &mut World<'_>, visit: VisitId, values: &[Expr]) -> Vec<Ratio> {
    let read = |value: &Expr| match value.is_live() {
        true => Ratio::ZERO,
        false => eval::read(world, visit, value),
    };
    values.iter().map(read).collect()
}

/// As the level, a segment or a phase starts.
pub fn start(world: &mut World<'_>, visit: VisitId, with: Option<WithId>) {
    if let Some(with) = with {
        world.with_values[with] =
            read_once(world, visit, &world.level.blueprint.withs[with].values);
    }
}

/// The steps for a member of the next group, in the order in which they apply.
pub fn chain(world: &World<'_>, origin: Origin, path: &[usize]) -> Vec<Step> {
    let (level, blueprint) = (world.level, &world.level.blueprint);
    // An entry or a camp has no values from its start.
    let listed = |with: Option<WithId>, visit, field| {
        with.map(|it| {
            read(
                world,
                Block::Listed(it),
                &world.with_values[it],
                visit,
                field,
            )
        })
    };
    let of_entry = |&it: &usize| listed(level.entries[it].with, LEVEL, GroupField::EntryWith);
    let mut steps = Vec::from_iter(path.iter().rev().filter_map(of_entry));

    let (visit, field) = (origin.visit(world), GroupField::SourceWith);
    steps.extend(match origin {
        Origin::Run(run) => {
            let run = &world.runs[run];
            Some(read(
                world,
                Block::OfSpawn(run.spawn),
                &run.values,
                visit,
                field,
            ))
        }
        Origin::Adopted(_) => None,
        Origin::Phase { phase, .. } => listed(level.phases[phase].with, visit, field),
        Origin::Camp { camp, .. } => listed(blueprint.camps.as_slice()[camp].with, visit, field),
    });
    if let Some(segment) = origin.segment(world) {
        let running = world.segments.running.filter(|it| it.segment == segment);
        let visit = running.map_or(visit, |it| it.visit);
        steps.extend(listed(
            blueprint.segments[segment].with,
            visit,
            GroupField::SegmentWith,
        ));
    }
    steps.extend(listed(blueprint.with, LEVEL, GroupField::LevelWith));
    steps
}

fn read(
    world: &World<'_>,
    block: Block,
    at_start: &[Ratio],
    visit: VisitId,
    field: GroupField,
) -> Step {
    let mut stream = field.stream(world);
    let value = |(index, value): (usize, &Expr)| match at_start.get(index) {
        Some(&kept) if !value.is_live() => kept,
        _ => eval::value(world, visit, &value.ops, Dice::Stream(&mut stream)),
    };
    let values = block
        .parts(world.level)
        .0
        .iter()
        .enumerate()
        .map(value)
        .collect();
    Step { block, values }
}

/// The properties of an order.
pub fn properties(world: &World<'_>, record: &Record) -> Properties {
    let level = world.level;
    let seed = fork(world.streams.property_seed, [0, record.ticket.number()]).seed;
    let kind = &level.blueprint.kinds[level.entries[record.member.entry].kind];
    let steps = record
        .withs
        .iter()
        .map(|it| (it.block.parts(level).1, &it.values[..]));

    let (mut all, mut numbers) = (Properties::new(), BTreeMap::new());
    for (lines, values) in [(&kind.properties[..], &[][..])].into_iter().chain(steps) {
        let resolver = Resolver {
            values,
            bases: &numbers.clone(),
            tick_rate: level.tick_rate(),
        };
        for line in lines {
            let Some(value) = resolver.property(line, seed) else {
                continue;
            };
            all.retain(|(name, _)| *name != line.name);
            all.push((line.name.clone(), value));
            numbers.remove(&line.name);
            numbers.extend(
                resolver
                    .as_base(line, seed)
                    .map(|it| (line.name.clone(), it)),
            );
        }
    }
    all
}

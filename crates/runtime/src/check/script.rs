//! The load checks of a sound script that a designer can fail.

use alloc::vec;
use alloc::vec::Vec;

use super::phases::PhaseChecks;
use super::{quiet, tables};
use crate::authoring::{
    Action, Blueprint, Cast, Count, Expr, Field, Item, Pacing, Placement, Problem, Scope, SpawnDef,
};
use crate::sort::sorted;
use crate::{DirectorError, MAX_MEMBERS_PER_TICK, UNCAPPED};

pub(super) fn check(blueprint: &Blueprint, phases: &PhaseChecks<'_>, problems: &mut Vec<Problem>) {
    check_segments(blueprint, phases, problems);
    let checks = SourceChecks::new(blueprint);
    let script = &blueprint.script;
    let mut segments = vec![None; script.spawns.len()];
    for segment in 0..script.segments.len() {
        for action in script.actions_of(Scope::Segment(segment as u32)) {
            if let Action::Spawn(spawn) = action {
                segments[*spawn as usize] = Some(segment);
            }
        }
    }
    for (index, (spawn, segment)) in script.spawns.iter().zip(segments).enumerate() {
        problems.extend(checks.spawn(index, spawn, segment));
    }
    problems.extend((0..script.camps.len()).flat_map(|camp| checks.camp(camp)));
    for (index, places) in script.places.iter().enumerate() {
        if places.points.is_empty() && places.regions.is_empty() {
            let set = blueprint.schedule.spot_sets.len() + index;
            let error = DirectorError::EmptySpots { set };
            problems.push(Problem::new(error, Item::Places(index), Field::Whole));
        }
    }
    check_placements(blueprint, problems);
}

fn check_segments(blueprint: &Blueprint, checks: &PhaseChecks<'_>, problems: &mut Vec<Problem>) {
    let schedule = &blueprint.schedule;
    let (mut phases, mut lulls, mut cycles) = (
        schedule.phases.len(),
        schedule.lulls.len(),
        schedule.cycles.len(),
    );
    for (index, segment) in blueprint.script.segments.iter().enumerate() {
        let cap = (constant_cap(segment.cap.as_ref()), Item::Segment(index));
        checks.check(&segment.phases, phases, cap, problems);
        quiet::check_windows(&segment.lulls, lulls, problems);
        quiet::check_cycles(&segment.cycles, cycles, problems);
        phases += segment.phases.len();
        lulls += segment.lulls.len();
        cycles += segment.cycles.len();
    }
}

/// [`UNCAPPED`] for a cap that is missing or computed.
fn constant_cap(cap: Option<&Expr>) -> u32 {
    cap.and_then(Expr::as_constant)
        .map_or(UNCAPPED, |cap| cap.floor().clamp(0, UNCAPPED.into()) as u32)
}

/// What the entries of a table could ever give.
#[derive(Clone, Copy)]
struct TableReach {
    cheapest: u64,
    smallest_group: u64,
    /// No entry is both free and without a cap.
    all_cost: bool,
    all_capped: bool,
}

struct SourceChecks<'a> {
    blueprint: &'a Blueprint,
    tables: Vec<TableReach>,
}

impl<'a> SourceChecks<'a> {
    fn new(blueprint: &'a Blueprint) -> Self {
        let extras = blueprint.script.entry_extras.iter();
        let capped = sorted(extras.filter_map(|it| it.cap.map(|_| it.entry)));
        let tables = blueprint.schedule.tables.iter().map(|table| {
            // A rule or the game may give any entry weight later.
            let entries = || table.entries.iter();
            TableReach {
                cheapest: entries().map(|it| it.cost.into()).min().unwrap_or(0),
                smallest_group: entries().map(|it| it.footprint()).min().unwrap_or(0),
                all_cost: entries().all(|it| it.cost > 0 || it.weight == 0),
                all_capped: entries().all(|it| capped.binary_search(&it.id).is_ok()),
            }
        });
        Self {
            blueprint,
            tables: tables.collect(),
        }
    }

    fn spawn(&self, index: usize, spawn: &SpawnDef, segment: Option<usize>) -> Option<Problem> {
        let (schedule, script) = (&self.blueprint.schedule, &self.blueprint.script);
        let problem = |error, field| Problem::new(error, Item::Spawn(index), field);
        let segment_cap = segment.and_then(|segment| script.segments[segment].cap.as_ref());
        let mut caps = vec![
            (constant_cap(spawn.cap.as_ref()), Item::Spawn(index)),
            (schedule.cap, Item::Level),
        ];
        caps.extend(segment.map(|segment| (constant_cap(segment_cap), Item::Segment(segment))));
        let (members, cost, has_cost, entries_capped) = match &spawn.cast {
            Cast::Named(squad) => {
                let costs = squad
                    .iter()
                    .map(|&it| script.named_entries[it as usize].cost);
                let cost = costs.map(u64::from).sum::<u64>();
                (squad.len() as u64, cost, cost > 0, false)
            }
            &Cast::Table(table) => {
                let table = table as usize;
                caps.push((schedule.tables[table].cap, Item::Table(table)));
                let reach = self.tables[table];
                (1, reach.cheapest, reach.all_cost, reach.all_capped)
            }
        };

        let count = spawn.count.exact().and_then(Expr::as_constant);
        let count = count.map(|count| count.floor().max(0) as u64);
        let (batch, field) = match spawn.batch.as_ref().and_then(Expr::as_constant) {
            Some(batch) => (batch.floor().max(1) as u64, Field::Batch),
            None if spawn.comes_whole() => (count.unwrap_or(1), Field::Count),
            None => (1, Field::Whole),
        };
        let batch = batch.min(count.unwrap_or(u64::MAX));
        if batch.saturating_mul(members) > MAX_MEMBERS_PER_TICK.into() {
            return Some(problem(DirectorError::HugeBatch { spawn: index }, field));
        }
        let cost = batch.saturating_mul(cost);
        if let Some(&(cap, owner)) =
            (caps.iter()).find(|&&(cap, _)| cap != UNCAPPED && cost > cap.into())
        {
            let error = DirectorError::BatchOverCap {
                spawn: index,
                cost,
                cap,
            };
            return Some(problem(error, field).against(owner));
        }

        let capped = spawn.cap.is_some()
            || segment_cap.is_some()
            || script.cap.is_some()
            || entries_capped
            || caps.iter().any(|&(cap, _)| cap != UNCAPPED);
        let held_back = matches!(spawn.pacing, Some(Pacing::Every(_))) || (capped && has_cost);
        (spawn.count == Count::Endless && !held_back)
            .then(|| problem(DirectorError::Flood { spawn: index }, Field::Count))
    }

    fn camp(&self, index: usize) -> impl Iterator<Item = Problem> + use<> {
        let (schedule, camp) = (
            &self.blueprint.schedule,
            &self.blueprint.script.camps[index],
        );
        let problem = |error, field| Problem::new(error, Item::Camp(index), field);
        let table = camp.table as usize;
        let too_small = [
            (schedule.cap, Item::Level),
            (schedule.tables[table].cap, Item::Table(table)),
        ]
        .into_iter()
        .find(|&(cap, _)| cap != UNCAPPED && self.tables[table].smallest_group > cap.into());
        [
            (!(1..=crate::MAX_TICKETS).contains(&camp.slots))
                .then(|| problem(DirectorError::BadSlots { camp: index }, Field::Slots)),
            too_small.map(|(_, owner)| {
                problem(DirectorError::CampOverCap { camp: index }, Field::Table).against(owner)
            }),
            (camp.leash.filter(|leash| leash.tether >= leash.limit))
                .map(|_| problem(DirectorError::BadLeash { camp: index }, Field::Leash)),
        ]
        .into_iter()
        .flatten()
    }
}

fn check_placements(blueprint: &Blueprint, problems: &mut Vec<Problem>) {
    let script = &blueprint.script;
    let mut check = |item, placement: &Placement| {
        let empty = |min: u32, max: u32, closed: bool| min > max || (min == max && !closed);
        if (placement.near).is_some_and(|band| empty(band.min, band.max, band.includes_max)) {
            problems.push(Problem::new(DirectorError::BadBand, item, Field::Near));
        }
        if placement.spread.iter().flatten().any(|&spread| spread < 0) {
            problems.push(Problem::new(DirectorError::BadSpread, item, Field::Spread));
        }
    };
    for (index, spawn) in script.spawns.iter().enumerate() {
        check(Item::Spawn(index), &spawn.placement);
    }
    for (index, camp) in script.camps.iter().enumerate() {
        check(Item::Camp(index), &camp.placement);
    }
    for extras in &script.table_extras {
        check(Item::Table(extras.table as usize), &extras.placement);
    }
    let entries = tables::by_id(&blueprint.schedule);
    for extras in &script.entry_extras {
        let (_, entry) = entries[entries.partition_point(|&(id, _)| id < extras.entry)];
        check(entry, &extras.placement);
    }
}

//! The load checks of spawns, camps and placements. Every id in the level is known to be valid.

use alloc::vec;
use alloc::vec::Vec;

use super::{Field, Item, Problem, constant_cap};
use crate::api::DirectorError;
use crate::base::{
    Camp, IdVec, MAX_MEMBERS_PER_TICK, MAX_TICKETS, Segment, SpawnId, TableId, UNCAPPED,
};
use crate::model::{
    Action, Blueprint, Cast, Count, EntryDef, Expr, Pacing, PickSpot, Placement, Scope, SpotsRef,
};

pub(super) fn check(blueprint: &Blueprint, problems: &mut Vec<Problem>) {
    let checks = SourceChecks::new(blueprint);
    let mut segments = blueprint.spawns.map(|_| None);
    for segment in blueprint.segments.ids() {
        let actions = blueprint.actions_of(Scope::Segment(segment));
        for spawn in actions.filter_map(Action::as_spawn) {
            segments[spawn] = Some(segment);
        }
    }
    for (spawn, &segment) in segments.enumerate() {
        problems.extend(checks.spawn(spawn, segment));
    }
    problems.extend(blueprint.camps.ids().flat_map(|camp| checks.camp(camp)));
    for (id, places) in blueprint.places.enumerate() {
        if places.spots().count() == 0 {
            let set = blueprint.spot_set(SpotsRef::Own(id)).index();
            let error = DirectorError::EmptySpots { set };
            problems.push(Problem::new(error, Item::Places(id.index()), Field::Whole));
        }
    }
    check_placements(blueprint, problems);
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

fn is_capped(blueprint: &Blueprint, entry: &EntryDef) -> bool {
    entry.cap.is_some()
        || entry.live_cap.is_some()
        || entry
            .inner_table()
            .map(|table| &blueprint.tables[table])
            .is_some_and(|table| {
                table.cap != UNCAPPED
                    || table.live_cap.is_some()
                    || table.entries.iter().all(|it| is_capped(blueprint, it))
            })
}

struct SourceChecks<'a> {
    blueprint: &'a Blueprint,
    tables: IdVec<TableId, TableReach>,
}

impl<'a> SourceChecks<'a> {
    fn new(blueprint: &'a Blueprint) -> Self {
        let tables = blueprint.tables.map(|table| {
            // A rule or the game may give any entry weight later.
            let entries = || table.entries.iter().map(|entry| &entry.plain);
            TableReach {
                cheapest: entries().map(|it| it.cost.into()).min().unwrap_or(0),
                smallest_group: entries().map(|it| it.footprint()).min().unwrap_or(0),
                all_cost: entries().all(|it| it.cost > 0 || it.weight == 0),
                all_capped: table.live_cap.is_some()
                    || table.entries.iter().all(|it| is_capped(blueprint, it)),
            }
        });
        Self { blueprint, tables }
    }

    fn spawn(&self, id: SpawnId, segment: Option<Segment>) -> Option<Problem> {
        let (blueprint, index) = (self.blueprint, id.index());
        let spawn = &blueprint.spawns[id];
        let problem = |error, field| Problem::new(error, Item::Spawn(index), field);
        let segment_cap = segment.and_then(|segment| blueprint.segments[segment].cap.as_ref());
        let mut caps = vec![
            (constant_cap(spawn.cap.as_ref()), Item::Spawn(index)),
            (blueprint.cap, Item::Level),
        ];
        caps.extend(segment.map(|it| (constant_cap(segment_cap), Item::Segment(it.index()))));
        let (members, cost, has_cost, entries_capped) = match &spawn.cast {
            Cast::Named(squad) => {
                let costs = squad.iter().map(|&it| blueprint.named_entries[it].cost);
                let cost = costs.map(u64::from).sum::<u64>();
                (squad.len() as u64, cost, cost > 0, false)
            }
            &Cast::Table(table) => {
                caps.push((blueprint.tables[table].cap, Item::Table(table.index())));
                let reach = self.tables[table];
                (1, reach.cheapest, reach.all_cost, reach.all_capped)
            }
        };

        // A budget says nothing of how many members there are.
        let count = spawn
            .count
            .exact()
            .and_then(Expr::as_constant)
            .filter(|_| spawn.spend.is_none());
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
            || blueprint.computed_cap.is_some()
            || entries_capped
            || caps.iter().any(|&(cap, _)| cap != UNCAPPED);
        // The game may offer no spots at all, and then nothing waits for a vacant one.
        let fills_own_spots = spawn.placement.pick_spot == Some(PickSpot::Vacant)
            && matches!(spawn.placement.spots, Some(SpotsRef::Own(_)));
        let held_back = matches!(spawn.pacing, Some(Pacing::Every(_)))
            || (capped && has_cost)
            || fills_own_spots;
        (spawn.count == Count::Endless && !held_back)
            .then(|| problem(DirectorError::Flood { spawn: index }, Field::Count))
    }

    fn camp(&self, id: Camp) -> impl Iterator<Item = Problem> + use<> {
        let (blueprint, index) = (self.blueprint, id.index());
        let (camp, table) = (&blueprint.camps[id], blueprint.camps[id].table);
        let problem = |error, field| Problem::new(error, Item::Camp(index), field);
        let too_small = [
            (blueprint.cap, Item::Level),
            (blueprint.tables[table].cap, Item::Table(table.index())),
        ]
        .into_iter()
        .find(|&(cap, _)| cap != UNCAPPED && self.tables[table].smallest_group > cap.into());
        [
            (!(1..=MAX_TICKETS).contains(&camp.slots))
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
    let mut check = |item, placement: &Placement| {
        let empty = |min: u32, max: u32, closed: bool| min > max || (min == max && !closed);
        if (placement.near).is_some_and(|band| empty(band.min, band.max, band.includes_max)) {
            problems.push(Problem::new(DirectorError::BadBand, item, Field::Near));
        }
        if placement.spread.iter().flatten().any(|&spread| spread < 0) {
            problems.push(Problem::new(DirectorError::BadSpread, item, Field::Spread));
        }
    };
    for (index, spawn) in blueprint.spawns.iter().enumerate() {
        check(Item::Spawn(index), &spawn.placement);
    }
    for (index, camp) in blueprint.camps.iter().enumerate() {
        check(Item::Camp(index), &camp.placement);
    }
    for (index, table) in blueprint.tables.iter().enumerate() {
        check(Item::Table(index), &table.placement);
    }
    for (table, def) in blueprint.tables.iter().enumerate() {
        for (entry, def) in def.entries.iter().enumerate() {
            check(Item::Entry { table, entry }, &def.placement);
        }
    }
}

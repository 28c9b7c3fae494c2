//! Camps and their slots.

use wavesmith::authoring::{CampDef, Expr, TableId};
use wavesmith::{ONE, Spots};

use super::groups::{self, Group};
use super::picks::{self, Deals, Pick, Picker};
use crate::reference::caps::{self, Cap};
use crate::reference::members::{self, Origin};
use crate::reference::places::{self, site::Site};
use crate::reference::random::{GroupStreams, by_weight, fork};
use crate::reference::script::eval::{self, Dice, to_ticks};
use crate::reference::script::visit::LEVEL;
use crate::reference::world::World;

#[derive(Clone)]
pub struct Camp {
    pub slots: Vec<Slot>,
    /// By a `dismiss`.
    pub is_stopped: bool,
    is_paused: bool,
}

#[derive(Clone, Default)]
pub struct Slot {
    /// The latest death of its members, or else the tick on which it filled.
    pub timer_start: u64,
    /// The respawn time that was drawn as it last filled.
    respawn: u64,
    /// How often it has looked for a spot.
    attempts: u64,
    has_filled: bool,
}

impl Camp {
    pub fn new(def: &CampDef) -> Self {
        Self {
            slots: vec![Slot::default(); def.slots as usize],
            is_stopped: false,
            is_paused: false,
        }
    }

    pub fn has_spawned(&self) -> bool {
        self.is_stopped || self.slots.iter().all(|slot| slot.has_filled)
    }
}

/// A camp's `while` is tested only when a slot is due.
pub fn test_gates(world: &mut World<'_>) {
    for (camp, def) in world.level.blueprint.camps.iter().enumerate() {
        if let Some(gate) = &def.gate
            && (0..def.slots as usize).any(|slot| is_due(world, camp, slot))
        {
            world.camps[camp].is_paused = !eval::test(world, LEVEL, gate);
        }
    }
}

pub fn give_all(world: &mut World<'_>, spots: &Spots<'_>) {
    for camp in 0..world.camps.len() {
        for slot in 0..world.camps[camp].slots.len() {
            if !world.camps[camp].is_paused && is_due(world, camp, slot) {
                fill(world, camp, slot, spots);
            }
        }
    }
}

fn is_due(world: &World<'_>, camp: usize, slot: usize) -> bool {
    let Slot {
        timer_start,
        respawn,
        ..
    } = world.camps[camp].slots[slot];
    !world.camps[camp].is_stopped
        && members::alive_or_owed(world, |it| it.origin == Origin::Camp { camp, slot }) == 0
        && timer_start + respawn <= world.now
}

fn fill(world: &mut World<'_>, camp: usize, slot: usize, spots: &Spots<'_>) {
    let (level, origin) = (world.level, Origin::Camp { camp, slot });
    let def = &level.blueprint.camps.as_slice()[camp];
    let attempts = world.camps[camp].slots[slot].attempts;
    let seed = fork(
        world.streams.camp_seed,
        [camp as u64, slot as u64, attempts],
    )
    .seed;
    let mut streams = GroupStreams::under(seed);
    let mut deals = world.deals.clone();
    let pick = match level.is_scripted(def.table) {
        true => scripted_pick(world, origin, def.table, &mut deals, &mut streams, spots),
        false => plain_pick(world, origin, def.table, &mut streams),
    };
    let outer = caps::least(
        world,
        &caps::of_source(world, origin, Some(def.table)),
        Cap::unreserved,
    );
    let room = |path| outer.min(caps::least(world, &caps::inner(world, path), Cap::free));
    let Some(pick) = pick
        .as_ref()
        .filter(|it| level.cost(&it.entries) <= room(&it.path))
    else {
        return;
    };

    world.camps[camp].slots[slot].attempts += 1;
    let site = Site::of_path(world, origin, &pick.path);
    let Some(location) = places::locate(world, &site, spots, &mut streams.spots) else {
        return;
    };
    let mut times = fork(seed, [1]);
    let mut read =
        |it: &Expr| to_ticks(eval::value(world, LEVEL, &it.ops, Dice::Stream(&mut times)));
    let (respawn, warn) = (read(&def.respawn), def.warn.as_ref().map_or(0, read));
    let state = &mut world.camps[camp].slots[slot];
    (state.timer_start, state.respawn, state.has_filled) = (world.now, respawn, true);
    world.deals = deals;
    let group = Group::of_pick(world, origin, pick, location, ONE, warn);
    groups::give(world, group, &mut streams.spread);
}

/// It looks at how large the caps are, but not at how full, except for an entry's own.
fn plain_pick(
    world: &World<'_>,
    origin: Origin,
    table: TableId,
    streams: &mut GroupStreams,
) -> Option<Pick> {
    let limit = |entry| caps::least(world, &caps::of_path(world, origin, &[entry]), Cap::limit);
    let most = |entry| limit(entry).min(Cap::Entry(entry).free(world));
    let mut entries = world.level.entries_of_table(table);
    entries.retain(|&it| picks::is_open(world, it) && groups::smallest_cost(world, it) <= most(it));
    let entry = by_weight(&entries, |it| world.weights[it].into(), &mut streams.picks)?;
    let size = groups::draw_size(world, entry, &mut streams.sizes).unwrap_or(1);
    let size = size.min(caps::how_many_fit(limit(entry), world.level.cost(&[entry])));
    Some(Pick {
        path: vec![entry],
        entries: vec![entry; size as usize],
    })
}

fn scripted_pick(
    world: &World<'_>,
    origin: Origin,
    table: TableId,
    deals: &mut Deals,
    streams: &mut GroupStreams,
    spots: &Spots<'_>,
) -> Option<Pick> {
    let room = caps::least(
        world,
        &caps::of_source(world, origin, Some(table)),
        Cap::limit,
    );
    let picker = Picker::new(world, spots, origin, room);
    let path = picker.path(
        &world.level.entries_of_table(table),
        deals,
        &mut streams.picks,
    )?;
    let size = |entry, stream: &mut _| groups::draw_size(world, entry, stream).unwrap_or(1);
    Some(picker.group(path, &mut streams.sizes, size))
}

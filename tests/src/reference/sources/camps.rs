//! Camps and their slots.

use wavesmith::authoring::CampDef;
use wavesmith::{ONE, Spots};

use super::groups::{self, Group};
use crate::reference::caps::{self, Cap};
use crate::reference::members::{self, Origin};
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

    // The pick looks at how large the caps are, but not at how full, except for an entry's own.
    let measure =
        |entry, measure| caps::least(world, &caps::of_entry(world, origin, entry), measure);
    let most = |entry| measure(entry, Cap::limit).min(Cap::Entry(entry).free(world));
    let mut entries = level.entries_of_table(def.table);
    entries.retain(|&it| {
        groups::can_be_picked(world, it) && groups::smallest_cost(world, it) <= most(it)
    });
    let Some(entry) = by_weight(&entries, &world.weights, &mut streams.picks) else {
        return;
    };
    let cost = u64::from(level.entries[entry].cost);
    let size = groups::draw_size(world, entry, &mut streams.sizes).unwrap_or(1);
    let size = size.min(caps::how_many_fit(measure(entry, Cap::limit), cost));
    if u64::from(size) * cost > measure(entry, Cap::unreserved) {
        return;
    }

    world.camps[camp].slots[slot].attempts += 1;
    let placement = groups::placement(world, origin, entry);
    let Some(location) = groups::surroundings(world, spots).locate(&placement, &mut streams.spots)
    else {
        return;
    };
    let respawn = eval::value(
        world,
        LEVEL,
        &def.respawn.ops,
        Dice::Stream(&mut fork(seed, [1])),
    );
    let state = &mut world.camps[camp].slots[slot];
    (state.timer_start, state.respawn, state.has_filled) = (world.now, to_ticks(respawn), true);
    let members = vec![(entry, location); size as usize];
    let group = Group {
        origin,
        members,
        places_in_shape: size,
        speed: ONE,
        is_parted: false,
    };
    groups::give(world, group, &mut streams.spread);
}

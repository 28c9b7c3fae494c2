//! One batch of a spawn: its size, its room and its picks.

use wavesmith::authoring::{Cast, TableId};
use wavesmith::{MAX_MEMBERS_PER_TICK, Spots};

use super::groups::{self, Group};
use super::spawns::squad_size;
use crate::reference::caps::{self, Cap};
use crate::reference::members::Origin;
use crate::reference::places::Location;
use crate::reference::random::by_weight;
use crate::reference::script::eval::to_fixed;
use crate::reference::world::World;

/// A batch that only the shared caps could hold back.
pub struct Batch {
    run: usize,
    table: Option<TableId>,
    /// The squad, or the entries of the table that can be picked.
    entries: Vec<usize>,
    /// The caps that cover all of it.
    pub caps: Vec<Cap>,
    /// In members or squads.
    pub size: u32,
    /// The cost of a squad, or of the cheapest entry.
    unit_cost: u64,
}

impl Batch {
    pub fn ready(world: &World<'_>, index: usize) -> Option<Self> {
        let (level, run) = (world.level, &world.runs[index]);
        if !run.is_due(world.now) {
            return None;
        }
        let def = run.def(level);
        let mut entries = level.entries_of_spawn(run.spawn);
        let cost = |&entry: &usize| u64::from(level.entries[entry].cost);
        let mut size = run.next_batch.min(run.left.unwrap_or(u32::MAX));
        size = size.min(MAX_MEMBERS_PER_TICK / squad_size(def) as u32);
        let mut fit_in_entry_caps = u32::MAX;
        let (table, unit_cost) = match def.cast {
            Cast::Named(_) => (None, entries.iter().map(cost).sum()),
            Cast::Table(table) => {
                entries.retain(|&entry| groups::can_be_picked(world, entry));
                size = size.min(fit_in_own_caps(world, &entries, Cap::limit));
                fit_in_entry_caps = fit_in_own_caps(world, &entries, Cap::free);
                entries
                    .retain(|&it| Cap::Entry(it).free(world) >= groups::smallest_cost(world, it));
                (Some(table), entries.iter().map(cost).min()?)
            }
        };
        let caps = caps::of_source(world, Origin::Run(index), table);
        size = size.min(caps::how_many_fit(
            caps::least(world, &caps, Cap::limit),
            unit_cost,
        ));
        let batch = Self {
            run: index,
            table,
            entries,
            caps,
            size,
            unit_cost,
        };
        let fits = size <= fit_in_entry_caps && batch.cost() <= Cap::Run(index).free(world);
        (size > 0 && fits).then_some(batch)
    }

    /// The least that it can cost.
    pub fn cost(&self) -> u64 {
        u64::from(self.size) * self.unit_cost
    }

    /// A spawn that holds a reservation may take any reserved room.
    pub fn room(&self, world: &World<'_>) -> u64 {
        let has_reservation = world.runs[self.run].reservation.is_some();
        caps::least(
            world,
            &self.caps,
            if has_reservation {
                Cap::free
            } else {
                Cap::unreserved
            },
        )
    }

    /// Returns how many came, if any did. That is fewer than its size if a member found no spot.
    pub fn give(&self, world: &mut World<'_>, spots: &Spots<'_>) -> Option<u32> {
        let room = self.room(world);
        if self.cost() > room {
            return None;
        }
        let origin = Origin::Run(self.run);
        let speed = to_fixed(world.runs[self.run].speed.make(&mut world.streams.batches));
        let squad = squad_size(world.runs[self.run].def(world.level)) as u32;
        let mut members: Vec<(usize, Location)> = Vec::new();
        while members.len() < (self.size * squad) as usize {
            let entry = match self.table {
                None => Some(self.entries[members.len() % self.entries.len()]),
                Some(_) => self.pick(world, room, &members),
            };
            let Some(member) = entry.and_then(|entry| {
                Some((
                    entry,
                    groups::locate_member(world, origin, entry, &members, spots)?,
                ))
            }) else {
                break;
            };
            members.push(member);
        }
        let given = members.len() as u32 / squad;
        if given == 0 {
            return None;
        }
        let is_parted = self.table.is_some() || squad > 1;
        let group = Group {
            origin,
            members,
            places_in_shape: self.size * squad,
            speed,
            is_parted,
        };
        let mut spread = world.streams.spawns.spread.clone();
        groups::give(world, group, &mut spread);
        world.streams.spawns.spread = spread;
        Some(given)
    }

    /// Picks among the entries that leave room for the rest of the batch.
    fn pick(
        &self,
        world: &mut World<'_>,
        room: u64,
        earlier: &[(usize, Location)],
    ) -> Option<usize> {
        let cost = |entry: usize| u64::from(world.level.entries[entry].cost);
        let taken: u64 = earlier.iter().map(|it| cost(it.0)).sum();
        let for_the_rest = (u64::from(self.size) - earlier.len() as u64 - 1) * self.unit_cost;
        let mut fitting = self.entries.clone();
        fitting.retain(|&entry| {
            let alike = earlier.iter().filter(|it| it.0 == entry).count() as u64;
            taken + cost(entry) + for_the_rest <= room
                && alike * cost(entry) + groups::smallest_cost(world, entry)
                    <= Cap::Entry(entry).free(world)
        });
        by_weight(&fitting, &world.weights, &mut world.streams.spawns.picks)
    }
}

/// How many members the entries' own caps allow in all.
fn fit_in_own_caps(
    world: &World<'_>,
    entries: &[usize],
    measure: fn(Cap, &World<'_>) -> u64,
) -> u32 {
    let fit = |&entry: &usize| {
        caps::how_many_fit(
            measure(Cap::Entry(entry), world),
            world.level.entries[entry].cost.into(),
        )
    };
    entries.iter().map(fit).fold(0, u32::saturating_add)
}

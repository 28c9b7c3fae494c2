//! Room that is kept for a spawn's next batch. See "Reservations" in the manual.

use wavesmith::Spots;

use super::batches::Batch;
use crate::reference::caps::Cap;
use crate::reference::members::Origin;
use crate::reference::places::{self, site::Site};
use crate::reference::world::World;

#[derive(Clone)]
pub struct Reservation {
    pub cost: u64,
    /// The shared caps that cover the spawn. The cost is kept free under each of them.
    pub under: Vec<Cap>,
}

impl Reservation {
    fn of(batch: &Batch) -> Self {
        let under = batch.caps.iter().copied().filter(|cap| cap.is_shared());
        Self {
            cost: batch.cost,
            under: under.collect(),
        }
    }

    /// A holder that lacks room in its segment or table holds back only those who share it.
    fn holds_back(&self, world: &World<'_>, other: &Self) -> bool {
        let mut lacking = self.under.iter().filter(|cap| cap.free(world) < self.cost);
        lacking.all(|cap| other.under.contains(cap))
    }
}

/// Before any spawn's turn, each reservation follows its spawn's batch, or ends if none is ready.
pub fn renew_all(world: &mut World<'_>, spots: &Spots<'_>) {
    for run in 0..world.runs.len() {
        if world.runs[run].reservation.is_some() {
            world.runs[run].reservation = Batch::ready(world, run, spots)
                .as_ref()
                .map(Reservation::of);
        }
    }
}

/// After a spawn's turn. If it held a reservation and no longer does, older spawns claim first.
pub fn settle(world: &mut World<'_>, run: usize, held_one: bool, spots: &Spots<'_>) {
    if starved_batch(world, run, spots).is_none() {
        world.runs[run].reservation = None;
    }
    let has_let_go = held_one && world.runs[run].reservation.is_none();
    for claimant in if has_let_go { 0 } else { run }..=run {
        claim(world, claimant, spots);
    }
}

fn claim(world: &mut World<'_>, run: usize, spots: &Spots<'_>) {
    let Some(wanted) = starved_batch(world, run, spots)
        .as_ref()
        .map(Reservation::of)
    else {
        return;
    };
    let mut held = world.runs.iter().filter_map(|run| run.reservation.as_ref());
    if !held.any(|held| held.holds_back(world, &wanted)) {
        world.runs[run].reservation.get_or_insert(wanted);
    }
}

/// The batch of a spawn that is not support, has a spot, and lacks only room under a shared cap.
fn starved_batch(world: &World<'_>, run: usize, spots: &Spots<'_>) -> Option<Batch> {
    let batch = Batch::ready(world, run, spots)?;
    if world.runs[run].def(world.level).is_support() || batch.cost <= batch.room(world) {
        return None;
    }
    // Looking for a spot here leaves the stream as it was.
    let mut stream = world.streams.spawns.spots.clone();
    let mut entries = world
        .level
        .entries_of_spawn(world.runs[run].spawn)
        .into_iter();
    let has_spot = entries.any(|entry| {
        let site = Site::of_path(world, Origin::Run(run), &[entry]);
        match site.rule() {
            None => places::locate_at_random(world, &site, spots, &mut stream).is_some(),
            Some(_) => places::has_spot(world, &site, spots),
        }
    });
    (has_spot || batch.is_planned()).then_some(batch)
}

//! Passing a checkpoint, and going back to it.

use std::collections::BTreeSet;

use wavesmith::Checkpoint;

use super::actions::{self, Emit};
use super::scroll;
use crate::reference::Event;
use crate::reference::members::{self, Origin};
use crate::reference::world::World;

#[derive(Clone, Default)]
pub struct Checkpoints {
    pub reached: BTreeSet<Checkpoint>,
    last: Option<Passing>,
    /// The game has gone back to `last`, and no tick has run since.
    is_restarting: bool,
}

#[derive(Clone)]
struct Passing {
    checkpoint: Checkpoint,
    tick: u64,
    /// Those that came after it on its tick.
    emits: Vec<Emit>,
}

pub fn pass(world: &mut World<'_>, checkpoint: Checkpoint) {
    world.checkpoints.reached.insert(checkpoint);
    world.checkpoints.last = Some(Passing {
        checkpoint,
        tick: world.now,
        emits: Vec::new(),
    });
    world.output.events.push(Event::Checkpoint(checkpoint));
}

pub fn note_emit(world: &mut World<'_>, emit: Emit) {
    if let Some(passing) = &mut world.checkpoints.last
        && passing.tick == world.now
    {
        passing.emits.push(emit);
    }
}

/// The state at a checkpoint, with all that was alive then owed again.
pub fn restart<'a>(checkpoint: &World<'a>, present: &World<'a>) -> World<'a> {
    let mut world = checkpoint.clone();
    world.checkpoints.is_restarting = true;
    (world.foci, world.spot_sets) = (present.foci.clone(), present.spot_sets.clone());
    // Group numbers go on, so that every earlier ticket is stale.
    world.next_group = present.next_group;
    for record in &mut world.records {
        record.incoming = None;
        let alive = std::mem::take(&mut record.alive);
        if let Origin::Adopted(_) = record.origin {
            if let Some(boss) = record.boss.filter(|_| alive > 0) {
                world.bosses[boss].was_killed = false;
            }
        } else if !record.is_dismissed {
            record.owed += alive;
        } else if let Origin::Camp { camp, slot } = record.origin {
            world.camps[camp].slots[slot].timer_start = world.now;
        }
    }
    members::forget_empty_records(&mut world);
    world
}

/// Gives the events of a restart, if this is the first tick after one.
pub fn announce_restart(world: &mut World<'_>) -> bool {
    if !std::mem::take(&mut world.checkpoints.is_restarting) {
        return false;
    }
    let passing = world
        .checkpoints
        .last
        .clone()
        .expect("a restart has a checkpoint");
    world
        .output
        .events
        .push(Event::Restarted(passing.checkpoint));
    scroll::announce(world);
    for emit in &passing.emits {
        actions::send(world, emit, None);
    }
    true
}

//! What has spawned so far, which a director does not remember.

use std::collections::HashMap;

use wavesmith::authoring::Item;
use wavesmith::{Source, SpawnOrder};

/// The last tick on which each phase, spawn and camp gave an order. It tells a spawn that has
/// finished from one that never started.
///
/// It goes by their indexes, so start a new one when the level is reloaded.
#[derive(Clone, Debug, Default)]
pub struct SpawnHistory {
    last_spawns: HashMap<Item, u64>,
}

impl SpawnHistory {
    /// Records the orders of one tick.
    pub fn record(&mut self, tick: u64, orders: &[SpawnOrder]) {
        for order in orders {
            let item = match order.source {
                Source::Phase { phase, .. } => Item::Phase(phase as usize),
                Source::Spawn { spawn, .. } => Item::Spawn(spawn as usize),
                Source::Camp { camp, .. } => Item::Camp(camp.index()),
                _ => continue,
            };
            self.last_spawns.insert(item, tick);
        }
    }

    pub(super) fn last_spawn(&self, item: Item) -> Option<u64> {
        self.last_spawns.get(&item).copied()
    }
}

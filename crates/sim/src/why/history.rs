//! What has spawned so far, which a director does not remember.

use std::collections::HashMap;

use wavesmith::SpawnOrder;
use wavesmith::authoring::Item;

use super::item_of_source;

/// The last tick on which each phase, spawn and camp gave an order. It tells a spawn that has
/// finished from one that never started.
///
/// It goes by their indexes, so start a new one when the level is reloaded.
#[derive(Clone, Debug, Default)]
pub struct SpawnHistory {
    last_spawns: HashMap<Item, u64>,
    latest: u64,
}

impl SpawnHistory {
    /// Records the orders of one tick of the director's clock. If that has gone back, what came later is forgotten.
    pub fn record(&mut self, tick: u64, orders: &[SpawnOrder]) {
        if tick <= self.latest {
            self.last_spawns.retain(|_, last| *last < tick);
        }
        self.latest = tick;
        for order in orders {
            self.last_spawns
                .extend(item_of_source(order.source).map(|item| (item, tick)));
        }
    }

    pub(super) fn last_spawn(&self, item: Item) -> Option<u64> {
        self.last_spawns.get(&item).copied()
    }
}

//! What has spawned so far, which a director does not remember.

use std::collections::{BTreeMap, HashMap};

use wavesmith::authoring::Item;
use wavesmith::{Source, SpawnOrder};

use super::item_of_source;

/// The last tick on which each phase, spawn and camp gave an order. It tells a spawn that has
/// finished from one that never started. It also counts the members that the game could not place.
///
/// It goes by their indexes, so start a new one when the level is reloaded.
#[derive(Clone, Debug, Default)]
pub struct SpawnHistory {
    last_spawns: HashMap<Item, u64>,
    latest: u64,
    /// How many, and the tick of the last.
    refusals: BTreeMap<Item, (u64, u64)>,
}

impl SpawnHistory {
    /// Records the orders of one tick of the director's clock. If that has gone back, what came later is forgotten.
    pub fn record(&mut self, tick: u64, orders: &[SpawnOrder]) {
        if tick <= self.latest {
            self.last_spawns.retain(|_, last| *last < tick);
            self.refusals.retain(|_, (_, last)| *last < tick);
        }
        self.latest = tick;
        for order in orders {
            self.last_spawns
                .extend(item_of_source(order.source).map(|item| (item, tick)));
        }
    }

    /// Records the source of each member that the game reported as `NotPlaced` before a tick.
    pub fn record_refusals(&mut self, tick: u64, sources: &[Source]) {
        for item in sources.iter().copied().filter_map(item_of_source) {
            let (count, last) = self.refusals.entry(item).or_default();
            (*count, *last) = (*count + 1, tick);
        }
    }

    pub(super) fn refusals(&self, item: Item) -> Option<(u64, u64)> {
        self.refusals.get(&item).copied()
    }

    pub(super) fn refused_since(&self, tick: u64) -> impl Iterator<Item = Item> {
        let recent = self
            .refusals
            .iter()
            .filter(move |(_, (_, last))| *last >= tick);
        recent.map(|(item, _)| *item)
    }

    pub(super) fn last_spawn(&self, item: Item) -> Option<u64> {
        self.last_spawns.get(&item).copied()
    }
}

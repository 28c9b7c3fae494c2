//! The members that each source has announced with `warn`, and that are still to come.

use std::collections::HashMap;

use wavesmith::Director;
use wavesmith::authoring::Item;

use super::{Query, item_of_source};

pub(super) struct Announced {
    /// How many members, and the tick on which the first comes.
    by_source: HashMap<Item, (u64, u64)>,
}

impl Announced {
    pub(super) fn of(director: &Director) -> Self {
        let mut by_source = HashMap::new();
        for (source, count, tick) in director.announced_orders() {
            if let Some(item) = item_of_source(source) {
                let (members, first) = by_source.entry(item).or_insert((0, tick));
                (*members, *first) = (*members + u64::from(count), tick.min(*first));
            }
        }
        Self { by_source }
    }

    pub(super) fn total(&self) -> u64 {
        self.by_source.values().map(|(members, _)| members).sum()
    }

    /// The rest of a sentence about a source; `None` if it has announced nothing.
    pub(super) fn describe(&self, query: &Query<'_>, item: Item) -> Option<String> {
        let &(members, first) = self.by_source.get(&item)?;
        let which = if members == 1 {
            "which"
        } else {
            "of which the first"
        };
        Some(format!(
            "has announced {members}, {which} comes at {}",
            query.time_of(first)
        ))
    }
}

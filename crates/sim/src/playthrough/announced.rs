//! The orders that the simulated game has been warned of, and that are still to come.

use std::collections::HashMap;

use wavesmith::{Director, SpawnOrder};

/// By the number of the ticket.
#[derive(Clone, Debug, Default)]
pub(super) struct AnnouncedOrders(HashMap<u64, AnnouncedOrder>);

#[derive(Clone, Copy, Debug)]
pub(super) struct AnnouncedOrder {
    pub(super) order: SpawnOrder,
    /// The tick of its announcement.
    pub(super) tick: u64,
}

impl AnnouncedOrders {
    pub(super) fn add(&mut self, order: SpawnOrder, tick: u64) {
        self.0
            .insert(order.ticket.number(), AnnouncedOrder { order, tick });
    }

    /// Removes an order that has come or is cancelled.
    pub(super) fn take(&mut self, ticket: u64) -> Option<AnnouncedOrder> {
        // Most levels announce nothing, and should not pay for a hash of each order.
        if self.is_empty() {
            None
        } else {
            self.0.remove(&ticket)
        }
    }

    pub(super) fn contains(&self, ticket: u64) -> bool {
        self.0.contains_key(&ticket)
    }

    /// Follows a reload of the director's level.
    pub(super) fn refresh(&mut self, director: &Director) {
        self.0.retain(|_, it| director.refresh_order(&mut it.order));
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

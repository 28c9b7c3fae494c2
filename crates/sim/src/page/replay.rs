//! How many members of each place are alive, frame by frame, for the replay on the map.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt::Write;

use wavesmith::{Kind, SpawnOrder};

use crate::Playthrough;

/// The replay stops once it has so many changes, so that no level makes the page huge.
const MAX_CHANGES: usize = 30_000;

/// A kind, and where its members spawned.
pub(super) type Place = (Kind, [i32; 3]);

#[derive(Default)]
pub(super) struct Replay {
    /// For each place, the frames in which it changed or had a spawn, as `frame:alive`, with `+` after a spawn.
    pub(super) changes: BTreeMap<Place, String>,
    /// The first frame that is left out, if any is.
    pub(super) stops_at: Option<u64>,
    count: usize,
    /// By ticket number, the orders that may have living members.
    orders: HashMap<u64, Place>,
    /// The members that have come since the last frame.
    fresh: BTreeMap<Place, u64>,
    alive: BTreeMap<Place, u64>,
}

impl Replay {
    pub(super) fn note_order(&mut self, order: &SpawnOrder) {
        if self.stops_at.is_none() {
            let place = (order.kind, order.position);
            self.orders.insert(order.ticket.number(), place);
            *self.fresh.entry(place).or_default() += u64::from(order.count);
        }
    }

    pub(super) fn note_frame(&mut self, frame: u64, playthrough: &Playthrough<'_>) {
        if self.count >= MAX_CHANGES {
            self.stops_at.get_or_insert(frame);
            return;
        }
        let (fresh, known) = (
            std::mem::take(&mut self.fresh),
            std::mem::take(&mut self.orders),
        );
        let mut alive = BTreeMap::new();
        match playthrough.living_tickets() {
            Some(living) => {
                for (ticket, members) in living {
                    let Some(&place) = known.get(&ticket) else {
                        continue;
                    };
                    self.orders.insert(ticket, place);
                    *alive.entry(place).or_default() += u64::from(members);
                }
            }
            None => {
                alive.clone_from(&self.alive);
                fresh
                    .iter()
                    .for_each(|(&place, members)| *alive.entry(place).or_default() += members);
            }
        }
        let changed = (alive.keys().chain(self.alive.keys()))
            .filter(|it| alive.get(it) != self.alive.get(it));
        for &place in BTreeSet::from_iter(changed.chain(fresh.keys())) {
            let sign = if fresh.contains_key(&place) { "+" } else { "" };
            let _ = write!(
                self.changes.entry(place).or_default(),
                "{frame}:{}{sign} ",
                alive.get(&place).unwrap_or(&0)
            );
            self.count += 1;
        }
        self.alive = alive;
    }
}

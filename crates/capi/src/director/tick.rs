//! Running a tick, and what comes of it.

use alloc::vec::Vec;
use core::mem::MaybeUninit;

use wavesmith::{Director, Event, SpawnOrder};

use super::WavesmithDirector;
use crate::arguments::first_of;
use crate::error::{WavesmithResult, guard};
use crate::event::WavesmithEvent;
use crate::level::WavesmithLevel;
use crate::order::{WavesmithSpawnOrder, WavesmithTicket};
use crate::spots::WavesmithSpots;
use crate::values::ValueTree;

/// What one tick gave. Its arrays last until the director's next tick, whatever else is called meanwhile.
#[repr(C)]
pub struct WavesmithTick {
    /// What to spawn now.
    pub orders: *const WavesmithSpawnOrder,
    /// How many orders there are.
    pub order_count: usize,
    /// What else happened, in order.
    pub events: *const WavesmithEvent,
    /// How many events there are.
    pub event_count: usize,
    /// The orders whose members a `dismiss` wants removed. They count as alive until the game reports them.
    pub dismissed: *const WavesmithTicket,
    /// How many tickets are in `dismissed`.
    pub dismissed_count: usize,
    /// Whether the level has finished, on this tick or an earlier one.
    pub finished: bool,
    /// For later fields.
    pub reserved: [u64; 4],
}

#[derive(Default)]
pub(super) struct LastTick {
    given: Vec<SpawnOrder>,
    orders: Vec<WavesmithSpawnOrder>,
    events: Vec<WavesmithEvent>,
    dismissed: Vec<WavesmithTicket>,
    incoming: Vec<WavesmithSpawnOrder>,
    payloads: ValueTree,
    /// The level of that tick, if the director has changed levels since.
    pub(super) earlier_level: Option<WavesmithLevel>,
}

impl LastTick {
    #[inline(never)]
    fn convert_events(&mut self, director: &Director, level: &WavesmithLevel) {
        let events = director.events();
        let payloads = events.iter().filter_map(|&event| match event {
            Event::Emit { payload, .. } => Some(director.payload(payload)),
            _ => None,
        });
        let mut payload = self.payloads.set(payloads, level);
        self.incoming.clear();
        self.incoming
            .extend(events.iter().filter_map(|event| match event {
                Event::Incoming { order, .. } => Some(WavesmithSpawnOrder::new(order, level)),
                _ => None,
            }));
        let mut order = self.incoming.as_ptr();
        for &event in events {
            let mut it = WavesmithEvent::new(event, level);
            match event {
                Event::Emit { .. } => (it.payload, payload) = (payload, payload.wrapping_add(1)),
                Event::Incoming { .. } => (it.order, order) = (order, order.wrapping_add(1)),
                _ => {}
            }
            self.events.push(it);
        }
        self.dismissed.extend(
            director
                .dismissed()
                .iter()
                .map(|&it| WavesmithTicket::from(it)),
        );
    }
}

/// Runs one tick. Call it `tick_rate` times for each second of the game. `spots` are the game's own, for wherever the
/// level names none or names them by number, and may be null. After an error, `out` is empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wavesmith_director_tick(
    director: Option<&mut WavesmithDirector>,
    spots: Option<&WavesmithSpots>,
    out: Option<&mut MaybeUninit<WavesmithTick>>,
) -> WavesmithResult {
    guard(|| {
        let out = need!(out).write(WavesmithTick {
            orders: core::ptr::null(),
            order_count: 0,
            events: core::ptr::null(),
            event_count: 0,
            dismissed: core::ptr::null(),
            dismissed_count: 0,
            finished: false,
            reserved: [0; _],
        });
        let it = need!(director);
        let (spots, last) = (unsafe { it.spots.read(spots) }?, &mut it.last_tick);
        it.director.tick(&spots, &mut last.given);
        last.earlier_level = None;
        out.finished = it.director.is_finished();
        if !last.given.is_empty() {
            last.orders.clear();
            last.orders.extend(
                last.given
                    .iter()
                    .map(|order| WavesmithSpawnOrder::new(order, &it.level)),
            );
            (out.orders, out.order_count) = (last.orders.as_ptr(), last.orders.len());
        }
        // Members are only dismissed with an event.
        if !it.director.events().is_empty() {
            last.events.clear();
            last.dismissed.clear();
            last.convert_events(&it.director, &it.level);
            (out.events, out.event_count) = (last.events.as_ptr(), last.events.len());
            (out.dismissed, out.dismissed_count) =
                (first_of(&last.dismissed), last.dismissed.len());
        }
        Ok(())
    })
}

//! Finding where a cap begins to hold a level back.

use wavesmith::{Director, Schedule, SpawnOrder, UNCAPPED};

use crate::{Calls, Playthrough};

/// The first of `ticks` ticks in which a cap delays, shrinks or replaces a spawn.
///
/// It plays the schedule beside a copy without caps until their orders part, and so repeats none of
/// the director's rules.
pub fn first_tick_held_by_a_cap(
    schedule: &Schedule,
    seed: u64,
    calls: &Calls,
    ticks: u64,
) -> Option<u64> {
    let mut lifted = Schedule {
        cap: UNCAPPED,
        ..schedule.clone()
    };
    lifted
        .tables
        .iter_mut()
        .for_each(|table| table.cap = UNCAPPED);
    if lifted == *schedule {
        return None;
    }
    let start =
        |schedule| Director::new(schedule, seed).map(|it| Playthrough::new(it).with_calls(calls));
    let (mut capped, mut free) = (start(schedule.clone()).ok()?, start(lifted).ok()?);
    let what = |order: &SpawnOrder| (order.entry, order.count);
    (0..ticks).find(|_| {
        !capped
            .step()
            .orders
            .iter()
            .map(what)
            .eq(free.step().orders.iter().map(what))
    })
}

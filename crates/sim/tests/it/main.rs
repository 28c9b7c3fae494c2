//! The simulator, tested through its public API.

mod calls;
mod effort;
mod interactive;
mod memory;
mod playthrough;
mod segment_preview;
mod softlocks;
mod why;

use wavesmith::{Entry, Level, ONE, Phase, Ramp, Schedule, Table};

/// Wants to spawn one member on each of 100 ticks.
fn eager(cap: u32) -> Level {
    let phase = Phase {
        rate: Ramp::flat(3600 * ONE),
        ..Phase::new(0, 100, 0)
    };
    let tables = vec![Table::new(vec![Entry::new(1, 1)])];
    Level::from_schedule(Schedule {
        cap,
        tables,
        phases: vec![phase],
        ..Schedule::default()
    })
    .unwrap()
}

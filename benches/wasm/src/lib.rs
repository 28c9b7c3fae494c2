//! Loads an asset, plays it, saves and restores, so that the linker keeps what a game needs.

use std::hint::black_box;

use wavesmith::{Director, Level, Spots};

/// Gives the number of members that spawned, or 0 if anything was refused.
#[expect(unsafe_code, reason = "an export needs its name")]
#[unsafe(no_mangle)]
pub extern "C" fn play(seed: u64, ticks: u32) -> u32 {
    let Ok(level) = Level::from_bytes(black_box(&[])) else {
        return 0;
    };
    let mut director = Director::from_level(&level, seed);
    let (mut orders, mut members) = (Vec::new(), 0);
    for _ in 0..ticks {
        director.tick(black_box(&Spots::EMPTY), &mut orders);
        for order in black_box(&orders) {
            members += director.died(order.entry, order.count);
        }
    }
    let save = black_box(director.save());
    director.restore(&save).map_or(0, |()| members)
}

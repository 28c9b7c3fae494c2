//! The smallest game around a level: each enemy lives for six seconds. It gets the orders that
//! `wave run examples/arena.wave --lifetime 6s` shows.
//!
//! ```sh
//! wave build examples/arena.wave -o target/arena.wavec
//! cargo run -p embed -- target/arena.wavec
//! ```

use std::collections::VecDeque;
use std::error::Error;
use std::io::Write;

use wavesmith::{Director, Level, SpawnOrder, Spots};

const SEED: u64 = 0;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("name a .wavec file")?;
    let level = Level::from_bytes(&std::fs::read(path)?)?;
    let second = u64::from(level.tick_rate());

    let mut director = Director::from_level(&level, SEED);
    let mut orders = Vec::new();
    let mut enemies: VecDeque<(u64, SpawnOrder)> = VecDeque::new();

    for tick in 0..180 * second {
        while let Some((_, order)) = enemies.pop_front_if(|(born, _)| tick - *born >= 6 * second) {
            director.died(order.entry, order.count);
        }
        director.tick(&Spots::EMPTY, &mut orders);
        for &order in &orders {
            let kind = level.kind_name(order.kind);
            writeln!(std::io::stdout(), "tick {tick}: {} {kind}", order.count)?;
            enemies.push_back((tick, order));
        }
    }
    Ok(())
}

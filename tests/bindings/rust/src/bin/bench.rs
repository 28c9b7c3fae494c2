//! The baseline of the bindings' benchmark. Usage: `bindings-bench ASSET TICKS`

use std::error::Error;
use std::hint::black_box;
use std::{env, fs};

use wavesmith::{Director, Fate, Level, Spots};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, asset, ticks] = &Vec::from_iter(env::args())[..] else {
        return Err("usage: bindings-bench ASSET TICKS".into());
    };
    let mut director = Director::from_level(&Level::from_bytes(&fs::read(asset)?)?, 1);
    let (mut orders, mut sum) = (Vec::new(), 0);
    for _ in 0..ticks.parse::<u64>()? {
        // A game does other work between ticks, so the compiler may not merge them.
        black_box(&mut director).tick(&Spots::EMPTY, &mut orders);
        for order in &orders {
            sum +=
                order.kind.index() as i64 + i64::from(order.count) + i64::from(order.position[0]);
            director.report(order.ticket, Fate::Killed);
        }
    }
    println!("{sum}");
    Ok(())
}

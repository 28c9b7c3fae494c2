//! Prints what the search for softlocks adds to compiling some levels, as a ratio within one run.
//!
//! ```sh
//! cargo run --release -p wavesmith-sim --example softlock_cost -- examples/campaign/levels/*.wave
//! ```

use std::time::{Duration, Instant};
use std::{env, fs};

use wavesmith_compiler::{Sources, compile};
use wavesmith_sim::check_softlocks;

const ROUNDS: usize = 15;

fn main() -> std::io::Result<()> {
    let (mut compiling, mut searching) = (Duration::ZERO, Duration::ZERO);
    for path in env::args().skip(1) {
        let text = fs::read_to_string(&path)?;
        // The quickest of several, since a busy machine only ever adds time.
        let mut best = [Duration::MAX; 2];
        for _ in 0..ROUNDS {
            let start = Instant::now();
            let read = |name: &str| fs::read_to_string(name).map_err(|it| it.to_string());
            let sources = Sources::load(&path, &text, read);
            let mut compilation = compile(&sources);
            let compiled = start.elapsed();
            check_softlocks(&sources, &mut compilation);
            best = [
                best[0].min(compiled),
                best[1].min(start.elapsed() - compiled),
            ];
        }
        println!("{path}: {:.0?} + {:.0?}", best[0], best[1]);
        (compiling, searching) = (compiling + best[0], searching + best[1]);
    }
    let ratio = (compiling + searching).div_duration_f64(compiling);
    println!("With the search, checking takes {ratio:.2} times as long.");
    Ok(())
}

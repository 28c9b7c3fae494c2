//! The runtime, tested from outside against the plain director and the rules it promises.

mod allocation;
mod assets;
mod differential;
mod forged;
mod frozen;
mod layers;
mod levels;
mod load_checks;
mod pair;
mod previews;
mod ratios;
mod reference;
mod reload;
mod rollback;
mod saves;
mod simulator;
mod softlocks;
mod streams;

use wavesmith_tests::generate::{Generator, Style};

/// `WAVESMITH_EFFORT=100` runs a hundred times as many generated cases.
fn effort() -> u64 {
    std::env::var("WAVESMITH_EFFORT").map_or(1, |effort| {
        effort.parse().expect("WAVESMITH_EFFORT is a whole number")
    })
}

/// Runs `case` on `count` seeds of each style, and names the one that fails.
fn for_each_case(count: u64, mut case: impl FnMut(&mut Generator)) {
    for style in [Style::Everyday, Style::Crowded, Style::Extreme] {
        let count = if style == Style::Crowded {
            count / 4
        } else {
            count
        };
        for seed in 0..count * effort() {
            let run = std::panic::AssertUnwindSafe(|| case(&mut Generator::new(style, seed)));
            assert!(
                std::panic::catch_unwind(run).is_ok(),
                "failed on Generator::new({style:?}, {seed})"
            );
        }
    }
}

/// The name of an enum's variant, from its `Debug` form.
fn variant(value: &impl std::fmt::Debug) -> String {
    format!("{value:?}")
        .chars()
        .take_while(char::is_ascii_alphabetic)
        .collect()
}

//! The real director against the reference director, on scripted levels.

mod corners;
mod coverage;
mod observe;
mod pair;
mod play;
mod shrink;
mod sparse;

use wavesmith::Level;
use wavesmith_compiler::{Sources, compile};
use wavesmith_tests::generate::{Generator, Style};
use wavesmith_tests::levels::{self, Generated};

use self::coverage::Coverage;
use self::play::Game;

const TICKS: usize = 120;

fn compiled(text: &str) -> Option<Level> {
    compile(&Sources::new("generated.wave", text)).level
}

fn compare(count: u64, generate: fn(&mut Generator) -> Generated) -> Coverage {
    let mut coverage = Coverage::default();
    for seed in 0..count * crate::effort() {
        let Generated { text, level, .. } = generate(&mut Generator::new(Style::Everyday, seed));
        let game = Game::play(&level, seed, TICKS);
        assert!(
            game.difference.is_none(),
            "{}",
            describe(&text, seed, game.steps.len() + 1)
        );
        coverage.count(&level, &game.steps);
    }
    coverage.assert_each_at_least(3);
    coverage
}

/// The smallest part of a level that still shows a difference, and how it played.
fn describe(text: &str, seed: u64, ticks: usize) -> String {
    let play = |text: &str| {
        let is_playable =
            |level: &Level| level.signal("flag").is_ok() && level.signal("dial").is_ok();
        let game = Game::play(&compiled(text).filter(is_playable)?, seed, ticks);
        Some(game.history() + &game.difference?)
    };
    let small = shrink::shrink(text, |text| play(text).is_some());
    let history = play(&small).expect("it still differs");
    format!("seed {seed} differs:\n{text}\ncut down to:\n{small}\n\n{history}")
}

#[test]
fn the_directors_agree_on_generated_levels() {
    compare(120, levels::level);
}

#[test]
fn the_directors_agree_on_levels_with_rarer_features() {
    compare(100, levels::wide_level);
}

#[test]
fn the_directors_agree_on_levels_with_live_values_and_scripted_tables() {
    compare(100, levels::dynamic_level).assert_dynamic_at_least(3);
}

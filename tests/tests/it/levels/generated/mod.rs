//! What must hold in any level, whatever the game does.

mod allocation;
mod books;
mod damage;
mod edges;
mod forecasts;
mod patches;
mod recordings;
mod sameness;
mod stored;
mod templates;

use std::panic::{AssertUnwindSafe, catch_unwind};

use wavesmith::{Director, SpawnOrder};
use wavesmith_tests::generate::{Generator, Style};
use wavesmith_tests::levels::{self, Call, Generated, Player};

const TICKS: u64 = 120;

/// Runs `case` on the levels of these seeds, and shows the one that fails.
fn for_each_level(first: u64, count: u64, case: impl FnMut(&Generated, &mut Generator)) {
    for_each_from(levels::level, first, count, case);
}

/// The same, and then on as many dynamic levels, which do not keep the books of [`Generated`].
fn for_any_level(first: u64, count: u64, mut case: impl FnMut(&Generated, &mut Generator)) {
    for_each_from(levels::level, first, count, &mut case);
    for_each_from(levels::dynamic_level, first, count, case);
}

fn for_each_from(
    generate: fn(&mut Generator) -> Generated,
    first: u64,
    count: u64,
    mut case: impl FnMut(&Generated, &mut Generator),
) {
    for seed in (first << 32..).take((count * crate::effort()) as usize) {
        let dice = &mut Generator::new(Style::Everyday, seed);
        let generated = generate(dice);
        let outcome = catch_unwind(AssertUnwindSafe(|| case(&generated, dice)));
        assert!(
            outcome.is_ok(),
            "failed on seed {seed}:\n{}",
            generated.text
        );
    }
}

fn tick(director: &mut Director, calls: &[Call]) -> Vec<SpawnOrder> {
    calls.iter().for_each(|call| call.apply(director));
    let mut orders = Vec::new();
    director.tick(&Player::SPOTS, &mut orders);
    orders
}

/// A director and its player.
struct Match {
    director: Director,
    player: Player,
}

impl Match {
    fn new(generated: &Generated, dice: &mut Generator) -> Self {
        Self {
            director: Director::from_level(&generated.level, dice.below(u64::MAX)),
            player: Player::new(&generated.level, dice),
        }
    }

    fn step(&mut self, dice: &mut Generator) -> (Vec<Call>, Vec<SpawnOrder>) {
        let calls = self.player.calls(&self.director, dice);
        let orders = tick(&mut self.director, &calls);
        self.player.meet(&orders);
        (calls, orders)
    }
}

#[test]
fn the_generator_uses_the_whole_language() {
    let mut text = String::new();
    for_each_level(0, 30, |generated, _| text += &generated.text);
    let words = "camp leash phase lull cycle total: segment forever next: until: boss stage death \
        whenever times emit weight scroll checkpoint goto dismiss endless from support: while: over: \
        batch: delay: line ring offsets: near: spread: health( dead( spawned( reached( inside( cleared";
    for word in words.split_whitespace() {
        assert!(text.contains(word), "no level has `{word}`");
    }
}

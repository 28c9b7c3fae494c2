//! Levels of a few lines. The director sleeps through most of their ticks, and passes over waiting rules, camps and
//! spawns, which it seldom can in a level that has everything.

use wavesmith_tests::generate::{Generator, Style};

use super::play::Game;
use super::{compiled, describe};

const TICKS: usize = 160;

const DECLARATIONS: &str = "overlap: true
signal flag: false
signal dial: 1
spots hall: [(0, -5)..(80, 5)]
spots yard: [(5, 0, 0)..(6, 0, 0), (80, -1, -1)..(501, 1, 1)]
table light { entry a { id: 11 }, entry b { id: 12, cost: 2, count: 1 to 3, cap: 4 } }
table far { near: 10..30, cap: 5, entry a { id: 21 }, entry c { id: 22, spots: hall } }
";

/// A level has at most one line of each list.
const CHOICES: &[&[&str]] = &[
    &["cap: 2", "cap: 4", "cap: 9", "cap: live(2 + dial)"],
    &["signal co_op: true"],
    &[
        "phase p 0t..150t { table: light, rate: 6/s -> 20/s }",
        "phase p 10t.. { table: light, rate: 10/s, lull 9t on clear }",
        "phase p 0t.. { table: light, rate: live(dial * 8/s), while: not inside(yard) }",
    ],
    &[
        "phase q 30t..90t { table: far, rate: 30/s, jitter: 50% }",
        "phase q 0t.. { table: far, rate: 5/s, group: 2 }",
    ],
    &[
        "whenever inside(hall) { emit entered }",
        "whenever inside(yard) and time > 40t { set dial: 3, checkpoint yard_gate }",
        "when dial == 3 every 7t until not inside(hall) { spawn 1 a }",
    ],
    &[
        "whenever dial >= 2 { set flag: true, emit high }",
        "whenever flag and chance(20%) { emit lucky }",
        "whenever alive == 0 { emit empty }",
        "at 5t every live((1 + dial) * 9t) { emit beat { left: remaining } }",
    ],
    &[
        "whenever flag { set dial: 0, scroll 60/s }",
        "whenever distance >= 30 * dial { scroll 30/s, emit passed }",
        "at 70t every 9t times 3 { spawn 2 b }\nat 90t { spawn 1 + dial a }",
    ],
    &[
        "camp den { table: light, slots: 2, respawn: 9t, while: inside(yard) }",
        "camp den { table: far, slots: 1, respawn: 3t, while: flag or time > 100t }",
    ],
    &[
        "at 0t every 8t { spawn 3 a { every: 2t } }",
        "at 0t every 11t { spawn 2 from far\n spawn 1 b { delay: 20t } }",
    ],
    &[
        "segment s repeat forever { spawn 2 + round a { over: 8t }, for: 10t }",
        "segment s repeat 9 { cap: 2, spawn 4 from light { every: 1t }, spawn 1 c, for: 12t }",
        "segment s { cap: 3, spawn 6 a { every: 1t }, spawn 2 b, for: 30t }
         segment t { scroll: 60/s, when distance >= 20 and flag { spawn 3 c }, for: 50t, next: s }",
        "segment s repeat 3 { phase r 0t..25t { table: light, rate: 9/s } }",
    ],
];

fn text(dice: &mut Generator) -> String {
    let rarity = dice.one_of(&[2, 3, 5]);
    let mut text = DECLARATIONS.to_owned();
    for lines in CHOICES {
        if dice.one_in(rarity) {
            text = text + dice.one_of(lines) + "\n";
        }
    }
    text
}

#[test]
fn the_directors_agree_on_levels_of_a_few_lines() {
    let (count, mut played, mut orders) = (200 * crate::effort(), 0, 0);
    for seed in 0..count {
        let text = text(&mut Generator::new(Style::Everyday, seed));
        // A few put together things that the compiler refuses, such as a cap that nothing fits.
        let Some(level) = compiled(&text) else {
            continue;
        };
        let game = Game::play(&level, seed, TICKS);
        assert!(
            game.difference.is_none(),
            "{}",
            describe(&text, seed, game.steps.len() + 1)
        );
        played += 1;
        orders += game
            .steps
            .iter()
            .map(|it| it.output.orders.len() as u64)
            .sum::<u64>();
    }
    assert!(
        played > count * 9 / 10 && orders > 10 * count,
        "{played} levels gave {orders} orders"
    );
}

#[test]
fn each_of_those_lines_compiles() {
    for line in CHOICES.concat() {
        assert!(
            compiled(&format!("{DECLARATIONS}{line}")).is_some(),
            "{line}"
        );
    }
}

//! Cases that the manual describes and that generated levels seldom reach.

use super::play::Game;
use super::{compiled, describe};

const TICKS: usize = 60;

/// The random player sets these signals.
const DECLARATIONS: &str = "signal flag: false\nsignal dial: 1\ntick_rate: 10\n";

const LEVELS: &[&str] = &[
    // The end of a level without segments.
    "spawn 1 king\nboss king { stage calm {} }",
    "when flag every 3t times 3 { emit e }",
    // Jumps at the top level.
    "goto b\nsegment a { for: 3t }\nsegment b { for: 3t }",
    "at 9t { goto a }\nsegment a { for: 3t }",
    // `cleared`.
    "segment a { if cleared { emit opening }, when cleared { emit later } }",
    "segment a { for: 3t, spawn 1 x { while: cleared } }\nsegment b { spawn 1 y }",
    "segment lair { spawn 1 king, when cleared { goto win } }
     segment lose { for: 1t }\nsegment win { for: 1t }\nboss king { stage calm {} }",
    "whenever cleared { emit top }\nsegment lair repeat 9 { spawn 2 king, when cleared { emit own } }
     boss king { on death { if chance(30%) { spawn 1 ghost } } }",
    // Scrolling at the top level.
    "scroll 60/s\nsegment a { for: 2t }\nsegment b { for: 2t }\nat 6t { scroll 9/s }",
    // A pause while an `over` is catching up.
    "cap: 3\nspawn 3 z\nspawn 9 a { over: 20t, while: time < 11t or time >= 15t }",
    // What bosses spawn.
    "segment a { spawn 1 king { support: true }, at 2t { emit e } }
     boss king { stage calm { spawn 3 guard { every: 5t, while: time < 20t } } }",
    "segment a { for: 3t, spawn 2 king }\nsegment b { for: 9t }
     boss king {
       stage calm { spawn endless fly as x { every: 2t }, at 0t every 1t { emit n { k: alive(king), x: alive(x) } } }
       on death { spawn endless ghost { every: 2t }, emit t { t: time } }
     }",
    "at 0t every 6t { spawn 1 king }\nat 0t every 1t { emit n { x: alive(x), y: alive(y) } }
     boss king { stage calm { spawn 2 guard as x { every: 9t } }, on death { spawn 1 ghost as y } }",
    // Several reservations at once.
    "cap: 9\nkind fry {}, kind giant { cost: 4 }
     table t { cap: 5, entry giant }\ntable u { cap: 4, entry fry }
     spawn endless fry\nspawn 9 from t\nspawn 30 from u { batch: 3 }
     segment s { cap: 5, spawn 9 giant, spawn 9 from t, spawn 20 fry { batch: 2 } }",
    // Entries' own caps in a batch.
    "table t { entry a { cap: 3 }, entry b { cap: 4, cost: 2 } }\nspawn 60 from t { batch: dial + 3 }",
];

#[test]
fn the_directors_agree_on_the_corners_of_the_manual() {
    for level in LEVELS {
        let text = format!("{DECLARATIONS}{level}");
        let level = compiled(&text).unwrap_or_else(|| panic!("this does not compile:\n{text}"));
        for seed in 0..8 * crate::effort() {
            let game = Game::play(&level, seed, TICKS);
            assert!(
                game.difference.is_none(),
                "{}",
                describe(&text, seed, TICKS)
            );
        }
    }
}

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
    // What is read for a group sees none of its members.
    "table t { entry a { near: live(alive..9 + 9 * alive), with { n: alive + 0, r: once(remaining) } }
               entry s { squad { a: 2, b: 1 }, with { n: alive(a) + 0, c: if(cleared, 1, 2) } } }
     spawn 40 from t { batch: 4, every: 3t }",
    // `remaining`, wherever it can be read.
    "table t { entry a { count: min(remaining, 2), while: remaining < 30 }, entry b { cap: live(remaining) } }
     segment s repeat 9 {
       for: 9t + remaining * 1t, cap: live(2 + remaining / 2)
       phase p 2t..8t { table: t, rate: live(remaining * 1/s), total: 3 + remaining, group: 1 + remaining / 4 }
       phase q 8t..9t { table: t, rate: remaining * 4/s, total: 2, warn: remaining * 1t, with { r: once(remaining) } }
       at 3t every 1t + remaining * 1t times 1 + remaining mod 3 {
         spawn 1 + remaining mod 4 a { cap: 1 + remaining, delay: remaining * 1t, with { r: once(remaining) } }
       }
     }",
    // A live cap is read after phases have begun.
    "cap: live(if(spawned(a), 9, 2) + remaining)\ntable t { entry a }\nspawn 1 a
     phase p 3t..9t { table: t, rate: 30/s, total: 1 to 9 }",
    // `held` and a segment's `with`, where their round or stage has ended.
    "segment s repeat 3 {
       for: 4t, with { t: live(time), h: live(held(flag)), r: once(round) }
       spawn 3 a { every: live(1t + held(dial > 0) / 2), while: held(not flag) < 9t }
       spawn 1 king
     }
     segment last { for: 1min }
     boss king {
       stage one when held(dial > 0) >= 2t { spawn 5 b { every: 3t, with { h: live(held(flag)) } } }
       stage two when held(flag) >= 1t { at 0t every 2t { emit e { h: held(alive > 1) } } }
       on death { emit d { h: held(dial > 0) }, spawn 2 c { every: 2t, with { h: live(held(dial > 0)) } } }
     }",
    // Bosses that are announced.
    "scroll 10/s\nat 0t every 9t { spawn 2 king { warn: 3t } }\nwhenever flag { checkpoint c }
     whenever dial == 3 { dismiss king }
     boss king { stage one when time >= 2t and held(distance > 0) > 0t { emit e { t: time } }, on death { emit d { t: time } } }",
    // Spots that run out, and members that are owed again.
    "spots three: [(0, 0), (9, 0), (0, 9)]
     table t { spots: three, pick_spot: vacant, entry a, entry b { pick_spot: in_turn }, entry c { spots: [0, 1, 5] } }
     spawn 99 from t { batch: 3, warn: 1t }\nspawn 99 d { spots: three, pick_spot: vacant }\ncap: 6
     camp den { table: t, slots: 3, respawn: 2t }",
    // Budgets that wait for an entry to open.
    "kind a { price: 5 }, kind b { price: 0.5 }
     table t { entry a { while: flag }, entry b { from: 2s, while: dial > 0 }, entry s { squad { b: dial, a: 0 to 1 }, while: time > 4s } }
     at 0t every 7t { spawn 3 * dial from t { spend: price, ring { radius: 9 } }, emit e { r: once(remaining) } }
     phase p 0s.. { table: t, spend: price, rate: 9/s, lull 3t after 2 spawns }\ncap: 9",
    // Jumps among inner segments.
    "whenever flag { goto b }\nwhenever dial == 3 { goto night }
     segment night repeat 2 to 4 { segment a { for: 2t }, segment b { for: 3t, when dial == 0 { goto last } }, segment c { for: 1t } }
     segment day repeat 2 { segment d { for: 1t, next: last }, segment e { for: 1t }, segment last { for: 2t } }",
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

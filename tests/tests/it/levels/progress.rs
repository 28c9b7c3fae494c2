//! What a HUD is told.

use wavesmith::{Fate, Ratio};

use super::game::{Game, idle};

fn remaining(game: &mut Game) -> u64 {
    game.director().progress().remaining
}

#[test]
fn progress_has_the_segment_round_time_and_scroll() {
    let mut game = idle("segment a { for: 5t }\nsegment b repeat 3 { for: 10t, scroll: 30/s }");
    assert_eq!(game.director().progress().segment, None);

    let progress = game.run(19).director().progress();
    assert_eq!(progress.segment, game.level.segment("b").ok());
    assert_eq!((progress.round, progress.rounds), (2, Some(3)));
    assert_eq!((progress.time, progress.time_left), (4, Some(6)));
    assert_eq!((progress.scroll, progress.distance), (30.into(), 2.into()));
    assert!(!progress.finished);

    let progress = game.finish().director().progress();
    assert_eq!((progress.segment, progress.time_left), (None, None));
    assert_eq!(progress.scroll, Ratio::ZERO);
    assert!(progress.finished);
}

#[test]
fn progress_moves_on_ticks_when_nothing_else_happens() {
    let mut game = idle("position_scale: 10\nsegment a repeat forever { for: 1min, scroll: 6/s }");
    let progress = game.run(600).director().progress();
    assert_eq!(
        (progress.scroll, progress.distance),
        (60.into(), 600.into())
    );
    assert_eq!((progress.rounds, progress.time_left), (None, Some(3000)));
}

#[test]
fn remaining_counts_the_living_and_all_that_is_sure_to_come() {
    let mut game = idle(
        "table t { entry a }
         segment s {
           spawn 5 a { every: 2t }
           at 3t { spawn 2 [a, b] }
           at 4t every 2t times 3 { spawn 2 a }
           phase p 6t.. { table: t, rate: 30/s, total: 4 }
           spawn 3 helper { support: true }
         }",
    );
    for _ in 0..30 {
        assert_eq!(remaining(game.run(1)), 5 + 4 + 6 + 4, "{}", game.log());
    }
    assert_eq!(remaining(game.kill(7, "a")), 12);
    assert_eq!(remaining(game.report(1, "a", Fate::NotPlaced)), 12);
}

#[test]
fn remaining_takes_in_a_when_once_it_fires() {
    let mut game = idle("segment s { spawn 1 a, when dead(a) { spawn 9 b { cap: 1 } } }");
    assert_eq!(remaining(game.run(1)), 1);
    assert_eq!(remaining(game.kill(1, "a").run(1)), 9);
}

#[test]
fn remaining_follows_deaths_reported_by_entry() {
    let mut game = idle("segment s { spawn 5 a }");
    let entry = game.run(1).orders[0].1.entry;
    game.call(|it| it.died(entry, 2));
    assert_eq!(remaining(game.run(1)), 3);
}

#[test]
fn remaining_leaves_out_what_may_never_come() {
    let mut game = idle(
        "signal hard: false
         segment s {
           at 5t { if hard { spawn 100 a }, spawn 3 to 9 a }
           at 5t every 1t times 3 until hard { spawn 100 a }
         }",
    );
    assert_eq!(remaining(game.run(1)), 3);
}

#[test]
fn the_speed_is_on_its_curve_and_the_distance_is_the_segments_own() {
    let mut game = idle(
        "segment a { for: 5t, scroll: 60/s }
         segment b { for: 1min, scroll: 60/s -> 300/s over 4t }",
    );
    let progress = game.run(8).director().progress();
    assert_eq!(
        (progress.scroll, progress.distance),
        (240.into(), (1 + 2 + 3).into())
    );
}

//! Arithmetic, draws, and when a field is read.

use std::collections::BTreeSet;

use wavesmith::Ratio;

use super::game::{Game, idle, instant, level};

/// Signals keep the compiler from working the value out itself.
const SIGNALS: &str = "signal zero: 0, signal one: 1, signal huge: 4_000_000_000_000_000_000
                       signal yes: true, signal no: false, signal second: 1s";

fn value(expression: &str) -> Ratio {
    let text = format!("{SIGNALS}\nsignal result: 0\nset result: {expression}");
    let mut game = idle(&text);
    let result = game.level.signal("result").unwrap();
    game.run(1).director().signal(result).unwrap()
}

fn holds(condition: &str) -> bool {
    let mut game = idle(&format!("{SIGNALS}\nif {condition} {{ emit held }}"));
    game.run(1).when("held") == [0]
}

#[test]
fn operators_bind_from_loosest_to_tightest() {
    assert_eq!(value("one + 2 * 3 - 8 / 4"), 5.into());
    assert_eq!(value("-one + 7 mod 4"), 2.into());
    assert_eq!(value("(10 * one) - 3 - 2"), 5.into());
    assert_eq!(value("one + 1 to 4 - 2"), 2.into());
    assert!(holds("yes or no and no"));
    assert!(!holds("not no and no"));
    assert!(holds("not one + 1 > 2"));
}

#[test]
fn each_comparison_holds_where_it_should() {
    for (operator, expected) in [
        ("<", [false, false, true]),
        ("<=", [false, true, true]),
        ("==", [false, true, false]),
        ("!=", [true, false, true]),
        (">=", [true, true, false]),
        (">", [true, false, false]),
    ] {
        let found = [0, 1, 2].map(|right| holds(&format!("one {operator} {right}")));
        assert_eq!(found, expected, "{operator}");
    }
}

#[test]
fn functions_work_as_the_level_plays() {
    assert_eq!(value("min(one, 3) + max(one, 30)"), 31.into());
    assert_eq!(value("floor(-one / 2)"), (-1).into());
    assert_eq!(value("ceil(one / 3)"), 1.into());
    assert_eq!(value("(zero - 1) mod 3"), 2.into());
}

#[test]
fn values_are_exact_fractions() {
    assert_eq!(value("floor(11 * one / 1.1)"), 10.into());
    assert!(holds("240 * one / 300 == 80%"));
    assert!(holds("one / 3 + one / 3 + one / 3 == 1"));
    assert!(holds("second * (30/min) == 0.5"));
}

#[test]
fn a_value_that_does_not_fit_rounds_and_saturates() {
    assert_eq!(value("huge * huge"), i64::MAX.into());
    assert!(value("-huge * huge") <= (-i64::MAX).into());
    let third = "one / 3 + one / (huge + 1)";
    assert_eq!(value(third), Ratio::new(21_845, 65_536));
}

#[test]
fn dividing_by_zero_gives_zero() {
    assert_eq!(value("5 / zero"), Ratio::ZERO);
    assert_eq!(value("5 mod zero"), Ratio::ZERO);
}

#[test]
fn counts_and_caps_are_floored() {
    idle("signal n: 2.9\nspawn n a\nspawn 9 b { cap: n }")
        .run(5)
        .saw("0: 2 a, 2 b");
}

#[test]
fn a_result_is_clamped_to_its_fields_range() {
    let mut game = idle(
        "signal n: -3
         spawn n a
         spawn 2 b { delay: n * 1s, every: n * 1s, batch: n, speed: n }
         spawn 1 c { speed: n * -1_000_000 }",
    );
    let speeds: Vec<_> = game.run(5).orders.iter().map(|it| it.1.speed).collect();
    assert_eq!(speeds, [0, i32::MAX, 0]);
    game.saw("0: 1 b, 1 c | 1: finished, 1 b");
}

#[test]
fn constants_and_signals_may_be_used_before_they_are_declared() {
    idle("spawn pack * players a\nconst pack: half * 2\nconst half: 2\nsignal players: 1")
        .signal("players", 3)
        .run(1)
        .saw("0: finished, 12 a");
}

#[test]
fn a_field_is_read_when_its_action_starts() {
    idle("signal n: 2\nspawn n a { every: n * 2t, cap: n }\nat 9t { spawn n b }")
        .run(1)
        .signal("n", 5)
        .run(20)
        .saw("0: 1 a | 4: 1 a | 9: finished, 5 b");
}

#[test]
fn a_field_is_read_when_its_segment_starts() {
    idle("signal n: 3\nsegment a repeat 2 { for: n * 1t }")
        .run(1)
        .signal("n", 10)
        .finish()
        .saw("0: start a | 3: end a, start a 2 | 13: end a, finished");
}

#[test]
fn a_field_is_read_when_its_phase_starts() {
    idle(
        "tick_rate: 10, signal n: 1
         table t { entry a }
         phase p 1s..3s { table: t, rate: n * 1/s, group: n }",
    )
    .run(5)
    .signal("n", 2)
    .run(10)
    .signal("n", 9)
    .finish()
    .saw("14: 2 a | 19: 2 a | 24: 2 a | 29: 2 a | 30: finished");
}

#[test]
fn a_draw_includes_both_ends_and_is_made_each_time_it_is_read() {
    let mut game = instant("at 0t every 1t times 60 { spawn 3 to 6 a }");
    let sizes = game.finish().batches("a").into_iter().map(|it| it.1);
    assert_eq!(BTreeSet::from_iter(sizes), [3, 4, 5, 6].into());
}

#[test]
fn a_drawn_gap_batch_and_speed_differ_from_batch_to_batch() {
    let mut game = instant("spawn 90 a { every: 1t to 3t, batch: 1 to 2, speed: 1 to 2 }");
    let batches = game.finish().batches("a");
    let gaps = batches.windows(2).map(|pair| pair[1].0 - pair[0].0);
    assert_eq!(BTreeSet::from_iter(gaps), [1, 2, 3].into());
    let sizes = batches.iter().map(|it| it.1);
    assert_eq!(BTreeSet::from_iter(sizes), [1, 2].into());
    let speeds = BTreeSet::from_iter(game.orders.iter().map(|it| it.1.speed));
    assert!(speeds.len() > 20 && speeds.iter().all(|it| (1 << 16..=2 << 16).contains(it)));
    assert_eq!(game.total("a"), 90);
}

#[test]
fn chance_comes_up_about_as_often_as_it_says() {
    let mut game = idle(
        "at 0t every 1t times 400 {
           if chance(25%) { emit some }
           if chance(0%) { emit never }
           if chance(100%) { emit always }
         }",
    );
    game.finish();
    assert!((70..130).contains(&game.when("some").len()));
    assert_eq!(game.when("never").len(), 0);
    assert_eq!(game.when("always").len(), 400);
}

#[test]
fn a_draw_in_when_is_made_once_for_each_stay() {
    let mut game = idle("segment a repeat 60 { for: 5t, when chance(50%) { emit hit } }");
    let hits = game.finish().when("hit");
    assert!((18..42).contains(&hits.len()), "{hits:?}");
    assert!(hits.iter().all(|tick| tick % 5 == 0), "{hits:?}");
}

#[test]
fn a_draw_in_until_is_made_once_for_each_stay() {
    // Drawn on each tick, the longer stays would all but never come.
    let mut game = idle("segment a repeat 60 { until: time >= 1t to 10t }");
    let ends = game.finish().when("end a");
    let stays = ends.windows(2).map(|pair| pair[1] - pair[0]);
    assert_eq!(BTreeSet::from_iter(stays), BTreeSet::from_iter(1..=10));
}

#[test]
fn a_draw_in_whenever_is_made_on_each_tick() {
    let mut game = idle("whenever chance(50%) { emit hit }");
    assert!((35..65).contains(&game.run(200).when("hit").len()));
}

#[test]
fn the_seed_decides_the_draws() {
    let level = level("at 0t every 1t to 9t times 9 { spawn 1 to 9 a }");
    let [first, same, other] = [1, 1, 2].map(|seed| Game::new(&level, seed).finish().log());
    assert_eq!(first, same);
    assert_ne!(first, other);
}

#[test]
fn a_draw_between_computed_fractions_gives_the_whole_numbers_between_them() {
    let mut game =
        idle("signal n: 3\nat 0t every 1t times 9 { emit e { it: 0 + (n / 2 to (n + 2) / 2) } }");
    assert_eq!(game.finish().when("e 2").len(), 9);
}

#[test]
fn a_fine_draw_needs_no_whole_number_between_its_ends() {
    let mut game = idle("at 0t every 1t times 99 { if (0.2 to 0.8) > 0.5 { emit high } }");
    assert!((30..70).contains(&game.finish().when("high").len()));
}

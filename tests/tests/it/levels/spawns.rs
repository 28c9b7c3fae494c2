//! The forms and fields of `spawn`.

use wavesmith::{ONE, Source};

use super::game::{idle, instant};

#[test]
fn delay_holds_the_first_batch_back() {
    idle("at 2t { spawn 2 a { delay: 3t, every: 4t } }")
        .finish()
        .saw("5: 1 a | 9: finished, 1 a");
}

#[test]
fn the_last_batch_is_what_is_left() {
    idle("spawn 7 a { batch: 3, every: 2t }")
        .finish()
        .saw("0: 3 a | 2: 3 a | 4: finished, 1 a");
}

#[test]
fn every_counts_from_when_a_batch_really_came() {
    idle("spawn 4 a { every: 3t, cap: 1 }")
        .run(20)
        .lifetime_from_now(1)
        .finish()
        .saw("0: 1 a | 20: 1 a | 23: 1 a | 26: finished, 1 a");
}

#[test]
fn over_spreads_batches_from_the_start_to_the_end_on_the_nearest_ticks() {
    for (spawn, batches) in [
        ("4 a { over: 10t }", &[(0, 1), (3, 1), (7, 1), (10, 1)][..]),
        ("3 a { over: 5t }", &[(0, 1), (3, 1), (5, 1)]),
        ("5 a { over: 10t, batch: 2 }", &[(0, 2), (5, 2), (10, 1)]),
        ("5 a { over: 1t }", &[(0, 2), (1, 3)]),
        ("2 a { over: 10t, delay: 4t }", &[(4, 1), (14, 1)]),
        ("1 a { over: 10t }", &[(0, 1)]),
    ] {
        let mut game = idle(&format!("spawn {spawn}"));
        assert_eq!(game.finish().batches("a"), batches, "{spawn}");
    }
}

#[test]
fn without_a_pace_members_come_as_fast_as_room_allows() {
    idle("spawn 7 a { cap: 3 }")
        .run(2)
        .kill(1, "a")
        .run(2)
        .kill(3, "a")
        .finish()
        .saw("0: 3 a | 2: 1 a | 4: finished, 3 a");
}

#[test]
fn without_a_pace_batches_come_as_fast_as_room_allows() {
    idle("spawn 8 a { batch: 2, cap: 5 }")
        .run(2)
        .kill(3, "a")
        .finish()
        .saw("0: 4 a | 2: finished, 4 a");
}

#[test]
fn a_shape_comes_whole() {
    idle("cap: 5\nspawn 2 a\nspawn 4 b { ring { radius: 9 } }")
        .run(3)
        .kill(1, "a")
        .finish()
        .saw("0: 2 a | 3: finished, 4 b");
}

#[test]
fn count_and_batch_count_whole_squads() {
    let mut game = idle("spawn 3 [heavy, medic, medic] { batch: 2, every: 5t }");
    game.finish();
    let places = game
        .orders
        .iter()
        .map(|(_, it)| (it.group, it.member, it.members));
    assert_eq!(Vec::from_iter(places)[5..7], [(0, 5, 6), (1, 0, 3)]);
    game.saw("0: 1 heavy, 2 medic, 1 heavy, 2 medic | 5: finished, 1 heavy, 2 medic");
}

#[test]
fn a_squad_is_never_parted_by_a_cap() {
    idle("cap: 3\nspawn 2 [heavy, medic]")
        .run(3)
        .kill(1, "medic")
        .finish()
        .saw("0: 1 heavy, 1 medic | 3: finished, 1 heavy, 1 medic");
}

#[test]
fn a_spawn_from_a_table_picks_by_weight_and_counts_members() {
    let mut game = idle(
        "table t { entry a { weight: 3, count: 5 }, entry b, entry late { from: 1min } }
         spawn 400 from t",
    );
    game.finish();
    assert_eq!(game.total("a") + game.total("b"), 400);
    assert!((270..330).contains(&game.total("a")));
}

#[test]
fn endless_is_paced_by_every_or_by_a_cap() {
    instant("spawn endless a { every: 4t, batch: 2 }")
        .run(9)
        .saw("0: 2 a | 4: 2 a | 8: 2 a");
    idle("spawn endless a { cap: 2 }")
        .run(9)
        .kill(1, "a")
        .run(9)
        .saw("0: 2 a | 9: 1 a");
}

#[test]
fn while_pauses_a_spawn() {
    idle("signal go: false\nspawn 3 a { every: 2t, while: go }")
        .run(5)
        .signal("go", true)
        .run(3)
        .signal("go", false)
        .run(10)
        .signal("go", true)
        .finish()
        .saw("5: 1 a | 7: 1 a | 18: finished, 1 a");
}

#[test]
fn a_pause_moves_the_rest_of_an_over_later() {
    idle("spawn 4 a { over: 6t, while: time < 1t or time >= 20t }")
        .finish()
        .saw("0: 1 a | 20: 1 a | 22: 1 a | 24: finished, 1 a");
}

#[test]
fn speed_reaches_the_order() {
    let mut game = idle("spawn 1 a { speed: 1.5 }\nspawn 1 a");
    let speeds = game.finish().orders.iter().map(|it| it.1.speed);
    assert_eq!(Vec::from_iter(speeds), [ONE * 3 / 2, ONE]);
}

#[test]
fn an_exact_count_outlasts_its_segment_and_support_does_not() {
    idle(
        "segment s { for: 3t, spawn 3 a { every: 2t }, spawn 3 b { every: 2t, support: true } }
         segment t { for: 9t }",
    )
    .finish()
    .saw("0: start s, 1 a, 1 b | 2: 1 a, 1 b | 3: end s, start t | 4: 1 a | 12: end t, finished");
}

#[test]
fn lulls_do_not_silence_an_exact_count() {
    idle("lull 0t..50t\nsegment s { lull 0t..50t, for: 9t, spawn 2 a { every: 2t } }")
        .finish()
        .saw("0: start s, 1 a | 2: 1 a | 9: end s, finished");
}

#[test]
fn an_order_says_which_spawn_gave_it() {
    let mut game = idle("spawn 1 a\nspawn 1 a");
    let sources = game.finish().orders.iter().map(|it| it.1.source);
    let sources = Vec::from_iter(sources);
    let is_from = |index: usize| matches!(sources[index], Source::Spawn { spawn, boss: None, .. } if spawn as usize == index);
    assert!(
        sources.len() == 2 && is_from(0) && is_from(1),
        "{sources:?}"
    );
}

#[test]
fn a_count_is_the_longest_expression() {
    idle("segment s { for: 1t, spawn round + 2 boss, spawn 2 * round - 1 wave }")
        .run(1)
        .saw("0: start s, 3 boss, 1 wave");
}

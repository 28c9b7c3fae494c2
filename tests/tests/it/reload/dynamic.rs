//! What a reload keeps of bags, turns, savings, timers and announced orders.

use wavesmith::{Fate, Loss};

use super::Game;

/// The kinds of a log's orders, joined.
fn kinds(log: &[String]) -> String {
    log.iter().filter_map(|it| it.rsplit(' ').next()).collect()
}

#[test]
fn a_turn_follows_its_entry_by_name() {
    let mut game = Game::new(
        "table t { pick: in_turn, entry a, entry b { weight: 2 }, entry c }\nspawn 9 from t { every: 1t }",
    );
    assert_eq!(kinds(&game.run_to(2)), "ab");
    assert_eq!(
        game.edit(
            "table t { pick: in_turn,",
            "table u { entry z }\ntable t { pick: in_turn, entry d,"
        ),
        []
    );
    assert_eq!(kinds(&game.run_to(6)), "bcda");
}

#[test]
fn a_bag_keeps_what_it_has_dealt_and_takes_a_new_entry() {
    let mut game = Game::new(
        "table t { pick: shuffled, entry a, entry b, entry c, entry d }\nspawn 9 from t { every: 1t }",
    );
    let before = kinds(&game.run_to(3));
    game.edit("entry a,", "entry e, entry a,");
    let mut bag = Vec::from_iter((before + &kinds(&game.run_to(5))).chars());
    bag.sort_unstable();
    assert_eq!(String::from_iter(bag), "abcde");
}

#[test]
fn a_turn_of_spots_goes_on() {
    let mut game = Game::new(
        "spots doors: [(0, 0), (1, 0), (2, 0)]\nspawn 9 a as wave { every: 1t, spots: doors, pick_spot: in_turn }",
    );
    game.run_to(2);
    game.edit(
        "spots doors",
        "spots yard: [(9, 9)]\nwhen alive > 99 { spawn 1 z { spots: yard } }\nspots doors",
    );
    game.run_to(4);
    assert_eq!(
        Vec::from_iter(game.orders.iter().map(|it| it.spot)),
        [0, 1, 2, 0]
    );
}

#[test]
fn a_phase_keeps_its_savings_and_what_it_is_saving_for() {
    let text = "kind a { price: 10 }, kind b { price: 1 }
        table t { pick: in_turn, entry a, entry b }
        phase p 0s.. { table: t, spend: price, rate: 60/s }";
    let mut game = Game::new(text);
    game.run_to(6);
    game.edit("60/s", "120/s");
    assert_eq!(game.run_to(9), ["7 1 a", "8 1 b"]);

    let mut game = Game::new(text);
    game.run_to(2);
    game.edit("entry a, ", "");
    assert_eq!(kinds(&game.run_to(3)), "bbb");
}

#[test]
fn what_was_spent_counts_towards_an_edited_budget() {
    let mut game = Game::new(
        "kind a { price: 2 }\ntable t { entry a }\nspawn 10 from t { spend: price, every: 1t }",
    );
    game.run_to(3);
    game.edit("spawn 10", "spawn 15");
    assert_eq!(game.run_to(20).len(), 4);
}

#[test]
fn held_goes_on_unless_its_condition_was_edited() {
    let text = "signal n: 1\nwhen held(n > 0) >= 10t { emit e }\nat 1min { emit z }";
    for (from, to, expected) in [
        (
            "signal n: 1",
            "signal m: 0, signal n: 1\nwhen held(m > 0) > 0t { emit y }",
            "10 e",
        ),
        (">= 10t", ">= 12t", "12 e"),
        ("n > 0", "n >= 1", "16 e"),
    ] {
        let mut game = Game::new(text);
        game.run_to(6);
        game.edit(from, to);
        assert_eq!(game.run_to(30), [expected]);
    }
}

#[test]
fn killed_is_kept_by_name() {
    let mut game = Game::new("spawn 3 a\nwhen killed(a) == 3 and time >= 5t { emit e }");
    game.run_to(1);
    game.kill_all();
    game.edit("spawn 3 a", "when alive > 99 { spawn 1 b }\nspawn 3 a");
    assert_eq!(game.run_to(9), ["5 e"]);
}

#[test]
fn a_live_every_keeps_the_tick_of_its_last_batch() {
    let mut game = Game::new("signal n: 1\nspawn 2 a { every: live(n * 30t) }");
    game.run_to(10);
    game.edit("30t", "40t");
    assert_eq!(game.run_to(99), ["40 1 a"]);
}

#[test]
fn an_announced_order_keeps_its_tick_and_takes_the_new_handles() {
    let mut game = Game::new("spawn 2 a { batch: 2, warn: 9t }");
    game.run_to(3);
    game.edit("spawn 2 a", "when alive > 99 { spawn 1 b }\nspawn 2 a");
    game.edit("9t", "1min");
    assert_eq!(game.run_to(20), ["9 2 a"]);
    assert!(game.director.report(game.orders[0].ticket, Fate::Killed));
}

#[test]
fn an_announced_order_of_a_kind_that_is_gone_is_lost() {
    let mut game = Game::new("spawn 1 a { warn: 9t }\nat 1min { emit z }");
    game.run_to(3);
    let losses = game.edit("spawn 1 a { warn: 9t }", "");
    assert!(
        matches!(losses[..], [Loss::Members { count: 1, .. }]),
        "{losses:?}"
    );
    assert_eq!((game.run_to(20).len(), game.director.head_count()), (0, 0));
}

#[test]
fn members_stay_under_the_caps_of_their_path() {
    let mut game = Game::new(
        "table inner { entry a }\ntable outer { cap: 2, entry via { table: inner } }\nspawn 9 from outer",
    );
    game.run_to(3);
    game.edit("table inner", "table first { entry z }\ntable inner");
    assert_eq!(game.run_to(6).len(), 0);
    game.kill_all();
    assert_eq!(kinds(&game.run_to(9)), "aa");
}

#[test]
fn an_edited_with_applies_to_the_living() {
    let mut game =
        Game::new("signal n: 2\nkind a { hp: 10 }\nwith { hp: base(hp) * live(n) }\nspawn 1 a");
    game.run_to(3);
    game.edit("live(n)", "live(n + 1) + n");
    let hp = game.director.properties(&game.orders[0]).get("hp");
    assert_eq!(hp.and_then(|it| it.as_number()), Some(32.into()));
}

#[test]
fn an_inner_segment_keeps_its_round_and_takes_an_edited_repeat() {
    let mut game =
        Game::new("segment night repeat 2 { segment a { for: 2t }, segment b { for: 2t } }");
    game.run_to(5);
    game.edit("repeat 2 {", "repeat 3 { segment first { for: 1t },");
    assert_eq!(game.run_to(30), ["6 b", "8 first", "9 a", "11 b"]);
}

#[test]
fn a_with_is_not_read_again_because_a_signal_was_put_above() {
    let mut game = Game::new(
        "signal n: 2\nwith { early: n + 0, late: live(n) }\nspawn 2 a { every: 5t }\nat 1t { set n: 9 }",
    );
    game.run_to(3);
    game.edit("signal n", "signal m: 0, signal n");
    game.run_to(6);
    let number = |order: usize, name| {
        game.director
            .properties(&game.orders[order])
            .get(name)?
            .as_number()
    };
    assert_eq!([number(0, "late"), number(1, "early")], [Some(2.into()); 2]);
}

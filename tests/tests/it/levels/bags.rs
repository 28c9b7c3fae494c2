//! `pick` and `pick_spot`.

use std::collections::BTreeSet;

use wavesmith::{Fate, NO_SPOT};

use super::game::{Game, idle, instant, level};

fn sorted(text: &str) -> String {
    let mut letters = Vec::from_iter(text.chars());
    letters.sort_unstable();
    String::from_iter(letters)
}

fn spots(game: &Game) -> Vec<u32> {
    game.orders.iter().map(|it| it.1.spot).collect()
}

const DOORS: &str = "spots doors: [(0, 0), (10, 0), (20, 0)]";

#[test]
fn in_turn_gives_each_entry_its_weight_and_passes_over_closed_ones() {
    let mut game = idle(
        "table t { pick: in_turn, entry a { weight: 2 }, entry b { from: 5t }, entry c }
         spawn 10 from t { every: 1t }",
    );
    assert_eq!(game.finish().kinds(), "aacaabcaab");
}

#[test]
fn each_bag_holds_each_entry_as_often_as_its_weight_in_a_new_order() {
    let mut game = idle(
        "table t { pick: shuffled, entry a { weight: 2 }, entry b, entry c }
         spawn 80 from t { batch: 3 }",
    );
    let kinds = game.finish().kinds();
    let bags = Vec::from_iter((0..80).step_by(4).map(|at| &kinds[at..at + 4]));
    assert!(bags.iter().all(|bag| sorted(bag) == "aabc"), "{kinds}");
    assert!(BTreeSet::from_iter(bags).len() > 5, "{kinds}");
}

#[test]
fn a_bag_is_refilled_when_nothing_in_it_can_be_picked() {
    let mut game = idle(
        "table t { pick: shuffled, entry a, entry b, entry c { from: 4t } }
         spawn 5 from t { every: 1t }",
    );
    let kinds = game.finish().kinds();
    assert_eq!(
        [&kinds[..2], &kinds[2..4], &kinds[4..]].map(sorted),
        ["ab", "ab", "c"]
    );
}

#[test]
fn the_turn_belongs_to_the_table_whoever_picks() {
    let mut game = idle(
        "table t { pick: in_turn, entry a, entry b, entry c, entry d, entry e }
         table outer { entry via { table: t } }
         camp den { table: t, slots: 1, respawn: 1min }
         segment s repeat 2 {
           for: 5t
           spawn 1 from outer
           phase p for 1t { table: t, rate: 60/s }
         }",
    );
    assert_eq!(game.finish().kinds(), "abcde");
}

#[test]
fn a_full_cap_does_not_change_the_order() {
    for source in [
        "spawn 12 from t",
        "phase p 0s.. { table: t, rate: 60/s, total: 12 }",
        "camp den { table: t, slots: 1, respawn: 0t }",
    ] {
        for pick in ["in_turn", "shuffled"] {
            let play = |cap, lifetime| {
                let mut game = idle(&format!(
                    "cap: {cap}
                     table t {{ pick: {pick}, entry a {{ weight: 2 }}, entry b {{ cost: 3 }} }}
                     {source}"
                ))
                .lifetime(lifetime);
                game.run(200).kinds()[..12].to_owned()
            };
            assert_eq!(play(3, 5), play(99, 1), "{source}, {pick}");
        }
    }
}

#[test]
fn a_new_weight_applies_to_the_bag_that_is_open() {
    let mut game = idle(
        "table t { pick: shuffled, entry a, entry b }
         spawn 2 from t
         at 1t { weight t.b: 4, spawn 3 from t }",
    );
    assert_eq!(&game.finish().kinds()[2..], "bbb");
}

#[test]
fn a_bag_and_the_other_picks_do_not_disturb_each_other() {
    let play = |spawns: &str| {
        let tables =
            "table t { pick: shuffled, entry a, entry b, entry c }\ntable u { entry x, entry y }";
        idle(&format!("{tables}\n{spawns}")).finish().kinds()
    };
    let (bag, plain) = (
        "spawn 20 from t { every: 1t }",
        "spawn 20 from u { every: 1t }",
    );
    let both = play(&format!("{bag}\n{plain}"));
    assert_eq!(both.replace(['x', 'y'], ""), play(bag));
    assert_eq!(both.replace(['a', 'b', 'c'], ""), play(plain));
}

#[test]
fn spots_in_turn_go_on_when_a_spawn_runs_again() {
    let mut game = idle(&format!(
        "{DOORS}\nat 0t every 1t times 2 {{ spawn 2 a {{ spots: doors, pick_spot: in_turn }} }}
         at 5t {{ spawn 2 b {{ spots: doors, pick_spot: in_turn }} }}"
    ));
    assert_eq!(spots(game.finish()), [0, 1, 2, 0, 0, 1]);
}

#[test]
fn spots_in_turn_follow_the_set_and_pass_over_those_that_are_missing_or_far() {
    let mut game = idle("spawn 5 a { spots: [1, 7, 0, 0], pick_spot: in_turn }");
    game.points = vec![[0; 3]; 2];
    assert_eq!(spots(game.finish()), [1, 0, 0, 1, 0]);

    let points = Vec::from_iter((0..40).map(|it| format!("({}, 0)", 39 - it))).join(", ");
    let mut game = idle(&format!(
        "spawn 4 a {{ spots: [{points}], near: 5..8, pick_spot: in_turn }}"
    ));
    assert_eq!(spots(game.finish()), [32, 33, 34, 32]);
}

#[test]
fn a_tables_turn_is_shared_and_kept_for_each_set() {
    let mut game = idle(&format!(
        "{DOORS}
         table t {{
           pick: in_turn, pick_spot: in_turn
           entry a {{ spots: doors }}
           entry b {{ spots: [(0, 1), (0, 2)] }}
         }}
         spawn 3 from t
         phase p for 3t {{ table: t, rate: 60/s }}"
    ));
    assert_eq!(spots(game.finish()), [0, 0, 1, 1, 2, 0]);
}

#[test]
fn shuffled_spots_each_come_once_before_any_comes_again() {
    let mut game = idle(&format!(
        "{DOORS}\nspawn 60 a {{ spots: doors, pick_spot: shuffled }}"
    ));
    let all = spots(game.finish());
    assert!(all.chunks(3).all(|bag| BTreeSet::from_iter(bag).len() == 3));
    assert!(BTreeSet::from_iter(all.chunks(3)).len() > 3);
}

#[test]
fn vacant_waits_for_a_spot_that_no_living_member_holds() {
    for source in [
        "spawn 9 a { spots: doors, pick_spot: vacant }",
        "at 0t every 1t { spawn 3 a { spots: doors, pick_spot: vacant } }",
        "table t { entry a }\ncamp c { table: t, slots: 5, respawn: 0t, spots: doors, pick_spot: vacant }",
        "table t { spots: doors, pick_spot: vacant, entry a }\nphase p 0s.. { table: t, rate: 200/s }",
    ] {
        for seed in 0..4 {
            let mut game = Game::new(&level(&format!("{DOORS}\n{source}")), seed);
            game.run(10).report_member(1, Fate::Killed).run(10);
            let all = spots(&game);
            assert_eq!(game.batches("a"), [(0, 3), (10, 1)], "{source}");
            assert_eq!(
                (BTreeSet::from_iter(&all).len(), all[3]),
                (3, all[1]),
                "{source}"
            );
        }
    }
}

#[test]
fn vacant_overlooks_other_spawns_and_holds_a_spot_for_a_whole_batch() {
    let mut game = idle(
        "spots door: [(0, 0)]
         spawn 1 a { spots: door }
         spawn 4 b { spots: door, pick_spot: vacant, batch: 2 }",
    );
    game.run(5).kill(1, "b").run(5).kill(1, "b").finish();
    game.saw("0: 1 a, 2 b | 10: finished, 2 b");
}

#[test]
fn a_spawn_that_waits_for_a_vacant_spot_reserves_nothing() {
    let mut game = idle("cap: 3\nspawn 2 a { spots: (0, 0), pick_spot: vacant }\nspawn 9 b");
    game.run(5).kill(1, "b").run(5).saw("0: 1 a, 2 b | 5: 1 b");
}

#[test]
fn with_no_spots_at_all_nothing_waits() {
    for pick in ["shuffled", "in_turn", "vacant"] {
        let mut game = instant(&format!("spawn 2 a {{ pick_spot: {pick} }}"));
        assert_eq!(spots(game.run(1)), [NO_SPOT; 2], "{pick}");
    }
}

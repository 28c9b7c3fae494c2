//! Squads, tables in tables, and entries with a `while`.

use wavesmith::Fate;

use super::game::{Game, idle, instant, level};

#[test]
fn a_squad_is_one_group_at_one_spot_with_an_order_for_each_member() {
    let mut game = idle(
        "spots field: [(0, 0)..(999, 999)]
         table t { entry patrol { squad { clot: 2, bloat: 1 } } }
         spawn 3 from t { spots: field }
         at 1t { spawn 1 clot }",
    );
    game.finish();
    let squad = Vec::from_iter(game.orders[..3].iter().map(|it| it.1));
    let numbers = squad
        .iter()
        .map(|it| (it.group, it.member, it.members, it.count));
    assert_eq!(
        Vec::from_iter(numbers),
        [(0, 0, 3, 1), (0, 1, 3, 1), (0, 2, 3, 1)]
    );
    assert!(squad.iter().all(|it| it.position == squad[0].position));
    assert_eq!(squad[0].entry, game.orders[3].1.entry);
    game.saw("0: 2 clot, 1 bloat | 1: finished, 1 clot");
}

#[test]
fn the_count_is_of_members_and_the_last_squad_is_cut_from_its_end() {
    let table = "table t { entry s { squad { a: 1, b: 2 } } }";
    idle(&format!(
        "{table}\nspawn 8 from t {{ batch: 2, every: 5t }}"
    ))
    .finish()
    .saw("0: 1 a, 2 b, 1 a, 2 b | 5: finished, 1 a, 1 b");
    idle(&format!(
        "{table}\nphase p for 1s {{ table: t, rate: 60/s, total: 4 }}"
    ))
    .finish()
    .saw("0: 1 a, 2 b | 1: finished, 1 a");
}

#[test]
fn a_squad_waits_until_all_of_it_fits_whoever_picks_it() {
    for source in [
        "spawn 6 from t",
        "phase p 0s.. { table: t, rate: 60/s }",
        "camp c { table: t, slots: 2, respawn: 1min }",
    ] {
        let mut game = idle(&format!(
            "cap: 5\ntable t {{ entry s {{ squad {{ a: 3 }} }} }}\n{source}"
        ));
        game.run_to(10).kill(1, "a").run_to(20);
        assert_eq!(game.batches("a"), [(0, 3), (10, 3)], "{source}");
    }
}

#[test]
fn a_full_cap_does_not_favour_small_entries_or_squads() {
    for source in [
        "spawn endless from t",
        "phase p 0s.. { table: t, rate: 60/s }",
    ] {
        let level = level(&format!(
            "cap: 5\ntable t {{ entry lone, entry s {{ squad {{ leader: 1, a: 3 }} }} }}\n{source}"
        ));
        let (mut lone, mut squads) = (0, 0);
        for mut game in (0..4).map(|seed| Game::new(&level, seed)) {
            for _ in 0..200 {
                game.run(1).report_member(0, Fate::Killed);
            }
            (lone, squads) = (lone + game.total("lone"), squads + game.total("leader"));
        }
        // Three standard deviations of about 320 even picks.
        assert!(
            lone.abs_diff(squads) < 54 && squads > 100,
            "{source}: {lone} and {squads}"
        );
    }
}

#[test]
fn a_squad_that_waits_reserves_its_room() {
    let mut game = idle(
        "cap: 4
         table t { entry s { squad { a: 3 } } }
         spawn endless fry
         spawn 3 from t",
    );
    for _ in 0..4 {
        game.run(2).kill(1, "fry");
    }
    game.saw("0: 4 fry | 6: 3 a");
}

#[test]
fn a_drawn_squad_that_could_never_fit_comes_at_its_smallest() {
    let mut game = instant(
        "table t { entry s { squad { a: 2 to 50 } } }\nspawn 60 from t { cap: 3, every: 1t }",
    );
    let batches = game.finish().batches("a");
    assert!(
        batches[..batches.len() - 1]
            .iter()
            .all(|it| it.1 >= 2 && it.1 <= 3)
    );
    assert_eq!(game.total("a"), 60);
}

#[test]
fn a_squad_is_never_empty() {
    idle("signal n: 0\ntable t { entry s { squad { a: n, b: n } } }\nspawn 2 from t")
        .finish()
        .saw("0: finished, 2 a");
}

#[test]
fn a_squad_keeps_its_shape_unless_the_spawn_has_one() {
    let table = "table t { entry s { squad { a: 2 }, offsets: [(1, 0), (2, 0)] } }";
    let xs = |spawn: &str| {
        let positions = idle(&format!("{table}\n{spawn}")).finish().positions();
        Vec::from_iter(positions.iter().map(|it| it[0]))
    };
    assert_eq!(xs("spawn 4 from t { batch: 2 }"), [1, 2, 1, 2]);
    assert_eq!(
        xs("spawn 4 from t { line { direction: (1, 0), gap: 5 } }"),
        [0, 5, 10, 15]
    );
}

#[test]
fn a_member_counts_towards_the_tables_that_it_came_through_and_no_others() {
    let mut game = idle(
        "table inner { cap: 5, entry a }
         table outer { cap: 2, entry via { table: inner } }
         spawn 9 from outer
         at 1t { spawn 9 from inner }
         at 2t { emit e { outer: alive(outer), inner: alive(inner) } }",
    );
    game.run_to(5).saw("0: 2 a | 1: 3 a | 2: e 2 5");
    game.kill(1, "a").run(5).saw("5: 1 a");
}

#[test]
fn an_entrys_cap_covers_its_squad_or_table() {
    for entry in ["squad { a: 2 }", "table: inner"] {
        let mut game = idle(&format!(
            "table inner {{ entry a }}
             table t {{ entry few {{ {entry}, cap: 4, weight: 9999 }}, entry b }}
             spawn 9 from t"
        ));
        game.finish().saw("0: finished, 4 a, 5 b");
    }
}

#[test]
fn an_inner_table_with_nothing_to_pick_is_passed_over() {
    idle(
        "table inner { entry a { from: 5t } }
         table t { entry via { table: inner, weight: 9999 }, entry b }
         spawn 3 from t { every: 3t }",
    )
    .finish()
    .saw("0: 1 b | 3: 1 b | 6: finished, 1 a");
}

#[test]
fn the_innermost_place_wins_and_the_source_beats_all() {
    let mut game = idle(
        "table inner { pick: in_turn, entry a { spots: (1, 0) }, entry b }
         table outer { spots: (3, 0), entry via { table: inner, spots: (2, 0) } }
         spawn 2 from outer
         spawn 1 from outer { spots: (4, 0) }",
    );
    assert_eq!(game.finish().positions(), [[1, 0, 0], [2, 0, 0], [4, 0, 0]]);
}

#[test]
fn a_kind_inside_a_squad_or_an_inner_table_is_not_dead_before_it_has_come() {
    let mut game = instant(
        "table inner { entry s { squad { a: 2 } } }
         table t { entry via { table: inner } }
         spawn 4 from t { every: 10t }
         when dead(a) { emit e }",
    );
    assert_eq!(game.run(20).when("e"), [11]);
}

#[test]
fn an_entrys_while_is_read_at_each_pick_and_wakes_those_who_wait() {
    let mut game = idle(
        "table t { entry a { while: alive(a) < 2 and time >= 25t } }
         spawn 3 from t",
    );
    game.run_to(40).kill(1, "a").finish();
    game.saw("25: 2 a | 40: finished, 1 a");
}

#[test]
fn a_while_that_always_holds_changes_nothing_in_a_phase_or_camp() {
    for seed in 0..4 {
        let play = |field: &str| {
            let level = level(&format!(
                "signal on: true
                 cap: 12
                 table t {{ entry a {{ weight: 3, count: 1 to 3, {field} }}, entry b {{ cost: 4 }} }}
                 phase p 0s.. {{ table: t, rate: 20/s }}
                 camp c {{ table: t, slots: 2, respawn: 3t }}"
            ));
            Game::new(&level, seed).lifetime(30).run(300).log()
        };
        assert_eq!(play("while: on"), play(""));
    }
}

#[test]
fn an_entry_with_no_spot_in_reach_does_not_hold_up_the_others() {
    let mut game = idle(
        "table t { pick: in_turn, entry a { spots: (500, 0), near: 10 }, entry b }
         spawn 4 from t { every: 1t }",
    );
    game.run(2).focus([500, 0, 0]).finish();
    game.saw("0: 1 b | 1: 1 b | 2: 1 a | 3: finished, 1 b");
}

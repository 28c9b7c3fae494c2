//! Caps of the level, segments, tables, entries and spawns, and who gets the room.

use wavesmith::Fate;

use super::game::idle;

#[test]
fn a_spawns_cap_is_on_cost() {
    idle("kind a { cost: 3 }\nspawn 9 a { cap: 8 }")
        .run(9)
        .saw("0: 2 a");
}

#[test]
fn each_start_of_a_spawn_has_its_own_cap() {
    idle("at 0t every 2t times 2 { spawn 9 a { cap: 2 } }")
        .run(9)
        .saw("0: 2 a | 2: 2 a");
}

#[test]
fn a_batch_waits_until_all_of_it_fits_every_cap() {
    for text in [
        "cap: 5\nspawn 6 a { batch: 3 }",
        "segment s { cap: 5, spawn 6 a { batch: 3 } }",
        "table t { cap: 5, entry a }\nspawn 6 from t { batch: 3 }",
        "table t { entry a { cap: 5 } }\nspawn 6 from t { batch: 3 }",
        "spawn 6 a { batch: 3, cap: 5 }",
    ] {
        let mut game = idle(text);
        game.run(4).kill(1, "a").run(4);
        assert_eq!(game.batches("a"), [(0, 3), (4, 3)], "{text}");
    }
}

#[test]
fn a_computed_batch_is_cut_to_its_cap() {
    idle("signal n: 9\ncap: 4\nspawn 6 a { batch: n }")
        .run(3)
        .kill_all()
        .finish()
        .saw("0: 4 a | 3: finished, 2 a");
}

#[test]
fn a_segments_cap_counts_its_own_members_of_every_round() {
    idle("spawn 5 top\nsegment s repeat 2 { cap: 3, for: 2t, spawn 2 a }")
        .run(9)
        .saw("0: start s, 5 top, 2 a | 2: end s, start s 2, 1 a | 4: end s");
}

#[test]
fn a_segments_cap_binds_its_phases_and_minions() {
    let mut game = idle(
        "table t { entry a }
         segment s { cap: 4, spawn 1 chief, phase p 0t..2t { table: t, rate: 60/s } }
         boss chief { stage only { at 5t { spawn 9 minion } } }",
    );
    game.run(20);
    assert_eq!([game.total("a"), game.total("minion")], [2, 1]);
}

#[test]
fn an_entry_at_its_own_cap_leaves_the_picks_to_the_others() {
    let mut game = idle(
        "table t { entry rare { weight: 1000, cap: 2 }, entry common }
         phase p 0t..20t { table: t, rate: 60/s }",
    );
    game.run(10).kill(1, "rare").finish();
    assert_eq!([game.total("rare"), game.total("common")], [3, 17]);
}

#[test]
fn a_batch_from_a_table_of_mixed_costs_never_passes_the_cap() {
    let mut game =
        idle("cap: 10\ntable t { entry a, entry b { cost: 4 } }\nspawn 90 from t { batch: 5 }");
    while !game.director().is_finished() {
        game.kill_all().run(1);
        assert!(game.director().load() <= 10 && game.living.len().is_multiple_of(5));
    }
    assert!(game.total("b") > 5);
    assert_eq!(game.total_in(..), 90);
}

const KINDS: &str = "cap: 6, kind fry {}, kind giant { cost: 5 }, kind titan { cost: 6 }
                     table t { entry fry }\n";

#[test]
fn the_oldest_exact_count_reserves_the_room() {
    idle(&format!(
        "{KINDS} spawn 6 fry\nat 1t {{ spawn 1 titan }}\nat 2t {{ spawn 1 giant, spawn 1 fry }}"
    ))
    .run(3)
    .kill(5, "fry")
    .run(3)
    .kill(1, "fry")
    .run(3)
    .kill(1, "titan")
    .finish()
    .saw("0: 6 fry | 6: 1 titan | 9: finished, 1 giant, 1 fry");
}

#[test]
fn support_reserves_nothing() {
    idle(&format!(
        "{KINDS} phase p 0t.. {{ table: t, rate: 360/s }}
         at 1t {{ spawn 1 giant {{ support: true }} }}"
    ))
    .run(3)
    .kill(2, "fry")
    .run(3)
    .saw("0: 6 fry | 3: 2 fry");
}

#[test]
fn a_spawn_that_waits_on_anything_else_reserves_nothing() {
    for fields in [
        "while: time > 1min",
        "delay: 1min",
        "spots: (99, 0), near: 5",
    ] {
        let mut game = idle(&format!(
            "{KINDS} spawn 1 giant {{ {fields} }}\nspawn endless fry"
        ));
        game.run(3).kill(2, "fry").run(3);
        assert_eq!(game.log(), "0: 6 fry | 3: 2 fry", "{fields}");
    }
}

#[test]
fn a_spawn_that_waits_on_one_cap_does_not_let_a_boss_starve_under_another() {
    idle(&format!(
        "{KINDS} table guards {{ cap: 1, entry guard {{ kind: fry }} }}
         spawn 2 from guards
         spawn endless fry
         at 1t {{ spawn 1 [fry, fry, fry] }}"
    ))
    .run(2)
    .forget()
    .report_member(1, Fate::Killed)
    .run(1)
    .report_member(1, Fate::Killed)
    .run(1)
    .report_member(1, Fate::Killed)
    .run(1)
    .saw("3: 3 fry");
}

#[test]
fn a_batch_from_a_long_table_waits_for_room_for_the_cheapest_that_has_weight() {
    let entries = String::from_iter((0..200).map(|it| format!("entry e{it} {{ cost: 3 }}\n")));
    let mut game = idle(&format!(
        "cap: 6\ntable t {{ entry cheap\n{entries} }}
         weight t.cheap: 0, spawn 1 a, spawn 2 from t {{ batch: 2 }}"
    ));
    game.run(2).kill(1, "a").run(2);
    assert_eq!([game.total_in(..2), game.total_in(2..3)], [1, 2]);
}

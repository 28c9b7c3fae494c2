//! Room that a waiting spawn reserves under a segment's or a table's cap.

use super::game::idle;

const KINDS: &str = "kind fry {}, kind other {}, kind giant { cost: 3 }, kind titan { cost: 4 }";

#[test]
fn room_under_a_segments_cap_is_kept_from_that_segment_only() {
    idle(&format!(
        "{KINDS}\nsegment s {{ cap: 4, spawn 4 fry, spawn 1 giant, spawn endless fry }}"
    ))
    .run(1)
    .forget()
    .kill(2, "fry")
    .run(2)
    .kill(1, "fry")
    .run(2)
    .saw("3: 1 giant");

    idle(&format!(
        "{KINDS}\nsegment s {{ for: 1t, cap: 4, spawn 4 fry, spawn 1 giant }}
         segment t {{ for: 9t, cap: 2, spawn endless other }}"
    ))
    .run(3)
    .saw("0: start s, 4 fry | 1: end s, start t, 2 other");
}

#[test]
fn room_under_a_tables_cap_is_kept_from_that_table_only() {
    idle(&format!(
        "{KINDS}\ntable t {{ cap: 4, entry fry }}, table u {{ cap: 2, entry other }}
         spawn 4 from t, spawn 3 from t {{ batch: 3 }}, spawn endless from t, spawn endless from u"
    ))
    .run(1)
    .saw("0: 4 fry, 2 other")
    .kill(2, "fry")
    .run(2)
    .kill(1, "fry")
    .run(2)
    .saw("3: 3 fry");
}

#[test]
fn a_younger_spawn_does_not_reserve_ahead_of_an_older_under_the_levels_cap() {
    let tables = "cap: 4\ntable t { cap: 4, entry titan }, table u { entry giant }";
    for spawns in [
        "spawn 1 from t, spawn 1 from u",
        "segment s { cap: 4, spawn 1 titan }\nat 1t { spawn 1 giant }",
    ] {
        let mut game = idle(&format!("{KINDS}\n{tables}\nspawn 4 fry\n{spawns}"));
        game.run(2).kill(3, "fry").run(2).kill(1, "fry").run(2);
        assert_eq!(
            [game.times("titan"), game.times("giant")],
            [vec![4], vec![]],
            "{spawns}"
        );
    }
}

#[test]
fn one_that_waits_on_its_own_segment_is_ahead_only_within_it() {
    let text = |giant: &str| {
        format!(
            "{KINDS}\ncap: 8\nspawn 4 other
             segment s {{ for: 1min, cap: 4, spawn 4 fry, spawn 1 titan, {giant} }}"
        )
    };
    let mut game = idle(&text("spawn 1 giant"));
    game.run(2).kill(3, "fry").run(2);
    assert_eq!(game.total("giant"), 0);

    let mut game = idle(&format!("{}\nat 1t {{ spawn 1 giant }}", text("")));
    game.run(2).kill(3, "other").run(2);
    assert_eq!(game.times("giant"), [2]);
}

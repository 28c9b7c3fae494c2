//! Phases inside levels.

use super::game::{idle, instant};

const TABLE: &str = "tick_rate: 10\ntable t { entry a }\n";

#[test]
fn a_segments_phases_lulls_and_cycles_are_on_its_clock() {
    let mut game = idle(&format!(
        "{TABLE} segment wait {{ for: 100t }}
         segment s repeat 2 {{
           for: 20t
           phase p 2t..12t {{ table: t, rate: 10/s }}
           lull 3t..5t
           cycle {{ from: 6t, length: 2t, every: 3t }}
         }}"
    ));
    let times = game.finish().times("a");
    assert_eq!(times, [102, 105, 108, 111, 122, 125, 128, 131]);
}

#[test]
fn a_ramp_starts_over_in_each_round() {
    let mut game = idle(&format!(
        "{TABLE} segment s repeat 2 {{
           for: 3t
           phase p for 3t {{ table: t, rate: 10/s, group: round -> 3 * round in 3 steps }}
         }}"
    ));
    let sizes = game.finish().batches("a").into_iter().map(|it| it.1);
    assert_eq!(Vec::from_iter(sizes), [1, 2, 3, 2, 4, 6]);
}

#[test]
fn a_top_level_lull_silences_only_top_level_phases() {
    let mut game = idle(&format!(
        "{TABLE} lull 0t..9t\nsegment s {{ for: 2t, phase p for 2t {{ table: t, rate: 10/s }} }}"
    ));
    assert_eq!(game.finish().times("a"), [0, 1]);
}

#[test]
fn an_entrys_from_is_on_the_levels_clock() {
    idle(
        "table t { entry a { from: 12t } }
         segment wait { for: 10t }
         segment s { for: 4t, phase p for 4t { table: t, rate: 60/s } }",
    )
    .finish()
    .saw("0: start wait | 10: end wait, start s | 12: 2 a | 13: 1 a | 14: end s, finished");
}

#[test]
fn total_ends_a_phase_after_that_many_members() {
    instant(&format!(
        "{TABLE} segment s {{ phase p 0t.. {{ table: t, rate: 10/s, group: 3, total: 8 }} }}"
    ))
    .finish()
    .saw("0: start s, 3 a | 1: 3 a | 2: 2 a | 3: end s, finished");
}

#[test]
fn while_pauses_a_phase_and_nothing_bursts_afterwards() {
    let mut game = idle(&format!(
        "{TABLE} signal go: true\nphase p 0t..40t {{ table: t, rate: 2/s, while: go }}"
    ));
    game.run(7).signal("go", false).run(20).signal("go", true);
    assert_eq!(game.finish().times("a"), [4, 29, 34, 39]);
}

#[test]
fn on_clear_looks_only_at_the_phases_of_its_own_segment() {
    idle(&format!(
        "{TABLE} table u {{ entry top }}
         phase outer 0t..1t {{ table: u, rate: 10/s }}
         segment s {{
           for: 30t
           spawn 1 guard
           phase p 0t..20t {{ table: t, rate: 2/s, lull 7t on clear }}
         }}"
    ))
    .run(5)
    .kill(1, "a")
    .finish()
    .saw("0: start s, 1 guard, 1 top | 4: 1 a | 16: 1 a | 30: end s, finished");
}

#[test]
fn on_clear_at_the_top_level_looks_only_at_top_level_phases() {
    idle(&format!(
        "{TABLE} spawn 1 guard\nphase p 0t..20t {{ table: t, rate: 2/s, lull 7t on clear }}"
    ))
    .run(5)
    .kill(1, "a")
    .finish()
    .saw("0: 1 guard | 4: 1 a | 16: 1 a | 20: finished");
}

#[test]
fn an_entrys_count_replaces_the_phases_group() {
    idle("table t { entry a { count: 3 } }\nphase p for 1t { table: t, rate: 60/s, group: 7 }")
        .finish()
        .saw("0: 3 a | 1: finished");
}

#[test]
fn a_rule_does_not_change_what_a_schedule_gives() {
    let schedule = "cap: 9
        table t { entry a { weight: 3 }, entry b { cost: 2, line { count: 1 to 3, direction: (1, 0), gap: 2, spread: (1, 1) } } }
        phase p for 5s { table: t, rate: 2/s -> 9/s, jitter: 30%, group: 1 -> 3, lull 3t to 9t after 7 spawns, lull 2t to 5t on clear }";
    let [plain, scripted] = ["", "at 1s every 1t to 9t times 9 { emit e }"].map(|rule| {
        let mut game = idle(&format!("{schedule}\n{rule}")).lifetime(15);
        game.points = vec![[0, 0, 0], [50, 0, 0]];
        game.run(300).orders.clone()
    });
    assert!(plain.len() > 15);
    assert_eq!(plain, scripted);
}

#[test]
fn dismissing_a_phase_leaves_the_others_running() {
    let mut game = idle(
        "overlap: true\ntable t { entry a }, table u { entry b }
         phase p 0t.. { table: t, rate: 30/s }, phase q 0t.. { table: u, rate: 30/s }
         at 3t { dismiss p }",
    );
    game.run(8);
    assert_eq!(
        [game.times("a"), game.times("b")],
        [vec![1], vec![1, 3, 5, 7]]
    );
}

#[test]
fn each_segment_has_its_own_phases() {
    let mut game = idle(
        "table t { entry a }, table u { entry b }
         segment one { for: 2t, phase p 0t.. { table: t, rate: 60/s } }
         segment two { for: 2t, phase q 0t.. { table: u, rate: 60/s } }",
    );
    game.finish();
    assert_eq!([game.times("a"), game.times("b")], [[0, 1], [2, 3]]);
}

#[test]
fn a_computed_jitter_is_kept_below_the_whole_gap() {
    let times = |jitter: &str| {
        let mut game = idle(&format!(
            "signal much: 500%\ntable t {{ entry a }}\nphase p 0t.. {{ table: t, rate: 6/s, jitter: {jitter} }}"
        ));
        game.run(200).times("a")
    };
    assert_eq!(times("much"), times("65535 / 65536"));
}

#[test]
fn a_spawn_waits_for_room_for_the_cheapest_entry_that_it_could_pick() {
    let mut game = idle(
        "cap: 3\ntable t { entry cheap { from: 1h }, entry dear { cost: 3 } }
         spawn 1 a, spawn 1 from t",
    );
    game.run(2)
        .kill(1, "a")
        .run(2)
        .saw("0: 1 a | 2: finished, 1 dear");
}

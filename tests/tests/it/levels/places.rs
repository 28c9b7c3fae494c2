//! Where things spawn.

use std::collections::BTreeSet;

use wavesmith::NO_SPOT;

use super::game::idle;

fn positions(text: &str) -> Vec<[i32; 3]> {
    idle(text).run(1).positions()
}

fn distinct(text: &str) -> BTreeSet<[i32; 3]> {
    positions(text).into_iter().collect()
}

#[test]
fn position_scale_scales_every_length() {
    let scaled = |fields| positions(&format!("position_scale: 100\nspawn 2 a {{ {fields} }}"))[1];
    assert_eq!(scaled("spots: (4, 0.5, -4)"), [400, 50, -400]);
    assert_eq!(scaled("line { direction: (1, 0), gap: 0.25 }"), [25, 0, 0]);
    assert_eq!(scaled("ring { radius: 1.5 }"), [-150, 0, 0]);
    assert_eq!(scaled("offsets: [(0, 0), (0.1, 2)]"), [10, 200, 0]);
    let [x, y, _] = scaled("near: 3..3.05");
    assert!((300.0..305.0).contains(&f64::from(x).hypot(y.into())));
}

#[test]
fn the_files_points_and_boxes_are_all_used_and_the_order_names_the_set() {
    let mut game =
        idle("spots clearing: [(9, 9, 9), (20, 0, 0)..(22, 0, 2)]\nspawn 99 a { spots: clearing }");
    game.points = vec![[-1, -1, -1]];
    let expected = [[9, 9, 9], [20, 0, 0], [20, 0, 1], [21, 0, 0], [21, 0, 1]];
    assert_eq!(
        BTreeSet::from_iter(game.run(1).positions()),
        expected.into()
    );
    for (_, order) in &game.orders {
        assert_eq!(order.spot_set, game.level.spot_set("clearing").ok());
        assert_eq!(order.spot, u32::from(order.position[0] != 9));
    }
}

#[test]
fn a_spawn_uses_the_games_spots_or_a_set_of_them_or_none() {
    let mut game =
        idle("spots gates: [2]\nspawn 1 a\nat 1t { spawn 30 b, spawn 9 c { spots: gates } }");
    game.run(1).points = vec![[1, 0, 0], [2, 0, 0], [3, 0, 0]];
    game.run(1);
    let spots = |kind| BTreeSet::from_iter(game.of(kind).map(|it| it.1.spot));
    assert_eq!(spots("a"), [NO_SPOT].into());
    assert_eq!(spots("b"), [0, 1, 2].into());
    assert_eq!(spots("c"), [2].into());
}

#[test]
fn a_spawns_place_beats_its_entrys_which_beats_its_tables() {
    let table = "table t { spots: (1, 0), entry a, entry b { spots: (2, 0) } }\n";
    for source in [
        "spawn 30 from t",
        "phase p for 1t { table: t, rate: 500/s }",
        "camp c { table: t, slots: 30, respawn: 1s }",
    ] {
        let expected = [[1, 0, 0], [2, 0, 0]].into();
        assert_eq!(distinct(&format!("{table}{source}")), expected, "{source}");
    }
    let own = format!("{table}spawn 30 from t {{ spots: (3, 0) }}");
    assert_eq!(distinct(&own), [[3, 0, 0]].into());
}

#[test]
fn a_spawns_line_takes_its_count_from_the_batch() {
    let mut game = idle(
        "spawn 5 a { batch: 3, every: 1t, spots: (100, 0), line { direction: (0, 1), gap: 10, anchor: centre } }",
    );
    let along = game.finish().positions().into_iter().map(|it| it[1]);
    assert_eq!(Vec::from_iter(along), [-10, 0, 10, -5, 5]);
}

#[test]
fn a_ring_lies_on_the_ground() {
    let ring = "spawn 4 a { ring { radius: 10 } }";
    assert_eq!(
        positions(ring),
        [[10, 0, 0], [0, 10, 0], [-10, 0, 0], [0, -10, 0]]
    );
    assert_eq!(
        positions(&format!("up: y\n{ring}")),
        [[10, 0, 0], [0, 0, 10], [-10, 0, 0], [0, 0, -10]]
    );
}

#[test]
fn an_entry_may_have_a_ring_or_offsets() {
    let of = |fields| {
        positions(&format!(
            "table t {{ entry a {{ {fields} }} }}\nphase p for 1t {{ table: t, rate: 60/s }}"
        ))
    };
    assert_eq!(of("count: 2, ring { radius: 5 }"), [[5, 0, 0], [-5, 0, 0]]);
    assert_eq!(of("offsets: [(1, 2), (3, 4, 5)]"), [[1, 2, 0], [3, 4, 5]]);
}

#[test]
fn spread_moves_each_member_by_up_to_that_much() {
    let found = distinct("spawn 60 a { batch: 60, spots: (10, 20), spread: (1, 0) }");
    assert_eq!(found, [[9, 20, 0], [10, 20, 0], [11, 20, 0]].into());
}

#[test]
fn a_place_may_be_computed() {
    let mut game = idle(
        "segment s repeat 2 { for: 1t, spawn 2 a { spots: (100 * round, 5), ring { radius: round } } }",
    );
    let expected = [[101, 5, 0], [99, 5, 0], [202, 5, 0], [198, 5, 0]];
    assert_eq!(game.finish().positions(), expected);
}

#[test]
fn near_zero_is_the_focus_which_starts_at_the_origin() {
    let mut game = idle("spawn 2 a { near: 0, every: 1t }");
    game.points = vec![[5, 5, 5]];
    game.run(1).focus([7, -8, 9]).run(1);
    assert_eq!(game.positions(), [[0, 0, 0], [7, -8, 9]]);
}

#[test]
fn near_without_spots_is_all_round_the_focus_on_the_ground() {
    let mut game = idle("up: y\nspawn 200 a { near: 30..80 }");
    let mut quarters = BTreeSet::new();
    for [x, y, z] in game.focus([1000, 7, -1000]).run(1).positions() {
        let (x, z) = (f64::from(x - 1000), f64::from(z + 1000));
        assert!(y == 7 && (30.0..80.0).contains(&x.hypot(z)));
        quarters.insert((x > 0.0, z > 0.0, x.hypot(z) > 55.0));
    }
    assert_eq!(quarters.len(), 8);
}

#[test]
fn near_picks_among_the_spots_in_the_band_and_leaves_out_its_end() {
    let row = "spots row: [(29, 0), (30, 0), (0, 79), (0, 80), (0, 0, 50)]\n";
    let found = distinct(&format!("{row}spawn 60 a {{ spots: row, near: 30..80 }}"));
    assert_eq!(found, [[30, 0, 0], [0, 79, 0], [0, 0, 50]].into());
    let found = distinct(&format!("{row}spawn 60 a {{ spots: row, near: 30 }}"));
    assert_eq!(found, [[29, 0, 0], [30, 0, 0]].into());
}

#[test]
fn near_finds_the_same_points_of_a_large_set_as_a_scan() {
    let grid = (0..900).map(|cell| [cell % 30 * 3, cell / 30 * 3, cell % 7]);
    let written = Vec::from_iter(grid.clone().map(|[x, y, z]| format!("({x}, {y}, {z})")));
    let mut game = idle(&format!(
        "spawn 600 a {{ near: 6..12, spots: [{}] }}",
        written.join(", ")
    ));
    let in_band =
        |&[x, y, z]: &[i32; 3]| (36..144).contains(&((x - 40).pow(2) + (y - 50).pow(2) + z * z));
    let found = game.focus([40, 50, 0]).run(1).positions();
    assert_eq!(BTreeSet::from_iter(found), grid.filter(in_band).collect());
}

#[test]
fn near_keeps_to_the_part_of_a_box_that_is_in_the_band() {
    let found = positions("spawn 50 a { spots: (0, 0)..(5000, 5000), near: 30..80 }");
    assert_eq!(found.len(), 50);
    assert!(
        found
            .iter()
            .all(|&[x, y, _]| x >= 0 && y >= 0 && (900..6400).contains(&(x * x + y * y)))
    );
}

#[test]
fn near_waits_until_a_spot_is_in_the_band() {
    let table = "table t { entry a { spots: (100, 0), near: 0..20 } }\n";
    for source in [
        "spawn 1 from t",
        "phase p 0t.. { table: t, rate: 60/s, total: 1 }",
        "camp c { table: t, slots: 1, respawn: 1s }",
    ] {
        let mut game = idle(&format!("{table}{source}"));
        game.run(9).focus([90, 0, 0]).run(9);
        assert_eq!(game.times("a"), [9], "{source}");
    }
}

#[test]
fn near_waits_for_one_of_the_games_spots_too() {
    let mut game = idle("spots gates: [0, 1]\nspawn 1 a { spots: gates, near: 10..20 }");
    game.run(3).points = vec![[5, 0, 0], [50, 0, 0]];
    game.run(3).points[1] = [15, 0, 0];
    assert_eq!(game.run(3).positions(), [[15, 0, 0]]);
    assert_eq!(game.times("a"), [6]);
}

#[test]
fn the_files_own_sets_come_after_the_games_and_can_be_read() {
    let mut game = idle(
        "spots gates: [0]\nspots here: [(1, 2)]\nspots there: [(3, 4), (3, 4)]
         spawn 1 a { spots: gates }, spawn 1 a { spots: here }, spawn 1 a { spots: there }",
    );
    let sets = ["gates", "here", "there"].map(|name| game.level.spot_set(name).ok());
    assert_eq!(
        Vec::from_iter(game.run(1).of("a").map(|it| it.1.spot_set)),
        sets
    );
    let points = sets.map(|set| game.level.spots(set?).map(|it| it.points.to_vec()));
    assert_eq!(
        points,
        [None, Some(vec![[1, 2, 0]]), Some(vec![[3, 4, 0]; 2])]
    );
}

#[test]
fn near_passes_over_boxes_that_lie_wholly_inside_or_outside_the_band() {
    let mut game = idle(
        "spots all: [(1, 0)..(3, 1), (5, 0)..(11, 1), (20, 0)..(30, 1), (90, 0)..(99, 1)]
         spawn 20 a { spots: all, near: 10..20, every: 1t }",
    );
    assert_eq!(game.run(20).positions(), [[10, 0, 0]; 20]);
}

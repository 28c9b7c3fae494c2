//! Spot sets that the game replaces.

use allocation_counter::measure;
use wavesmith::{Director, Fate, Reason, Region, SpotSet, Spots};

use super::game::{Game, idle, level};

fn replace(game: &mut Game, name: &str, points: &[[i32; 3]]) {
    let set = game.level.spot_set(name).unwrap();
    assert!(game.call(|it| it.set_spot_set(set, &Spots::points(points))));
}

#[test]
fn the_files_spots_are_used_until_they_are_replaced_and_after_a_reset() {
    let mut game = idle("spots gates: (1, 2), spawn 3 z { spots: gates, every: 1t }");
    replace(game.run(1), "gates", &[[7, 8, 9]]);
    let gates = game.level.spot_set("gates").unwrap();
    assert!(game.run(1).call(|it| it.reset_spot_set(gates)));
    assert_eq!(game.run(1).positions(), [[1, 2, 0], [7, 8, 9], [1, 2, 0]]);
    assert!(!game.call(|it| it.set_spot_set(SpotSet::from_index(1), &Spots::EMPTY)));
}

#[test]
fn an_empty_set_makes_every_sort_of_source_wait() {
    let sources = [
        "spawn 1 z { spots: s }",
        "spawn 1 z { spots: s, pick_spot: in_turn }",
        "table t { spots: s, entry z }, spawn 1 from t",
        "table t { spots: s, pick: shuffled, entry z }, spawn 1 from t",
        "table t { entry z { spots: s } }, phase p for 1min { table: t, rate: 10/s }",
        "table t { entry z }, camp c { table: t, slots: 1, spots: s, respawn: 1s }",
    ];
    for (source, set) in sources
        .iter()
        .flat_map(|it| [(it, "(1, 2)"), (it, "[0, 1]")])
    {
        let mut game = idle(&format!("spots s: {set}, {source}"));
        replace(&mut game, "s", &[]);
        assert_eq!(game.run(30).total("z"), 0, "{source}");
        assert_eq!(
            game.director().why(&Spots::EMPTY)[0].reason,
            Reason::NoSpot,
            "{source}"
        );
        replace(&mut game, "s", &[[7, 8, 9]]);
        assert_eq!(game.run(1).positions(), [[7, 8, 9]], "{source}");
    }
}

#[test]
fn a_spawn_that_has_no_spot_keeps_no_room_from_others() {
    let mut game = idle(
        "cap: 2, spots s: (1, 2), spawn 1 a, spawn 2 big { spots: s, batch: 2 }, at 5t { spawn 1 b }",
    );
    replace(game.run(2), "s", &[]);
    assert_eq!(game.run(10).times("b"), [5]);
}

#[test]
fn turns_and_vacancies_go_through_the_games_spots() {
    let points = [[1, 0, 0], [2, 0, 0], [3, 0, 0]];
    let mut game = idle("spots s: (0, 0), spawn 4 z { spots: s, pick_spot: in_turn }");
    replace(&mut game, "s", &points);
    assert_eq!(game.run(1).positions(), [0, 1, 2, 0].map(|it| points[it]));

    let mut game = idle("spots s: (0, 0), spawn 4 z { spots: s, pick_spot: vacant }");
    replace(&mut game, "s", &points);
    assert_eq!(game.run(5).total("z"), 3);
    let freed = game.positions()[0];
    assert_eq!(game.kill(1, "z").forget().run(1).positions(), [freed]);
}

#[test]
fn inside_looks_at_the_games_boxes() {
    let mut game = idle("spots room: (50, 50)..(60, 60), when inside(room) { emit in }");
    let (room, boxes) = (
        game.level.spot_set("room").unwrap(),
        [Region::flat([-5, -5], [5, 5])],
    );
    game.run(9)
        .call(|it| it.set_spot_set(room, &Spots::regions(&boxes)));
    assert_eq!(game.run(1).when("in"), [9]);
}

#[test]
fn a_replaced_set_outlasts_a_restart_and_follows_its_name_through_a_reload() {
    let text = "spots gates: (1, 2), checkpoint start, spawn 1 z { spots: gates, delay: 5t }";
    let mut game = idle(text);
    replace(game.run(2), "gates", &[[7, 8, 9]]);
    assert!(game.call(|it| it.restart_at_checkpoint()));
    let (mut director, mut orders) = (game.director().clone(), Vec::new());
    assert_eq!(director.reload(&level(&format!("spots other: (3, 4), camp c {{ table: t, slots: 1, spots: other, respawn: 1s, while: time > 1h }}, table t {{ entry y }}, {text}"))), []);
    while orders.is_empty() {
        director.tick(&Spots::EMPTY, &mut orders);
    }
    assert_eq!(orders[0].position, [7, 8, 9]);
}

#[test]
fn new_spots_and_foci_on_every_tick_allocate_nothing() {
    let level = level("spots s: (0, 0), spawn endless z { spots: s, near: 5.., every: 1t }");
    let (mut director, mut orders) = (Director::from_level(&level, 0), Vec::new());
    let (set, mut points) = (level.spot_set("s").unwrap(), [[0; 3]; 50]);
    let mut play = |ticks: i32| {
        for tick in 0..ticks {
            points.fill([100 + tick, 0, 0]);
            director.set_spot_set(set, &Spots::points(&points[tick as usize % 50..]));
            director.set_foci(&[[0, tick, 0], [0, -tick, 0]][tick as usize % 2..]);
            director.tick(&Spots::EMPTY, &mut orders);
            assert_eq!(orders[0].position, points[0]);
            director.report(orders[0].ticket, Fate::Killed);
        }
    };
    play(100);
    assert_eq!(measure(|| play(500)).count_total, 0);
}

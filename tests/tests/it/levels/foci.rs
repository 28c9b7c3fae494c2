//! Several players.

use super::game::{Game, idle};

fn with_foci(text: &str, foci: &[[i32; 3]]) -> Game {
    let mut game = idle(text);
    game.call(|it| it.set_foci(foci));
    game
}

fn squared_distance(a: [i32; 3], b: [i32; 3]) -> i64 {
    (0..3).map(|axis| i64::from(a[axis] - b[axis]).pow(2)).sum()
}

/// A point every 10 from -200 to 1,200, and five times as many rows around the origin.
fn grid() -> Vec<[i32; 3]> {
    let rows = |x: i32| if x < 200 { -2..3 } else { 0..1 };
    (-20..120)
        .flat_map(|x| rows(x * 10).map(move |y| [x * 10, y * 10, 0]))
        .collect()
}

/// Each way to give `near` its spots, with what the game has to do for it.
fn each_placement(foci: &[[i32; 3]], check: impl Fn(&Game, &str)) {
    let points: Vec<_> = grid()
        .iter()
        .map(|[x, y, _]| format!("({x}, {y})"))
        .collect();
    let indexes: Vec<_> = (0..points.len()).map(|it| it.to_string()).collect();
    let sets = [
        ("ground", String::new()),
        ("own", format!("spots s: [{}]", points.join(", "))),
        ("game", format!("spots s: [{}]", indexes.join(", "))),
        ("box", "spots s: (-200, -50)..(1200, 50)".into()),
        ("replaced", "spots s: (0, 0)".into()),
    ];
    for (name, set) in sets {
        let spots = if set.is_empty() { "" } else { ", spots: s" };
        let mut game = with_foci(
            &format!("{set}\nspawn 600 z {{ near: 30..80{spots} }}"),
            foci,
        );
        game.points = grid();
        if name == "replaced" {
            let set = game.level.spot_set("s").unwrap();
            game.call(|it| it.set_spot_set(set, &wavesmith::Spots::points(&grid())));
        }
        check(game.finish(), name);
    }
}

#[test]
fn near_keeps_away_from_every_focus_and_close_to_one() {
    let foci = [[0, 0, 0], [40, 0, 0], [70, 10, 0]];
    each_placement(&foci, |game, name| {
        assert_eq!(game.total("z"), 600, "{name}");
        for position in game.positions() {
            let nearest = foci
                .map(|it| squared_distance(it, position))
                .into_iter()
                .min();
            assert!(
                (30 * 30..80 * 80).contains(&nearest.unwrap()),
                "{name}: {position:?}"
            );
        }
    });
}

#[test]
fn players_who_are_apart_share_the_spawns_however_many_spots_each_has() {
    each_placement(&[[0, 0, 0], [1000, 0, 0]], |game, name| {
        let far = game.positions().iter().filter(|it| it[0] > 500).count();
        assert!((260..=340).contains(&far), "{name}: {far} of 600");
    });
}

#[test]
fn a_player_with_no_spot_nearby_leaves_the_spawns_to_the_others() {
    let text = "spawn 20 z { spots: [(50, 0), (-50, 0)], near: 30..80 }";
    with_foci(text, &[[9000, 0, 0], [0, 0, 0]])
        .run(1)
        .saw("0: finished, 20 z");
}

#[test]
fn a_spot_that_is_too_close_to_one_player_is_no_use_to_another() {
    let mut game = with_foci(
        "spawn 1 z { spots: (50, 0), near: 30..80 }",
        &[[0, 0, 0], [60, 0, 0]],
    );
    game.run(5).saw("");
    game.call(|it| it.set_foci(&[[0, 0, 0], [90, 0, 0]]));
    game.run(1).saw("5: finished, 1 z");
}

#[test]
fn players_who_surround_one_another_still_get_spawns_at_a_safe_distance() {
    let foci: Vec<_> = (0..49).map(|it| [it % 7 * 20, it / 7 * 20, 0]).collect();
    let mut game = with_foci("spawn 50 z { near: 30..31 }", &foci);
    assert_eq!(game.run(1).total("z"), 50);
    for position in game.positions() {
        assert!(foci.iter().all(|&it| squared_distance(it, position) >= 900));
    }
}

#[test]
fn without_a_focus_near_waits_and_nothing_is_inside() {
    let text = "spots room: (-5, -5)..(5, 5), spawn 1 z { near: 10..20 }, spawn 1 a, when inside(room) { emit in }";
    let mut game = with_foci(text, &[]);
    game.run(10).saw("0: 1 a");
    game.call(|it| it.set_foci(&[[100, 0, 0], [1, 1, 0]]));
    game.run(1).saw("10: in, finished, 1 z");
}

#[test]
fn a_restart_keeps_the_present_foci() {
    let text = "spots room: (95, -5)..(105, 5), checkpoint start, when time >= 5t and inside(room) { emit in }";
    let mut game = idle(text);
    game.run(2)
        .call(|it| it.set_foci(&[[0, 0, 0], [100, 0, 0]]));
    assert!(game.call(|it| it.restart_at_checkpoint()));
    assert_eq!(game.run(10).when("in"), [5]);
}

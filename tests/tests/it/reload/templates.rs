//! An edit to a template reaches every use, and a use is known by its name.

use wavesmith::{Loss, Spots};

use super::Game;

const LANES: &str = "template lane(count, gap) { spawn count bat { every: gap } }
segment night repeat 2 {
  segment rest { for: 1t }
  segment fight {
    use lane(3, 1s) as west
    use lane(5, 2s) as east
  }
}";

#[test]
fn editing_a_template_changes_every_use_and_restarts_none() {
    let mut game = Game::new(LANES);
    game.run_to(130);
    assert_eq!(game.director.progress().remaining, 8);
    assert_eq!(game.edit("spawn count bat", "spawn count + 1 bat"), []);
    let progress = game.director.progress();
    assert_eq!((progress.time, progress.remaining), (129, 9));
    assert_eq!(
        game.run_to(1000),
        ["241 1 bat", "361 1 bat", "481 1 bat", "601 1 bat"]
    );
    game.kill_all();
    assert_eq!(
        game.run_to(1002),
        ["1000 rest", "1001 fight", "1001 1 bat", "1001 1 bat"]
    );
}

#[test]
fn a_rule_that_is_added_to_a_template_joins_every_use() {
    let mut game = Game::new(LANES);
    game.run_to(100);
    let added = "{ every: gap }, at 2 * gap { spawn count owl } }";
    assert_eq!(game.edit("{ every: gap } }", added), []);
    let mut log = game.run_to(250);
    log.retain(|it| it.ends_with("owl"));
    let [west, east] =
        ["121 ", "241 "].map(|tick| log.iter().filter(move |it| it.starts_with(tick)));
    assert_eq!((west.count(), east.count()), (3, 5));
}

#[test]
fn removing_a_use_ends_its_own_spawn_and_leaves_the_other_alone() {
    let mut game = Game::new(LANES);
    game.run_to(100);
    let name = "spawn bat in night.fight.west".to_owned();
    assert_eq!(
        game.edit("use lane(3, 1s) as west", ""),
        [Loss::Spawn { name }]
    );
    assert_eq!(
        game.run_to(1000),
        ["121 1 bat", "241 1 bat", "361 1 bat", "481 1 bat"]
    );
}

#[test]
fn a_game_without_the_source_is_told_the_use_too() {
    let asset = Game::new(LANES).director.level().to_bytes();
    let level = wavesmith::Level::from_bytes(&asset).unwrap();
    let mut director = wavesmith::Director::from_level(&level, 0);
    director.fast_forward(10, &Spots::EMPTY);
    let statuses = director.why(&Spots::EMPTY);
    let lines = Vec::from_iter(statuses.iter().map(|it| director.describe(it)));
    assert!(
        lines.contains(&"spawn bat in night.fight.east: waits 1.9s".to_owned()),
        "{lines:?}"
    );
}

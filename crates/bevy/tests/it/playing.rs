use bevy_time::{Fixed, Time};
use wavesmith::{Director, Fate, Role, Spots};
use wavesmith_bevy::{Adopt, Dismissed, Member};

use crate::game::Game;

#[test]
fn the_orders_are_those_of_a_bare_director() {
    let mut game = Game::playing(
        "table t { entry grunt, entry bat }\nphase p for 9s { table: t, rate: 5/s, jitter: 50% }",
    );
    let (mut bare, mut orders, mut expected) = (
        Director::from_level(game.director().level(), 7),
        Vec::new(),
        Vec::new(),
    );
    for _ in 0..300 {
        bare.tick(&Spots::points(&[[1, 2, 3], [4, 5, 6]]), &mut orders);
        expected.extend(orders.iter().copied());
    }
    (0..100).for_each(|_| game.steps(3));
    assert!(expected.len() > 20);
    assert_eq!(
        Vec::from_iter(game.heard().orders.iter().map(|it| **it)),
        expected
    );
}

#[test]
fn a_second_is_a_second_whatever_the_fixed_step() {
    for hertz in [20, 60, 64, 125] {
        let mut game = Game::playing("cap: 1");
        game.app
            .insert_resource(Time::<Fixed>::from_hz(hertz.into()));
        game.steps(10 * hertz);
        assert_eq!(game.director().now(), 600, "at {hertz} Hz");
        game.spawner().paused = true;
        game.steps(hertz);
        assert_eq!(game.director().now(), 600);
    }
}

#[test]
fn a_message_keeps_its_properties_after_later_ticks() {
    #[derive(serde::Deserialize)]
    struct Stats {
        hp: u32,
    }
    let mut game = Game::playing(
        "kind grunt { hp: 1 }
         segment one { spawn 1 grunt { with { hp: 9 } }, emit music { track: \"drums\" } }",
    );
    game.steps(30);
    let order = &game.heard().orders[0];
    assert_eq!(order.kind_name(), "grunt");
    assert_eq!(order.properties().deserialize::<Stats>().unwrap().hp, 9);
    let music = game
        .heard()
        .events
        .iter()
        .find_map(|it| it.emitted("music"));
    assert_eq!(music.unwrap().get("track").unwrap().as_str(), Some("drums"));
}

#[test]
fn a_despawn_reports_the_members_fate() {
    for (fate, alive, explodes) in [
        (Some(Fate::Killed), 0, true),
        (Some(Fate::Despawned), 0, false),
        (None, 1, false),
    ] {
        let mut game = Game::playing(
            "segment one { spawn 1 ogre }\nboss ogre { stage calm {}, on death { emit boom } }",
        );
        game.steps(2);
        let [ogre] = game.all::<Member>()[..] else {
            panic!("one ogre")
        };
        game.app.world_mut().get_mut::<Member>(ogre).unwrap().fate = fate;
        game.app.world_mut().despawn(ogre);
        game.steps(2);
        assert_eq!(game.director().head_count(), alive);
        assert_eq!(
            game.heard()
                .events
                .iter()
                .any(|it| it.emitted("boom").is_some()),
            explodes
        );
    }
}

#[test]
fn the_dismissed_are_marked_even_if_they_came_in_the_same_frame() {
    let mut game = Game::playing("spawn 2 bat as swarm\nspawn 1 ogre\nat 3t { dismiss swarm }");
    game.steps(10);
    let bats = game.all::<Dismissed>();
    assert_eq!(bats.len(), 2);
    assert_eq!(
        game.app.world().get::<Member>(bats[0]).unwrap().fate,
        Some(Fate::Despawned)
    );
    game.despawn_all::<Dismissed>();
    game.steps(1);
    assert_eq!(game.director().head_count(), 1);
}

#[test]
fn an_entity_from_the_scene_is_adopted_once_the_level_has_loaded() {
    let text = "kind guard {}, segment gate {}, segment hall { for: 1min }";
    let mut game = Game::loading(&[("a.wave", text)]);
    let spawner = game.entity;
    for kind in ["guard", "gaurd"] {
        game.app
            .world_mut()
            .spawn(Adopt::new(spawner, kind, Role::Required));
    }
    game.wait_until(|it| it.director().is_some());
    game.steps(5);
    assert_eq!(
        (game.all::<Member>().len(), game.all::<Adopt>().len()),
        (1, 0)
    );
    assert_eq!(game.director().progress().remaining, 1);

    game.despawn_all::<Member>();
    game.steps(1);
    assert_eq!(
        game.director().progress().segment,
        game.director().level().segment("hall").ok()
    );
}

#[test]
fn a_warning_has_the_order_that_follows_it() {
    let mut game = Game::playing("kind ogre { hp: 9 }, spawn 1 ogre { warn: 5t }");
    game.steps(1);
    let (coming, delay) = game.heard().events[0].incoming().unwrap();
    assert_eq!((coming.kind_name(), delay), ("ogre", 5));
    assert!(coming.properties().get("hp").is_some() && game.heard().orders.is_empty());
    game.steps(5);
    assert_eq!(*game.heard().orders[0], *coming);
}

#[test]
fn a_recording_has_the_plugins_own_reports() {
    let mut game = Game::playing("spawn 1 grunt");
    game.steps(3);
    game.despawn_all::<Member>();
    let recording = game.director().recording().unwrap();
    assert!(
        recording.starts_with(r#"{"tick":0,"start":"#),
        "{recording}"
    );
    assert!(
        recording.contains(r#"{"tick":3,"killed":{"ticket":0}}"#),
        "{recording}"
    );
}

//! What is still the same thing after an edit has moved it.

use wavesmith::Loss;

use super::{Game, PLAIN};

#[test]
fn a_rule_is_known_by_what_it_does_when_every_time_has_changed() {
    let mut game = Game::new("at 1s { emit first }\nat 5s { emit second }");
    game.run_to(120);
    let swapped = "at 4s { emit second }\nat 1.5s { emit first }";
    assert_eq!(
        game.edit("at 1s { emit first }\nat 5s { emit second }", swapped),
        []
    );
    assert_eq!(game.run_to(600), ["240 second"]);
}

#[test]
fn a_rule_that_was_still_to_fire_keeps_its_promise_when_it_is_moved_into_the_past() {
    let mut game = Game::new("at 5s { emit owed }");
    game.run_to(120);
    assert_eq!(game.edit("at 5s", "at 1s"), []);
    assert_eq!(game.run_to(600), ["120 owed"]);
}

#[test]
fn a_repeating_rule_that_is_added_in_the_past_joins_in() {
    let mut game = Game::new("at 1min { emit end }");
    game.run_to(120);
    assert_eq!(
        game.edit("at 1min", "at 1s every 2s { emit beat }\nat 1min"),
        []
    );
    assert_eq!(game.run_to(300), ["120 beat", "240 beat"]);
}

#[test]
fn a_when_that_has_fired_does_not_fire_again_as_it_stops_repeating() {
    let mut game = Game::new("when time >= 1s every 1s { emit beat }");
    assert_eq!(game.run_to(130), ["60 beat", "120 beat"]);
    assert_eq!(game.edit(" every 1s", ""), []);
    assert_eq!(game.run_to(600), [""; 0]);
}

#[test]
fn an_entry_is_known_by_its_name_among_others_of_its_kind() {
    let mut game = Game::new(
        "table t { entry weak { kind: a }, entry strong { kind: a } }\nspawn 1 from t { delay: 1h }",
    );
    let id = |game: &Game, name| game.director.level().entry("t", name).unwrap();
    game.director.set_weight(id(&game, "strong"), 7);
    assert_eq!(game.edit("entry weak { kind: a }, ", ""), []);
    assert_eq!(game.director.weight(id(&game, "strong")), Some(7));
}

#[test]
fn a_kind_that_is_spawned_by_name_keeps_its_cost_apart_from_a_tables() {
    let mut game =
        Game::new("table t { entry a { cost: 9 } }\nspawn 1 b\nspawn 2 a\nspawn 1 from t");
    game.run_to(1);
    assert_eq!(
        game.edit("spawn 1 b\nspawn 2 a", "spawn 2 a\nspawn 1 b"),
        []
    );
    assert_eq!(game.director.load(), 1 + 2 + 9);
}

#[test]
fn a_boss_and_its_support_follow_their_stage_when_others_are_put_above() {
    let mut game = Game::new(
        "spawn 1 ogre
         boss ogre {
           stage calm { spawn endless imp { every: 1s } }
           stage angry when time >= 2.5s {}
         }",
    );
    game.run_to(70);
    let above =
        "spawn 1 troll { delay: 1h }\nboss troll { stage own {} }\nboss ogre { stage first {}";
    assert_eq!(
        game.edit("boss ogre {", above),
        [Loss::Missed {
            place: "the level".into()
        }]
    );
    assert_eq!(game.run_to(600), ["121 1 imp", "151 angry"]);
}

#[test]
fn a_spawn_still_holds_up_its_segment_when_another_is_put_above() {
    let mut game = Game::new("segment one { cap: 1, spawn 2 a }\nsegment two { for: 1s }");
    game.run_to(10);
    assert_eq!(
        game.edit("segment one", "segment zero { for: 1s }\nsegment one"),
        []
    );
    assert_eq!(game.run_to(20), [""; 0]);
    game.kill_all();
    assert_eq!(game.run_to(30), ["20 1 a"]);
    game.kill_all();
    assert_eq!(game.run_to(31), ["30 two"]);
}

#[test]
fn a_jump_that_is_still_to_come_follows_its_segment() {
    let mut game = Game::new("segment one { for: 1min }\nsegment two { for: 1min }");
    game.run_to(10);
    let two = game.director.level().segment("two").unwrap();
    game.director.start_at(two, 1);
    assert_eq!(
        game.edit("segment one", "segment zero { for: 1s }\nsegment one"),
        []
    );
    assert_eq!(game.run_to(11), ["10 two"]);
}

#[test]
fn the_time_left_goes_with_a_segment_that_is_gone() {
    let mut game = Game::new("segment one { for: 1min }\nspawn 1 a");
    game.run_to(10);
    let losses = game.edit("segment one { for: 1min }\n", "");
    assert_eq!(losses, [Loss::Segment { name: "one".into() }]);
    assert_eq!(game.director.progress().time_left, None);
}

#[test]
fn a_kind_that_is_gone_is_no_loss_if_none_of_it_lives() {
    let mut game = Game::new("spawn 1 bat\nspawn 2 grunt");
    game.run_to(10);
    game.kill_all();
    assert_eq!(game.edit("\nspawn 2 grunt", ""), []);
}

#[test]
fn a_paused_spawn_goes_on_when_its_while_is_removed() {
    let mut game = Game::new("spawn 1 a { while: time > 1h }");
    game.run_to(10);
    assert_eq!(game.edit(" { while: time > 1h }", ""), []);
    assert_eq!(game.run_to(20), ["10 1 a"]);
}

#[test]
fn a_shorter_gap_does_not_cut_a_delay_short() {
    let mut game = Game::new("spawn 2 a { delay: 5s, every: 2s }");
    game.run_to(10);
    assert_eq!(game.edit("every: 2s", "every: 1s"), []);
    assert_eq!(game.run_to(600), ["300 1 a", "360 1 a"]);
}

#[test]
fn a_finished_level_stays_finished_unless_the_edit_gives_it_more_to_do() {
    let mut game = Game::new("at 1s { emit a }");
    game.run_to(120);
    game.edit("at 1s", "at 0.5s");
    assert!(game.director.is_finished());
    game.edit("{ emit a }", "{ emit a }\nat 9s { emit b }");
    assert!(!game.director.is_finished());
}

#[test]
fn the_rules_that_a_plain_level_gains_are_on_the_clock_that_it_had() {
    let rules = "cap: 3\nemit opening\nat 15s { emit later }";
    let mut game = Game::new(PLAIN);
    game.run_to(600);
    let place = "the level".into();
    assert_eq!(game.edit("cap: 3", rules), [Loss::Missed { place }]);
    assert_eq!(game.run_to(2000), ["900 later"]);

    let mut game = Game::new(PLAIN);
    assert_eq!(game.edit("cap: 3", rules), []);
    assert_eq!(game.run_to(1), ["0 opening"]);
}

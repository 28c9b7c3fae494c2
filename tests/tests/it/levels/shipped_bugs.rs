//! Each of these has gone wrong in a game that shipped.

use wavesmith::{Director, Fate, Spots};

use super::game::{idle, instant, level};

#[test]
fn a_staggered_group_is_not_dead_when_its_first_member_is() {
    instant("segment s { spawn 3 a as group { every: 5t }, when dead(group) { emit gone } }")
        .finish()
        .saw("0: start s, 1 a | 5: 1 a | 10: 1 a | 11: gone, end s, finished");
}

#[test]
fn a_fast_player_does_not_end_a_segment_before_its_timed_spawns() {
    instant("segment s { spawn 1 a, at 30t { spawn 1 b { delay: 10t } } }")
        .finish()
        .saw("0: start s, 1 a | 40: 1 b | 41: end s, finished");
}

#[test]
fn killing_support_does_not_lower_the_remaining_count() {
    let mut game = idle("segment s { spawn 5 a { cap: 2 }, spawn endless a { cap: 1 } }");
    for _ in 0..9 {
        assert_eq!(game.run(1).director().progress().remaining, 5);
        game.report_member(2, Fate::Killed);
        assert_eq!(game.director().progress().remaining, 5);
    }
    game.report_member(0, Fate::Killed);
    assert_eq!(game.director().progress().remaining, 4);
}

#[test]
fn a_spawn_that_could_not_be_placed_does_not_hold_its_cap() {
    let mut game = idle("cap: 1\nsegment s { spawn 2 a { cap: 1 } }");
    for _ in 0..3 {
        game.run(1).report(1, "a", Fate::NotPlaced);
        assert_eq!(game.director().load(), 0);
    }
    game.forget()
        .lifetime_from_now(1)
        .finish()
        .saw("3: 1 a | 4: 1 a | 5: end s, finished");
}

/// How many members come after a save before this tick is restored.
fn members_after_a_load(text: &str, tick: u64) -> u32 {
    let save = idle(text).run(tick).director().save();
    let (mut loaded, mut orders) = (Director::from_level(&level(text), 99), Vec::new());
    loaded.restore(&save).unwrap();
    let ticks = (0..100).map(|_| {
        loaded.tick(&Spots::EMPTY, &mut orders);
        orders.iter().map(|order| order.count).sum::<u32>()
    });
    ticks.sum()
}

#[test]
fn a_save_on_the_spawn_tick_neither_loses_the_wave_nor_doubles_it() {
    let text = "segment rest { for: 10t }\nsegment wave { spawn 12 a }";
    let members = [9, 10, 11].map(|tick| members_after_a_load(text, tick));
    assert_eq!(members, [12, 12, 0]);
}

#[test]
fn scripted_spawns_still_come_after_a_load() {
    let text = "at 50t { spawn 1 a }
                segment s {
                  spawn 4 b as first { every: 10t }
                  when spawned(first) every 5t times 2 { spawn 10 c { delay: 3t } }
                }";
    let members = [0, 15, 33, 37, 60].map(|tick| members_after_a_load(text, tick));
    assert_eq!(members, [25, 23, 21, 11, 0]);
}

#[test]
fn the_hud_shows_the_wave_that_is_being_fought() {
    let mut game = idle("segment wave repeat 2 { spawn 2 a { every: 2t } }").lifetime(3);
    let rounds = (0..12).map(|_| game.run(1).director().progress().round);
    assert_eq!(Vec::from_iter(rounds), [1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2]);
    game.saw("0: start wave, 1 a | 2: 1 a | 5: end wave, start wave 2, 1 a | 7: 1 a | 10: end wave, finished");
}

#[test]
fn a_free_kind_does_not_overrun_its_count() {
    for source in [
        "spawn 7 free",
        "spawn 7 free { batch: 3, cap: 1 }",
        "spawn 7 from t { batch: 4 }",
        "phase p 0t.. { table: t, rate: 500/s, group: 5, total: 7 }",
    ] {
        let mut game = idle(&format!(
            "cap: 2\nkind free {{ cost: 0 }}\ntable t {{ entry free }}\nsegment s {{ {source} }}"
        ));
        assert_eq!(game.run(20).total("free"), 7, "{source}");
        assert!(game.when("end s").is_empty(), "they are alive, if free");
    }
}

#[test]
fn cheap_kinds_do_not_starve_an_expensive_boss() {
    for fry in [
        "spawn endless fry",
        "spawn 10 fry, at 13t { spawn 1000 fry }",
        "spawn 1000 fry { every: 1t }",
        "at 0t every 1t { spawn 1 fry }",
        "phase p 0t.. { table: t, rate: 500/s }",
        "camp c { table: t, slots: 10, respawn: 0t }",
    ] {
        let mut game = idle(&format!(
            "cap: 10, kind fry {{}}, kind giant {{ cost: 8 }}, table t {{ entry fry }}
             {fry}\nat 12t {{ spawn 1 giant }}"
        ));
        game.run(13);
        for _ in 0..12 {
            game.kill(1, "fry").run(1);
            if game.total("giant") == 1 {
                break;
            }
        }
        assert_eq!(game.total("giant"), 1, "{fry}: {}", game.log());
    }
}

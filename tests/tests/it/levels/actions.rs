//! Each action but `spawn` and `goto`.

use wavesmith::{Event, Fate, Value};

use super::game::{idle, instant};

#[test]
fn dismiss_stops_a_spawn_and_lists_its_members() {
    let mut game = idle("spawn 9 a as x { every: 2t }\nspawn 1 a\nat 3t { dismiss x }");
    game.run(4);
    let tickets = [0, 2].map(|order| game.orders[order].1.ticket);
    assert_eq!(game.director().dismissed(), tickets);
    assert_eq!(game.director().head_count(), 3, "until they are reported");
    game.run(1);
    assert_eq!(game.director().dismissed(), []);
    game.run(20).saw("0: 2 a | 2: 1 a | 3: dismiss x, finished");
}

#[test]
fn dismiss_stops_a_phase_a_camp_or_the_spawns_of_a_kind() {
    for source in [
        "phase x 0t.. { table: t, rate: 60/s }",
        "camp x { table: t, slots: 1, respawn: 0t }",
        "spawn endless x { every: 1t }",
    ] {
        let mut game = instant(&format!(
            "table t {{ entry a }}\n{source}\nat 3t {{ dismiss x }}"
        ));
        game.run(20);
        assert_eq!(game.total_in(..3), 3, "{source}");
        assert_eq!(game.total_in(3..), 0, "{source}");
    }
}

#[test]
fn dismissing_a_kind_lists_its_members_from_everywhere() {
    let mut game =
        idle("table t { entry a }\nspawn 1 from t\nspawn 1 b\nspawn 1 a\nat 1t { dismiss a }");
    let tickets: Vec<_> = game.run(2).of("a").map(|it| it.1.ticket).collect();
    assert_eq!(game.director().dismissed(), tickets);
}

#[test]
fn a_dismissed_member_that_could_not_be_placed_is_not_owed() {
    idle("segment s { spawn 1 a as x, at 1t { dismiss x } }")
        .run(2)
        .report(1, "a", Fate::NotPlaced)
        .finish()
        .saw("0: start s, 1 a | 1: dismiss x | 2: end s, finished");
}

#[test]
fn emit_carries_its_properties_for_one_tick() {
    let mut game = idle(
        r#"signal n: 2
           emit music { track: "ridge", volume: n * 10, fade: 2s }
           emit music { track: "cave" }"#,
    );
    let (music, director) = (game.level.event("music").unwrap(), game.run(1).director());
    let payloads = director.events().iter().filter_map(|event| match *event {
        Event::Emit { name, payload, .. } if name == music => Some(payload),
        _ => None,
    });
    let [first, second] = Vec::from_iter(payloads)[..] else {
        panic!("{:?}", director.events())
    };
    let ridge = director.payload(first);
    assert_eq!(ridge.get("track"), Some(Value::Text("ridge")));
    assert_eq!(ridge.get("volume"), Some(Value::Number(20.into())));
    assert_eq!(ridge.get("fade").unwrap().as_ticks(), Some(120));
    assert_eq!(
        director.payload(second).get("track"),
        Some(Value::Text("cave"))
    );

    let director = game.run(1).director();
    assert!(director.events().is_empty() && director.payload(first).is_empty());
}

#[test]
fn set_takes_effect_at_once_and_the_game_can_read_it() {
    let mut game =
        idle("signal n: 1\nat 1t { set n: n + 2, spawn n a }\nwhen n == 3 { emit seen }");
    let n = game.level.signal("n").unwrap();
    game.run(3).saw("1: seen, finished, 3 a");
    assert_eq!(game.call(|it| it.set_signal(n, 7)), Some(3.into()));
}

#[test]
fn weight_takes_effect_at_once() {
    let mut game = idle(
        "table t { entry a, entry b { weight: 0 } }
         phase p 0t..4t { table: t, rate: 60/s }
         at 2t { weight t.a: 0, weight t.b: 5 }",
    );
    game.finish()
        .saw("0: 1 a | 1: 1 a | 2: 1 b | 3: 1 b | 4: finished");
    let b = game.level.entry("t", "b").unwrap();
    assert_eq!(game.director().weight(b), Some(5));
}

#[test]
fn a_spawn_from_a_table_without_weight_waits_for_some() {
    let mut game = idle("table t { entry a }\nweight t.a: 0\nspawn 2 from t");
    let a = game.level.entry("t", "a").unwrap();
    game.run(5).call(|it| it.set_weight(a, 1));
    game.finish().saw("5: finished, 2 a");
}

#[test]
fn scroll_takes_effect_at_once() {
    idle("segment s { scroll: 60/s, for: 6t, at 2t { scroll 600/s }, at 4t { emit d { d: distance } } }")
        .finish()
        .saw("0: start s, scroll 60 | 2: scroll 600 | 4: d 22 | 6: end s, scroll 0, finished");
}

#[test]
fn if_skips_only_its_own_block() {
    idle(
        "signal yes: true
         at 0t {
           if yes { emit a, if not yes { emit b, if yes { emit c } }, emit d }
           if not yes { if yes { emit e } }
           emit f
         }",
    )
    .run(1)
    .saw("0: a, d, f, finished");
}

#[test]
fn dismissing_a_kind_does_not_take_it_out_of_a_table() {
    idle("table t { entry a }\nspawn 2 from t { every: 5t }\nat 1t { dismiss a }")
        .finish()
        .saw("0: 1 a | 1: dismiss a | 5: finished, 1 a");
}

#[test]
fn a_top_level_scroll_lasts_through_a_first_segment_that_has_none() {
    idle("scroll 60/s\nsegment a { for: 2t }, segment b { for: 2t }")
        .finish()
        .saw("0: scroll 60, start a | 2: end a, start b, scroll 0 | 4: end b, finished");
}

#[test]
fn only_an_entry_of_a_table_has_a_weight() {
    let mut game = idle("table t { entry a { weight: 3 } }\nspawn 1 from t, spawn 1 b");
    let ids = [0, 1].map(|order| game.run_to(1).orders[order].1.entry);
    assert_eq!(ids.map(|id| game.director().weight(id)), [Some(3), None]);
    assert_eq!(
        ids.map(|id| game.call(|it| it.set_weight(id, 5))),
        [Some(3), None]
    );
    assert_eq!(
        [0, 1].map(|table| game.director().table_load(table)),
        [1, 0]
    );
}

//! The director says what each thing waits for.

use wavesmith::{CapOwner, Reason, Spots};

use super::game::{Game, idle};

fn why(game: &mut Game) -> Vec<String> {
    game.call(|director| {
        let statuses = director.why(&Spots::EMPTY);
        Vec::from_iter(statuses.iter().map(|it| director.describe(it)))
    })
}

/// What is said after so many ticks, at ten ticks a second.
fn after(ticks: u64, text: &str) -> Vec<String> {
    why(idle(&format!("tick_rate: 10\ntable t {{ entry a }}\n{text}")).run(ticks))
}

#[test]
fn a_phase_gives_each_of_its_reasons() {
    let text = "lull 3s..4s\nphase p 1s..9s { table: t, rate: 1/s, lull 2s after 2 spawns }";
    for (ticks, reason) in [
        (0, "waits 1.0s"),
        (12, "builds up to its next spawn"),
        (19, "ready"),
        (35, "in a lull for 0.5s"),
        (42, "in a lull for 0.8s"),
        (90, "ended"),
    ] {
        assert_eq!(after(ticks, text), [format!("phase p: {reason}")]);
    }
}

#[test]
fn a_spawn_gives_each_of_its_reasons() {
    for (text, reason) in [
        ("spawn 1 a { delay: 2s }", "spawn a: waits 1.9s"),
        (
            "spawn 1 a as x { while: time > 9s }",
            "spawn x: its condition is false",
        ),
        (
            "spawn 1 a { spots: (99, 0), near: 5 }",
            "spawn a: has no spot near enough",
        ),
        (
            "weight t.a: 0, spawn 1 from t",
            "spawn from t: has nothing to pick",
        ),
        ("spawn 2 a { every: 1t }", "spawn a: ready"),
    ] {
        assert_eq!(after(1, text), [reason]);
    }
}

#[test]
fn the_cap_that_binds_is_named_with_who_fills_it() {
    for (text, owner) in [
        ("cap: 2\nspawn 3 a", "the level"),
        ("segment s { cap: 2, spawn 3 a }", "segment s"),
        ("table u { cap: 2, entry a }\nspawn 3 from u", "table u"),
        ("table u { entry a { cap: 2 } }\nspawn 3 from u", "entry a"),
        ("spawn 1 b\nspawn 3 a as x { cap: 2 }", "spawn x"),
        ("cap: 2\nphase p 0s.. { table: t, rate: 10/s }", "the level"),
        (
            "cap: 2\ncamp c { table: t, slots: 3, respawn: 1s }",
            "the level",
        ),
    ] {
        let mut game = idle(&format!("table t {{ entry a }}\n{text}"));
        let said = why(game.run(60));
        let expected = format!("needs 1, and the cap of {owner} is at 2 of 2 (2 a)");
        assert!(said[0].ends_with(&expected), "{text}: {said:?}");
        assert!(game.call(|it| it.is_held_by_cap()), "{text}");
        assert!(
            !game.kill_all().run(1).call(|it| it.is_held_by_cap()),
            "{text}"
        );
    }
}

#[test]
fn reserved_room_names_who_it_is_kept_for() {
    let mut game = idle(
        "cap: 5, kind a {}, kind giant { cost: 4 }
         spawn 2 a, spawn 1 giant, spawn endless a",
    );
    let expected = [
        "spawn giant: needs 4, and the cap of the level is at 2 of 5 (2 a)",
        "spawn a: room is kept for spawn giant",
    ];
    assert_eq!(why(game.run(1)), expected);
    let fillers = game.kill(2, "a").run(1).director().fillers(CapOwner::Level);
    assert_eq!(
        Vec::from_iter(fillers.iter().map(|it| (it.alive, it.load))),
        [(1, 4), (1, 1)]
    );
}

#[test]
fn a_camp_is_full_waiting_or_paused() {
    let mut game = idle(
        "signal on: true\ntable t { entry a }\ncamp c { table: t, slots: 1, respawn: 1s, while: on }",
    );
    assert_eq!(why(game.run(1)), ["camp c: full"]);
    assert_eq!(why(game.kill(1, "a").run(30)), ["camp c: waits 0.5s"]);
    assert_eq!(
        why(game.signal("on", false).run(60)),
        ["camp c: its condition is false"]
    );
}

#[test]
fn rules_stages_and_the_segments_end_say_what_they_wait_for() {
    let said = after(
        2,
        "segment s { spawn 1 chief, at 3s { spawn 2 a }, when dead(chief) { emit e } }
         boss chief { stage one {}, stage two when health(chief) < 50% {} }",
    );
    let expected = [
        "rule 2 of s: waits 2.8s",
        "rule 3 of s: its condition is false",
        "stage two: its condition is false",
        "the end of s: not cleared, 3 remaining",
    ];
    assert_eq!(said, expected);
}

#[test]
fn only_the_false_parts_of_a_condition_are_blamed() {
    let mut game = idle(
        "signal a: true, signal b: false, signal c: false\nwhen a and (b or c) and a { emit e }",
    );
    let blamed = |game: &mut Game| match &game.director().why(&Spots::EMPTY)[0].reason {
        Reason::Condition { false_parts, .. } => false_parts.clone(),
        _ => Vec::new(),
    };
    assert_eq!(blamed(game.run(1)), [1, 2]);
    assert_eq!(blamed(game.signal("b", true).signal("a", false)), [0, 5]);
    assert!(blamed(game.signal("a", true)).is_empty());
}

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

#[test]
fn a_phase_changes_its_reason_on_the_very_tick() {
    let text = "phase p 1s..9s { table: t, rate: 10/s, lull 1s after 1 spawns }";
    for (ticks, reason) in [
        (9, "waits 0.1s"),
        (10, "ready"),
        (20, "in a lull for 0.1s"),
        (21, "ready"),
    ] {
        assert_eq!(after(ticks, text), [format!("phase p: {reason}")]);
    }
}

#[test]
fn a_phase_is_ready_only_on_the_ticks_that_it_spawns() {
    for fields in ["rate: 1/s -> 5/s", "rate: 2/s, jitter: 50%"] {
        let mut game = idle(&format!(
            "tick_rate: 10\ntable t {{ entry a }}\nphase p 5s..10s {{ table: t, {fields} }}"
        ));
        game.run_until(|game| game.total("a") > 0).forget();
        while game.now() < 100 {
            let is_ready = why(&mut game) == ["phase p: ready"];
            assert_eq!(is_ready, game.forget().run(1).total("a") > 0, "{fields}");
        }
    }
}

#[test]
fn a_phase_or_a_camp_may_lack_a_spot() {
    let far = "table u { spots: (99, 0), near: 5, entry b }";
    let said = after(
        1,
        &format!(
            "{far}\nphase p 0s.. {{ table: u, rate: 10/s }}\ncamp c {{ table: u, slots: 1, respawn: 1s }}"
        ),
    );
    assert_eq!(
        said,
        ["phase p", "camp c"].map(|it| format!("{it}: has no spot near enough"))
    );
}

#[test]
fn an_entrys_cap_is_blamed_only_when_it_is_what_stands_in_the_way() {
    let table = "table u { entry b { cap: 4, cost: 2 }, entry late { from: 1h, cap: 1 } }";
    let said = after(2, &format!("{table}\nspawn 3 from u"));
    assert_eq!(
        said,
        ["spawn from u: needs 2, and the cap of entry b is at 4 of 4 (2 b)"]
    );
    let said = after(
        2,
        &format!("{table}\nspawn 3 from u\nat 1t {{ weight u.b: 0 }}"),
    );
    assert_eq!(said, ["spawn from u: has nothing to pick"]);
}

#[test]
fn what_just_fits_is_ready() {
    for text in [
        "cap: 2\nspawn 2 a { every: 1t }",
        "spawn 2 a { every: 1t, cap: 2 }",
        "cap: 2\nphase p 0s.. { table: t, rate: 10/s }",
        "table u { entry b { from: 1t } }\nspawn 1 from u",
        "at 1t { emit e }",
    ] {
        let mut game = idle(&format!("tick_rate: 10\ntable t {{ entry a }}\n{text}"));
        let said = why(game.run(1));
        assert!(said[0].ends_with(": ready"), "{text}: {said:?}");
        assert!(!game.director().is_held_by_cap(), "{text}");
    }
}

#[test]
fn a_full_cap_does_not_hold_a_phase_that_is_resting_or_paused() {
    for (more, is_held) in [
        ("", true),
        ("while: time < 5t", false),
        ("while: time < 1h", true),
        ("lull 9s after 1 spawns", false),
    ] {
        let mut game = idle(&format!(
            "cap: 1\ntable t {{ entry a }}\nphase p 0s.. {{ table: t, rate: 60/s, {more} }}"
        ));
        assert_eq!(game.run(9).director().is_held_by_cap(), is_held, "{more}");
    }
}

#[test]
fn a_camp_is_ready_when_its_timer_runs_out_and_ended_once_dismissed() {
    let mut game = idle(
        "table t { entry a }\ncamp c { table: t, slots: 1, respawn: 5t, while: time < 1h }
         when time >= 9t { dismiss c }",
    );
    assert_eq!(why(game.run(1).kill(1, "a").run(5))[0], "camp c: ready");
    assert_eq!(why(game.run(9).kill(1, "a")), ["camp c: ended"]);
}

#[test]
fn a_repeating_rule_waits_for_its_time_and_a_segment_for_what_ends_it() {
    assert_eq!(
        after(1, "segment s { for: 2s, at 0s every 1s { emit e } }"),
        ["rule 1 of s: waits 0.9s", "the end of s: waits 1.9s"]
    );
    let mut game = idle("segment s { spawn 1 a }");
    assert_eq!(why(game.run(1).kill(1, "a")), ["the end of s: ready"]);
}

#[test]
fn a_chance_is_blamed_unless_it_is_certain() {
    for (odds, reason) in [("99%", "its condition is false"), ("100%", "ready")] {
        let text =
            format!("signal odds: {odds}\nwhenever time >= 1t and chance(odds) {{ emit e }}");
        assert_eq!(after(1, &text), [format!("rule 1 of the level: {reason}")]);
    }
}

#[test]
fn a_plain_phase_is_held_only_when_it_has_a_spawn_that_does_not_fit() {
    let mut game = idle(
        "cap: 2\ntable t { entry a }\nphase p 0s.. { table: t, rate: 20/s, lull 1s on clear }",
    );
    let held = (0..9).filter(|_| game.run(1).director().is_held_by_cap());
    assert_eq!(Vec::from_iter(held), [7, 8]);
}

#[test]
fn a_cap_that_is_too_small_or_full_is_blamed_before_a_while_that_holds() {
    for text in [
        "kind b { cost: 2 }, kind a {}\nspawn 1 b { cap: 2 * n }",
        "table u { entry b { cost: 1, count: 1 } }\nspawn 1 a\ncamp c { table: u, slots: 1, respawn: 1s, while: n > 0 }",
    ] {
        let said = after(1, &format!("signal n: 1\ncap: n\n{text}"));
        assert!(said[0].contains("the cap of the level"), "{said:?}");
    }
}

#[test]
fn what_fits_beside_reserved_room_is_ready() {
    let said = after(
        1,
        "cap: 4\ntable u { cap: 2, entry b }
         spawn 1 from u, spawn 2 from u { batch: 2 }, spawn 1 a { delay: 1t }",
    );
    assert_eq!(said[1], "spawn a: ready");
}

//! The way through segments and rounds, what `cleared` waits for, and when a level finishes.

use wavesmith::Fate;

use super::game::{idle, instant};

#[test]
fn the_next_segment_starts_and_acts_on_the_tick_that_one_ends() {
    idle(
        "segment a { for: 3t, at 3t { emit last } }
         segment b { for: 2t, spawn 1 x, when time == 0t { emit first } }",
    )
    .finish()
    .saw("0: start a | 3: last, end a, start b, first, 1 x | 5: end b, finished");
}

#[test]
fn for_or_until_ends_a_segment_whichever_is_first() {
    let text = "signal early: false\nsegment rest { for: 20t, until: early }";
    idle(text)
        .finish()
        .saw("0: start rest | 20: end rest, finished");
    idle(text)
        .run(7)
        .signal("early", true)
        .finish()
        .saw("0: start rest | 7: end rest, finished");
}

#[test]
fn for_alone_does_not_end_early_when_cleared() {
    instant("segment a { for: 9t, spawn 1 x }")
        .finish()
        .saw("0: start a, 1 x | 9: end a, finished");
}

#[test]
fn there_is_at_most_one_step_a_tick() {
    idle("segment a { emit x }, segment b { emit y }, segment c { emit z }")
        .finish()
        .saw("0: start a, x, end a, start b, y | 1: end b, start c, z | 2: end c, finished");
}

#[test]
fn next_names_the_segment_that_follows() {
    idle("segment a { for: 1t, next: c }, segment b { for: 1t, next: a }, segment c { for: 1t, next: b }")
        .run(4)
        .saw("0: start a | 1: end a, start c | 2: end c, start b | 3: end b, start a");
}

#[test]
fn rounds_count_from_one_and_start_afresh_on_coming_back() {
    instant("segment a repeat 2 { spawn round x }, segment b { for: 1t, next: a }")
        .run(4)
        .saw("0: start a, 1 x | 1: end a, start a 2, 2 x | 2: end a, start b | 3: end b, start a, 1 x");
}

#[test]
fn repeat_forever_never_finishes() {
    let mut game = instant("segment a repeat forever { spawn min(2 + 2 * round, 30) x }");
    game.run(300);
    assert_eq!(game.batches("x")[..2], [(0, 4), (1, 6)]);
    assert_eq!(game.batches("x")[299], (299, 30));
    assert!(!game.director().is_finished());
}

#[test]
fn goto_replaces_until_and_the_first_one_wins() {
    idle(
        "segment a { for: 2t, at 2t { goto c, goto b, emit still_runs } }
         segment b { for: 1t }
         segment c { for: 1t }",
    )
    .finish()
    .saw("0: start a | 2: still_runs, end a, start c | 3: end c, finished");
}

#[test]
fn a_top_level_goto_beats_the_segments() {
    idle(
        "segment a { for: 9t, at 2t { goto b } }
         segment b { for: 1t }
         segment c { for: 1t }
         at 2t { goto c }",
    )
    .finish()
    .saw("0: start a | 2: end a, start c | 3: end c, finished");
}

#[test]
fn gotos_in_a_circle_take_a_tick_each() {
    idle("segment a { goto b }, segment b { goto a }")
        .run(3)
        .saw("0: start a, end a, start b | 1: end b, start a | 2: end a, start b");
}

#[test]
fn goto_leaves_the_rounds_of_a_segment() {
    idle("segment a repeat forever { for: 2t, when round == 2 { goto b } }, segment b { for: 1t }")
        .finish()
        .saw("0: start a | 2: end a, start a 2 | 3: end a, start b | 4: end b, finished");
}

#[test]
fn cleared_waits_for_what_was_spawned_to_die_or_despawn() {
    idle("segment a { spawn 2 x }")
        .run(3)
        .kill(1, "x")
        .run(3)
        .report(1, "x", Fate::Despawned)
        .finish()
        .saw("0: start a, 2 x | 6: end a, finished");
}

#[test]
fn cleared_waits_for_phases_at_rules_and_started_repeats() {
    for (body, end) in [
        ("phase p 0t..9t { table: t, rate: 1/min }", 9),
        ("at 7t { emit e }", 7),
        ("spawn 1 x { delay: 5t }", 6),
        ("when time == 0t every 4t times 3 { emit e }", 8),
        ("at 0t every 4t until time >= 6t { emit e }", 6),
    ] {
        let mut game = instant(&format!("table t {{ entry x }}\nsegment a {{ {body} }}"));
        assert_eq!(game.finish().when("end a"), [end], "{body}");
    }
}

#[test]
fn cleared_does_not_wait_for_support_an_unfired_when_or_an_idle_repeat() {
    for body in [
        "spawn 9 y { support: true, every: 5t }",
        "spawn endless y { cap: 1 }",
        "when time >= 1min { spawn 1 y }",
        "at 0t every 2t { emit e }",
        "at 0t every 2t { spawn 1 y { support: true } }",
    ] {
        let mut game = idle(&format!("segment a {{ spawn 1 x, {body} }}"));
        game.run(3).kill(1, "x").finish();
        assert_eq!(game.when("end a"), [3], "{body}");
    }
}

#[test]
fn a_rule_that_spawns_without_bound_holds_cleared_for_ever() {
    let mut game =
        instant("segment a { at 0t every 9t { spawn 1 x }, until: cleared or time >= 50t }");
    assert_eq!(game.finish().when("end a"), [50]);
}

#[test]
fn cleared_ignores_what_others_spawned() {
    idle("spawn 1 top\nsegment a { for: 1t, spawn 1 old }\nsegment b { spawn 1 x }")
        .run(4)
        .kill(1, "x")
        .finish()
        .saw("0: start a, 1 top, 1 old | 1: end a, start b, 1 x | 4: end b, finished");
}

#[test]
fn a_rule_that_fires_on_the_last_death_keeps_the_segment_going() {
    instant("segment a { spawn 1 x, when cleared { spawn 1 y }, when dead(y) { spawn 1 z } }")
        .finish()
        .saw("0: start a, 1 x | 1: 1 y | 2: 1 z | 3: end a, finished");
}

#[test]
fn phases_support_and_rules_stop_with_their_segment() {
    idle(
        "table t { entry x }
         segment a {
           for: 5t
           phase p 0t.. { table: t, rate: 20/s }
           spawn endless y { every: 4t }
           at 0t every 3t { emit e }
         }
         segment b { for: 20t }",
    )
    .finish()
    .saw("0: start a, e, 1 y | 2: 1 x | 3: e | 4: 1 y | 5: end a, start b | 25: end b, finished");
}

#[test]
fn a_level_finishes_when_its_last_segment_has_ended_and_nothing_is_owed() {
    idle("segment a { for: 2t, spawn 3 x { every: 3t } }")
        .run(20)
        .saw("0: start a, 1 x | 2: end a | 3: 1 x | 6: finished, 1 x");
}

#[test]
fn without_segments_a_level_finishes_with_its_phases_spawns_and_timed_rules() {
    for (text, end) in [
        ("signal s: 0\nphase p 0t..9t { table: t, rate: 1/min }", 9),
        ("spawn 2 x { every: 7t }", 7),
        ("at 2t every 2t times 3 { emit e }", 6),
    ] {
        let mut game = idle(&format!("table t {{ entry x }}\n{text}"));
        assert_eq!(game.run(30).when("finished"), [end], "{text}");
    }
}

#[test]
fn a_level_with_a_camp_never_finishes() {
    idle("table t { entry x }\ncamp c { table: t, slots: 1, respawn: 1s }")
        .run(200)
        .saw("0: 1 x");
}

#[test]
fn top_level_rules_and_phases_run_throughout_on_the_levels_clock() {
    idle(
        "table t { entry x }
         phase p 0t..9t { table: t, rate: 15/s }
         at 5t { emit e }
         segment a repeat 3 { for: 3t }",
    )
    .finish()
    .saw("0: start a | 3: end a, start a 2, 1 x | 5: e | 6: end a, start a 3 | 7: 1 x | 9: end a, finished");
}

#[test]
fn distance_is_the_exact_sum_of_the_scroll() {
    let mut game = idle("segment a { scroll: 60/s, for: 4s, at 3s { emit d { d: distance } } }");
    assert_eq!(game.finish().when("d 180"), [180]);
    let mut game = idle("segment a { scroll: 1/min, until: distance >= 0.05 }");
    assert_eq!(game.finish().when("end a"), [180]);
}

#[test]
fn a_scroll_curve_speeds_up_and_then_holds() {
    // The speeds of the ticks are 0, 1, 2, 3, 4, 4.
    idle(
        "segment a {
           scroll: 0/s -> 240/s over 4t, for: 6t
           at 2t every 2t { emit d { d: distance } }
         }",
    )
    .finish()
    .saw(
        "0: start a, scroll 0 to 240 over 4 | 2: d 1 | 4: d 6 | 6: d 14, end a, scroll 0, finished",
    );
}

#[test]
fn a_segment_without_scroll_is_stopped() {
    idle("segment a { scroll: 60/s, for: 2t }\nsegment b { for: 2t, at 2t { emit d { d: distance } } }")
        .finish()
        .saw("0: start a, scroll 60 | 2: end a, start b, scroll 0 | 4: d 0, end b, finished");
}

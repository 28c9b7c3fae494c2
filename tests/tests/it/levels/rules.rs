//! `at`, `when`, `whenever` and `every`, and the order of things in a tick.

use super::game::idle;

#[test]
fn at_and_when_fire_once_for_each_stay() {
    idle("segment s repeat 2 { for: 4t, at 1t { emit a }, when time >= 2t { emit w } }")
        .finish()
        .saw("0: start s | 1: a | 2: w | 4: end s, start s 2 | 5: a | 6: w | 8: end s, finished");
}

#[test]
fn whenever_fires_each_time_it_turns_true_and_when_only_the_first() {
    let mut game = idle("signal on: true\nwhen on { emit once }\nwhenever on { emit again }");
    for on in [true, true, false, true, false, false, true] {
        game.signal("on", on).run(2);
    }
    game.saw("0: once, again, finished | 6: again | 12: again");
}

#[test]
fn times_counts_the_first_firing() {
    idle("at 2t every 3t times 3 { emit e }")
        .run(30)
        .saw("2: e | 5: e | 8: e, finished");
}

#[test]
fn a_computed_times_of_zero_never_fires() {
    idle("signal n: 0\nat 2t every 3t times n { emit e }")
        .run(30)
        .saw("2: finished");
}

#[test]
fn every_repeats_without_testing_the_head_again() {
    idle("when time == 2t every 3t times 3 { emit e }\nsegment s { for: 20t }")
        .finish()
        .saw("0: start s | 2: e | 5: e | 8: e | 20: end s, finished");
}

#[test]
fn until_ends_a_repeat_for_good() {
    idle("signal stop: false\nat 0t every 3t until stop { emit e }")
        .run(4)
        .signal("stop", true)
        .run(1)
        .signal("stop", false)
        .run(20)
        .saw("0: e | 3: e | 4: finished");
}

#[test]
fn until_is_tested_before_a_firing_that_is_due() {
    idle("at 0t every 3t until time >= 6t { emit e }")
        .run(20)
        .saw("0: e | 3: e | 6: finished");
}

#[test]
fn the_gap_is_read_after_each_firing_and_is_at_least_a_tick() {
    idle("signal gap: 4t\nat 0t every gap times 6 { emit e, set gap: gap - 1t }")
        .run(20)
        .saw("0: e | 3: e | 5: e | 6: e | 7: e | 8: e, finished");
}

#[test]
fn a_whenever_that_turns_true_again_starts_its_repeat_over() {
    idle("signal on: true\nwhenever on every 4t times 2 { emit e }")
        .run(1)
        .signal("on", false)
        .run(1)
        .signal("on", true)
        .run(20)
        .saw("0: e | 2: e | 6: e, finished");
}

#[test]
fn bare_actions_run_first_and_then_rules_in_file_order() {
    idle("emit a\nwhen time >= 0t { emit b }\nat 0t { emit c }\nemit d\nwhenever time < 1t { emit e }")
        .run(1)
        .saw("0: a, d, b, c, e, finished");
}

#[test]
fn a_tick_runs_the_top_level_the_segment_the_bosses_and_then_the_step() {
    idle(
        "boss second { stage two { at 2t { emit second_boss } } }
         boss first { stage one { at 2t { emit first_boss } } }
         segment a { for: 3t, spawn 1 first, spawn 1 second, at 3t { emit of_segment } }
         segment b { for: 9t, emit of_next }
         at 3t { emit of_level }",
    )
    .run(3)
    .forget()
    .run(1)
    .saw("3: of_level, of_segment, first_boss, second_boss, end a, start b, of_next");
}

#[test]
fn orders_come_from_spawns_oldest_first_then_phases_then_camps() {
    idle(
        "table c { entry of_camp }, table p { entry of_phase }
         signal open: false
         camp den { table: c, slots: 1, respawn: 1s, while: open }
         phase flow 2t..3t { table: p, rate: 60/s }
         at 2t { set open: true, spawn 1 young }
         at 1t { spawn 1 old { delay: 1t } }",
    )
    .run(3)
    .saw("2: 1 old, 1 young, 1 of_phase, 1 of_camp");
}

//! `nth`, `curve`, `pow`, `if`, `else`, `held`, `killed` and `remaining`.

use wavesmith::{Fate, Ratio};

use super::game::{idle, instant};

/// The value of a formula over the signal `x`, which keeps the compiler from folding it.
#[track_caller]
fn at(formula: &str, x: Ratio) -> Ratio {
    let mut game = idle(&format!("signal x: 0, signal y: 0\nset y: {formula}"));
    game.signal("x", x).run(1);
    let y = game.level.signal("y").unwrap();
    game.director().signal(y).unwrap()
}

#[test]
fn nth_counts_from_one_rounds_down_and_stays_at_the_ends() {
    let values = [-3, 0, 2, 3, 4, 6, 99].map(|it| at("nth(x, [7, 8, 9])", Ratio::new(it, 2)));
    assert_eq!(values, [7, 7, 7, 7, 8, 9, 9].map(Ratio::from));
}

#[test]
fn a_curve_is_straight_between_its_points_and_flat_beyond() {
    let curve = "curve(x, [(1, 10), (4, 11), (5, -1)])";
    let values = [0, 2, 4, 8, 9, 10, 50].map(|it| at(curve, Ratio::new(it, 2)).to_string());
    assert_eq!(values, ["10", "10", "31/3", "11", "5", "-1", "-1"]);
    assert_eq!(at("curve(x, [(3, 2 * x)])", 9.into()), 18.into());
}

#[test]
fn pow_is_exact_for_a_whole_exponent_that_fits() {
    assert_eq!(at("950 * pow(1.1, x)", 1.into()), 1045.into());
    assert_eq!(at("pow(-2, x)", (-3).into()), Ratio::new(-1, 8));
    assert_eq!(at("pow(2, x)", 62.into()), (1i64 << 62).into());
    assert_eq!(at("pow(x, x)", 0.into()), 1.into());
    assert_eq!(at("pow(-1, x)", i64::MAX.into()), (-1).into());
}

#[test]
fn pow_gives_whole_roots_and_never_fails() {
    assert_eq!(at("pow(x, 0.5)", 9.into()), 3.into());
    assert_eq!(at("pow(x, 1 / 3)", 8.into()), 2.into());
    assert_eq!(at("pow(x, 0.5)", (-4).into()), 0.into());
    assert_eq!(at("pow(x, -1)", 0.into()), 0.into());
    assert_eq!(at("pow(2, x)", i64::MAX.into()), i64::MAX.into());
    assert_eq!(at("pow(-2, x)", 65.into()), (-i64::MAX).into());
    assert_eq!(at("pow(0.5, x)", i64::MAX.into()), 0.into());
}

#[test]
fn pow_is_as_close_as_the_manual_says_and_the_same_when_folded() {
    for base in ["0.001", "0.95", "1.0001", "1.1", "2", "37.5", "1000000"] {
        for exponent in ["-2.5", "-0.1", "0.2", "1.5", "3", "19", "30.25", "100000"] {
            let exact = f64::powf(base.parse().unwrap(), exponent.parse().unwrap());
            let played = at(&format!("pow({base} * x, {exponent})"), Ratio::ONE);
            let exact = exact.min(i64::MAX as f64);
            let error = (played.to_f64() - exact).abs();
            assert!(
                error <= (exact * 1e-4).max(1.0 / 65536.0),
                "pow({base}, {exponent}) is {played}"
            );
            if exact < 1e18 {
                assert_eq!(at(&format!("pow({base}, {exponent})"), Ratio::ONE), played);
            }
        }
    }
}

#[test]
fn a_value_that_is_not_chosen_draws_nothing() {
    let play = |value: &str| {
        let text = format!("signal x: 2\nat 0t every 1t {{ emit e {{ n: 0 + {value} }} }}");
        idle(&text).run(20).log()
    };
    let alone = play("(1 to 99)");
    assert_eq!(play("if(x == 2, 1 to 99, 100 to 200)"), alone);
    assert_eq!(play("if(x != 2, 100 to 200, 1 to 99)"), alone);
    assert_eq!(play("nth(x, [100 to 200, 1 to 99, 100 to 200])"), alone);
}

#[test]
fn exactly_one_branch_runs_even_if_it_changes_the_condition() {
    idle(
        "signal n: 0
         at 0t every 1t times 4 {
           if n == 0 { set n: 1, emit a } else if n == 1 { set n: 2, emit b }
           else { if n == 2 { emit c } else { emit d }, set n: 3 }
           emit z
         }",
    )
    .finish()
    .saw("0: a, z | 1: b, z | 2: c, z | 3: d, z, finished");
}

#[test]
fn held_counts_from_the_first_true_tick_and_starts_again_after_a_break() {
    let mut game = idle("signal on: false\nwhenever held(on) >= 5t { emit e }\nat 1min { emit z }");
    game.run_to(10).signal("on", true);
    game.run_to(14)
        .signal("on", false)
        .run(1)
        .signal("on", true);
    game.run_to(100).saw("20: e");
}

#[test]
fn held_keeps_time_while_nothing_reads_it() {
    let mut game = idle("signal on: false\nat 30t { emit e { n: held(on) / 1t } }");
    game.run_to(10).signal("on", true).finish();
    game.saw("30: e 20, finished");
}

#[test]
fn held_starts_again_with_its_segment_but_not_at_the_top_level() {
    idle(
        "signal on: true
         when held(on) >= 12t { emit level }
         segment s repeat 2 { for: 10t, when held(on) >= 4t { emit round } }",
    )
    .finish()
    .saw("0: start s | 4: round | 10: end s, start s 2 | 12: level | 14: round | 20: end s, finished");
}

#[test]
fn each_boss_and_each_stage_has_a_timer_of_its_own() {
    let mut game = idle(
        "spawn 2 king { every: 3t }
         boss king {
           stage calm {}
           stage angry when held(alive(king) > 0) >= 5t { when held(alive(king) > 0) >= 2t { emit e } }
         }",
    );
    game.run(20);
    assert_eq!(game.when("stage angry"), [6, 9]);
    assert_eq!(game.when("e"), [8, 11]);
}

#[test]
fn a_spawn_that_outlives_its_segment_is_not_stuck_on_held() {
    let mut game =
        idle("signal on: false\nsegment s { for: 5t, spawn 1 a { while: held(on) >= 3t } }");
    game.run_to(20).signal("on", true).finish();
    assert_eq!(game.times("a"), [20]);
}

#[test]
fn killed_counts_deaths_and_nothing_else() {
    let mut game = idle("spawn 7 a\nat 5t { emit e { n: killed(a) } }");
    game.run(1);
    for fate in [
        Fate::Killed,
        Fate::KilledAt(0),
        Fate::Split(0),
        Fate::Despawned,
        Fate::NotPlaced,
        Fate::Split(2),
    ] {
        game.report(1, "a", fate);
    }
    let entry = game.living[0].1.entry;
    game.call(|it| it.died(entry, 1));
    assert_eq!(game.run(5).when("e 4"), [5]);
}

#[test]
fn killed_goes_on_across_rounds_for_each_sort_of_name() {
    let mut game = instant(
        "table t { entry b }
         segment s repeat 3 {
           for: 10t
           spawn 2 a as pair
           phase p for 5t { table: t, rate: 60/s, total: 3 }
           at 9t { emit e { a: killed(a), pair: killed(pair), p: killed(p), t: killed(t) } }
         }",
    );
    game.finish();
    assert_eq!(game.when("e 2 2 3 3"), [9]);
    assert_eq!(game.when("e 6 6 9 9"), [29]);
}

#[test]
fn a_restart_puts_killed_back() {
    let mut game = idle("spawn 3 a\nat 2t { checkpoint c }\nat 9t { emit e { n: killed(a) } }");
    game.run(1).kill(1, "a").run(3).kill(2, "a").run(1);
    assert!(game.call(|it| it.restart_at_checkpoint()));
    assert_eq!(game.run_to(10).when("e 1"), [9]);
}

#[test]
fn remaining_counts_those_alive_and_those_sure_to_come() {
    let mut game = idle(
        "segment s {
           spawn 3 a { every: 10t }
           spawn 5 b { support: true }
           at 50t { spawn 2 a }
           at 1t every 30t times 3 { emit e { n: once(remaining) } }
         }",
    );
    game.run_to(25).kill(2, "a").run_to(70);
    assert_eq!(
        (game.when("e 5"), game.when("e 3")),
        (vec![1], vec![31, 61])
    );
}

#[test]
fn a_rule_does_not_count_its_own_spawns_twice() {
    idle("segment s { for: 1t, emit e { n: once(remaining) }, spawn 3 a, emit e { n: once(remaining) } }")
        .run(1)
        .saw("0: start s, e 0, e 3, 3 a");
}

#[test]
fn a_count_may_read_remaining() {
    let mut game = idle("segment s { spawn 3 a, at 5t { spawn remaining + 1 b } }");
    assert_eq!(game.run(1).director().progress().remaining, 4);
    assert_eq!(game.run(9).batches("b"), [(5, 4)]);
}

#[test]
fn the_new_functions_wake_a_sleeping_director_on_the_very_tick() {
    for condition in [
        "curve(time, [(0t, 0), (10t, 0), (130t, 12)]) >= 6",
        "nth(time / 10t, [0, 0, 0, 0, 0, 0, 1]) == 1",
        "if(time < 60t, 0t, time) >= 70t",
        "pow(time / 1t, 2) >= 4900",
        "held(time >= 30t) >= 40t",
        "held(held(time >= 30t) >= 20t) >= 20t",
        "remaining == 0",
    ] {
        let text = format!(
            "table t {{ entry a }}
             segment s {{
               for: 1min
               phase p for 70t {{ table: t, rate: 1/min, total: 5 }}
               when {condition} {{ emit e }}
             }}"
        );
        assert_eq!(idle(&text).run(120).when("e"), [70], "{condition}");
    }
}

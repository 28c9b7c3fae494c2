//! A director that sleeps through idle ticks still wakes for each condition on the very tick.

use wavesmith::{Director, Event, Fate, Spots};

use super::game::idle;

const TICKS: u64 = 120;

/// Holds a `whenever` to the same condition, worked out in Rust on each tick.
#[track_caller]
fn fires_as(fields: &str, condition: &str, holds: impl Fn(i64) -> bool) {
    let turns_true = |&tick: &u64| holds(tick as i64) && (tick == 0 || !holds(tick as i64 - 1));
    let expected = Vec::from_iter((0..TICKS).filter(turns_true));
    assert!(expected.last() > Some(&0), "{condition} shows nothing");
    let mut game = idle(&format!(
        "segment s {{ for: 1min, {fields}\n whenever {condition} {{ emit e }} }}"
    ));
    assert_eq!(game.run(TICKS).when("e"), expected, "{condition}");
}

#[test]
fn sums_and_differences_of_times() {
    fires_as("", "-time < -70t", |t| t > 70);
    fires_as("", "time + time + time >= 150t", |t| t >= 50);
    fires_as("", "9t + time == 80t", |t| t == 71);
    fires_as("", "100t - time <= 30t", |t| t >= 70);
    fires_as("", "time >= 150t - time", |t| t >= 75);
    fires_as("", "time - (150t - time) > 0t", |t| t > 75);
}

#[test]
fn products_and_quotients_of_times() {
    fires_as("", "time * 9 >= 600t", |t| t * 9 >= 600);
    fires_as("", "9 * time >= 600t", |t| t * 9 >= 600);
    fires_as("", "9 * (time * 4) >= 2400t", |t| t * 36 >= 2400);
    fires_as("", "time * -1 < -70t", |t| t > 70);
    fires_as("", "-1 * time < -70t", |t| t > 70);
    fires_as("", "time / 0.1 >= 700t", |t| t >= 70);
    fires_as("", "time / -2 < -35t", |t| t > 70);
}

#[test]
fn what_is_no_straight_line() {
    fires_as("", "time / 1t * time >= 4900t", |t| t >= 70);
    fires_as("", "700t / (time + 1t) <= 10", |t| t >= 69);
    fires_as("", "min(time, 160t - time) == 70t", |t| t == 70 || t == 90);
    fires_as("", "time != 50t", |t| t != 50);
}

#[test]
fn distance_while_the_scroll_speeds_up() {
    // Tick `t` adds `t`.
    let curve = "scroll: 0/s -> 6000/s over 100t";
    fires_as(curve, "distance >= 1000", |t| t * (t - 1) / 2 >= 1000);
}

#[test]
fn a_draw_that_is_made_once_follows_an_end_that_moves() {
    for draw in [
        "time to time",
        "time to 0t",
        "0t - (0t - time to 0t - time)",
    ] {
        let mut game = idle(&format!(
            "segment s {{ for: 1min, when ({draw}) >= 70t {{ emit e }} }}"
        ));
        assert_eq!(game.run(TICKS).when("e"), [70], "{draw}");
    }
}

#[test]
fn a_deeply_nested_expression_is_worked_out() {
    for depth in 6..=10 {
        let sum = format!(
            "{}time{}",
            "time + (".repeat(depth - 1),
            ")".repeat(depth - 1)
        );
        idle(&format!("at 2t {{ emit e {{ n: ({sum}) / 1t }} }}"))
            .finish()
            .saw(&format!("2: e {}, finished", 2 * depth));
    }
}

#[test]
fn a_draw_with_one_moving_end_is_tested_on_every_tick() {
    let mut game = idle("segment s { for: 1min, when (1t to time) >= 5t { emit e } }");
    assert_eq!(game.run(TICKS).when("e").len(), 1);
}

#[test]
fn live_values_that_read_only_signals_let_the_director_sleep() {
    let table = "kind a { price: 10 }\ntable t { entry a { weight: live(n), while: n > 0, cap: live(9 * n) } }";
    for (level, next) in [
        ("cap: live(9 * n)\nspawn 2 a { every: 600t }", 600),
        (
            "segment s { cap: live(9 * n), spawn 2 a { cap: live(9 * n), every: 600t } }",
            600,
        ),
        (
            "spawn 2 from t { every: live(600t / n), batch: live(n), with { hp: live(n) } }",
            600,
        ),
        ("at 0t every live(600t / n) { emit e }", 600),
        (
            "phase p 0s.. { table: t, rate: live(n * 6/min), group: live(n) }",
            599,
        ),
        (
            "phase p 0s.. { table: t, spend: price, rate: live(pow(n, 0.5) * 1/s) }",
            599,
        ),
        ("when held(n > 0) >= 600t { emit e }", 600),
        ("spawn 1 a { warn: 600t }", 600),
    ] {
        let mut game = idle(&format!("signal n: 1\n{table}\n{level}"));
        let mut wakes = 0;
        while game.run(1).now() < next {
            wakes += 1;
            let wake = game.director().next_wake().min(next);
            game.run_to(wake);
        }
        assert!(wakes < 20, "it woke {wakes} times in:\n{level}");
    }
}

#[test]
fn a_focus_wakes_the_director_only_as_it_enters_or_leaves_a_box() {
    let rooms = (0..100).map(|n| {
        format!("spots room_{n}: [({n}0, 0)..({n}5, 9)]\nwhenever inside(room_{n}) {{ emit e {{ n: {n} }} }}\n")
    });
    let level = super::game::level(&String::from_iter(rooms));
    let (mut director, mut orders) = (Director::from_level(&level, 0), Vec::new());
    let mut step = |x, y| {
        director.set_focus([x, y, 0]);
        let is_awake = director.next_wake() == director.now();
        director.tick(&Spots::EMPTY, &mut orders);
        let emitted = director
            .events()
            .iter()
            .any(|it| matches!(it, Event::Emit { .. }));
        (0..2).for_each(|_| director.tick(&Spots::EMPTY, &mut orders));
        (is_awake, emitted)
    };
    step(-1, 0);
    assert_eq!(step(699, 8), (false, false));
    assert_eq!(step(700, 8), (true, true));
    assert_eq!(step(704, 0), (false, false));
    assert_eq!(step(705, 0), (true, false));
    assert_eq!(step(992, 9), (false, false));
    assert_eq!(step(992, 8), (true, true));
    assert_eq!(step(2, 8), (true, true));
}

#[test]
fn a_death_wakes_the_director_only_if_something_could_act_on_it() {
    for (rest, wakes) in [
        ("at 1h { emit e }", false),
        ("whenever alive == 0 { emit e }", true),
        ("phase q 0s.. { table: t, rate: 1/s }", true),
    ] {
        let level = super::game::level(&format!(
            "cap: 1, overlap: true, table t {{ entry a }}, phase p 0s.. {{ table: t, rate: 1/s }}\n{rest}"
        ));
        let (mut director, mut orders) = (Director::from_level(&level, 0), Vec::new());
        (0..60).for_each(|_| director.tick(&Spots::EMPTY, &mut orders));
        let ticket = orders[0].ticket;
        director.tick(&Spots::EMPTY, &mut orders);
        assert!(director.report(ticket, Fate::Killed));
        assert_eq!(director.next_wake() == director.now(), wakes, "{rest}");
    }
}

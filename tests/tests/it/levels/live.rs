//! Fields that follow play.

use wavesmith::{Fate, ONE, Ratio};

use super::game::{idle, instant};

#[test]
fn every_sort_of_cap_follows_its_signal_and_removes_nobody() {
    for level in [
        "cap: live(n)\nspawn 99 a",
        "segment s { cap: live(n), spawn 99 a }",
        "spawn 99 a { cap: live(n) }",
        "table t { cap: live(n), entry a }\nspawn 99 from t",
        "table t { entry a { cap: live(n) } }\nspawn 99 from t",
        "const most: live(n)\nspawn 99 a { cap: most * 1 }",
    ] {
        let mut game = idle(&format!("signal n: 2\n{level}"));
        game.run_to(10).signal("n", 5).run_to(20).signal("n", 1);
        game.run_to(30)
            .kill(4, "a")
            .run_to(40)
            .kill(1, "a")
            .run_to(50);
        assert_eq!(game.batches("a"), [(0, 2), (10, 3), (40, 1)], "{level}");
    }
}

#[test]
fn once_changes_nothing() {
    let mut game = idle("signal n: 2\nspawn 9 a { cap: once(n) }");
    game.run(5).signal("n", 9).run(5).saw("0: 2 a");
}

#[test]
fn a_live_cap_sees_what_a_rule_set_on_the_same_tick() {
    idle("signal n: 0\ncap: live(n)\nspawn 2 a\nat 7t { set n: 2 }")
        .finish()
        .saw("7: finished, 2 a");
}

#[test]
fn a_cap_that_follows_time_wakes_the_director() {
    let mut game = idle("spawn 3 a { cap: live(time / 25t) }");
    assert_eq!(game.finish().times("a"), [25, 50, 75]);
}

#[test]
fn a_reservation_ends_when_the_cap_is_too_small_for_its_member() {
    let mut game = idle(
        "signal n: 5
         cap: live(n)
         kind giant { cost: 5 }, kind fry {}
         spawn 1 fry, spawn 1 giant, spawn 9 fry { delay: 2t }",
    );
    game.run_to(10).signal("n", 4).run_to(20);
    game.saw("0: 1 fry | 10: 3 fry");
}

#[test]
fn a_live_rate_keeps_the_charge_that_it_has() {
    let mut game =
        idle("signal r: 1\ntable t { entry a }\nphase p 0s.. { table: t, rate: live(r * 1/s) }");
    game.run_to(30).signal("r", 3).run_to(70).signal("r", 0);
    game.run_to(200).signal("r", 1).run_to(250);
    assert_eq!(game.times("a"), [39, 59, 229]);
}

#[test]
fn a_live_every_applies_to_the_wait_that_is_running() {
    for (level, times) in [
        ("spawn endless a { every: live(gap) }", [0, 20, 30, 80]),
        ("at 0t every live(gap) { spawn 1 a }", [0, 20, 30, 80]),
    ] {
        let mut game = idle(&format!("signal gap: 100t\n{level}"));
        game.run_to(20)
            .signal("gap", 10)
            .run_to(35)
            .signal("gap", 50);
        assert_eq!(game.run_to(100).times("a"), times, "{level}");
    }
}

#[test]
fn a_live_every_is_at_least_one_tick_and_may_follow_time() {
    let mut game = idle("signal gap: 0t\nspawn 3 a { every: live(gap) }");
    assert_eq!(game.finish().times("a"), [0, 1, 2]);
    let mut game = idle("spawn 4 a { every: live(60t - time / 2) }");
    assert_eq!(game.finish().times("a"), [0, 40, 67, 85]);
}

#[test]
fn fractions_of_a_live_weight_count() {
    let mut game = idle(
        "signal w: 0.3
         table t { entry a { weight: live(w) }, entry b { weight: live(0.1) } }
         spawn 2000 from t { batch: 2000 }
         at 5t { spawn 50 from t }",
    );
    assert!((1430..1570).contains(&game.run(1).total("a")));
    game.forget()
        .signal("w", -1)
        .finish()
        .saw("5: finished, 50 b");
}

#[test]
fn a_live_weight_is_read_at_each_pick_and_cannot_be_set() {
    let mut game = idle(
        "table t { entry a { weight: live(2 - alive(a)) }, entry b { weight: live(alive(a) - 1) } }
         spawn 5 from t",
    );
    game.finish().saw("0: finished, 2 a, 3 b");
    let entry = game.level.entry("t", "a").unwrap();
    assert_eq!(
        game.call(|it| (it.set_weight(entry, 3), it.weight(entry))),
        (None, None)
    );
}

#[test]
fn batch_speed_and_near_are_read_for_each_group() {
    let mut game = idle(
        "signal n: 1
         spawn 5 a { every: 10t, batch: live(n), speed: live(n / 2), near: live(100 * n..100 * n + 2) }",
    );
    game.run_to(9).signal("n", 4).finish();
    let seen = game.orders.iter().map(|(tick, it)| {
        let distance = f64::from(it.position[0]).hypot(it.position[1].into());
        (*tick, it.count, it.speed, distance as u32 / 100)
    });
    assert_eq!(
        Vec::from_iter(seen),
        [(0, 1, ONE / 2, 1), (10, 4, 2 * ONE, 4)]
    );
}

#[test]
fn a_live_group_draws_afresh_and_leaves_the_picks_alone() {
    let play = |group: &str| {
        let mut game = instant(&format!(
            "table t {{ entry a, entry b }}\nphase p for 40t {{ table: t, rate: 60/s, group: {group} }}"
        ));
        let orders = game.finish().orders.iter();
        orders
            .map(|it| (it.1.kind, it.1.count))
            .collect::<(Vec<_>, std::collections::BTreeSet<_>)>()
    };
    let (live, once) = (play("live(1 to 3)"), play("1 to 3"));
    assert_eq!((live.1.len(), once.1.len()), (3, 1));
    assert_eq!(live.0, once.0);
}

#[test]
fn a_drawn_live_batch_is_not_drawn_again_while_it_waits() {
    let sizes = |lifetime| {
        let mut game = idle("spawn 40 a { batch: live(1 to 5), cap: 5 }").lifetime(lifetime);
        Vec::from_iter(game.finish().orders.iter().map(|it| it.1.count))
    };
    assert_eq!(sizes(1), sizes(7));
}

#[test]
fn a_member_that_is_owed_again_keeps_its_live_values() {
    let mut game = idle("signal n: 1\nspawn 1 a { speed: live(n), with { hp: live(10 * n) } }");
    game.run(1)
        .signal("n", 2)
        .report(1, "a", Fate::NotPlaced)
        .run(1);
    assert_eq!(game.orders[1].1.speed, ONE);
    assert_eq!(game.numbers("hp"), [Some(Ratio::from(10))]);
}

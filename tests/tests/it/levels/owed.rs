//! Members that could not be placed, or were alive at a checkpoint, and so come again.

use wavesmith::Fate::{NotPlaced, Split};

use super::game::idle;

#[test]
fn a_segments_phase_is_owed_its_member_only_in_that_round() {
    let text = "table t { entry a }
        segment s repeat 2 { for: 10t, phase p 0t..1t { table: t, rate: 60/s } }
        segment rest { for: 10t }";
    for (tick, times) in [(5, &[0, 5, 10][..]), (10, &[0, 10]), (15, &[0, 10])] {
        let mut game = idle(text);
        game.run(tick).report(1, "a", NotPlaced).finish();
        assert_eq!(game.times("a"), times, "reported on tick {tick}");
    }
    let mut game = idle(text);
    game.run(25).report(2, "a", NotPlaced).finish();
    assert_eq!(game.times("a"), [0, 10]);
}

#[test]
fn a_dismissal_cancels_what_is_owed() {
    for source in [
        "spawn 1 a as x",
        "phase x 0t..1t { table: t, rate: 60/s }",
        "camp x { table: t, slots: 1, respawn: 1min }",
    ] {
        let mut game = idle(&format!(
            "table t {{ entry a }}\n{source}\nat 3t {{ dismiss x }}"
        ));
        game.run(3).report(1, "a", NotPlaced).run(9);
        assert_eq!(game.times("a"), [0], "{source}");
    }
}

#[test]
fn the_members_of_one_order_come_again_together_as_far_as_the_caps_allow() {
    let mut game = idle("cap: 6\nspawn 4 a { batch: 4 }\nspawn 1 b");
    game.run(2)
        .forget()
        .report(3, "a", NotPlaced)
        .report(1, "b", Split(3))
        .run(3)
        .kill(1, "b")
        .run(3)
        .saw("2: 2 a | 5: 1 a");
}

#[test]
fn an_owed_member_keeps_its_camps_slot() {
    let mut game = idle(
        "cap: 2\ntable t { entry a { count: 2 } }\ncamp c { table: t, slots: 1, respawn: 2t }",
    );
    let camp = game.level.camp("c").unwrap();
    game.run(2).forget().report(2, "a", NotPlaced);
    assert!(game.director().camp_is_full(camp));
    game.run(9).kill(2, "a");
    assert!(!game.director().camp_is_full(camp));
    game.run(9).saw("2: 2 a | 13: 2 a");
}

#[test]
fn at_most_4096_of_one_order_come_again_in_a_tick() {
    let mut game = idle("spawn 1 a");
    let ticket = game.run(1).orders[0].1.ticket;
    game.call(|it| it.report(ticket, Split(5000)));
    game.call(|it| it.report_all(ticket, NotPlaced));
    game.forget().run(3).saw("1: 4096 a | 2: 904 a");
}

#[test]
fn each_boss_that_comes_again_has_its_own_stage() {
    let mut game = idle(
        "spawn 2 chief
         boss chief { stage calm {}, stage angry when health(chief) < 50% {} }",
    );
    game.run(2).hurt("chief", 10).run(2).forget();
    game.report_member(1, NotPlaced)
        .run(2)
        .saw("4: stage calm, 1 chief")
        .report_member(0, NotPlaced)
        .run(2)
        .saw("6: stage angry, 1 chief");
}

#[test]
fn a_boss_that_is_owed_is_not_a_new_one_at_the_bound() {
    let mut game = idle("spawn 257 chief\nboss chief { stage one {} }");
    game.run(2).forget().report(1, "chief", NotPlaced).run(2);
    assert_eq!(game.batches("chief"), [(2, 1)]);
}

#[test]
fn a_boss_that_finds_no_spot_keeps_its_stage_and_its_place_under_the_bound() {
    let mut game = idle(
        "spawn 1 x { spots: (0, 0), near: 5 }, spawn 256 y
         boss x { stage of_x {} }, boss y { stage of_y {} }",
    );
    game.run(2).forget().focus([99, 0, 0]);
    game.report(1, "x", NotPlaced)
        .report(1, "y", NotPlaced)
        .run(2)
        .saw("2: stage of_y, 1 y")
        .focus([0; 3])
        .run(2)
        .saw("4: stage of_x, 1 x");
}

#[test]
fn the_orders_of_one_group_share_the_members_of_a_tick() {
    let mut game = idle("spawn 1 [a, b]");
    for (_, order) in game.run(1).orders.clone() {
        game.call(|it| it.report(order.ticket, Split(3000)));
        game.call(|it| it.report_all(order.ticket, NotPlaced));
    }
    game.forget().run(3).saw("1: 3000 a, 1096 b | 2: 1904 b");
}

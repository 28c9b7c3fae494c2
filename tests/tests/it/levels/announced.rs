//! `warn`.

use wavesmith::Fate;

use super::game::{Game, idle, level};

#[test]
fn each_source_gives_the_same_orders_as_without_a_warning_but_later() {
    let table = "kind a { hp: 1 to 99 }\ntable t { near: 5..50, entry a { count: 1 to 3 } }";
    for source in [
        "spawn 9 from t { every: 3t, batch: 2, WARN }",
        "phase p for 20t { table: t, rate: 20/s, WARN }",
        "camp c { table: t, slots: 3, respawn: 1s, WARN }",
    ] {
        let play = |warn| {
            let level = level(&format!("{table}\n{}", source.replace("WARN", warn)));
            Game::new(&level, 5).run(40).clone()
        };
        let (plain, warned) = (play(""), play("warn: 7t"));
        let later = plain.orders.iter().map(|&(tick, order)| (tick + 7, order));
        assert_eq!(warned.orders, Vec::from_iter(later), "{source}");
        assert_eq!(warned.announced, plain.orders, "{source}");
        assert_eq!(warned.numbers("hp"), plain.numbers("hp"), "{source}");
    }
}

#[test]
fn an_announced_member_takes_room_and_holds_up_cleared_and_the_end() {
    let mut game = idle("segment s { spawn 2 a { warn: 5t, cap: 1 } }").lifetime(1);
    game.finish().saw(
        "0: start s, incoming 1 a in 5 | 5: 1 a | 6: incoming 1 a in 5 | 11: 1 a | 12: end s, finished",
    );
    idle("spawn 1 a { warn: 5t }")
        .finish()
        .saw("0: incoming 1 a in 5 | 5: finished, 1 a");
}

#[test]
fn the_order_comes_after_its_segment_has_ended_and_before_newer_ones() {
    idle(
        "segment s { for: 1t, spawn 1 a { warn: 5t }, spawn 1 b { warn: 5t, support: true } }
         at 5t { spawn 1 c }",
    )
    .finish()
    .saw(
        "0: start s, incoming 1 a in 5, incoming 1 b in 5 | 1: end s | 5: finished, 1 a, 1 b, 1 c",
    );
}

#[test]
fn endless_warnings_at_the_top_level_do_not_keep_a_level_from_finishing() {
    let mut game = idle("spawn endless a { every: 1t, warn: 5t }\nsegment s { for: 9t }");
    assert_eq!(game.run(20).when("finished"), [9]);
}

#[test]
fn a_warning_of_no_time_is_none() {
    idle("signal w: 0t\nspawn 1 a { warn: w }")
        .finish()
        .saw("0: finished, 1 a");
}

#[test]
fn a_dismiss_cancels_the_order_and_lists_its_ticket() {
    let mut game = idle("segment s { spawn 2 a { batch: 2, warn: 9t }, at 3t { dismiss a } }");
    let ticket = game.run(4).announced[0].1.ticket;
    assert_eq!(game.director().dismissed(), [ticket]);
    assert!(!game.call(|it| it.report(ticket, Fate::Despawned)));
    game.run(20)
        .saw("0: start s, incoming 2 a in 9 | 3: dismiss a, end s, finished");
}

#[test]
fn any_report_cancels_the_whole_order_and_kills_nobody() {
    for fate in [Fate::Killed, Fate::Despawned, Fate::Split(3)] {
        let mut game =
            idle("spawn 2 a { batch: 2, warn: 9t }\nat 12t { emit e { n: alive + killed(a) } }");
        let ticket = game.run(4).announced[0].1.ticket;
        assert!(game.call(|it| it.report(ticket, fate)));
        game.finish()
            .saw("0: incoming 2 a in 9 | 12: e 0, finished");
    }
}

#[test]
fn members_that_cannot_be_placed_are_announced_again() {
    let mut game = idle("spawn 2 a { batch: 2, warn: 9t }");
    let ticket = game.run(4).announced[0].1.ticket;
    assert!(game.call(|it| it.report(ticket, Fate::NotPlaced)));
    game.finish()
        .saw("0: incoming 2 a in 9 | 4: incoming 2 a in 9 | 13: finished, 2 a");
}

#[test]
fn died_and_health_pass_over_announced_members() {
    let mut game = idle("spawn 1 a { warn: 9t }\nspawn 1 a");
    let order = game.run(1).announced[0].1;
    assert!(!game.call(|it| it.report_health(order.ticket, 1, 2)));
    assert_eq!(game.call(|it| it.died(order.entry, 2)), 1);
    game.forget().finish().saw("9: finished, 1 a");
}

#[test]
fn despawn_all_cancels_and_a_restart_announces_again() {
    let mut game = idle("spawn 1 a { warn: 9t }\nat 2t { checkpoint c }");
    game.run(4).call(|it| it.despawn_all());
    assert_eq!(game.run(20).total("a"), 0);
    assert!(game.call(|it| it.restart_at_checkpoint()));
    assert_eq!(game.forget().finish().when("incoming 1 a in 9"), [3]);
    assert_eq!(game.times("a"), [12]);
}

#[test]
fn a_boss_starts_with_its_order() {
    idle("spawn 1 king { warn: 9t }\nboss king { stage calm when time >= 3t { emit e } }")
        .run(20)
        .saw("0: incoming 1 king in 9 | 9: 1 king | 12: stage calm, e");
}

#[test]
fn a_boss_that_comes_again_is_told_its_stage_with_its_order() {
    let mut game = idle("spawn 1 king { warn: 3t }\nboss king { stage calm {} }");
    game.run(9)
        .forget()
        .report(1, "king", Fate::NotPlaced)
        .run(9);
    game.saw("9: incoming 1 king in 3 | 12: stage calm, 1 king");
}

#[test]
fn an_announced_member_holds_its_vacant_spot() {
    idle("spawn 2 a { spots: (1, 1), pick_spot: vacant, warn: 3t }")
        .lifetime(1)
        .finish()
        .saw("0: incoming 1 a in 3 | 3: 1 a | 4: incoming 1 a in 3 | 7: finished, 1 a");
}

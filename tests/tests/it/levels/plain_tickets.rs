//! A plain schedule that hears its first report by ticket when it is under way.

use wavesmith::Fate::{Killed, NotPlaced, Split};

use super::game::{Game, idle};

/// Two members on each of ticks 0 and 1, and two more on tick 9.
fn under_way() -> Game {
    let mut game = idle(
        "table t { entry a }
         phase p 0t..2t { table: t, rate: 60/s, group: 2 }
         phase q 9t..10t { table: t, rate: 60/s, group: 2 }",
    );
    assert_eq!(game.run(2).director().save()[0], 2);
    game
}

#[test]
fn a_member_from_before_may_split_or_come_again() {
    let mut game = under_way();
    game.forget().report(1, "a", Split(3));
    assert_eq!(game.run(1).director().head_count(), 6);
    game.report(1, "a", NotPlaced).run(1).saw("3: 1 a");
    assert_eq!(game.kill_all().run(1).director().head_count(), 0);
}

#[test]
fn died_takes_the_members_from_before_first() {
    let mut game = under_way();
    let (_, newest) = *game.kill(1, "a").run(8).orders.last().unwrap();
    game.call(|it| it.died(newest.entry, 4));
    assert_eq!(
        game.run(1).call(|it| it.report_all(newest.ticket, Killed)),
        1
    );
}

#[test]
fn a_ticket_from_after_does_not_stand_for_a_member_from_before() {
    let mut game = under_way();
    let (_, newest) = *game.kill(1, "a").run(8).orders.last().unwrap();
    assert_eq!(game.call(|it| it.report_all(newest.ticket, Killed)), 2);
    assert!(!game.run(1).call(|it| it.report(newest.ticket, Killed)));
    assert_eq!(game.director().head_count(), 3);
}

#[test]
fn it_finishes_once_whenever_the_first_report_comes() {
    for tick in 9..14 {
        let mut game = under_way();
        assert_eq!(
            game.run_to(tick).kill(1, "a").director().is_finished(),
            tick > 10
        );
        assert_eq!(
            game.run(9).when("finished"),
            [10],
            "reported on tick {tick}"
        );
    }
}

#[test]
fn an_axis_and_a_scale_do_not_make_a_schedule_less_plain() {
    let game = idle(
        "up: y, position_scale: 100\ntable t { entry a }\nphase p 0t.. { table: t, rate: 1/s }",
    );
    assert_eq!(game.director().save()[0], 2);
}

#[test]
fn a_peer_that_joins_by_a_plain_save_has_the_same_checksum_after_a_report() {
    let level =
        super::game::level("table t { entry a }, phase p for 1min { table: t, rate: 60/s }");
    let [mut host, mut peer] = [7, 0].map(|seed| wavesmith::Director::from_level(&level, seed));
    let mut orders = Vec::new();
    host.tick(&wavesmith::Spots::EMPTY, &mut orders);
    peer.restore(&host.save()).unwrap();
    assert!(host.report(orders[0].ticket, Killed) && peer.report(orders[0].ticket, Killed));
    assert_eq!(host.checksum(), peer.checksum());
}

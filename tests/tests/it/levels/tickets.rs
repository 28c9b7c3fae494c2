//! Tickets, fates and the game's other reports.

use std::collections::BTreeSet;

use wavesmith::{Fate, Ticket};

use super::game::idle;

#[test]
fn a_ticket_is_small_and_each_order_has_its_own() {
    fn size_of_copy<T: Copy>() -> usize {
        size_of::<T>()
    }
    assert!(size_of_copy::<Ticket>() <= 16);
    let mut game = idle("spawn 5 a { ring { radius: 3 } }\nspawn 5 b");
    let numbers = game.finish().orders.iter().map(|it| it.1.ticket.number());
    assert_eq!(BTreeSet::from_iter(numbers).len(), 10);
}

#[test]
fn a_report_is_for_one_member_and_a_stale_ticket_is_ignored() {
    let mut game = idle("spawn 2 a { batch: 2 }\nat 0t every 1t { spawn 1 a }");
    let ticket = game.run(1).orders[0].1.ticket;
    let answers = [(); 3].map(|()| game.call(|it| it.report(ticket, Fate::Killed)));
    assert_eq!(answers, [true, true, false]);

    let before = game.run(50).director().save();
    for fate in [Fate::Killed, Fate::NotPlaced, Fate::Split(3)] {
        assert!(!game.call(|it| it.report(ticket, fate)));
    }
    assert!(!game.call(|it| it.report_health(ticket, 1, 2)));
    assert_eq!(game.director().save(), before);
}

#[test]
fn a_member_that_could_not_be_placed_comes_again_as_it_was() {
    let mut game = idle(
        "kind a { hp: 1 }
         spawn 3 a { spots: (10, 0), line { direction: (1, 0), gap: 5 }, speed: 2, with { hp: 7 } }",
    );
    let lost = game.run(1).orders[1].1;
    game.forget().report_member(1, Fate::NotPlaced).run(9);
    let [(1, again)] = game.orders[..] else {
        panic!("{}", game.log())
    };
    assert_eq!(
        (again.position, again.speed, again.count),
        ([15, 0, 0], lost.speed, 1)
    );
    assert_ne!(again.ticket, lost.ticket);
    let hp = game.director().properties(&again).get("hp").unwrap();
    assert_eq!(hp.as_number(), Some(7.into()));
}

#[test]
fn a_member_that_could_not_be_placed_is_owed_whatever_gave_it() {
    for source in [
        "spawn 1 from t",
        "phase p for 1t { table: t, rate: 60/s }",
        "camp c { table: t, slots: 1, respawn: 1min }",
        "segment s { for: 1t, spawn 1 a }",
    ] {
        let mut game = idle(&format!("table t {{ entry a }}\n{source}"));
        game.run(3).report(1, "a", Fate::NotPlaced).run(9);
        assert_eq!(game.times("a"), [0, 3], "{source}");
    }
}

#[test]
fn support_that_could_not_be_placed_is_not_owed_after_its_segment() {
    let mut game =
        idle("segment s { for: 1t, spawn 1 a { support: true } }, segment t { for: 9t }");
    game.run(3).report(1, "a", Fate::NotPlaced).finish();
    assert_eq!(game.times("a"), [0]);
}

#[test]
fn children_stand_in_for_a_member_that_split() {
    let mut game = idle("cap: 2\nsegment s { spawn 1 slime as x, when dead(x) { emit gone } }");
    game.run(1).report(1, "slime", Fate::Split(3)).run(1);
    assert_eq!(game.director().progress().remaining, 3);
    game.kill(2, "slime")
        .run(1)
        .report(1, "slime", Fate::Split(0))
        .finish()
        .saw("0: start s, 1 slime | 3: gone, end s, finished");
}

#[test]
fn died_takes_the_oldest_members_of_an_entry() {
    let mut game = idle(
        "spawn 2 a as old\nat 1t { spawn 2 a as young }
         when dead(old) { emit old_gone }\nwhen dead(young) { emit young_gone }",
    );
    let entry = game.run(2).orders[0].1.entry;
    assert_eq!(game.forget().call(|it| it.died(entry, 3)), 3);
    assert_eq!(game.run(1).call(|it| it.died(entry, 3)), 1);
    game.run(1).saw("2: old_gone | 3: young_gone");
}

#[test]
fn a_kind_that_is_spawned_by_name_gets_the_next_unused_id() {
    let mut game = idle("table t { entry a { id: 2 }, entry b }\nspawn 1 c, spawn 1 a, spawn 1 c");
    let entries = game.finish().orders.iter().map(|it| it.1.entry);
    assert_eq!(Vec::from_iter(entries), [3, 4, 3]);
    assert_eq!(game.director().alive(3), 2);
    assert_eq!(game.director().table_load(0), 0);
}

#[test]
fn despawn_all_empties_the_level_and_kills_no_one() {
    let mut game = idle(
        "segment s { spawn 1 chief, spawn 4 a { cap: 2 } }\nboss chief { on death { emit boom } }",
    );
    let ticket = game.run(2).orders[0].1.ticket;
    game.forget().call(|it| it.despawn_all());
    assert_eq!(game.director().load(), 0);
    assert!(!game.call(|it| it.report(ticket, Fate::Killed)));
    game.run(9).saw("2: 2 a");
}

#[test]
fn the_lowest_of_one_ticks_health_reports_stands() {
    for reports in [[30, 60], [60, 30]] {
        idle("spawn 1 a\nat 1t { emit hp { n: 100 * health(a) } }")
            .run(1)
            .hurt("a", reports[0])
            .hurt("a", reports[1])
            .run(1)
            .saw("0: 1 a | 1: hp 30, finished");
    }
}

#[test]
fn odd_health_reports_are_kept_within_range() {
    for (current, max, percent) in [(500, 300, 100), (0, 0, 0), (u32::MAX, u32::MAX, 100)] {
        let mut game = idle("spawn 1 a\nat 1t { emit hp { n: 100 * health(a) } }");
        let ticket = game.run(1).orders[0].1.ticket;
        game.call(|it| it.report_health(ticket, current, max));
        assert_eq!(game.run(1).when(&format!("hp {percent}")), [1]);
    }
}

#[test]
fn a_plain_schedule_takes_tickets_from_before_and_after_its_first_report() {
    let mut game = idle("cap: 3\ntable t { entry a }\nphase p 0t.. { table: t, rate: 60/s }");
    let first = game.run(5).orders[0].1.ticket;
    assert_eq!(game.director().save()[0], 2);
    game.kill(1, "a");
    assert!(!game.call(|it| it.report(first, Fate::Killed)));
    game.forget()
        .run(2)
        .kill(3, "a")
        .run(1)
        .saw("5: 1 a | 7: 2 a");
}

#[test]
fn a_split_saturates_however_the_deaths_before_it_were_reported() {
    let mut game = idle("spawn 3 a { batch: 3 }");
    let order = game.run(1).orders[0].1;
    game.call(|it| it.died(order.entry, 1));
    assert!(game.call(|it| it.report(order.ticket, Fate::Split(u32::MAX))));
    assert_eq!(game.run(2).director().alive(order.entry), u32::MAX - 1);
}

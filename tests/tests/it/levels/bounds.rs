//! The limits that keep any level in hand. They make things wait, say so, and drop nothing.

use wavesmith::{Bound, Director, Event, Fate, MAX_TICKETS, Reason, Spots};

use super::game::{idle, level};

#[test]
fn a_spawn_gives_at_most_4096_members_a_tick() {
    idle("spawn 9000 a { batch: 1024 }")
        .finish()
        .saw("0: 4096 a | 1: 4096 a | 2: finished, 808 a");
    idle("signal n: 5000\nspawn n a { batch: n }")
        .finish()
        .saw("0: 4096 a | 1: finished, 904 a");
}

#[test]
fn at_1024_unfinished_spawns_rules_that_spawn_wait() {
    let spawns = "spawn 1 a { while: go }\n".repeat(256);
    let mut game = idle(&format!(
        "signal go: false\nat 0t every 1t times 5 {{ {spawns} }}\nat 6t {{ emit others_run }}"
    ));
    game.run(8).saw("4: waiting Spawns | 6: others_run");
    let why = game.director().why(&Spots::EMPTY);
    assert!(
        why.iter()
            .any(|it| it.reason == Reason::Bound(Bound::Spawns))
    );
    game.signal("go", true)
        .finish()
        .saw("8: 1024 a | 9: finished, 256 a");
}

#[test]
fn at_256_bosses_spawns_wait() {
    idle("spawn 258 chief\nat 1t { spawn 1 other }\nboss chief { on death { emit boom } }")
        .run(3)
        .saw("0: waiting Bosses, 256 chief | 1: 1 other")
        .kill(2, "chief")
        .run(2)
        .saw("3: boom, boom, 2 chief");
}

#[test]
fn at_65536_live_tickets_spawns_wait() {
    let mut director = Director::from_level(&level("spawn 65_540 a"), 0);
    let (mut orders, mut tickets, mut events) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..20 {
        director.tick(&Spots::EMPTY, &mut orders);
        tickets.extend(orders.iter().map(|order| order.ticket));
        events.extend_from_slice(director.events());
    }
    assert_eq!(tickets.len(), MAX_TICKETS as usize);
    assert!(
        matches!(
            events[..],
            [Event::Waiting {
                bound: Bound::Tickets,
                ..
            }]
        ),
        "{events:?}"
    );

    assert!(
        tickets[..9]
            .iter()
            .all(|&it| director.report(it, Fate::Killed))
    );
    director.tick(&Spots::EMPTY, &mut orders);
    assert_eq!(
        (orders.len(), director.events()),
        (4, &[Event::Finished][..])
    );
}

#[test]
fn a_boss_that_spawns_its_own_kind_stays_in_hand() {
    let mut game = idle("spawn 1 hydra\nboss hydra { stage one { spawn 2 hydra } }");
    assert_eq!(game.run(12).director().head_count(), 256);
}

#[test]
fn the_bounds_on_spawns_and_bosses_do_not_wait_for_each_other() {
    let spawns = "spawn 1 chief\n".repeat(256);
    let mut game = idle(&format!(
        "at 0t every 1t times 5 {{ {spawns} }}\nboss chief {{ on death {{ spawn 1 ghost }} }}"
    ));
    game.run(6);
    for _ in 0..8 {
        game.kill_all().run(1);
    }
    assert_eq!([game.total("chief"), game.total("ghost")], [1280, 1280]);
}

#[test]
fn a_squad_is_not_parted_by_the_members_of_a_tick() {
    let mut game =
        idle("signal n: 1400\nspawn n [a, a, a] { batch: n }\nspawn 1400 [b, b, b] { batch: 700 }");
    game.finish();
    assert_eq!(game.batches("a"), [(0, 4095), (1, 105)]);
    assert_eq!(game.batches("b"), [(0, 2100), (1, 2100)]);
}

#[test]
fn at_256_bosses_whatever_picks_from_a_table_of_them_waits() {
    for source in [
        "spawn 9 from t { delay: 1t }",
        "phase p 1t.. { table: t, rate: 60/s, group: 9 }",
        "camp c { table: t, slots: 9, respawn: 1min, while: time > 0t }",
    ] {
        let mut game = idle(&format!(
            "table t {{ entry chief }}\nboss chief {{ stage one {{}} }}\nspawn 254 chief\n{source}"
        ));
        assert_eq!(game.run(4).batches("chief"), [(0, 254), (1, 2)], "{source}");
        assert_eq!(game.when("waiting Bosses").len(), 1, "{source}");
    }
}

#[test]
fn waiting_is_announced_once_however_many_wait() {
    let mut game =
        idle("spawn 257 chief, spawn 1 chief, spawn 1 chief\nboss chief { stage one {} }");
    assert_eq!(game.run(4).when("waiting Bosses"), [0]);
}

#[test]
fn a_batch_waits_for_a_ticket_for_each_of_its_orders() {
    let mut full = Director::from_level(&level("spawn 65_531 a"), 0);
    let mut orders = Vec::new();
    while !full.is_finished() {
        full.tick(&Spots::EMPTY, &mut orders);
    }
    for (spawn, count) in [
        ("9 b { batch: 9 }", 1),
        ("5 b { batch: 5, spread: 1 }", 5),
        ("6 b { batch: 6, spread: 1 }", 0),
        ("7 b { batch: 7, spread: n }", 0),
        ("7 b { ring { radius: 1 } }", 0),
        ("3 [b, c] { batch: 3 }", 0),
    ] {
        let mut director = full.clone();
        director.reload(&level(&format!(
            "signal n: 1\nspawn 65_531 a\nwhen n > 0 {{ spawn {spawn} }}"
        )));
        director.tick(&Spots::EMPTY, &mut orders);
        assert_eq!(orders.len(), count, "{spawn}");
    }
}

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
    assert_eq!(
        events,
        [Event::Waiting {
            bound: Bound::Tickets
        }]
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

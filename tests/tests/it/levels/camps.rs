//! Camps: slots, timers and streams.

use std::collections::BTreeSet;

use wavesmith::{Fate, SpawnOrder};

use super::game::{Game, idle, instant};

const PAIRS: &str =
    "table t { entry wolf { count: 2 } }\ncamp den { table: t, slots: 2, respawn: 10t }";

#[test]
fn all_slots_start_due_and_each_order_names_its_camp_and_slot() {
    let mut game = idle(PAIRS);
    let den = game.level.camp("den").unwrap();
    assert!(!game.director().camp_is_full(den));
    let slots = game.run(99).orders.iter().map(|it| (it.0, it.1.camp()));
    assert_eq!(
        Vec::from_iter(slots),
        [(0, Some((den, 0))), (0, Some((den, 1)))]
    );
    assert_eq!(game.director().camp_alive(den), 4);
    assert!(game.director().camp_is_full(den));
}

#[test]
fn a_slot_empties_when_its_last_member_dies() {
    let mut game = idle(PAIRS);
    let den = game.level.camp("den").unwrap();
    game.run(5).forget().kill(1, "wolf").run(25);
    assert!(game.director().camp_is_full(den));
    game.kill(1, "wolf");
    assert!(!game.director().camp_is_full(den));
    assert_eq!(game.director().camp_alive(den), 2);
    game.run(30).saw("40: 2 wolf");
}

#[test]
fn the_timer_starts_at_the_latest_death_whatever_the_order_of_reports() {
    for deaths in [[14, 17], [17, 14]] {
        idle(PAIRS)
            .run(20)
            .forget()
            .report(1, "wolf", Fate::KilledAt(deaths[0]))
            .run(1)
            .report(1, "wolf", Fate::KilledAt(deaths[1]))
            .run(30)
            .saw("27: 2 wolf");
    }
}

#[test]
fn a_death_cannot_lie_in_the_future_or_before_the_birth() {
    let mut game = idle(PAIRS);
    game.run(5)
        .forget()
        .report(4, "wolf", Fate::KilledAt(u64::MAX));
    game.run(12).saw("15: 4 wolf");
    game.report(4, "wolf", Fate::KilledAt(0))
        .run(30)
        .saw("25: 4 wolf");
}

#[test]
fn despawning_and_died_start_the_timer_too() {
    let mut game = idle(PAIRS);
    let entry = game.run(5).orders[0].1.entry;
    game.forget().report(2, "wolf", Fate::Despawned).run(2);
    game.call(|it| it.died(entry, 2));
    game.run(30).saw("15: 2 wolf | 17: 2 wolf");
}

#[test]
fn each_refill_picks_and_draws_its_wait_afresh() {
    let mut game =
        instant("table t { entry a, entry b }\ncamp den { table: t, slots: 1, respawn: 2t to 5t }");
    game.run(400);
    assert!(game.total("a") > 25 && game.total("b") > 25);
    let waits = game.orders.windows(2).map(|pair| pair[1].0 - pair[0].0 - 1);
    assert_eq!(BTreeSet::from_iter(waits), [2, 3, 4, 5].into());
}

#[test]
fn a_server_that_reports_late_repopulates_no_faster() {
    let text = "table t { entry a }\ncamp den { table: t, slots: 1, respawn: 8t to 12t }";
    let [prompt, late, far_behind] = [0, 5, 30].map(|lag| {
        let mut game = idle(text);
        for _ in 0..12 {
            let death = game.run_until(|game| !game.living.is_empty()).now() + 2;
            game.run_to(death + lag)
                .report(1, "a", Fate::KilledAt(death));
        }
        game.times("a")
    });
    assert_eq!(prompt, late);
    assert!(far_behind.windows(2).all(|pair| pair[1] - pair[0] == 33));
    assert!(prompt.windows(2).all(|pair| pair[1] - pair[0] <= 15));
}

#[test]
fn one_camps_deaths_never_change_anothers_picks() {
    for cap in ["", "cap: 12"] {
        let text = format!(
            "{cap}
             table t {{ entry a {{ count: 1 to 3 }}, entry b {{ cost: 3 }}, entry c }}
             spots field: (0, 0)..(999, 999)
             camp busy {{ table: t, slots: 3, respawn: 1t to 3t, spots: field }}
             camp watched {{ table: t, slots: 1, respawn: 1t to 3t, spots: field }}"
        );
        let [calm, hunted] = [false, true].map(|hunts_both| {
            let mut game = idle(&text);
            let watched = game.level.camp("watched").unwrap();
            let is_watched = |order: &SpawnOrder| order.camp().unwrap().0 == watched;
            let picks = |game: &Game| {
                let orders = game.orders.iter().map(|it| it.1).filter(is_watched);
                Vec::from_iter(orders.map(|it| (it.kind, it.count, it.position)))
            };
            while picks(&game).len() < 20 {
                game.run(1);
                while let Some(prey) =
                    (game.living.iter()).position(|it| hunts_both || is_watched(&it.1))
                {
                    game.report_member(prey, Fate::Killed);
                }
            }
            picks(&game)
        });
        assert_eq!(calm, hunted);
    }
}

#[test]
fn while_holds_refills_back_and_leaves_the_living() {
    let mut game = idle(
        "signal quest: false\ntable t { entry a }
         camp den { table: t, slots: 2, respawn: 5t, while: quest }",
    );
    game.run(9).signal("quest", true).run(1);
    game.signal("quest", false).kill(1, "a").run(20);
    assert_eq!(game.director().head_count(), 1);
    game.signal("quest", true).run(9).saw("9: 2 a | 30: 1 a");
}

#[test]
fn a_slot_waits_for_room() {
    idle(&format!("cap: 5\nspawn 2 guard\n{PAIRS}"))
        .run(9)
        .kill(1, "guard")
        .run(9)
        .saw("0: 2 guard, 2 wolf | 9: 2 wolf");
}

#[test]
fn a_camp_uses_its_own_spots_or_else_the_games() {
    let mut game = idle(
        "table t { entry a }
         camp own { table: t, slots: 1, respawn: 1s, spots: (4, 5, 6) }
         camp other { table: t, slots: 1, respawn: 1s }",
    );
    game.points = vec![[7, 8, 9]];
    assert_eq!(game.run(1).positions(), [[4, 5, 6], [7, 8, 9]]);
}

#[test]
fn a_camp_outlasts_segments_and_does_not_hold_them_up() {
    instant(&format!("{PAIRS}\nsegment s {{ spawn 1 a }}"))
        .run(12)
        .saw("0: start s, 1 a, 4 wolf | 1: end s, finished | 11: 4 wolf");
}

#[test]
fn camps_that_refill_on_one_tick_do_so_in_file_order() {
    idle(
        "table t { entry a }, table u { entry b }, table v { entry c }
         camp x { table: t, slots: 1, respawn: 5t }, camp y { table: u, slots: 1, respawn: 5t }
         camp z { table: v, slots: 1, respawn: 1t, while: time == 0t or time >= 6t }",
    )
    .run(1)
    .kill_all()
    .run(9)
    .saw("0: 1 a, 1 b, 1 c | 6: 1 a, 1 b, 1 c");
}

#[test]
fn a_camp_does_not_hold_up_cleared_at_the_top_level() {
    let mut game = idle(
        "table t { entry wolf }\ncamp c { table: t, slots: 1, respawn: 1s }
         spawn 1 a\nwhen cleared { emit quiet }",
    );
    assert_eq!(game.run(3).kill(1, "a").run(2).when("quiet"), [3]);
}

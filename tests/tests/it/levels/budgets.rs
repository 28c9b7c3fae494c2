//! `spend`, on spawns and on phases.

use wavesmith::Fate;

use super::game::{Game, idle, level};

const KINDS: &str = "kind a { price: 2 }, kind b { price: 5, cost: 3 }, kind c { price: 0.1 }";

fn game(rest: &str) -> Game {
    idle(&format!("{KINDS}\n{rest}"))
}

#[test]
fn a_budget_is_spent_until_it_can_afford_nothing() {
    let level = level(&format!(
        "{KINDS}\ntable t {{ entry a, entry b }}\nspawn 31 from t {{ spend: price }}"
    ));
    let spent = (0..30).map(|seed| {
        let mut game = Game::new(&level, seed);
        assert_eq!(game.run(1).when("finished"), [0]);
        2 * game.total("a") + 5 * game.total("b")
    });
    assert_eq!(
        std::collections::BTreeSet::from_iter(spent),
        [30, 31].into()
    );
}

#[test]
fn budgets_and_prices_are_exact() {
    game("table t { entry c }\nspawn 1.55 from t { spend: price }")
        .finish()
        .saw("0: finished, 15 c");
}

#[test]
fn it_finishes_with_its_last_batch_and_not_a_wait_later() {
    game("table t { entry a }\nspawn 5 from t { spend: price, every: 10t }")
        .finish()
        .saw("0: 1 a | 10: finished, 1 a");
    game("signal n: 1\ntable t { entry a }\nspawn n from t { spend: price }")
        .finish()
        .saw("0: finished");
}

#[test]
fn a_budget_waits_for_room_and_for_an_entry_to_open_but_not_for_a_cheaper_one() {
    let mut capped = game("table t { entry a { cap: 1 } }\nspawn 4 from t { spend: price }");
    capped
        .run(9)
        .kill(1, "a")
        .finish()
        .saw("0: 1 a | 9: finished, 1 a");
    game("table t { entry a { from: 7t } }\nspawn 4 from t { spend: price }")
        .finish()
        .saw("7: finished, 2 a");
    game("table t { entry a { from: 7t }, entry b }\nspawn 9 from t { spend: price }")
        .finish()
        .saw("0: finished, 1 b");
}

#[test]
fn a_squad_is_paid_for_whole_and_cost_may_be_the_price() {
    game("table t { entry s { squad { a: 2, b: 1 } } }\nspawn 26 from t { spend: price }")
        .finish()
        .saw("0: finished, 2 a, 1 b, 2 a, 1 b");
    game("table t { entry b { cost: 4 } }\nspawn 9 from t { spend: cost }")
        .finish()
        .saw("0: finished, 2 b");
}

#[test]
fn with_does_not_change_a_price_and_an_owed_member_is_free() {
    let mut game =
        game("table t { entry a }\nspawn 4 from t { spend: price, every: 5t, with { price: 99 } }");
    game.run(1).report(1, "a", Fate::NotPlaced).finish();
    game.saw("0: 1 a | 1: 1 a | 5: finished, 1 a");
}

#[test]
fn what_is_sure_to_come_is_the_budget_over_the_dearest_price() {
    let mut game = game(
        "table t { pick: in_turn, entry a, entry b }
         segment s { at 1t { spawn 21 from t { spend: price, every: 1t } } }",
    );
    let seen = [(); 4].map(|()| game.run(1).director().progress().remaining);
    assert_eq!(seen, [4, 1 + 3, 2 + 2, 3 + 2]);
}

#[test]
fn a_shape_lays_out_all_that_the_budget_buys() {
    let mut game =
        game("table t { entry a }\nspawn 8 from t { spend: price, ring { radius: 10 } }");
    assert_eq!(
        game.finish().positions(),
        [[10, 0, 0], [0, 10, 0], [-10, 0, 0], [0, -10, 0]]
    );
}

#[test]
fn a_phase_saves_for_its_pick_and_keeps_the_change() {
    // It earns 0.75 a tick, and needs 2, 7, 9 and 14 in all.
    game("table t { pick: in_turn, entry a, entry b }\nphase p for 20t { table: t, spend: price, rate: 45/s }")
        .run(20)
        .saw("2: 1 a | 9: 1 b | 11: 1 a | 18: 1 b");
}

#[test]
fn a_phase_pays_for_each_member_of_a_group() {
    game("table t { entry a }\nphase p 0s.. { table: t, spend: price, rate: 60/s, group: 3, total: 7 }")
        .finish()
        .saw("5: 3 a | 11: 3 a | 13: finished, 1 a");
}

#[test]
fn a_phase_picks_again_when_its_entry_closes_and_keeps_its_savings() {
    game(
        "table t { pick: in_turn, entry b { while: time < 4t }, entry a }
         phase p 0s.. { table: t, spend: price, rate: 60/s }",
    )
    .run(6)
    .saw("4: 2 a | 5: 1 a");
}

#[test]
fn a_phase_that_a_cap_holds_up_saves_no_more_than_the_price() {
    let mut game =
        game("cap: 2\ntable t { entry a }\nphase p 0s.. { table: t, spend: price, rate: 15/s }");
    game.run_to(100).kill_all().run_to(110);
    game.saw("7: 1 a | 15: 1 a | 100: 1 a | 107: 1 a");
}

#[test]
fn a_phase_with_nothing_to_pick_earns_nothing() {
    game("table t { entry a { from: 50t } }\nphase p 0s.. { table: t, spend: price, rate: 15/s }")
        .run(70)
        .saw("57: 1 a | 65: 1 a");
}

#[test]
fn dear_entries_come_as_often_as_their_weight_says() {
    let mut game =
        game("table t { entry c, entry b }\nphase p 0s.. { table: t, spend: price, rate: 120/s }");
    game.run(500);
    assert!(game.total("b") > 150 && game.total("b").abs_diff(game.total("c")) < 60);
}

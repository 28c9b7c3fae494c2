use wavesmith::{NO_SPOT, Ratio, UNCAPPED};
use wavesmith_sim::{Calls, Player, Scenario, Step};

use crate::eager;

fn game(cap: u32, player: Player, calls: &str) -> Scenario {
    Scenario::new(&eager(cap))
        .with_player(player)
        .unwrap()
        .with_calls(Calls::parse(calls).unwrap())
        .unwrap()
}

fn collect<T>(scenario: &Scenario, ticks: u64, pick: impl Fn(&Step<'_>) -> Option<T>) -> Vec<T> {
    let mut game = scenario.start(0);
    std::iter::from_fn(|| game.next_change(ticks).map(|step| pick(&step)))
        .flatten()
        .collect()
}

fn spawn_ticks(scenario: &Scenario, ticks: u64) -> Vec<u64> {
    collect(scenario, ticks, |step| {
        step.orders.first().map(|_| step.tick)
    })
}

#[test]
fn a_member_dies_just_before_the_tick_that_ends_its_lifetime() {
    assert_eq!(
        spawn_ticks(&game(1, Player::Lifetime(4), ""), 10),
        [0, 4, 8]
    );
    assert_eq!(spawn_ticks(&game(1, Player::Lifetime(0), ""), 3), [0, 1, 2]);
    assert_eq!(spawn_ticks(&game(1, Player::Instant, ""), 3), [0, 1, 2]);
    assert_eq!(
        spawn_ticks(&game(1, Player::Lifetime(u64::MAX), ""), 10),
        [0]
    );
    assert_eq!(spawn_ticks(&game(1, Player::Idle, ""), 10), [0]);
}

#[test]
fn a_rate_of_kills_is_kept_exactly_while_there_are_targets() {
    // 24 a second is one kill every two and a half ticks.
    let scenario = game(3, Player::Kills(24.into()), "");
    assert_eq!(spawn_ticks(&scenario, 16), [0, 1, 2, 3, 5, 8, 10, 13, 15]);
}

#[test]
fn effort_is_not_saved_up_while_nothing_is_alive() {
    assert_eq!(
        spawn_ticks(&game(1, Player::Kills(24.into()), ""), 10),
        [0, 3, 6, 9]
    );
}

#[test]
fn extreme_rates_of_kills_play() {
    assert_eq!(
        spawn_ticks(&game(1, Player::Kills(i64::MAX.into()), ""), 3),
        [0, 1, 2]
    );
    for rate in [Ratio::new(1, i64::MAX), Ratio::ZERO] {
        assert_eq!(spawn_ticks(&game(1, Player::Kills(rate), ""), 100), [0]);
    }
}

#[test]
fn a_member_killed_by_a_call_does_not_take_its_successor_with_it() {
    let scenario = game(
        1,
        Player::Lifetime(4),
        r#"{"tick":2,"died":{"entry":1,"count":9}}"#,
    );
    assert_eq!(spawn_ticks(&scenario, 11), [0, 2, 6, 10]);
}

#[test]
fn steps_count_the_living() {
    let scenario = game(UNCAPPED, Player::Lifetime(3), "");
    assert_eq!(
        collect(&scenario, 5, |step| Some(step.alive)),
        [1, 2, 3, 3, 3]
    );
}

#[test]
fn spots_last_until_they_are_replaced() {
    let calls = "{\"tick\":1,\"spots\":{\"points\":[[4,5,6]]}}\n{\"tick\":3,\"spots\":{}}";
    let spots = collect(&game(UNCAPPED, Player::Idle, calls), 4, |step| {
        Some(step.orders[0].spot)
    });
    assert_eq!(spots, [NO_SPOT, 0, 0, NO_SPOT]);
}

#[test]
fn calls_of_one_tick_apply_in_the_order_written() {
    let lines = [
        r#"{"tick":1,"save":true}"#,
        r#"{"tick":1,"set_weight":{"entry":1,"weight":0}}"#,
        r#"{"tick":0,"save":false}"#,
        r#"{"tick":1,"save":true}"#,
    ];
    let versions = |step: &Step<'_>| step.saves.iter().map(|save| save[0]).collect();
    let steps = collect(
        &game(UNCAPPED, Player::Idle, &lines.join("\n")),
        2,
        |step| Some((versions(step), step.orders.len())),
    );
    assert_eq!(steps, [(vec![], 1), (vec![2, 3], 0)]);
}

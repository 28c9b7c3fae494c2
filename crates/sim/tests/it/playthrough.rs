use wavesmith::{Director, Entry, NO_SPOT, ONE, Phase, Ramp, Schedule, Table, UNCAPPED};
use wavesmith_sim::{Calls, Playthrough, first_tick_held_by_a_cap};

/// Wants to spawn one member on every tick.
fn eager(cap: u32) -> Schedule {
    Schedule {
        cap,
        tables: vec![Table::new(vec![Entry::new(1, 1)])],
        phases: vec![Phase {
            rate: Ramp::flat(3600 * ONE),
            ..Phase::new(0, 100, 0)
        }],
        ..Schedule::default()
    }
}

fn game(cap: u32) -> Playthrough<'static> {
    Playthrough::new(Director::new(eager(cap), 0).unwrap())
}

fn spawn_ticks(mut game: Playthrough<'_>, ticks: u64) -> Vec<u64> {
    (0..ticks)
        .filter(|_| !game.step().orders.is_empty())
        .collect()
}

#[test]
fn a_member_dies_just_before_the_tick_that_ends_its_lifetime() {
    assert_eq!(spawn_ticks(game(1).with_lifetime(4), 10), [0, 4, 8]);
    assert_eq!(spawn_ticks(game(1).with_lifetime(0), 3), [0, 1, 2]);
    assert_eq!(spawn_ticks(game(1).with_lifetime(u64::MAX), 10), [0]);
}

#[test]
fn a_member_killed_by_a_call_does_not_take_its_successor_with_it() {
    let calls = Calls::parse(r#"{"tick":2,"died":{"entry":1,"count":9}}"#).unwrap();
    assert_eq!(
        spawn_ticks(game(1).with_lifetime(4).with_calls(&calls), 11),
        [0, 2, 6, 10]
    );
}

#[test]
fn steps_count_the_living() {
    let mut game = game(UNCAPPED).with_lifetime(3);
    assert_eq!([(); 5].map(|()| game.step().alive), [0, 1, 2, 2, 2]);
}

#[test]
fn spots_last_until_they_are_replaced() {
    let text = "{\"tick\":1,\"spots\":{\"points\":[[4,5,6]]}}\n{\"tick\":3,\"spots\":{}}";
    let calls = Calls::parse(text).unwrap();
    let mut game = game(UNCAPPED).with_calls(&calls);
    assert_eq!(
        [(); 4].map(|()| game.step().orders[0].spot),
        [NO_SPOT, 0, 0, NO_SPOT]
    );
}

#[test]
fn calls_of_one_tick_apply_in_the_order_written() {
    let lines = [
        r#"{"tick":1,"save":true}"#,
        r#"{"tick":1,"set_weight":{"entry":1,"weight":0}}"#,
        r#"{"tick":0,"save":false}"#,
        r#"{"tick":1,"save":true}"#,
    ];
    let calls = Calls::parse(&lines.join("\n")).unwrap();
    let mut game = game(UNCAPPED).with_calls(&calls);
    assert!(game.step().saves.is_empty());
    let step = game.step();
    let versions: Vec<u8> = step.saves.iter().map(|save| save[0]).collect();
    assert_eq!((versions, step.orders.len()), (vec![2, 3], 0));
}

#[test]
fn a_cap_counts_only_once_it_holds_a_spawn_back() {
    let held = |cap, ticks| first_tick_held_by_a_cap(&eager(cap), 0, &Calls::default(), ticks);
    assert_eq!(
        [held(5, 50), held(5, 5), held(100, 200), held(UNCAPPED, 50)],
        [Some(5), None, None, None]
    );
}

//! Counters that reach their end. Playing that far takes too long, so a save is edited to stand just
//! before it.

use wavesmith::{Director, Fate, SpawnOrder, Spots};
use wavesmith_compiler::{Sources, compile};

use super::tree;

fn start(text: &str) -> Director {
    let level = compile(&Sources::new("level.wave", text)).level.unwrap();
    Director::from_level(&level, 1)
}

fn set(director: &mut Director, counter: &str, value: u64) {
    let save = director.save();
    let mut body = tree::open(&save);
    body["live"][counter] = value.into();
    director.restore(&tree::seal(&body, &save)).unwrap();
}

fn tick(director: &mut Director) -> SpawnOrder {
    let mut orders = Vec::new();
    director.tick(&Spots::EMPTY, &mut orders);
    assert_eq!(orders.len(), 1);
    orders[0]
}

/// Groups 0, 1 and 2 are alive and wounded, and the next number is the last.
fn before_a_lap() -> (Director, [SpawnOrder; 3]) {
    let mut director = start("spawn 20 grunt { every: 1t }");
    let elders = [(); 3].map(|()| tick(&mut director));
    for elder in &elders {
        assert!(director.report_health(elder.ticket, 1, 2));
    }
    set(&mut director, "next_group", u32::MAX.into());
    (director, elders)
}

#[test]
fn the_number_of_a_living_group_is_not_given_again() {
    let (mut director, elders) = before_a_lap();
    assert!(director.report(elders[1].ticket, Fate::Killed));
    let later = [(); 4].map(|()| tick(&mut director));
    assert_eq!(later.map(|order| order.group), [u32::MAX, 1, 3, 4]);
    for order in later.iter().chain([&elders[0], &elders[2]]) {
        assert_eq!(director.report_all(order.ticket, Fate::Killed), 1);
    }
    assert_eq!(director.head_count(), 0);
}

#[test]
fn a_save_opens_and_goes_on_alike_across_a_lap() {
    let (mut director, _) = before_a_lap();
    let go_on = |mut director: Director| {
        let order = tick(&mut director);
        assert_eq!(director.died(order.entry, 1), 1);
        (order, tick(&mut director), director.save())
    };
    for _ in 0..5 {
        let order = tick(&mut director);
        assert!(director.report_health(order.ticket, 1, 3));
        let mut restored = Director::from_level(director.level(), 0);
        restored.restore(&director.save()).unwrap();
        assert_eq!(go_on(restored), go_on(director.clone()));
    }
}

#[test]
fn a_restart_may_move_the_numbers_among_those_of_the_checkpoint() {
    for next_group in 0..8 {
        let mut director = start(
            "spawn 6 grunt as crowd { every: 1t }
            at 6t { spawn 2 brute { every: 1t } }
            at 8t { dismiss crowd, checkpoint here }",
        );
        for _ in 0..8 {
            let order = tick(&mut director);
            assert!(director.report_health(order.ticket, 1, 2));
        }
        let mut orders = Vec::new();
        director.tick(&Spots::EMPTY, &mut orders);
        director.despawn_all();
        set(&mut director, "next_group", next_group);

        assert!(director.restart_at_checkpoint());
        director.clone().restore(&director.save()).unwrap();
        director.tick(&Spots::EMPTY, &mut orders);
        let groups = orders.iter().map(|order| u64::from(order.group));
        assert!(groups.eq(next_group..next_group + 2), "{orders:?}");
        for order in &orders {
            assert!(director.report(order.ticket, Fate::Killed), "{order:?}");
        }
    }
}

#[test]
fn a_director_that_has_used_every_serial_can_still_save() {
    let mut director = start("at 1t { spawn 2 grunt }\nat 1t { spawn 3 grunt }");
    set(&mut director, "next_serial", u64::MAX - 1);
    for _ in 0..5 {
        director.tick(&Spots::EMPTY, &mut Vec::new());
    }
    director.restore(&director.save()).unwrap();
    assert_eq!(director.head_count(), 2);
}

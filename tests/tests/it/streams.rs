//! Each source of randomness has its own stream, so that tuning one thing leaves the others be.

use wavesmith::{
    Director, Entry, Line, Lull, ONE, Phase, Ramp, Region, Schedule, SpawnLull, Spots, Table,
};
use wavesmith_tests::plain::Order;

const SEEDS: std::ops::Range<u64> = 0..20;
const SPAWNS: usize = 100;
const POINTS: [[i32; 3]; 3] = [[0, 0, 0], [1000, 0, 0], [0, 1000, 0]];

/// Draws from every stream.
fn schedule() -> Schedule {
    let line = Line {
        spread: [5, 5, 0],
        ..Line::new(2, 7, [1, 0, 0], 20)
    };
    let entries = vec![
        Entry::new(1, 5),
        Entry::new(2, 3),
        Entry::new(3, 4).in_line(line),
    ];
    let phase = Phase {
        rate: Ramp::flat(600 * ONE),
        rate_jitter: ONE / 4,
        after_spawns: Some(SpawnLull {
            spawns: 9,
            lull: Lull::between(5, 30),
        }),
        ..Phase::new(0, 100_000, 0)
    };
    Schedule {
        tables: vec![Table::new(entries)],
        phases: vec![phase],
        ..Schedule::default()
    }
}

fn line(schedule: &mut Schedule) -> &mut Line {
    schedule.tables[0].entries[2].line.as_mut().unwrap()
}

/// The first member of each of the first spawns, with its tick. All that spawns dies at once.
fn spawns(schedule: Schedule, spots: &Spots<'_>, seed: u64) -> Vec<(u64, Order)> {
    let mut director = Director::new(schedule, seed).unwrap();
    let (mut spawns, mut orders) = (Vec::new(), Vec::new());
    for tick in 0..10_000 {
        director.tick(spots, &mut orders);
        for order in &orders {
            director.died(order.entry, order.count);
            spawns.extend((order.member == 0).then(|| (tick, order.into())));
        }
        if spawns.len() >= SPAWNS {
            break;
        }
    }
    spawns[..SPAWNS].to_vec()
}

/// Which aspects of the spawns differ once the schedule is edited and the spots replaced.
fn changed_by(edit: impl Fn(&mut Schedule), spots: &Spots<'_>) -> Vec<&'static str> {
    let mut edited = schedule();
    edit(&mut edited);
    let mut pairs = Vec::new();
    for seed in SEEDS {
        let before = spawns(schedule(), &Spots::points(&POINTS), seed);
        pairs.extend(before.into_iter().zip(spawns(edited.clone(), spots, seed)));
    }
    let differs =
        |aspect: fn(&Order) -> Vec<i64>| pairs.iter().any(|(a, b)| aspect(&a.1) != aspect(&b.1));
    let aspects = [
        ("times", pairs.iter().any(|(a, b)| a.0 != b.0)),
        ("picks", differs(|order| vec![order.entry.into()])),
        ("sizes", differs(|order| vec![order.members.into()])),
        ("spots", differs(|order| vec![order.spot.into()])),
        (
            "positions",
            differs(|order| order.position.map(i64::from).to_vec()),
        ),
    ];
    aspects
        .into_iter()
        .filter(|&(_, differs)| differs)
        .map(|(aspect, _)| aspect)
        .collect()
}

fn changed_by_edit(edit: impl Fn(&mut Schedule)) -> Vec<&'static str> {
    changed_by(edit, &Spots::points(&POINTS))
}

#[test]
fn a_lull_range_never_shifts_a_pick() {
    for lull in [Lull::fixed(10), Lull::between(1, 90)] {
        let after_spawns = Some(SpawnLull { spawns: 9, lull });
        assert_eq!(
            changed_by_edit(|it| it.phases[0].after_spawns = after_spawns),
            ["times"]
        );
        assert_eq!(
            changed_by_edit(|it| it.phases[0].on_clear = Some(lull)),
            ["times"]
        );
    }
}

#[test]
fn the_number_of_spots_never_changes_which_entries_come() {
    let regions = [Region::new([0, 0, 0], [50, 60, 70])];
    for spots in [
        Spots::EMPTY,
        Spots::points(&POINTS[..2]),
        Spots::regions(&regions),
    ] {
        assert_eq!(changed_by(|_| (), &spots), ["spots", "positions"]);
    }
}

#[test]
fn spread_never_changes_the_size_of_a_line() {
    for spread in [[0, 0, 0], [9, 9, 9]] {
        assert_eq!(
            changed_by_edit(|it| line(it).spread = spread),
            ["positions"]
        );
    }
}

#[test]
fn jitter_changes_when_orders_fire_but_not_what_they_pick() {
    for jitter in [0, ONE - 1] {
        assert_eq!(
            changed_by_edit(|it| it.phases[0].rate_jitter = jitter),
            ["times"]
        );
    }
}

#[test]
fn the_size_of_a_line_never_shifts_a_pick_or_a_spot() {
    // Lulls count members, and spread is drawn member by member, so those two do follow.
    assert_eq!(
        changed_by_edit(|it| line(it).max = 2),
        ["times", "sizes", "positions"]
    );
}

#[test]
fn weights_never_shift_a_spot() {
    assert_eq!(
        changed_by_edit(|it| it.tables[0].entries.swap(0, 1)),
        ["picks"]
    );
}

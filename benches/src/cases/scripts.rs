//! Rules and camps that are waiting cost nothing.

use std::collections::VecDeque;
use std::hint::black_box;

use wavesmith::{Director, Fate, SpawnOrder, Spots};

use super::director::CALM_GAME;
use crate::clock::thread_time;
use crate::replay::{Game, Replay};
use crate::{Case, Row, Workload, source};

const TICKS: u64 = 36_000;

/// A calm phase and a rule that fires each second, beside rules whose time has not come.
pub(super) fn rules() -> Case {
    let workload = |rules: usize| {
        let text = "cap: 40
            table horde { entry grunt, entry runner }
            phase calm 0s..1h { table: horde, rate: 120/min -> 240/min }
            at 0s every 1s { spawn 1 grunt }\n";
        let waiting = source::repeat(rules, |n| {
            format!("at {}s {{ spawn 1 runner }}\n", 3600 + n)
        });
        let game = Game {
            ticks: TICKS,
            ..CALM_GAME
        };
        Replay::record(&source::level(&(text.to_owned() + &waiting)), game)
            .runtime(&format!("{rules} rules"))
    };
    Case::of_ticks([workload(1000), workload(10)], |[many, few]| {
        vec![Row::ticks("A tick: 1,000 waiting timed rules / 10", many, few).at_most(1.5)]
    })
}

pub(super) fn camps() -> Case {
    let [many, few] = [10_000, 10].map(full_camps);
    let workloads = [
        hunt("10,000 camps", &many, None),
        hunt("10 camps", &few, None),
        hunt("10,000 camps, hunted", &many, Some(10)),
        hunt("10 camps, hunted", &few, Some(10)),
    ];
    Case::of_ticks(workloads, |[many, few, many_hunted, few_hunted]| {
        vec![
            Row::ticks("A tick: 10,000 full camps / 10", many, few).at_most(2.0),
            Row::ticks(
                "The same with a kill every 10 ticks",
                many_hunted,
                few_hunted,
            )
            .at_most(2.0),
        ]
    })
}

/// A director whose camps have filled, and their tickets.
type Camps = (Director, VecDeque<wavesmith::Ticket>);

fn full_camps(camps: usize) -> Camps {
    let camp = |n| format!("camp den_{n} {{ table: pack, slots: 4, respawn: 1s to 2s }}\n");
    let text = "table pack { entry wolf { weight: 9 }, entry alpha }\n".to_owned()
        + &source::repeat(camps, camp);
    let (mut director, mut orders) = (Director::from_level(&source::level(&text), 8), Vec::new());
    director.tick(&Spots::EMPTY, &mut orders);
    assert_eq!(orders.len(), 4 * camps);
    (director, orders.iter().map(|order| order.ticket).collect())
}

/// Plays on, and kills the oldest wolf once in `every` ticks.
fn hunt(name: &str, camps: &Camps, every: Option<u64>) -> Workload {
    let (mut game, mut orders) = (camps.clone(), Vec::new());
    let (every, mut for_laps) = (every.unwrap_or(TICKS), camps.clone());
    Workload::new(name, TICKS, move || {
        thread_time(|| play(&mut game, every, &mut orders, || ()))
    })
    .with_laps(move |lap| {
        lap();
        play(&mut for_laps, every, &mut Vec::with_capacity(64), lap);
    })
}

fn play(
    (director, living): &mut Camps,
    every: u64,
    orders: &mut Vec<SpawnOrder>,
    mut lap: impl FnMut(),
) {
    for _ in 0..TICKS / every {
        for _ in 0..every {
            black_box(&mut *director).tick(&Spots::EMPTY, orders);
            orders
                .iter()
                .for_each(|order| living.push_back(order.ticket));
            lap();
        }
        if let Some(oldest) = living.pop_front_if(|_| every < TICKS) {
            assert!(director.report(oldest, Fate::Killed));
        }
    }
}

//! The simulator skips the ticks on which nothing happens. Its figures must be those of a game that
//! plays every tick.

use std::collections::VecDeque;

use wavesmith::{Director, Level, Spots};
use wavesmith_sim::{Measure, Player, Scenario};
use wavesmith_tests::generate::HORIZON;

use crate::for_each_case;

const MEASURES: [Measure; 6] = [
    Measure::Total(None),
    Measure::PeakAlive(None),
    Measure::PeakLoad,
    Measure::LongestSilence,
    Measure::Duration,
    Measure::TimeAtCap,
];

/// [`MEASURES`] of seed 0, and how often a cap began to hold.
fn tick_by_tick(level: &Level, lifetime: u64) -> ([u64; 6], u64) {
    let mut director = Director::from_level(level, 0);
    let (mut orders, mut living) = (Vec::new(), VecDeque::<(u64, u32, u32)>::new());
    let [
        mut total,
        mut peak,
        mut load,
        mut silence,
        mut last_spawn,
        mut held,
        mut holds,
    ] = [0; 7];
    let mut was_held = false;
    let end = level
        .schedule()
        .phases
        .iter()
        .map(|phase| phase.end)
        .max()
        .unwrap_or(0)
        .min(HORIZON);
    for tick in 0..end {
        while let Some((_, entry, count)) =
            living.pop_front_if(|(born, ..)| tick - *born >= lifetime)
        {
            director.died(entry, count);
        }
        director.tick(&Spots::EMPTY, &mut orders);
        for order in &orders {
            living.push_back((tick, order.entry, order.count));
            total += u64::from(order.count);
            (silence, last_spawn) = (silence.max(tick - last_spawn), tick);
        }
        (peak, load) = (peak.max(director.head_count()), load.max(director.load()));
        let is_held = director.is_held_by_cap();
        (held, holds, was_held) = (
            held + u64::from(is_held),
            holds + u64::from(is_held != was_held),
            is_held,
        );
    }
    (
        [total, peak, load, silence.max(end - last_spawn), end, held],
        holds,
    )
}

#[test]
fn skipping_idle_ticks_changes_no_figure() {
    let mut long_holds = 0;
    for_each_case(100, |dice| {
        let (level, lifetime) = (
            Level::from_schedule(dice.schedule()).unwrap(),
            dice.one_of(&[1, 7, 60, 1000]),
        );
        let scenario = Scenario::new(&level)
            .with_length(HORIZON)
            .with_player(Player::Lifetime(lifetime))
            .unwrap();
        let report = scenario.simulate(1, &|| ());
        let [figures @ .., held] = MEASURES.map(|measure| report.parts[0].spread(measure).median);
        let ([expected @ .., expected_held], changes) = tick_by_tick(&level, lifetime);
        assert_eq!(figures, expected);
        // The director says a tick ahead that a cap will hold, which the simulator may sleep through.
        assert!(
            held.abs_diff(expected_held) <= changes,
            "held for {held}, not {expected_held}"
        );
        long_holds += u32::from(expected_held > 10 * changes);
    });
    assert!(
        long_holds > 10,
        "only {long_holds} cases met a cap for long"
    );
}

//! A tick's cost follows what happens in it, not the size of the level.

use wavesmith::{ONE, Phase, Ramp, Schedule};

use super::director::{BUSY_GAME, CALM_GAME, crowded, level, table};
use crate::counting::size;
use crate::replay::{Game, Replay};
use crate::{Case, Row};

/// Phases of ten seconds, one after another.
pub(super) fn phases() -> Case {
    let workload = |phases: u64| {
        let phase = |number: u64| Phase {
            rate: Ramp::linear(300 * ONE, 600 * ONE),
            ..Phase::new(600 * number, 600 * (number + 1), 0)
        };
        let schedule = Schedule {
            cap: 40,
            tables: vec![table(20)],
            phases: (0..phases).map(phase).collect(),
            ..Schedule::default()
        };
        // Each plays to its end, so the large one goes through all its phases.
        let game = Game {
            ticks: 600 * phases,
            ..CALM_GAME
        };
        Replay::record(&level(schedule), game).runtime(&format!("{phases} phases"))
    };
    Case::of_ticks(
        [workload(size(10_000, 500)), workload(10)],
        |[many, few]| {
            vec![Row::ticks("A tick: 10,000 phases in sequence / 10", many, few).at_most(1.5)]
        },
    )
}

/// The busy level without its cap and its deaths, so that a tick is little more than its picks.
pub(super) fn entries() -> Case {
    let workload = |entries: u32| {
        let schedule = Schedule {
            cap: wavesmith::UNCAPPED,
            ..crowded(3600, entries, 7300)
        };
        let game = Game {
            deaths: 1,
            every: BUSY_GAME.ticks,
            starts_full: false,
            ..BUSY_GAME
        };
        Replay::record(&level(schedule), game).runtime(&format!("{entries} entries"))
    };
    Case::of_ticks([workload(20_000), workload(200)], |[many, few]| {
        vec![Row::ticks("A tick of 21 picks: 20,000 entries / 200", many, few).at_most(3.0)]
    })
}

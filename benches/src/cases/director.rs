//! The runtime against the plain director.

use wavesmith::{Cycle, Entry, Level, ONE, Phase, Ramp, Schedule, Table, Window};

use crate::replay::{Game, Replay};
use crate::{Case, Row};

pub(super) const BUSY_GAME: Game = Game {
    ticks: 7200,
    deaths: 20,
    every: 1,
    starts_full: true,
    reweighs: false,
};

pub(super) const MIXED_GAME: Game = Game {
    reweighs: true,
    ..BUSY_GAME
};

pub(super) const CALM_GAME: Game = Game {
    ticks: 108_000,
    deaths: 1,
    every: 3,
    starts_full: false,
    reweighs: false,
};

/// Ids from 1, weights from 1 to 9.
pub(super) fn table(entries: u32) -> Table {
    Table::new(
        (1..=entries)
            .map(|id| Entry::new(id, 1 + id * 7 % 9))
            .collect(),
    )
}

pub(super) fn level(schedule: Schedule) -> Level {
    Level::from_schedule(schedule).expect("a sound schedule")
}

/// Twenty phases at once, each rising by a tenth or a little more from `rate` a minute.
pub(super) fn crowded(rate: i32, entries: u32, ticks: u64) -> Schedule {
    let phase = |number: i32| Phase {
        rate: Ramp::linear(rate * ONE, rate * ONE / 1000 * (1100 + number)),
        group: Ramp::stepped(ONE, 3 * ONE, 4),
        speed: Ramp::linear(ONE, 3 * ONE / 2),
        ..Phase::new(0, ticks, 0)
    };
    Schedule {
        cap: 500,
        allow_overlap: true,
        tables: vec![table(entries)],
        phases: (0..20).map(phase).collect(),
        ..Schedule::default()
    }
}

fn against_plain(what: &'static str, schedule: Schedule, game: Game, goal: f64) -> Case {
    let replay = Replay::record(&level(schedule), game);
    Case::of_ticks(
        [replay.plain("plain"), replay.runtime("runtime")],
        move |[plain, runtime]| {
            vec![Row::ticks(format!("{what}: plain / runtime"), plain, runtime).at_least(goal)]
        },
    )
}

pub(super) fn busy_schedule() -> Schedule {
    crowded(3600, 200, 7300)
}

pub(super) fn busy() -> Case {
    against_plain("Busy", busy_schedule(), BUSY_GAME, 15.0)
}

pub(super) fn blocked() -> Case {
    let game = Game {
        ticks: 20_000,
        deaths: 1,
        every: 10,
        ..BUSY_GAME
    };
    against_plain("Blocked", crowded(20, 200, 25_000), game, 50.0)
}

pub(super) fn mixed_schedule() -> Schedule {
    let mut schedule = busy_schedule();
    for entry in &mut schedule.tables[0].entries {
        entry.cost = 1 + entry.id * 3 % 10;
        entry.tags = 1 << (entry.id % 4) | 1 << (entry.id % 7 % 4);
        entry.from = if entry.id % 3 == 0 {
            u64::from(entry.id) * 30
        } else {
            0
        };
    }
    for (phase, filter) in schedule
        .phases
        .iter_mut()
        .zip([0, 1, 2, 4, 8, 3, 12].iter().cycle())
    {
        phase.tag_filter = *filter;
    }
    schedule
}

pub(super) fn mixed() -> Case {
    against_plain("Busy, mixed", mixed_schedule(), MIXED_GAME, 8.0)
}

pub(super) fn calm_schedule() -> Schedule {
    let phase = |number: i32| Phase {
        rate: Ramp::linear((30 + 3 * number) * ONE, (51 + 3 * number) * ONE),
        ..Phase::new(0, CALM_GAME.ticks, 0)
    };
    Schedule {
        cap: 40,
        allow_overlap: true,
        tables: vec![table(20)],
        phases: (0..4).map(phase).collect(),
        ..Schedule::default()
    }
}

pub(super) fn calm() -> Case {
    let open = calm_schedule();
    let window = |number: u64| Window {
        start: 540 + 600 * number,
        end: 600 + 600 * number,
    };
    let windows = Schedule {
        lulls: (0..180).map(window).collect(),
        ..open.clone()
    };
    let cycle = Schedule {
        cycles: vec![Cycle::new(540, 600, 60)],
        ..open.clone()
    };
    let [open, windows, cycle] =
        [open, windows, cycle].map(|schedule| Replay::record(&level(schedule), CALM_GAME));

    let workloads = [
        open.plain("plain"),
        open.runtime("runtime"),
        windows.plain("plain, windows"),
        windows.runtime("runtime, windows"),
        cycle.plain("plain, cycle"),
        cycle.runtime("runtime, cycle"),
    ];
    Case::of_ticks(
        workloads,
        |[plain_open, open, plain_windows, windows, plain_cycle, cycle]| {
            let mut means = [open.mean, windows.mean, cycle.mean];
            means.sort_by(f64::total_cmp);
            let [fastest, _, slowest] = means;
            vec![
                Row::ticks("Calm: plain / runtime", plain_open, open).at_least(5.0),
                Row::ticks("Calm, 180 windows: plain / runtime", plain_windows, windows)
                    .at_least(5.0),
                Row::ticks("Calm, one cycle: plain / runtime", plain_cycle, cycle).at_least(5.0),
                Row::ratio("Calm: slowest / fastest of the three", slowest, fastest).at_most(1.15),
            ]
        },
    )
}

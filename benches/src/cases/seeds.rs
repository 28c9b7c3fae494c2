//! The simulator, over many seeds.

use rayon::ThreadPoolBuilder;
use wavesmith::Level;
use wavesmith_sim::{Measure, Scenario, default_player};

use crate::clock::{thread_time, wall_time};
use crate::counting::size;
use crate::row::time;
use crate::{Case, Row, Workload, source};

const HAUNTED_HOUSE: &str = include_str!("../../../examples/haunted-house.wave");

/// Ten minutes of a plain example, and of more segments than ten minutes have room for.
pub(super) fn seeds() -> Case {
    let workload = |name: &str, level: Level| {
        let scenario = Scenario::new(&level)
            .with_length(36_000)
            .with_player(default_player());
        let scenario = scenario.expect("a player that needs nothing of the level");
        let pool = ThreadPoolBuilder::new()
            .num_threads(size(2, 1))
            .build()
            .expect("threads");
        Workload::new(name, 1, move || {
            wall_time(|| {
                let report = pool.install(|| scenario.simulate(size(1000, 20), &|| ()));
                assert_eq!(report.parts[0].spread(Measure::Duration).median, 36_000);
            })
        })
    };
    let workloads = [
        workload("haunted house", source::level(HAUNTED_HOUSE)),
        workload("segments", source::level(&source::script(1000))),
    ];
    Case::new(workloads, |[example, segments]| {
        vec![
            Row::new("1,000 seeds of the ten-minute haunted house", example, time).at_most(1.0),
            Row::new("1,000 seeds of ten minutes of segments", segments, time).at_most(1.0),
        ]
    })
}

/// Each round asks for more than the player can kill, so spawns that wait for room pile up.
const BACKLOG: &str = "cap: 40
    segment w repeat forever { spawn 20 + 5 * round grunt { over: 20s }, for: 30s }";

pub(super) fn backlog() -> Case {
    let workload = |hours: u64| {
        let ticks = hours * 216_000;
        let scenario = Scenario::new(&source::level(BACKLOG))
            .with_length(ticks)
            .with_player(default_player());
        let scenario = scenario.expect("a player that needs nothing of the level");
        Workload::new(format!("{hours} hours"), 1, move || {
            thread_time(|| {
                let mut playthrough = scenario.start(8);
                while playthrough.next_change(ticks).is_some() {}
                assert_eq!(playthrough.director().now(), ticks);
            })
        })
    };
    Case::new([workload(4), workload(1)], |[four, one]| {
        vec![
            Row::ratio(
                "Spawns that pile up behind a cap: four hours / one",
                four,
                one,
            )
            .at_most(5.0),
        ]
    })
}

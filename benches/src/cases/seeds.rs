//! The simulator, over many seeds.

use rayon::ThreadPoolBuilder;
use wavesmith::Level;
use wavesmith_sim::{Measure, Scenario, default_player};

use crate::clock::wall_time;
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

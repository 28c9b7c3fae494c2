//! Many directors of one level.

use rayon::ThreadPoolBuilder;
use wavesmith::{Director, Level, Spots};
use wavesmith_sim::{Measure, Scenario, default_player};

use crate::clock::{thread_time, wall_time};
use crate::row::{bytes, time};
use crate::{Case, Row, Workload, source};

const ARENA: &str = include_str!("../../../examples/arena.wave");
const HAUNTED_HOUSE: &str = include_str!("../../../examples/haunted-house.wave");
const POINTS: [[i32; 3]; 3] = [[0, 0, 0], [500, 0, 0], [0, 500, 0]];
const DIRECTORS: u64 = 100_000;

/// The arena example, each director at another point of its first minute.
pub(super) fn directors() -> Case {
    let level = source::level(ARENA);
    let mut orders = Vec::with_capacity(64);
    let mut tick = move |director: &mut Director| {
        director.tick(&Spots::points(&POINTS), &mut orders);
        for order in &orders {
            director.died(order.entry, order.count);
        }
    };
    let heap = allocation_counter::measure(|| {
        let mut director = Director::from_level(&level, 1);
        (0..3 * 3600).for_each(|_| tick(&mut director));
    });
    let size = heap.bytes_max as usize + size_of::<Director>();

    let start = |seed: u64| {
        let mut director = Director::from_level(&level, seed);
        (0..seed % 3600).for_each(|_| tick(&mut director));
        director
    };
    let all: Vec<_> = (0..DIRECTORS).map(start).collect();
    let mut playing = all.clone();
    let frames = Workload::new("a frame of 100,000", 60, move || {
        playing.clone_from(&all);
        thread_time(|| (0..60).for_each(|_| playing.iter_mut().for_each(&mut tick)))
    });
    Case::new([frames], move |[frame]| {
        let each = format!("{} each", time(frame / DIRECTORS as f64));
        vec![
            Row::new("A director of the arena example", size as f64, bytes).at_most(1024.0),
            Row::new("One tick of 100,000 of them", frame, time).detail(each),
        ]
    })
}

/// Ten minutes of a plain example, and of more segments than ten minutes have room for.
pub(super) fn seeds() -> Case {
    let workload = |name: &str, level: Level| {
        let scenario = Scenario::new(&level)
            .with_length(36_000)
            .with_player(default_player());
        let scenario = scenario.expect("a player that needs nothing of the level");
        let pool = ThreadPoolBuilder::new()
            .num_threads(2)
            .build()
            .expect("threads");
        Workload::new(name, 1, move || {
            wall_time(|| {
                let report = pool.install(|| scenario.simulate(1000, &|| ()));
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

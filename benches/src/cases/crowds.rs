//! Many directors of one level.

use wavesmith::{Director, Spots};

use crate::clock::thread_time;
use crate::counting::size;
use crate::row::{bytes, time};
use crate::{Case, Row, Workload, source};

const ARENA: &str = include_str!("../../../examples/arena.wave");
const POINTS: [[i32; 3]; 3] = [[0, 0, 0], [500, 0, 0], [0, 500, 0]];
const DIRECTORS: u64 = size(100_000, 200);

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
    let footprint = heap.bytes_max as usize + size_of::<Director>();

    let mut start = |seed: u64| {
        let mut director = Director::from_level(&level, seed);
        (0..seed % 3600).for_each(|_| tick(&mut director));
        director
    };
    let all: Vec<_> = (0..DIRECTORS).map(|n| start(n * size(1, 18))).collect();
    let mut playing = all.clone();
    let frames = Workload::new(format!("frames of {DIRECTORS}"), 60, move || {
        playing.clone_from(&all);
        thread_time(|| (0..60).for_each(|_| playing.iter_mut().for_each(&mut tick)))
    });
    Case::new([frames], move |[frame]| {
        let each = format!("{} each", time(frame / DIRECTORS as f64));
        vec![
            Row::new("A director of the arena example", footprint as f64, bytes).at_most(1024.0),
            Row::new("One tick of 100,000 of them", frame, time).detail(each),
        ]
    })
}

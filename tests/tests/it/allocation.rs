//! A running director leaves the allocator alone.

use std::hint::black_box;

use allocation_counter::measure;
use wavesmith::{Director, Spots};
use wavesmith_tests::generate::HORIZON;

use crate::for_each_case;
use crate::pair::Pair;

#[test]
fn the_counter_sees_an_allocation() {
    assert_eq!(measure(|| drop(black_box(Box::new(1)))).count_total, 1);
}

#[test]
fn tick_and_died_do_not_allocate_once_warm() {
    let mut orders_given = 0;
    for_each_case(60, |dice| {
        let Pair {
            real: mut director,
            ids,
            ..
        } = Pair::generate(dice);
        let (points, regions) = dice.spots();
        let spots = Spots {
            points: &points,
            regions: &regions,
        };
        let mut orders = Vec::new();
        let mut play = |director: &mut Director| {
            for tick in 0..HORIZON as usize {
                director.tick(&spots, &mut orders);
                orders_given += orders.len();
                director.died(ids[tick % ids.len()], 3);
            }
        };
        let start = director.save();
        play(&mut director);
        director.restore(&start).unwrap();
        assert_eq!(measure(|| play(&mut director)).count_total, 0);
    });
    assert!(orders_given > 10_000, "only {orders_given} orders");
}

//! The reef-and-beach example. Its lengths are centimetres, with y up and the sea at 0.

use std::collections::BTreeMap;
use std::path::Path;

use rayon::ThreadPoolBuilder;
use wavesmith::{Director, Level, Spots};
use wavesmith_build::compile_file;

fn level() -> Level {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../examples/reef-and-beach/reef-and-beach.wave");
    compile_file(path).unwrap()
}

/// The height of the shore that the mesh was made from, in metres.
fn curve(x: f64, z: f64) -> f64 {
    let inland = x - 80.0 + 7.0 * (z / 13.0).sin();
    let slope = if inland < 0.0 {
        19.0 * (inland / 45.0).tanh()
    } else {
        inland / 12.0
    };
    let hill = 9.0 * (-((x - 112.0).powi(2) + (z - 66.0).powi(2)) / 90.0).exp();
    slope + hill + 0.3 * (x / 4.0).sin() * (z / 5.0).cos()
}

/// The height of the mesh, which follows the curve with two triangles for each square of 4 metres.
fn shore([x, _, z]: [i32; 3]) -> i32 {
    let corner = |east: i32, south: i32| {
        curve(
            (4 * (x / 400 + east)).into(),
            (4 * (z / 400 + south)).into(),
        )
    };
    let (u, v) = (f64::from(x % 400) / 400.0, f64::from(z % 400) / 400.0);
    let side = if u > v { corner(1, 0) } else { corner(0, 1) };
    let height = corner(0, 0) * (1.0 - u.max(v)) + side * (u - v).abs() + corner(1, 1) * u.min(v);
    (100.0 * height).round() as i32
}

#[test]
fn fish_are_in_the_water_boats_on_it_and_people_on_the_ground() {
    let level = level();
    let (mut orders, mut counts) = (Vec::new(), BTreeMap::new());
    for seed in 0..20 {
        let mut director = Director::from_level(&level, seed);
        for _ in 0..1800 {
            director.tick(&Spots::EMPTY, &mut orders);
            for order in &orders {
                let kind = level.kind_name(order.kind);
                let ([x, height, z], ground) = (order.position, shore(order.position));
                // The tall rock in the middle breaks the surface.
                let is_in_rock = (x - 3800).pow(2) + (z - 3600).pow(2) < 400 * 400;
                let is_in_place = match kind {
                    "fish" | "shark" => (ground + 100..=-100).contains(&height),
                    "boat" => height == 0 && ground <= -200,
                    _ => height >= 30 && (height - ground).abs() <= 1,
                };
                assert!(
                    is_in_place && !is_in_rock,
                    "a {kind} at {:?}, where the ground is at {ground}",
                    order.position
                );
                *counts.entry(kind).or_insert(0) += order.count;
            }
        }
    }
    let people = counts["sunbather"] + counts["swimmer"];
    assert_eq!(
        [counts["fish"], counts["shark"], counts["boat"], people],
        [40, 1, 5, 12].map(|count| 20 * count)
    );
}

#[test]
fn the_asset_is_the_same_bytes_on_any_number_of_threads() {
    let assets = [1, 2, 3, 16].map(|threads| {
        let pool = ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        pool.install(|| level().to_bytes())
    });
    assert!(assets[0].len() > 10_000, "it holds the points");
    assert!(assets.iter().all(|asset| *asset == assets[0]));
}

//! Water over a sea floor with rocks. Each sample indexes the mesh and then bakes.

use std::f64::consts::{PI, TAU};
use std::rc::Rc;

use rayon::ThreadPoolBuilder;
use wavesmith_bake::{Bake, Geometry, Mesh, Shape, Volume};

use crate::clock::wall_time;
use crate::row::time;
use crate::{Case, Row, Workload};

const SIDE: i32 = 40_000;

pub(super) fn bake() -> Case {
    let mesh = Rc::new(sea_floor());
    let workload = |name: &str, threads: usize, spacing: f64, points: usize| {
        let pool = ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .expect("threads");
        let (mesh, volume) = (Rc::clone(&mesh), water(spacing));
        Workload::new(name, 1, move || {
            let mesh = &*mesh;
            wall_time(|| {
                let baked =
                    pool.install(|| Bake::new(&volume).against(&Geometry::new(mesh, 1.0)).run());
                let kept = baked.expect("a sound volume").points.len();
                assert!((points..points * 11 / 10).contains(&kept), "{kept} points");
            })
        })
    };
    let workloads = [
        workload("one thread", 1, 565.0, 20_000),
        workload("two threads", 2, 565.0, 20_000).uncounted(),
        workload("ten times the points", 2, 262.0, 200_000).uncounted(),
    ];
    let triangles = mesh.triangle_count();
    Case::new(workloads, move |[one, two, large]| {
        vec![
            Row::new("Bake 20,000 points, two threads", two, time)
                .detail(format!("{triangles} triangles"))
                .at_most(0.1),
            Row::ratio("Bake: one thread / two", one, two).at_least(1.6),
            Row::ratio("Bake: 200,000 points / 20,000", large, two).at_most(12.0),
        ]
    })
}

fn water(spacing: f64) -> Volume {
    let shape = Shape::Box {
        min: [0, 0, -4000],
        max: [SIDE, SIDE, 0],
    };
    Volume {
        scatter: 0.4,
        clearance: 100.0,
        ..Volume::new(shape, spacing)
    }
}

fn depth(x: f64, y: f64) -> f64 {
    -2600.0
        + 900.0 * (x / 3100.0).sin() * (y / 4300.0).cos()
        + 120.0 * ((x + 2.0 * y) / 410.0).sin()
}

/// A terrain of 100,352 triangles, and 100 rocks sunk halfway into it.
fn sea_floor() -> Mesh {
    let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
    let mut sheet = |squares: u32, at: &dyn Fn(f64, f64) -> [f64; 3]| {
        let (first, row) = (vertices.len() as u32, squares + 1);
        let share = |step: u32| f64::from(step) / f64::from(squares);
        vertices.extend((0..row * row).map(|index| at(share(index % row), share(index / row))));
        for square in 0..squares * squares {
            let corner = first + square / squares * row + square % squares;
            triangles.push([corner, corner + 1, corner + row + 1]);
            triangles.push([corner, corner + row + 1, corner + row]);
        }
    };
    sheet(224, &|u, v| {
        let (x, y) = (u * f64::from(SIDE), v * f64::from(SIDE));
        [x, y, depth(x, y)]
    });
    for rock in 0..100 {
        let (x, y) = (
            f64::from(rock * 7919 % SIDE),
            f64::from(rock * 24_113 % SIDE),
        );
        let radius = f64::from(400 + rock * 53 % 700);
        sheet(8, &|u, v| {
            let (round, ring) = (u % 1.0 * TAU, radius * (v * PI).sin());
            [
                x + ring * round.cos(),
                y + ring * round.sin(),
                depth(x, y) - radius * (v * PI).cos(),
            ]
        });
    }
    Mesh::new(vertices, triangles).expect("a sound mesh")
}

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::Mutex;

use wavesmith_bake::{Axis, Bake, BakeError, Layout, MAX_CELLS, Shape, Volume};

use crate::scenery::{boxed, points};

fn prism(outline: &[[i32; 2]], bottom: i32, top: i32) -> Volume {
    let outline = outline.to_vec();
    Volume::new(
        Shape::Prism {
            outline,
            bottom,
            top,
        },
        1.0,
    )
}

fn sphere(radius: f64) -> Volume {
    Volume::new(
        Shape::Sphere {
            centre: [5, -5, 100],
            radius,
        },
        1.0,
    )
}

#[test]
fn a_grid_has_a_point_in_the_middle_of_each_cell() {
    let expected = [[5, 5, -15], [15, 5, -15], [5, 5, -5], [15, 5, -5]];
    assert_eq!(points(&boxed([0, 0, -20], [20, 10, 0], 10.0)), expected);
}

#[test]
fn a_flat_or_thin_box_still_has_points() {
    assert_eq!(
        points(&boxed([0, 0, 7], [20, 2, 7], 10.0)),
        [[5, 1, 7], [15, 1, 7]]
    );
    let (min, max) = ([i32::MIN; 3], [i32::MAX; 3]);
    assert_eq!(points(&boxed(min, min, 1.0)), [min]);
    assert_eq!(points(&boxed(min, max, 3e9)), [[-1; 3]]);
}

#[test]
fn surface_and_ground_follow_the_up_axis() {
    for (up, top, bottom) in [
        (Axis::X, [10, 5, 5], [0, 5, 5]),
        (Axis::Y, [5, 10, 5], [5, 0, 5]),
        (Axis::Z, [5, 5, 10], [5, 5, 0]),
    ] {
        let at = |layout| {
            points(&Volume {
                up,
                layout,
                ..boxed([0; 3], [10; 3], 10.0)
            })
        };
        assert_eq!(at(Layout::Surface), [top]);
        assert_eq!(at(Layout::Ground), [bottom]);
    }
}

#[test]
fn a_sphere_keeps_exactly_what_is_within_its_radius() {
    let baked = Bake::new(&sphere(6.5)).run().unwrap();
    let within = |&[x, y, z]: &[i32; 3]| (x - 5).pow(2) + (y + 5).pow(2) + (z - 100).pow(2) <= 42;
    let all = (93..108).flat_map(|z| (-12..3).flat_map(move |y| (-2..13).map(move |x| [x, y, z])));
    assert_eq!(baked.points, all.filter(within).collect::<Vec<_>>());
    assert_eq!(
        baked.points.len() as u64 + baked.dropped.outside,
        13 * 13 * 13
    );

    for [x, y, z] in points(&Volume {
        layout: Layout::Surface,
        ..sphere(6.5)
    }) {
        assert!(within(&[x, y, z]) && !within(&[x, y, z + 1]));
    }
}

#[test]
fn a_prism_may_be_concave_and_wound_either_way() {
    let mut outline = [[0, 0], [4, 0], [4, 1], [1, 1], [1, 3], [0, 3]];
    let expected = [
        [0, 9, 0],
        [1, 9, 0],
        [2, 9, 0],
        [3, 9, 0],
        [0, 9, 1],
        [0, 9, 2],
    ];
    for _ in 0..2 {
        assert_eq!(
            points(&Volume {
                up: Axis::Y,
                ..prism(&outline, 9, 10)
            }),
            expected
        );
        outline.reverse();
    }
}

#[test]
fn prisms_that_share_an_edge_share_no_point() {
    let mut both = points(&prism(&[[0, 0], [8, 0], [8, 8]], 0, 0));
    both.extend(points(&prism(&[[0, 0], [8, 8], [0, 8]], 0, 0)));
    assert_eq!(both.len(), 64);
    assert_eq!(BTreeSet::from_iter(both).len(), 64);
}

#[test]
fn scatter_moves_a_point_within_its_share_of_the_cell() {
    let even = boxed([0; 3], [1000; 3], 100.0);
    let scattered = points(&Volume {
        scatter: 0.4,
        ..even.clone()
    });
    for axis in 0..3 {
        let moves = points(&even)
            .into_iter()
            .zip(&scattered)
            .map(|(from, to)| to[axis] - from[axis]);
        assert_eq!(BTreeSet::from_iter(moves), (-20..20).collect());
    }
}

#[test]
fn no_two_points_are_the_same() {
    for spacing in [1.0, 1.1, 1.5, 2.7] {
        let all = points(&Volume {
            scatter: 1.0,
            ..boxed([-9; 3], [9; 3], spacing)
        });
        assert_eq!(
            BTreeSet::from_iter(&all).len(),
            all.len(),
            "spacing {spacing}"
        );
    }
}

#[test]
fn bad_volumes_name_their_fault() {
    let good = || boxed([0; 3], [10; 3], 1.0);
    for (volume, fault) in [
        (boxed([0, 5, 0], [10, 4, 10], 1.0), BakeError::Corners),
        (sphere(0.0), BakeError::Radius),
        (sphere(f64::NAN), BakeError::Radius),
        (sphere(3e9), BakeError::Radius),
        (prism(&[], 0, 1), BakeError::Outline),
        (prism(&[[0, 0], [1, 1], [5, 5]], 0, 1), BakeError::Outline),
        (prism(&[[0, 0], [1, 1], [5, 0]], 2, 1), BakeError::Height),
        (
            Volume {
                spacing: 0.5,
                ..good()
            },
            BakeError::Spacing,
        ),
        (
            Volume {
                spacing: f64::NAN,
                ..good()
            },
            BakeError::Spacing,
        ),
        (
            Volume {
                scatter: 1.01,
                ..good()
            },
            BakeError::Scatter,
        ),
        (
            Volume {
                clearance: -1.0,
                ..good()
            },
            BakeError::Clearance,
        ),
        (
            Volume {
                max_slope: Some(91.0),
                ..good()
            },
            BakeError::Slope,
        ),
    ] {
        assert_eq!(Bake::new(&volume).run(), Err(fault));
    }
}

#[test]
fn a_grid_past_the_limit_is_refused_before_any_work() {
    assert_eq!(boxed([0; 3], [1000, 1000, 10], 1.0).cells(), Ok(MAX_CELLS));
    let everything = boxed([i32::MIN; 3], [i32::MAX; 3], 1.0);
    let baked = Bake::new(&everything)
        .keep_if(&|_| panic!("a cell was visited"))
        .run();
    assert_eq!(
        baked,
        Err(BakeError::TooManyCells {
            cells: u128::from(u32::MAX).pow(3)
        })
    );
}

#[test]
fn to_keep_no_point_is_an_error_that_says_why() {
    let error = Bake::new(&boxed([0; 3], [2; 3], 1.0))
        .keep_if(&|_| false)
        .run();
    assert_eq!(
        error.unwrap_err().to_string(),
        "no point is left: 8 refused by the game's test"
    );
}

#[test]
fn progress_rises_to_the_end_and_can_stop_the_bake() {
    let volume = boxed([0; 3], [20; 3], 1.0);
    let seen = Mutex::new(Vec::new());
    let note = |progress: wavesmith_bake::Progress| {
        seen.lock().unwrap().push((progress.done, progress.cells));
        ControlFlow::Continue(())
    };
    Bake::new(&volume).on_progress(&note).run().unwrap();
    let seen = seen.into_inner().unwrap();
    assert!(seen.len() > 1 && seen.is_sorted_by(|a, b| a < b));
    assert_eq!(seen.last(), Some(&(8000, 8000)));

    let stopped = Bake::new(&volume)
        .on_progress(&|_| ControlFlow::Break(()))
        .run();
    assert_eq!(stopped, Err(BakeError::Stopped));
}

#[test]
fn an_outline_has_a_limit() {
    let cells =
        |corners: i32| prism(&Vec::from_iter((0..corners).map(|x| [x, x % 2])), 0, 0).cells();
    assert!(cells(1000).is_ok());
    assert_eq!(cells(1001), Err(BakeError::LongOutline));
}

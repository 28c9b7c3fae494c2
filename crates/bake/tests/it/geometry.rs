use wavesmith_bake::{Axis, Bake, BakeError, Geometry, Layout, Mesh, Volume};

use crate::scenery::{Face, bake, block, boxed, mesh, quad, terrain};

fn ground(min: [i32; 3], max: [i32; 3]) -> Volume {
    Volume {
        layout: Layout::Ground,
        ..boxed(min, max, 1.0)
    }
}

fn floor() -> Vec<Face> {
    terrain(10, 1.0, |_, _| 0.0)
}

/// The heights that are kept above one place.
fn heights(faces: &[Face], clearance: f64) -> Vec<i32> {
    let column = Volume {
        clearance,
        ..boxed([5, 5, -3], [5, 5, 12], 1.0)
    };
    let baked = bake(&column, faces).unwrap();
    baked.points.iter().map(|point| point[2]).collect()
}

#[test]
fn no_point_slips_through_an_edge_or_a_vertex() {
    let bumpy = terrain(5, 2.0, |x, y| 0.1 + (x * 0.07 + y * 0.03) % 0.3);
    let baked = bake(&boxed([0, 0, -2], [10, 10, 2], 1.0), &bumpy).unwrap();
    assert_eq!((baked.points.len(), baked.dropped.under_ground), (100, 300));
}

#[test]
fn there_is_room_under_a_bridge_but_not_in_it() {
    let faces = [floor(), block([0.0, 0.0, 3.5], [9.0, 9.0, 8.5])].concat();
    assert_eq!(heights(&faces, 0.0), [0, 1, 2, 3, 9, 10, 11]);
    assert_eq!(heights(&faces, 1.0), [1, 2, 10, 11]);

    let inside_out: Vec<_> = faces.iter().map(|&[a, b, c]| [a, c, b]).collect();
    assert_eq!(heights(&inside_out, 0.0), heights(&faces, 0.0));
}

#[test]
fn shapes_may_overlap_each_other_and_the_ground() {
    let rocks = [
        block([0.0, 0.0, -1.5], [9.0, 9.0, 4.5]),
        block([1.0, 1.0, 2.5], [8.0, 8.0, 9.5]),
    ];
    assert_eq!(heights(&[floor(), rocks.concat()].concat(), 0.0), [10, 11]);
}

#[test]
fn all_that_is_under_an_open_sheet_is_solid() {
    let roof = terrain(1, 10.0, |_, _| 8.5);
    assert_eq!(heights(&[floor(), roof].concat(), 0.0), [9, 10, 11]);
}

#[test]
fn ground_is_the_first_surface_below_the_top() {
    let faces = [floor(), block([0.0, 0.0, 3.0], [9.0, 9.0, 4.2])].concat();
    let land = |bottom, top| bake(&ground([5, 5, bottom], [5, 5, top]), &faces);
    assert_eq!(land(-9, 9).unwrap().points, [[5, 5, 5]]);
    assert_eq!(land(-9, 2).unwrap().points, [[5, 5, 0]]);
    assert_eq!(land(0, 0).unwrap().points, [[5, 5, 0]]);
    for (bottom, top, why) in [
        (-9, 4, "1 inside the geometry"),
        (-9, -1, "1 under the ground"),
        (6, 9, "1 with no ground to land on"),
    ] {
        let Err(BakeError::Empty(dropped)) = land(bottom, top) else {
            panic!("{why}")
        };
        assert_eq!(dropped.to_string(), why);
    }
}

#[test]
fn max_slope_includes_its_limit() {
    let ramp = terrain(10, 1.0, |x, _| (x - 5.0).max(0.0));
    let within = |degrees| {
        let volume = Volume {
            max_slope: Some(degrees),
            ..ground([0, 0, 0], [10, 1, 9])
        };
        let baked = bake(&volume, &ramp).unwrap();
        (baked.points.len(), baked.dropped.too_steep)
    };
    assert_eq!(
        [within(45.0), within(44.9), within(0.0)],
        [(10, 0), (5, 5), (5, 5)]
    );
}

#[test]
fn on_the_ground_clearance_is_from_walls_and_ceilings() {
    let wall = quad([
        [3.0, 0.0, 0.0],
        [3.0, 9.0, 0.0],
        [3.0, 9.0, 9.0],
        [3.0, 0.0, 9.0],
    ]);
    let shelf = block([7.5, 0.0, 1.5], [20.0, 9.0, 3.0]);
    let volume = Volume {
        clearance: 2.0,
        ..ground([0, 5, 0], [10, 5, 1])
    };
    let baked = bake(&volume, &[floor(), wall, shelf].concat()).unwrap();
    assert_eq!(baked.points, [[0, 5, 0], [1, 5, 0], [5, 5, 0], [6, 5, 0]]);
    assert_eq!(baked.dropped.too_close, 6);
}

#[test]
fn geometry_follows_the_scale_and_the_up_axis() {
    let level = terrain(1, 1.0, |_, _| f64::from(0.3_f32));
    for (up, turns) in [(Axis::Z, 0), (Axis::Y, 1), (Axis::X, 2)] {
        let mut faces = level.clone();
        faces
            .as_flattened_mut()
            .iter_mut()
            .for_each(|corner| corner.rotate_left(turns));
        let mut expected = [50, 50, 30];
        expected.rotate_left(turns);

        let volume = Volume {
            up,
            spacing: 100.0,
            ..ground([0; 3], [100; 3])
        };
        let geometry = Geometry::new(&mesh(&faces), 100.0);
        assert_eq!(
            Bake::new(&volume).against(&geometry).run().unwrap().points,
            [expected]
        );
    }
}

#[test]
fn triangles_with_no_area_are_nothing() {
    let line = [[0.0; 3], [1.0; 3], [2.0; 3]];
    let volume = Volume {
        clearance: 5.0,
        ..boxed([0; 3], [2; 3], 1.0)
    };
    assert_eq!(bake(&volume, &[line; 3]).unwrap().points.len(), 8);
}

#[test]
fn a_concave_face_covers_only_its_outline_from_any_first_corner() {
    let outline = [(10, 5), (5, 5), (5, 10), (0, 10), (0, 0), (10, 0)];
    let level: fn(i32, i32) -> f64 = |_, _| 0.0;
    let sloping: fn(i32, i32) -> f64 = |x, y| f64::from(x) * 0.7 - f64::from(y) * 0.3;
    let uneven: fn(i32, i32) -> f64 = |x, y| f64::from((x * y) % 7) * 0.05;
    for (height, first) in [level, sloping, uneven]
        .into_iter()
        .flat_map(|it| (0..12).map(move |first| (it, first)))
    {
        let mut corners = [1, 2, 3, 4, 5, 6].map(|corner: u8| corner.to_string());
        corners.rotate_left(first % 6);
        if first >= 6 {
            corners.reverse();
        }
        let vertices = outline.map(|(x, y)| format!("v {x} {y} {}\n", height(x, y)));
        let file = format!("{}f {}", vertices.concat(), corners.join(" "));
        let mesh = Mesh::read("l.obj", file.as_bytes(), |_| unreachable!()).unwrap();
        let geometry = Geometry::new(&mesh, 1.0);
        let kept = |volume: Volume| Bake::new(&volume).against(&geometry).run().unwrap().points;

        let points = kept(ground([0, 0, -20], [10, 10, 20]));
        assert_eq!(points.len(), 75, "{file}");
        assert!(points.iter().all(|&[x, y, _]| x < 5 || y < 5), "{file}");
        // Only the notch is open from below, so no two triangles cancel each other out.
        assert_eq!(
            kept(boxed([0, 0, -20], [10, 10, -20], 1.0)).len(),
            25,
            "{file}"
        );
    }
}

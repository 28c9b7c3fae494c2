//! The bake against a check that shares none of its methods: no tree, no count of faces above, and
//! its own distance to a triangle.

use rayon::ThreadPoolBuilder;
use wavesmith_bake::{Layout, Volume};

use crate::scenery::{Face, Point, bake, boxed, points, terrain};

const STEP: f64 = 20.0;

fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

fn dot(a: Point, b: Point) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn cross(a: Point, b: Point) -> Point {
    [
        a[1] * b[2] - a[2] * b[1],
        a[2] * b[0] - a[0] * b[2],
        a[0] * b[1] - a[1] * b[0],
    ]
}

fn normal(&[a, b, c]: &Face) -> Point {
    cross(minus(b, a), minus(c, a))
}

fn slope(face: &Face) -> f64 {
    let [x, y, z] = normal(face);
    x.hypot(y).atan2(z.abs()).to_degrees()
}

fn distance(point: Point, face: &Face) -> f64 {
    let up = normal(face);
    let (mut is_over_face, mut nearest) = (true, f64::MAX);
    for (from, to) in [(face[0], face[1]), (face[1], face[2]), (face[2], face[0])] {
        let (edge, to_point) = (minus(to, from), minus(point, from));
        is_over_face &= dot(cross(edge, to_point), up) >= 0.0;
        let along = (dot(edge, to_point) / dot(edge, edge)).clamp(0.0, 1.0);
        let off = minus(
            to_point,
            [edge[0] * along, edge[1] * along, edge[2] * along],
        );
        nearest = nearest.min(dot(off, off).sqrt());
    }
    if is_over_face {
        dot(minus(point, face[0]), up).abs() / dot(up, up).sqrt()
    } else {
        nearest
    }
}

fn height_of_plane(face: &Face, [x, y, _]: Point) -> f64 {
    let up = normal(face);
    dot(minus(face[0], [x, y, 0.0]), up) / up[2]
}

/// Hills of 2,592 triangles, which is more than one patch, with eight-sided rocks in and over them.
struct Scene {
    hills: Vec<Face>,
    rocks: Vec<Vec<Face>>,
}

impl Scene {
    fn new() -> Self {
        let wave = |at: f64, length: f64| (at % length - length / 2.0).abs();
        let hills = terrain(36, STEP, |x, y| {
            0.31 + wave(x + 0.37 * y, 310.0) * wave(y, 470.0) / 290.0
        });
        let rock = |number: u32| {
            let at = |step: u32, span: u32| f64::from(number * step % span) + 0.173;
            let (centre, size) = (
                [at(197, 700), at(331, 690), at(53, 130)],
                50.0 + at(17, 45) * 1.1,
            );
            let face = |signs: usize| {
                let mut tips = [centre; 3];
                for (axis, tip) in tips.iter_mut().enumerate() {
                    tip[axis] += [size, -size][signs >> axis & 1];
                }
                tips.swap(0, signs.count_ones() as usize % 2);
                tips
            };
            (0..8).map(face).collect()
        };
        Self {
            hills,
            rocks: (1..25).map(rock).collect(),
        }
    }

    fn faces(&self) -> Vec<Face> {
        [self.hills.clone(), self.rocks.concat()].concat()
    }

    fn hill_at(&self, [x, y, _]: Point) -> &Face {
        let square = (y / STEP) as usize * 36 + (x / STEP) as usize;
        &self.hills[2 * square + usize::from(y % STEP > x % STEP)]
    }

    fn is_solid(&self, point: Point) -> bool {
        let is_behind = |face: &Face| dot(minus(point, face[0]), normal(face)) < 0.0;
        is_behind(self.hill_at(point)) || self.rocks.iter().any(|rock| rock.iter().all(is_behind))
    }

    /// The highest face over a place.
    fn top_at(&self, point: Point) -> &Face {
        let order =
            |a: &&Face, b: &&Face| height_of_plane(a, point).total_cmp(&height_of_plane(b, point));
        let on_rocks = self.rocks.iter().filter_map(|rock| {
            let top = rock
                .iter()
                .filter(|face| normal(face)[2] > 0.0)
                .min_by(order)?;
            let bottom = rock
                .iter()
                .filter(|face| normal(face)[2] < 0.0)
                .max_by(order)?;
            order(&top, &bottom).is_gt().then_some(top)
        });
        on_rocks.chain([self.hill_at(point)]).max_by(order).unwrap()
    }
}

fn water() -> Volume {
    Volume {
        scatter: 0.9,
        clearance: 12.0,
        ..boxed([0, 0, 0], [700, 700, 200], 50.0)
    }
}

fn beach() -> Volume {
    Volume {
        layout: Layout::Ground,
        max_slope: Some(30.0),
        scatter: 0.9,
        clearance: 12.0,
        ..boxed([0, 0, 0], [700, 700, 300], 28.0)
    }
}

#[test]
fn a_grid_agrees() {
    let (scene, volume) = (Scene::new(), water());
    let faces = scene.faces();
    let (solid, open): (Vec<_>, Vec<_>) = points(&volume)
        .into_iter()
        .partition(|point| scene.is_solid(point.map(f64::from)));
    let (close, kept): (Vec<_>, Vec<_>) = open.into_iter().partition(|point| {
        let point = point.map(f64::from);
        faces
            .iter()
            .any(|face| distance(point, face) < volume.clearance)
    });

    let baked = bake(&volume, &faces).unwrap();
    assert_eq!(baked.points, kept);
    assert_eq!(baked.dropped.too_close, close.len() as u64);
    assert_eq!(
        baked.dropped.inside + baked.dropped.under_ground,
        solid.len() as u64
    );
    assert!(kept.len() > 300 && close.len() > 30 && baked.dropped.inside > 30);
}

#[test]
fn ground_agrees() {
    let (scene, volume) = (Scene::new(), beach());
    let faces = scene.faces();
    let walls: Vec<_> = faces.iter().filter(|face| slope(face) > 30.0).collect();
    let land = |[x, y, _]: [i32; 3]| {
        let place = [x, y, 0].map(f64::from);
        let face = scene.top_at(place);
        let point = [
            x,
            y,
            (height_of_plane(face, place) - 1.0 / 128.0).ceil() as i32,
        ];
        let is_clear = |wall: &&Face| distance(point.map(f64::from), wall) >= volume.clearance;
        (slope(face) <= 30.0 && walls.iter().all(is_clear)).then_some(point)
    };

    let baked = bake(&volume, &faces).unwrap();
    assert_eq!(
        baked.points,
        points(&volume)
            .into_iter()
            .filter_map(land)
            .collect::<Vec<_>>()
    );
    assert!(
        baked.points.len() > 100 && baked.dropped.too_steep > 30 && baked.dropped.too_close > 10
    );
}

#[test]
fn threads_and_the_order_of_triangles_change_nothing() {
    let mut faces = Scene::new().faces();
    for volume in [water(), beach()].map(|volume| Volume {
        spacing: volume.spacing / 2.0,
        ..volume
    }) {
        let results = [1, 2, 7].map(|threads| {
            faces.rotate_left(1000);
            let pool = ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap();
            pool.install(|| bake(&volume, &faces).unwrap())
        });
        assert!(results.iter().all(|baked| *baked == results[0]));
    }
}

/// Games keep saves and replays of baked levels, so these figures hold on every machine for good.
#[test]
fn the_points_are_frozen() {
    let faces = Scene::new().faces();
    let digest = |volume| {
        let points = bake(&volume, &faces).unwrap().points;
        let fold = |sum: i32, &at: &i32| sum.wrapping_mul(31).wrapping_add(at);
        (points.len(), points.as_flattened().iter().fold(0, fold))
    };
    assert_eq!(
        [digest(water()), digest(beach())],
        [(481, -1340530551), (147, 903279809)]
    );
}

//! The ground that the arena shows, seen along `up`: the level's own places, and the spots and the focus that a game
//! would supply.

use std::collections::BTreeSet;
use std::f64::consts::TAU;

use serde_json::{Value, json};
use wavesmith::Level;
use wavesmith::authoring::{Blueprint, Op, Places};

/// The distance of the game's spots in a level that gives no hint of its size.
const DEFAULT_RADIUS: f64 = 400.0;
const MIN_SPOTS: u32 = 12;
const MAX_SPOTS: u32 = 256;
/// A volume can have millions.
const MAX_POINTS_SHOWN: usize = 4000;
const MAX_LABELS: usize = 24;

pub(super) struct Scene {
    ground: [usize; 2],
    /// Where the focus starts.
    pub(super) focus: [i32; 2],
    /// The game's spots: a ring around that.
    pub(super) spots: Vec<[i32; 3]>,
    points: Vec<[i32; 2]>,
    boxes: Vec<[[i32; 2]; 2]>,
    /// The name of each set of places, at its topmost point or corner.
    labels: Vec<(String, [i32; 2])>,
    /// The ends of each `near`.
    distances: BTreeSet<u32>,
}

/// The smallest box around some points.
#[derive(Clone, Copy)]
pub(super) struct Bounds(pub(super) [[i32; 2]; 2]);

impl Bounds {
    pub(super) fn including(self, point: [i32; 2]) -> Self {
        let [low, high] = self.0;
        Self([
            [0, 1].map(|it| low[it].min(point[it])),
            [0, 1].map(|it| high[it].max(point[it])),
        ])
    }
}

impl Scene {
    pub(super) fn of(level: &Level) -> Self {
        let blueprint = level.blueprint();
        let ground = blueprint.up.ground();
        let flat = |point: &[i32; 3]| ground.map(|axis| point[axis]);
        let points = || blueprint.places.iter().flat_map(|it| &it.points);
        let regions = blueprint.places.iter().flat_map(|it| &it.regions);
        let bands = blueprint.placements().filter_map(|it| it.near);
        let mut scene = Self {
            ground,
            focus: [0, 0],
            spots: Vec::new(),
            points: points()
                .step_by(points().count() / MAX_POINTS_SHOWN + 1)
                .map(flat)
                .collect(),
            boxes: regions
                .take(MAX_POINTS_SHOWN)
                .map(|it| [flat(&it.min), flat(&it.max)])
                .collect(),
            labels: (blueprint.places.iter().filter_map(|it| label(it, flat)))
                .take(MAX_LABELS)
                .collect(),
            distances: bands
                .flat_map(|it| [it.min, it.max])
                .filter(|it| (1..u32::MAX).contains(it))
                .collect(),
        };
        // Where the focus counts, it starts at the origin, as it does for `wave run`.
        if !reads_focus(blueprint) {
            scene.focus =
                clear_centre(scene.corners().fold(Bounds([[0; 2]; 2]), Bounds::including));
        }
        scene.spots = scene.ring(blueprint);
        scene
    }

    pub(super) fn flat(&self, point: [i32; 3]) -> [i32; 2] {
        self.ground.map(|axis| point[axis])
    }

    pub(super) fn on_the_ground(&self, at: [i32; 2]) -> [i32; 3] {
        let mut point = [0; 3];
        (point[self.ground[0]], point[self.ground[1]]) = (at[0], at[1]);
        point
    }

    fn corners(&self) -> impl Iterator<Item = [i32; 2]> {
        self.points.iter().chain(self.boxes.as_flattened()).copied()
    }

    /// Clockwise, so that 0, 1 and 2 are at the top left, the top and the top right.
    fn ring(&self, blueprint: &Blueprint) -> Vec<[i32; 3]> {
        let [x, y] = self.focus.map(f64::from);
        let to_places = self
            .corners()
            .map(|it| (f64::from(it[0]) - x).hypot(f64::from(it[1]) - y));
        let furthest = to_places
            .chain(self.distances.iter().map(|&it| it.into()))
            .fold(0.0, f64::max);
        let radius = match furthest > 0.0 {
            true => furthest,
            false => DEFAULT_RADIUS * blueprint.scale.map_or(1.0, |it| it.to_f64()),
        };
        let named = blueprint.game_spots.iter().flat_map(|it| &it.indexes).max();
        let count = named
            .map_or(0, |it| it.saturating_add(1))
            .clamp(MIN_SPOTS, MAX_SPOTS);
        let spot = |index| {
            let (sin, cos) = ((f64::from(index) - 1.0) / f64::from(count) * TAU).sin_cos();
            self.on_the_ground([x + radius * sin, y - radius * cos].map(|it| it.round() as i32))
        };
        (0..count).map(spot).collect()
    }

    pub(super) fn to_json(&self) -> Value {
        json!({
            "spots": Value::from_iter(self.spots.iter().map(|&it| json!(self.flat(it)))),
            "points": self.points,
            "boxes": self.boxes,
            "labels": self.labels,
            "distances": self.distances,
        })
    }
}

fn label(places: &Places, flat: impl Fn(&[i32; 3]) -> [i32; 2]) -> Option<(String, [i32; 2])> {
    let corners = places.regions.iter().map(|it| &it.min);
    let top = places
        .points
        .iter()
        .chain(corners)
        .map(flat)
        .min_by_key(|it| it[1])?;
    (!places.name.is_empty()).then(|| (places.name.clone(), top))
}

fn reads_focus(blueprint: &Blueprint) -> bool {
    let mut ops = blueprint.exprs().flat_map(|it| &it.ops);
    blueprint.placements().any(|it| it.near.is_some()) || ops.any(|op| matches!(op, Op::Inside(_)))
}

/// The middle of the places, or beside it if they are nearly in a row.
fn clear_centre(Bounds([low, high]): Bounds) -> [i32; 2] {
    let size = [0, 1].map(|axis| f64::from(high[axis]) - f64::from(low[axis]));
    [0, 1].map(|axis| {
        let aside = if size[axis] * 4.0 < size[1 - axis] {
            size[1 - axis] / 2.0
        } else {
            0.0
        };
        (f64::from(low[axis]) + size[axis] / 2.0 + aside) as i32
    })
}

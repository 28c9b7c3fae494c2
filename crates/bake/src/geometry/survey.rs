use parry3d_f64::bounding_volume::Aabb;
use parry3d_f64::math::Vector;
use parry3d_f64::query::PointQuery;
use parry3d_f64::shape::Triangle;

use super::Geometry;
use super::face::{Crossing, crossing, levelness};
use crate::dropped::Reason;
use crate::{Axis, Volume};

/// Heights this close count as equal. Mesh files hold 32-bit floats, so a floor at 0.3 with a scale
/// of 100 is a hair above 30.
const HAIR: f64 = 1.0 / 128.0;

/// Without `max_slope`, what is steeper than this many degrees is a wall to keep clear of.
const WALL: f64 = 45.0;

/// One volume's questions to a geometry. Positions are upright.
#[derive(Clone, Copy)]
pub(crate) struct Survey<'a> {
    geometry: &'a Geometry,
    up: Axis,
    clearance: f64,
    /// The least levelness to stand on.
    footing: f64,
    /// The levelness below which a face is a wall.
    wall: f64,
}

/// The geometry above and below a height.
#[derive(Default)]
struct Cover {
    /// Faces above that look one way, less those that look the other. Each closed shape that the
    /// point is not in adds 0, so shapes may overlap each other and the terrain.
    winding: i32,
    has_floor: bool,
}

impl Cover {
    fn add(&mut self, crossing: &Crossing, height: f64) {
        if crossing.height > height + HAIR {
            self.winding += crossing.facing;
        } else {
            self.has_floor = true;
        }
    }

    fn check_open(&self) -> Result<(), Reason> {
        match (self.winding, self.has_floor) {
            (0, _) => Ok(()),
            (_, true) => Err(Reason::Inside),
            (_, false) => Err(Reason::UnderGround),
        }
    }
}

impl<'a> Survey<'a> {
    pub(crate) fn new(geometry: &'a Geometry, volume: &Volume) -> Self {
        // The platform's cosine differs between machines; libm's does not. The allowance lets a
        // ramp of exactly the limit pass.
        let levelness = |degrees: f64| libm::cos(degrees.to_radians()) - 1e-6;
        Self {
            geometry,
            up: volume.up,
            clearance: volume.clearance,
            footing: volume.max_slope.map_or(0.0, levelness),
            wall: levelness(volume.max_slope.unwrap_or(WALL)).max(1e-6),
        }
    }

    pub(crate) fn check_open_space(&self, point @ [a, b, height]: [f64; 3]) -> Result<(), Reason> {
        let mut cover = Cover::default();
        self.each_crossing([a, b], |crossing, _| cover.add(&crossing, height));
        cover.check_open()?;
        self.check_clearance(point, |_| true)
    }

    /// The whole-number height at which something dropped from `top` comes to rest.
    pub(crate) fn land(&self, place: [f64; 2], bottom: f64, top: f64) -> Result<f64, Reason> {
        let mut cover = Cover::default();
        let mut ceiling = f64::MAX;
        // Height, then levelness: of two faces at one height, the flatter is the ground.
        let mut ground = (f64::MIN, 0.0);
        self.each_crossing(place, |crossing, triangle| {
            cover.add(&crossing, top);
            if crossing.height > top + HAIR {
                ceiling = ceiling.min(crossing.height);
            } else {
                let face = (crossing.height, levelness(triangle, self.up));
                ground = if face > ground { face } else { ground };
            }
        });
        cover.check_open()?;

        let (height, flatness) = ground;
        if height < bottom - HAIR {
            return Err(Reason::NoGround);
        }
        if flatness < self.footing {
            return Err(Reason::TooSteep);
        }
        // Upwards, so that nothing starts out sunk into the ground.
        let height = (height - HAIR).ceil();
        if ceiling - height < self.clearance {
            return Err(Reason::TooClose);
        }
        let is_wall = |triangle: &Triangle| levelness(triangle, self.up) < self.wall;
        self.check_clearance([place[0], place[1], height], is_wall)?;
        Ok(height)
    }

    fn each_crossing(&self, [a, b]: [f64; 2], mut visit: impl FnMut(Crossing, &Triangle)) {
        let line = Aabb::new(self.world([a, b, f64::MIN]), self.world([a, b, f64::MAX]));
        self.geometry.any(&line, |triangle| {
            if let Some(crossing) = crossing(triangle, self.up, [a, b]) {
                visit(crossing, triangle);
            }
            false
        });
    }

    fn check_clearance(
        &self,
        point: [f64; 3],
        counts: impl Fn(&Triangle) -> bool,
    ) -> Result<(), Reason> {
        let point = self.world(point);
        let reach = Aabb::from_half_extents(point, Vector::splat(self.clearance));
        let is_close = |triangle: &Triangle| {
            let nearest = || triangle.project_local_point(point, true).point;
            counts(triangle) && nearest().distance_squared(point) < self.clearance * self.clearance
        };
        if self.clearance > 0.0 && self.geometry.any(&reach, is_close) {
            return Err(Reason::TooClose);
        }
        Ok(())
    }

    fn world(&self, upright: [f64; 3]) -> Vector {
        Vector::from_array(self.up.restore(upright))
    }
}

//! Where a group goes.

mod circle;
mod near;
pub mod shapes;

use wavesmith::authoring::{Placement, SpotsRef};
use wavesmith::{NO_SPOT, Region, SpotSet, Spots};

use self::near::Near;
use super::Model;
use super::random::{Stream, one_of};

/// The spot that was chosen for a group.
#[derive(Clone, Copy)]
pub struct Location {
    pub spot: u32,
    pub position: [i32; 3],
}

/// What choosing a spot depends on, beside the placement.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub level: &'a Model,
    pub game_spots: &'a Spots<'a>,
    pub focus: [i32; 3],
}

/// A point or a box, by its lowest and highest positions.
#[derive(Clone, Copy)]
struct Candidate {
    spot: u32,
    low: [i32; 3],
    high: [i32; 3],
    region: Option<Region>,
}

impl Surroundings<'_> {
    /// `None` if the group has to wait for a spot.
    pub fn locate(&self, placement: &Placement, stream: &mut Stream) -> Option<Location> {
        let Some(near) = self.near(placement) else {
            let chosen = one_of(&self.candidates(placement), stream);
            return Some(Location {
                spot: chosen.map_or(NO_SPOT, |it| it.spot),
                position: chosen.map_or([0; 3], |it| it.position(stream)),
            });
        };
        if placement.spots.is_none() {
            let position = near.on_the_ground(self.level.blueprint.up, stream);
            return Some(Location {
                spot: NO_SPOT,
                position,
            });
        }
        let chosen = one_of(&self.candidates(placement), stream)?;
        let position = match chosen.region {
            None => chosen.low,
            Some(_) => near.in_box(chosen.low, chosen.high, stream)?,
        };
        Some(Location {
            spot: chosen.spot,
            position,
        })
    }

    fn near(&self, placement: &Placement) -> Option<Near> {
        let focus = self.focus;
        placement.near.map(|band| Near { focus, band })
    }

    fn candidates(&self, placement: &Placement) -> Vec<Candidate> {
        let of_game = list(self.game_spots.points, self.game_spots.regions);
        let mut candidates = match placement.spots {
            None => of_game,
            Some(SpotsRef::Game(set)) => {
                let set = self.level.blueprint.game_spots[set].indexes.iter();
                set.filter_map(|&spot| of_game.get(spot as usize).copied())
                    .collect()
            }
            Some(SpotsRef::Own(set)) => {
                let places = &self.level.blueprint.places[set];
                let mut own = list(&places.points, &places.regions);
                if placement.near.is_some() {
                    near::sort_points(&mut own[..places.points.len()]);
                }
                own
            }
        };
        if let Some(near) = self.near(placement) {
            candidates.retain(|it| near.touches(it.low, it.high));
        }
        candidates
    }
}

impl Candidate {
    fn position(self, stream: &mut Stream) -> [i32; 3] {
        [0, 1, 2].map(|axis| match self.region {
            Some(region) if region.max[axis] > region.min[axis] => {
                stream.between(self.low[axis].into(), self.high[axis].into()) as i32
            }
            _ => self.low[axis],
        })
    }
}

fn list(points: &[[i32; 3]], regions: &[Region]) -> Vec<Candidate> {
    let points = points.iter().map(|&point| (point, point, None));
    let regions = regions.iter().map(|&region| {
        let high = [0, 1, 2].map(|axis| region.max[axis].saturating_sub(1).max(region.min[axis]));
        (region.min, high, Some(region))
    });
    let numbered = (0..).zip(points.chain(regions));
    numbered
        .map(|(spot, (low, high, region))| Candidate {
            spot,
            low,
            high,
            region,
        })
        .collect()
}

/// The game's spot sets are numbered first, and then the file's own.
pub fn handle(level: &Model, spots: SpotsRef) -> SpotSet {
    SpotSet::from_index(match spots {
        SpotsRef::Game(set) => set.index(),
        SpotsRef::Own(set) => level.blueprint.game_spots.len() + set.index(),
    })
}

/// An axis on which the box is flat does not count.
pub fn is_inside(region: &Region, point: [i32; 3]) -> bool {
    (0..3).all(|axis| {
        let extent = region.min[axis]..region.max[axis];
        extent.is_empty() || extent.contains(&point[axis])
    })
}

/// Positions are clamped to 32 bits.
pub fn moved(position: [i32; 3], by: [i64; 3]) -> [i32; 3] {
    let clamp = |value: i64| value.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
    [0, 1, 2].map(|axis| clamp(i64::from(position[axis]) + by[axis]))
}

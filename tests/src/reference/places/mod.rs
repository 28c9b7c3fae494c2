//! Where a group goes.

mod circle;
mod near;
pub mod shapes;
pub mod site;
pub mod turns;

use wavesmith::authoring::{PickSpot, Places, SpotsRef};
use wavesmith::{NO_SPOT, Region, SpotSet, Spots};

use self::near::Near;
use self::site::Site;
use super::Model;
use super::random::{Stream, one_of};
use super::world::World;

/// The spot that was chosen for a group.
#[derive(Clone, Copy)]
pub struct Location {
    pub spot: u32,
    pub position: [i32; 3],
}

/// A point or a box, by its lowest and highest positions.
#[derive(Clone, Copy)]
struct Candidate {
    spot: u32,
    /// Where it stands in its set.
    place: usize,
    low: [i32; 3],
    high: [i32; 3],
    region: Option<Region>,
}

/// `None` if the group has to wait for a spot.
pub fn locate(
    world: &mut World<'_>,
    site: &Site,
    spots: &Spots<'_>,
    stream: &mut Stream,
) -> Option<Location> {
    let (Some(rule), Some(candidates)) = (site.rule(), candidates(world, site, spots)) else {
        return locate_at_random(world, site, spots, stream);
    };
    if candidates.is_empty() {
        return None;
    }
    let chosen = world.spot_turns.choose(rule, site.spots, &candidates)?;
    locate_among(world, site, &[chosen], stream, |_, _| Some(chosen))
}

/// As [`locate`], whatever the site's `pick_spot`.
pub fn locate_at_random(
    world: &World<'_>,
    site: &Site,
    spots: &Spots<'_>,
    stream: &mut Stream,
) -> Option<Location> {
    let Some(candidates) = candidates(world, site, spots) else {
        let position = match site.near {
            Some(_) => near::anywhere(&bands(world, site), world.level.blueprint.up, stream)?,
            None => [0; 3],
        };
        return Some(Location {
            spot: NO_SPOT,
            position,
        });
    };
    locate_among(world, site, &candidates, stream, one_of)
}

/// It draws nothing, so a box may still yield no position.
pub fn has_spot(world: &World<'_>, site: &Site, spots: &Spots<'_>) -> bool {
    let lacks_focus = site.near.is_some() && world.foci.is_empty();
    !lacks_focus && candidates(world, site, spots).is_none_or(|it| !it.is_empty())
}

/// Chooses a focus, then one of the candidates in its band, and then a position.
fn locate_among(
    world: &World<'_>,
    site: &Site,
    candidates: &[Candidate],
    stream: &mut Stream,
    choose: impl FnOnce(&[Candidate], &mut Stream) -> Option<Candidate>,
) -> Option<Location> {
    let bands = bands(world, site);
    let near = match site.near {
        Some(_) => Some(near::choose(&bands, candidates, stream)?),
        None => None,
    };
    let mut candidates = candidates.to_vec();
    candidates.retain(|it| near.is_none_or(|near| near.touches(it.low, it.high)));
    let chosen = choose(&candidates, stream)?;
    let position = match (near, chosen.region) {
        (Some(near), Some(_)) => near.in_box(chosen.low, chosen.high, stream)?,
        _ => chosen.position(stream),
    };
    Some(Location {
        spot: chosen.spot,
        position,
    })
}

/// One for each focus, if the site has a `near`.
fn bands<'w>(world: &'w World<'_>, site: &Site) -> Vec<Near<'w>> {
    let foci = &world.foci[..];
    let of_band = |band| foci.iter().map(move |&focus| Near { focus, foci, band });
    site.near.into_iter().flat_map(of_band).collect()
}

/// What the game has put in place of a set.
pub fn replacement<'w>(world: &'w World<'_>, set: SpotsRef) -> Option<&'w Places> {
    world.spot_sets.get(&handle(world.level, set))
}

/// `None` where the order is to have `NO_SPOT`.
fn candidates(world: &World<'_>, site: &Site, spots: &Spots<'_>) -> Option<Vec<Candidate>> {
    let blueprint = &world.level.blueprint;
    let of_game = list(spots.points, spots.regions);
    let replaced = site.spots.and_then(|set| replacement(world, set));
    let mut candidates = match site.spots {
        _ if replaced.is_some() => replaced.map(|it| list(&it.points, &it.regions))?,
        None if site.near.is_some() => return None,
        None => of_game,
        Some(SpotsRef::Game(set)) => {
            let existing = |(place, &spot): (usize, &u32)| {
                Some(Candidate {
                    place,
                    ..*of_game.get(spot as usize)?
                })
            };
            let set = blueprint.game_spots[set].indexes.iter();
            set.enumerate().filter_map(existing).collect()
        }
        Some(SpotsRef::Own(set)) => {
            let places = &blueprint.places[set];
            let mut own = list(&places.points, &places.regions);
            if site.near.is_some() && site.rule().is_none() {
                near::sort_points(&mut own[..places.points.len()]);
            }
            own
        }
    };
    let bands = bands(world, site);
    match site.near {
        Some(_) => candidates.retain(|it| bands.iter().any(|near| near.touches(it.low, it.high))),
        None if candidates.is_empty() && replaced.is_none() => return None,
        None => {}
    }
    if let Some((PickSpot::Vacant, owner)) = site.rule() {
        candidates.retain(|it| !turns::is_held(world, owner, (site.spots, it.spot)));
    }
    Some(candidates)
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
            place: spot as usize,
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

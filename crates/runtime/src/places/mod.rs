//! Placement beyond a plain schedule's: the file's own spots, `near`, rings and offsets.

mod borders;
mod index;
mod list;
mod near;
mod scene;
mod turn;

pub(crate) use self::borders::{Borders, crosses};
use self::index::PointIndex;
pub(crate) use self::list::{Candidate, SpotList};
use self::near::Reach;
pub(crate) use self::scene::Scene;
use crate::base::random::Stream;
use crate::base::{Camp, EntryIndex, SpawnId, TableId};
use crate::base::{IdVec, PlacesId};
use crate::engine::placer::{self, Location};
use crate::model::PickSpot;
use crate::model::{
    Anchor, Axis, Band, Blueprint, Line, Placement, PlacementPart, Shape, Spots, SpotsRef,
};

/// A [`Placement`], once its fields are gathered from spawn, entry and table.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Layout<'a> {
    pub site: Site,
    pub spread: Option<[i32; 3]>,
    pub shape: Option<&'a Shape>,
    /// In place of the shape's gap or radius.
    size: Option<i32>,
    shift: [i32; 3],
}

/// What decides a group's spot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Site {
    pub spots: Option<SpotsRef>,
    pub near: Option<Band>,
    /// `None` for a plain random choice.
    pub rule: Option<SpotRule>,
}

/// A `pick_spot`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SpotRule {
    pub owner: SpotOwner,
    pub pick: PickSpot,
}

/// The block in which a `pick_spot` is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum SpotOwner {
    Spawn(SpawnId),
    Camp(Camp),
    Entry(EntryIndex),
    Table(TableId),
}

impl Default for SpotOwner {
    fn default() -> Self {
        Self::Spawn(SpawnId::default())
    }
}

impl Site {
    /// Whether its spots depend on the focus or on what the game passes, which change without waking the director.
    pub fn depends_on_the_game(self) -> bool {
        self.near.is_some() || !matches!(self.spots, Some(SpotsRef::Own(_)))
    }
}

impl<'a> Layout<'a> {
    pub fn of(placement: &'a Placement) -> Self {
        Self {
            site: Site {
                spots: placement.spots,
                near: placement.near,
                rule: None,
            },
            spread: placement.spread,
            shape: placement.shape.as_ref(),
            ..Self::default()
        }
    }

    /// Takes what it lacks from `other`, but for the shape.
    pub fn or(mut self, other: &Placement) -> Self {
        self.site.spots = self.site.spots.or(other.spots);
        self.site.near = self.site.near.or(other.near);
        self.spread = self.spread.or(other.spread);
        self
    }

    pub fn set(&mut self, part: PlacementPart, length: i64) {
        let signed = placer::clamp(length.into());
        let unsigned = length.clamp(0, u32::MAX.into()) as u32;
        match (part, &mut self.site.near) {
            (PlacementPart::Shift(axis), _) => self.shift[axis as usize] = signed,
            (PlacementPart::Spread(axis), _) => {
                self.spread.get_or_insert_default()[axis as usize] = signed.max(0);
            }
            (PlacementPart::Size, _) => self.size = Some(signed),
            (PlacementPart::NearMin, Some(band)) => band.min = unsigned,
            (PlacementPart::NearMax, Some(band)) => band.max = unsigned,
            (PlacementPart::NearMin | PlacementPart::NearMax, None) => {}
        }
    }

    /// Whether each member has a position of its own.
    pub fn separates_members(&self) -> bool {
        self.shape.is_some() || self.spread.is_some_and(|spread| spread != [0; 3])
    }

    /// How far one member lies from its group's spot, before spread.
    #[inline]
    pub fn offset(&self, member: u32, members: u32, up: Axis) -> [i128; 3] {
        match self.shape {
            None => self.shift.map(Into::into),
            Some(shape) => self.offset_in(shape, member, members, up),
        }
    }

    fn offset_in(&self, shape: &Shape, member: u32, members: u32, up: Axis) -> [i128; 3] {
        let offset = match *shape {
            Shape::Line {
                direction,
                gap,
                anchor,
            } => line_offset(direction, self.size.unwrap_or(gap), anchor, member, members),
            Shape::Ring { radius } => {
                let radius = self.size.unwrap_or(radius).into();
                on_ground(turn::point(radius, member.into(), members.into()), up)
            }
            Shape::Offsets(ref offsets) => offsets[member as usize % offsets.len()].map(Into::into),
        };
        [0, 1, 2].map(|axis| offset[axis] + i128::from(self.shift[axis]))
    }
}

fn line_offset(
    direction: [i32; 3],
    gap: i32,
    anchor: Anchor,
    member: u32,
    members: u32,
) -> [i128; 3] {
    let line = Line::new(members, members, direction, gap).anchored(anchor);
    placer::line_offset(&line, member, members)
}

fn on_ground([along, across]: [i64; 2], up: Axis) -> [i128; 3] {
    let (mut offset, [first, second]) = ([0; 3], up.ground());
    (offset[first], offset[second]) = (along.into(), across.into());
    offset
}

/// A spatial index for each of the file's own sets, if the level uses `near`.
#[derive(Debug, Default)]
pub(crate) struct SpatialIndexes(IdVec<PlacesId, PointIndex>);

impl SpatialIndexes {
    pub fn new(blueprint: &Blueprint) -> Self {
        let is_needed = !blueprint.places.is_empty()
            && blueprint
                .placements()
                .any(|placement| placement.near.is_some());
        let sets = blueprint.places.iter().filter(|_| is_needed);
        Self(sets.map(|set| PointIndex::new(&set.points)).collect())
    }
}

/// What a spot is chosen from on one tick.
#[derive(Clone, Copy)]
pub(crate) struct Locator<'a> {
    pub blueprint: &'a Blueprint,
    pub indexes: &'a SpatialIndexes,
    pub spots: &'a Spots<'a>,
    pub scene: &'a Scene,
}

impl Locator<'_> {
    /// `None` if no spot is near enough, or the game has emptied the set. Such a failure may have drawn from the stream.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub fn locate(&self, site: &Site, positions: &mut Stream) -> Option<Location> {
        match (site.spots, site.near) {
            (None, None) => Some(placer::locate(self.spots, None, positions)),
            (None, Some(band)) => {
                near::on_ground(&self.scene.foci, band, self.blueprint.up, positions)
            }
            (Some(set), _) => self.locate_in(set, *site, positions),
        }
    }

    /// `set` is the site's.
    fn locate_in(&self, set: SpotsRef, site: Site, positions: &mut Stream) -> Option<Location> {
        let (def, foci) = (self.blueprint, self.scene.foci.as_slice());
        let replaced = self.scene.replacement_for(def, site);
        let Some(band) = site.near else {
            return match (replaced, set) {
                (Some(spots), _) => {
                    (spots.count() > 0).then(|| placer::locate(&spots, None, positions))
                }
                (None, SpotsRef::Game(set)) => {
                    let listed = &def.game_spots[set].indexes;
                    Some(placer::locate(self.spots, Some(listed), positions))
                }
                (None, SpotsRef::Own(set)) => {
                    Some(placer::locate(&def.places[set].spots(), None, positions))
                }
            };
        };
        match (replaced, set) {
            (None, SpotsRef::Own(set)) => {
                let (spots, index) = (def.places[set].spots(), &self.indexes.0[set]);
                let has_spot = |reach: &Reach<'_>| reach.count_indexed(&spots, index) > 0;
                Reach::choose(foci, band, has_spot, positions)?
                    .among_indexed(&spots, index, positions)
            }
            _ => SpotList::new(self, site).locate_near(band, positions),
        }
    }
}

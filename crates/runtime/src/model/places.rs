//! Where things spawn. Every length is in the game's units.

use alloc::string::String;
use alloc::vec::Vec;

use super::{Anchor, Expr, Region, Spots};
use crate::base::{GameSpotsId, PlacesId};

/// A set of indexes into the spots that the game passes on each tick.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GameSpots {
    /// Empty for spots that are written in place, and `None` in a level that has no names.
    pub name: Option<String>,
    /// One that is listed twice is twice as likely.
    pub indexes: Vec<u32>,
}

/// One of the file's own spot sets, or a baked volume. Its spots are numbered points first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Places {
    /// Empty for spots that are written in place.
    pub name: String,
    /// Exact positions.
    pub points: Vec<[i32; 3]>,
    /// Boxes.
    pub regions: Vec<Region>,
}

/// The `where` fields. Each comes from the spawn or camp, or else the entry, or else the table.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Placement {
    /// Its `spots`.
    pub spots: Option<SpotsRef>,
    /// Its `near`.
    pub near: Option<Band>,
    /// How far each member may stray on each axis.
    pub spread: Option<[i32; 3]>,
    /// How a group's members stand.
    pub shape: Option<Shape>,
    /// The ends of `near`, if it is live. `near` then holds any valid band with the right `includes_max`.
    pub live_near: Option<LiveBand>,
    /// Its `pick_spot`.
    pub pick_spot: Option<PickSpot>,
}

/// Distances from the focus.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Band {
    /// The nearest.
    pub min: u32,
    /// `u32::MAX` for `30..`, which needs `spots`.
    pub max: u32,
    /// True for `near: 50`, which is 0 to 50; false for `near: 0..50`.
    pub includes_max: bool,
}

/// The ends of a [`Band`], read for each group.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LiveBand {
    /// The nearest.
    pub min: Expr,
    /// The furthest.
    pub max: Expr,
}

/// How a group's spot is chosen from a set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs, reason = "named after the words of the language")]
pub enum PickSpot {
    Random,
    Shuffled,
    InTurn,
    Vacant,
}

/// A spot set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs, reason = "named after the words of the language")]
pub enum SpotsRef {
    Game(GameSpotsId),
    Own(PlacesId),
}

/// How a group's members stand around its spot.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "named after the words of the language")]
pub enum Shape {
    /// Its `spread` goes in the [`Placement`].
    Line {
        direction: [i32; 3],
        gap: i32,
        anchor: Anchor,
    },
    /// Evenly spaced on the ground plane.
    Ring { radius: i32 },
    /// Member by member, starting again when they run out.
    Offsets(Vec<[i32; 3]>),
}

/// One of a position's coordinates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "named after the words of the language")]
pub enum Axis {
    X,
    Y,
    #[default]
    Z,
}

impl Placement {
    pub(super) fn add_exprs<'a>(&'a self, all: &mut Vec<&'a Expr>) {
        let Self {
            spots: _,
            near: _,
            spread: _,
            shape: _,
            live_near,
            pick_spot: _,
        } = self;
        all.extend(live_near.iter().flat_map(|band| [&band.min, &band.max]));
    }
}

impl Places {
    /// Its points and boxes.
    pub fn spots(&self) -> Spots<'_> {
        Spots {
            points: &self.points,
            regions: &self.regions,
        }
    }
}

impl Axis {
    /// The indexes of the two axes of the ground plane, when this one is up.
    pub fn ground(self) -> [usize; 2] {
        match self {
            Self::X => [1, 2],
            Self::Y => [0, 2],
            Self::Z => [0, 1],
        }
    }
}

//! Where things spawn. Every length is in the game's units.

use alloc::vec::Vec;

use super::model::{enums, structs};
use crate::{Anchor, Region};

structs! {
    /// One of the file's own spot sets, or a baked volume. Its spots are numbered points first.
    pub struct Places {
        /// Exact positions.
        pub points: Vec<[i32; 3]>,
        /// Boxes.
        pub regions: Vec<Region>,
    }

    /// The `where` fields. Each comes from the spawn or camp, or else the entry, or else the table.
    pub struct Placement {
        /// Its `spots`.
        pub spots: Option<SpotsRef>,
        /// Its `near`.
        pub near: Option<Band>,
        /// How far each member may stray on each axis.
        pub spread: Option<[i32; 3]>,
        /// How a group's members stand.
        pub shape: Option<Shape>,
    }

    /// Distances from the focus.
    #[derive(Copy)]
    pub struct Band {
        /// The nearest.
        pub min: u32,
        /// `u32::MAX` for `30..`, which needs `spots`.
        pub max: u32,
        /// True for `near: 50`, which is 0 to 50; false for `near: 0..50`.
        pub includes_max: bool,
    }
}

enums! {
    /// A spot set.
    #[derive(Copy)]
    pub enum SpotsRef {
        /// An index into [`Schedule::spot_sets`](crate::Schedule::spot_sets).
        Game(u32),
        /// An index into [`Script::places`](super::Script::places).
        Own(u32),
    }

    /// How a group's members stand around its spot.
    pub enum Shape {
        /// Its `spread` goes in the [`Placement`].
        Line { direction: [i32; 3], gap: i32, anchor: Anchor },
        /// Evenly spaced on the ground plane.
        Ring { radius: i32 },
        /// Member by member, starting again when they run out.
        Offsets(Vec<[i32; 3]>),
    }

    /// One of a position's coordinates.
    #[derive(Copy, Default)]
    pub enum Axis {
        X,
        Y,
        #[default]
        Z,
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

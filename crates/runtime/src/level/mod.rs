//! A checked level, and the ways to make one.

mod load;
mod names;
mod property_check;

use alloc::sync::Arc;
use core::fmt;

pub use self::names::UnknownName;
pub use self::property_check::PropertyCheckError;
use crate::api::{Layers, Leash, Properties};
use crate::base::{Camp, Kind, PlacesId, Segment, SpotSet};
use crate::engine::plan::Plan;
use crate::forecast::{Assumptions, Counter, Facts, Part};
use crate::model::{Blueprint, Places, Schedule, Spots};
use crate::play::{CompiledLevel, DirectorState};

/// What a `.wave` file compiles to: checked, immutable, and shared by every [`Director`](crate::Director)
/// that plays it. Cloning one is cheap.
///
#[doc = crate::base::example!()]
/// use wavesmith::Level;
///
/// # let asset = compile("kind grunt { hp: 30 }, signal players: 1, spawn 4 * players grunt").to_bytes();
/// // `wave build` made the asset from: kind grunt { hp: 30 }, signal players: 1, …
/// let level = Level::from_bytes(&asset)?;
/// let grunt = level.kind("grunt")?;
/// assert_eq!(level.kind_name(grunt), "grunt");
/// assert!(level.signal("playres").is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Level(Arc<Contents>);

struct Contents {
    compiled: CompiledLevel,
    facts: Facts,
    schedule: Schedule,
    fingerprint: u64,
}

impl Level {
    /// The plain part of the level.
    pub fn schedule(&self) -> &Schedule {
        &self.0.schedule
    }

    /// Ticks in a second.
    pub fn tick_rate(&self) -> u32 {
        self.schedule().tick_rate
    }

    /// Levels with the same fingerprint can restore each other's saves. Names, constant properties,
    /// and which kinds are declared in what order do not change it.
    pub fn fingerprint(&self) -> u64 {
        self.0.fingerprint
    }

    /// A kind's own properties. One that is a draw gives its low end here, and a value for each
    /// order in [`Director::properties`](crate::Director::properties).
    pub fn properties(&self, kind: Kind) -> Properties<'_> {
        let kind = self.blueprint().kinds.get(kind);
        Layers {
            kind: kind.map_or(&[], |kind| &kind.properties),
            ..Layers::default()
        }
        .properties(self.tick_rate())
    }

    /// A fresh leash for one of a camp's mobs; `None` if the camp has no `leash`.
    pub fn leash(&self, camp: Camp) -> Option<Leash> {
        Leash::from_def(self.blueprint().camps.get(camp)?.leash?)
    }

    /// The points and boxes of one of the file's own spot sets, or the points of a volume. `None`
    /// for a set of the game's spots.
    pub fn spots(&self, set: SpotSet) -> Option<Spots<'_>> {
        let own = set.index().checked_sub(self.schedule().spot_sets.len())?;
        self.blueprint()
            .places
            .get(PlacesId::from_index(own))
            .map(Places::spots)
    }

    /// The kinds that the level can spawn, whatever the seed, signals and weights: those to load before it starts.
    ///
    #[doc = crate::base::example!()]
    /// let level = compile("kind dragon, kind ogre, kind imp, spawn 1 ogre, boss ogre { on death { spawn 2 imp } }");
    /// let mut names: Vec<_> = level.spawnable_kinds().map(|kind| level.kind_name(kind)).collect();
    /// names.sort();
    /// assert_eq!(names, ["imp", "ogre"]);
    /// ```
    pub fn spawnable_kinds(&self) -> impl Iterator<Item = Kind> {
        self.kinds_of(Part::Level)
    }

    /// As [`spawnable_kinds`](Self::spawnable_kinds), for a segment's own spawns and phases and for their bosses.
    pub fn spawnable_kinds_in(&self, segment: Segment) -> impl Iterator<Item = Kind> {
        self.kinds_of(Part::Segment(segment))
    }

    fn kinds_of(&self, part: Part) -> impl Iterator<Item = Kind> {
        self.kinds().filter(move |&kind| {
            Counter::new(self.assuming(None))
                .orders(part, Some(kind))
                .most
                > 0
        })
    }

    pub(crate) fn assuming<'a>(&'a self, director: Option<&'a DirectorState>) -> Assumptions<'a> {
        Assumptions {
            level: &self.0.compiled,
            facts: &self.0.facts,
            director,
        }
    }

    /// Whether it does anything that a plain schedule cannot.
    pub(crate) fn is_scripted(&self) -> bool {
        self.0.compiled.is_scripted
    }

    #[doc(hidden)]
    pub fn blueprint(&self) -> &Blueprint {
        &self.0.compiled.def
    }

    #[inline]
    pub(crate) fn plan(&self) -> &Plan {
        &self.0.compiled.plan
    }

    #[inline]
    pub(crate) fn compiled(&self) -> &CompiledLevel {
        &self.0.compiled
    }
}

impl PartialEq for Level {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.blueprint() == other.blueprint()
    }
}

impl Eq for Level {}

impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Level")
            .field("fingerprint", &format_args!("{:016x}", self.fingerprint()))
            .finish_non_exhaustive()
    }
}

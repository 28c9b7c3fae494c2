use alloc::sync::Arc;
use core::fmt;

use crate::authoring::Blueprint;
use crate::fingerprint::Fingerprint;
use crate::plan::Plan;
use crate::properties::Context;
use crate::{Camp, DirectorError, Kind, Leash, Properties, Schedule, SpotSet, Spots, places};

/// What a `.wave` file compiles to: checked, immutable, and shared by every [`Director`](crate::Director)
/// that plays it. Cloning one is cheap.
///
#[doc = crate::example::example!()]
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
    blueprint: Blueprint,
    fingerprint: u64,
    is_scripted: bool,
    plan: Plan,
}

impl Level {
    /// The level that plays a plain schedule. Each entry is a kind of its own.
    ///
    /// # Errors
    ///
    /// As [`Schedule::check`].
    pub fn from_schedule(schedule: Schedule) -> Result<Self, DirectorError> {
        Blueprint::from(schedule).build()
    }

    pub(crate) fn from_checked(blueprint: Blueprint) -> Self {
        let (mut print, is_scripted) = (
            Fingerprint::of(&blueprint.schedule),
            !blueprint.script.is_empty(),
        );
        let plan = Plan::new(&blueprint);
        if is_scripted {
            print.script(&blueprint, &plan);
        }
        Self(Arc::new(Contents {
            plan,
            fingerprint: print.0,
            is_scripted,
            blueprint,
        }))
    }

    /// The plain part of the level.
    pub fn schedule(&self) -> &Schedule {
        &self.blueprint().schedule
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
        let kind = self.blueprint().kinds.get(kind.index());
        let context = Context {
            values: &[],
            luck: None,
            tick_rate: self.tick_rate(),
        };
        Properties::new(kind.map_or(&[], |kind| &kind.properties), &[], context)
    }

    /// A fresh leash for one of a camp's mobs; `None` if the camp has no `leash`.
    pub fn leash(&self, camp: Camp) -> Option<Leash> {
        Leash::from_def(self.blueprint().script.camps.get(camp.index())?.leash?)
    }

    /// The points and boxes of one of the file's own spot sets, or the points of a volume. `None`
    /// for a set of the game's spots.
    pub fn spots(&self, set: SpotSet) -> Option<Spots<'_>> {
        let own = set.index().checked_sub(self.schedule().spot_sets.len())?;
        self.blueprint()
            .script
            .places
            .get(own)
            .map(places::spots_of)
    }

    /// Whether it does anything that a plain schedule cannot.
    pub(crate) fn is_scripted(&self) -> bool {
        self.0.is_scripted
    }

    #[doc(hidden)]
    pub fn blueprint(&self) -> &Blueprint {
        &self.0.blueprint
    }

    #[inline]
    pub(crate) fn plan(&self) -> &Plan {
        &self.0.plan
    }
}

impl PartialEq for Level {
    fn eq(&self, other: &Self) -> bool {
        self.blueprint() == other.blueprint()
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

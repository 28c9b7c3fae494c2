use alloc::string::String;
use alloc::sync::Arc;
use core::fmt;

use crate::authoring::Blueprint;
use crate::fingerprint::Fingerprint;
use crate::plan::Plan;
use crate::{DirectorError, Kind, Schedule};

/// What a `.wave` file compiles to: checked, immutable, and shared by every [`Director`](crate::Director)
/// that plays it. Cloning one is cheap.
#[derive(Clone)]
pub struct Level(Arc<Contents>);

struct Contents {
    blueprint: Blueprint,
    fingerprint: u64,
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
        let fingerprint = Fingerprint::of(&blueprint.schedule).0;
        Self(Arc::new(Contents {
            plan: Plan::new(&blueprint),
            fingerprint,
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

    /// Levels with the same fingerprint can restore each other's saves. Names and properties do
    /// not change it.
    pub fn fingerprint(&self) -> u64 {
        self.0.fingerprint
    }

    /// Every kind, in the order of [`Kind::index`].
    pub fn kinds(&self) -> impl ExactSizeIterator<Item = Kind> + use<> {
        (0..self.blueprint().kinds.len() as u32).map(Kind)
    }

    /// What a kind is called; empty for a kind that this level does not have.
    pub fn kind_name(&self, kind: Kind) -> &str {
        self.blueprint()
            .kinds
            .get(kind.index())
            .map_or("", |kind| &kind.name)
    }

    /// What the phase at an index of the [`schedule`](Self::schedule) is called, if it has a name.
    pub fn phase_name(&self, phase: usize) -> Option<&str> {
        self.blueprint().names.phases.get(phase).map(String::as_str)
    }

    /// What the table at an index of the [`schedule`](Self::schedule) is called, if it has a name.
    pub fn table_name(&self, table: usize) -> Option<&str> {
        self.blueprint().names.tables.get(table).map(String::as_str)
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

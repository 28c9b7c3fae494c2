use alloc::format;
use alloc::vec::Vec;

use super::{Details, KindDef, Names, Problem, Script};
use crate::{DirectorError, Level, Phase, Schedule, check};

/// A level that has not been checked yet.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Blueprint {
    /// The plain part.
    pub schedule: Schedule,
    /// Every kind; a [`Kind`](crate::Kind) is an index into it.
    pub kinds: Vec<KindDef>,
    /// The kind of each entry, counting through the tables in order.
    pub entry_kinds: Vec<u32>,
    /// What the source called things.
    pub names: Names,
    /// All that is not plain.
    pub script: Script,
    /// What the script tells the game.
    pub details: Details,
}

impl Blueprint {
    /// Every load check that fails. A fault that only follows from another is left out.
    pub fn problems(&self) -> Vec<Problem> {
        check::blueprint(self)
    }

    /// The top level's phases, then each segment's.
    pub fn phases(&self) -> impl Iterator<Item = &Phase> {
        let segments = self.script.segments.iter();
        (self.schedule.phases.iter()).chain(segments.flat_map(|segment| &segment.phases))
    }

    /// Checks the blueprint and makes it ready to run.
    ///
    /// # Errors
    ///
    /// The first of [`problems`](Self::problems).
    pub fn build(self) -> Result<Level, DirectorError> {
        check::first(self.problems())?;
        Ok(Level::from_checked(self))
    }
}

/// Each entry becomes a kind of its own, named after its id.
impl From<Schedule> for Blueprint {
    fn from(schedule: Schedule) -> Self {
        let kinds: Vec<_> = schedule
            .entries()
            .map(|entry| KindDef::named(format!("entry_{}", entry.id)))
            .collect();
        Self {
            entry_kinds: (0..kinds.len() as u32).collect(),
            kinds,
            schedule,
            ..Self::default()
        }
    }
}

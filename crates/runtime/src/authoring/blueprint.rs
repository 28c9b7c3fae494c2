use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::Problem;
use crate::{DirectorError, Level, Schedule, check};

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
}

/// What a spawned thing is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub struct KindDef {
    /// Its name.
    pub name: String,
}

impl KindDef {
    /// A kind that has only a name.
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into() }
    }
}

/// Names, in the order of the things they name. They never change what a level does, and a list
/// may stop short.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub struct Names {
    /// One for each table.
    #[cfg_attr(
        feature = "serde",
        serde(default, skip_serializing_if = "crate::omit::is_default")
    )]
    pub tables: Vec<String>,
    /// One for each entry, counting through the tables in order.
    #[cfg_attr(
        feature = "serde",
        serde(default, skip_serializing_if = "crate::omit::is_default")
    )]
    pub entries: Vec<String>,
    /// One for each phase.
    #[cfg_attr(
        feature = "serde",
        serde(default, skip_serializing_if = "crate::omit::is_default")
    )]
    pub phases: Vec<String>,
    /// One for each spot set.
    #[cfg_attr(
        feature = "serde",
        serde(default, skip_serializing_if = "crate::omit::is_default")
    )]
    pub spot_sets: Vec<String>,
    /// One for each bit, from 0 up.
    #[cfg_attr(
        feature = "serde",
        serde(default, skip_serializing_if = "crate::omit::is_default")
    )]
    pub tags: Vec<String>,
}

impl Blueprint {
    /// Every load check that fails. A fault that only follows from another is left out.
    pub fn problems(&self) -> Vec<Problem> {
        let mut problems = check::schedule(&self.schedule);
        let known = |&kind: &u32| (kind as usize) < self.kinds.len();
        if self.entry_kinds.len() != self.schedule.entries().count()
            || !self.entry_kinds.iter().all(known)
        {
            problems.push(Problem::malformed("an entry has no kind"));
        }
        problems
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

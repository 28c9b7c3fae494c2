//! The counts behind `killed(x)`. Only those that the level asks about are kept.

use super::roster::{Origin, Record};
use crate::base::{EntryIndex, Kind};
use crate::format::wire::records;
use crate::model::Subject;
use crate::play::reload::Matching;
use crate::play::{CompiledLevel, DirectorMut, DirectorRef};

pub(crate) fn count(director: DirectorRef<'_>, subject: Subject) -> u64 {
    director
        .level
        .killed
        .binary_search(&subject)
        .map_or(0, |place| director.state.kills[place])
}

/// Unlike `alive(x)`, it pays no heed to names that have started afresh.
pub(super) fn add(director: &mut DirectorMut<'_>, record: &Record, count: u32) {
    let level = director.level;
    for (place, &subject) in level.killed.iter().enumerate() {
        let is_meant = match (subject, record.origin) {
            (Subject::Label(label), Origin::Run { slot, .. }) => {
                level.def.spawns[director.state.spawns[slot].spawn].label == Some(label)
            }
            (Subject::Phase(it), Origin::Phase { phase, .. }) => it == phase,
            _ => super::belongs(director.view(), record, subject),
        };
        let kills = &mut director.state.kills[place];
        *kills = kills.saturating_add(if is_meant { count.into() } else { 0 });
    }
}

/// A count that is not 0. A kind is given by its first entry, as in the fingerprint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SavedKills {
    subject: Subject,
    count: u64,
}

records! {
    SavedKills { 1: subject, 2: count }
}

impl SavedKills {
    fn new(level: &CompiledLevel, subject: Subject, count: u64) -> Option<Self> {
        let subject = match subject {
            _ if count == 0 => return None,
            Subject::Kind(kind) => Subject::Kind(Kind(level.entry_for(kind).0)),
            _ => subject,
        };
        Some(Self { subject, count })
    }

    fn subject(self, level: &CompiledLevel) -> Option<Subject> {
        match self.subject {
            Subject::Kind(Kind(entry)) if level.has_entry(EntryIndex(entry)) => {
                Some(Subject::Kind(level.entry(EntryIndex(entry)).kind))
            }
            Subject::Kind(_) => None,
            subject => Some(subject),
        }
    }

    /// The number of the entry that stands for its kind, if it counts a kind.
    pub fn entry_mut(&mut self) -> Option<&mut u32> {
        match &mut self.subject {
            Subject::Kind(Kind(entry)) => Some(entry),
            _ => None,
        }
    }

    pub fn each(director: DirectorRef<'_>) -> impl Iterator<Item = Self> {
        let each = director.level.killed.iter().zip(&director.state.kills);
        each.filter_map(move |(&subject, &count)| Self::new(director.level, subject, count))
    }

    pub fn restore(self, director: &mut DirectorMut<'_>) {
        let level = director.level;
        if let Some(place) = self
            .subject(level)
            .and_then(|it| level.killed.binary_search(&it).ok())
        {
            director.state.kills[place] = self.count;
        }
    }

    pub fn renumber(self, matching: &Matching<'_>) -> Option<Self> {
        Self::new(
            matching.new,
            matching.subject(self.subject(matching.old)?)?,
            self.count,
        )
    }
}

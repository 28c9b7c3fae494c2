//! Each order that has living members, and what the game says of them.

pub(crate) mod adoption;
pub(crate) mod counts;
pub(crate) mod details;
mod hints;
pub(crate) mod kills;
pub(crate) mod reports;
pub(crate) mod roster;
mod saved_kinds;
mod saved_record;
pub(crate) mod snapshot;
pub(crate) mod with;

use self::roster::{Origin, Record};
use super::DirectorRef;
use super::script::frame::Owner;
use super::sources::phases;
use crate::api::{Source, Ticket};
use crate::base::{EntryIndex, TableId};
use crate::model::Subject;

/// The record of a ticket that has living members.
pub(crate) fn living(director: DirectorRef<'_>, ticket: Ticket) -> Option<&Record> {
    let roster = &director.state.roster;
    Some(&roster.records[roster.find(ticket, director.engine.next_group)?])
        .filter(|it| it.count > 0)
}

/// Whether a record's members are among those that a name stands for at present.
pub(crate) fn belongs(director: DirectorRef<'_>, record: &Record, subject: Subject) -> bool {
    match (subject, record.origin) {
        (Subject::Kind(kind), _) => director.level.entry(record.entry).kind == kind,
        (Subject::Table(table), _) => record.is_from_table(director, table),
        (Subject::Label(label), Origin::Run { slot, .. }) => {
            director.state.spawns[slot].label(director) == Some(label)
        }
        (Subject::Phase(it), Origin::Phase { phase, visit }) => {
            it == phase && phases::is_latest_visit(director, phase, visit)
        }
        (Subject::Camp(it), Origin::Camp { camp, .. }) => it == camp,
        _ => false,
    }
}

impl Record {
    /// The entries that its members count under, from the outermost table inwards.
    pub fn path<'a>(
        &self,
        director: DirectorRef<'a>,
    ) -> impl Iterator<Item = EntryIndex> + use<'a> {
        director
            .state
            .details
            .via(self)
            .iter()
            .copied()
            .chain([self.entry])
    }

    pub fn is_from_table(&self, director: DirectorRef<'_>, table: TableId) -> bool {
        self.path(director)
            .any(|entry| director.level.entry(entry).table == table.0)
    }
}

impl Origin {
    pub fn owner(self, director: DirectorRef<'_>) -> Owner {
        match self {
            Self::Run { slot, .. } => director.state.spawns[slot].frame.owner,
            Self::Phase { phase, visit } => Owner {
                segment: director.level.def.phases[phase].segment,
                visit,
                holds: true,
            },
            Self::Adopted {
                segment,
                visit,
                holds,
            } => Owner {
                segment: (visit > 0).then_some(segment),
                visit,
                holds,
            },
            Self::Camp { .. } | Self::Unknown => Owner::NOBODY,
        }
    }

    /// As the game is told it.
    pub fn source(self, director: DirectorRef<'_>) -> Source {
        match self {
            Self::Run { slot, .. } => {
                let run = &director.state.spawns[slot];
                Source::Spawn {
                    spawn: run.spawn.0,
                    boss: run.frame.boss.map(|boss| boss.ticket),
                }
            }
            Self::Phase { phase, .. } => Source::Phase { phase: phase.0 },
            Self::Camp { camp, slot } => Source::Camp { camp, slot },
            Self::Adopted { .. } | Self::Unknown => Source::Unknown,
        }
    }
}

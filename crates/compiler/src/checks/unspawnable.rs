//! Says, entry by entry, why a phase can spawn nothing.

use wavesmith::authoring::preview::{Exclusion, exclusion};
use wavesmith::authoring::{Item, PhaseId};

use super::Checker;
use crate::words::quoted_list;
use crate::{Code, Diagnostic, Location};

/// The most entries that get a label.
const MAX_EXPLAINED: usize = 12;

impl Checker<'_, '_> {
    pub(super) fn unspawnable(&self, id: PhaseId) -> Option<Diagnostic> {
        let (item, picks_from) = (Item::Phase(id.index()), self.blueprint.phases[id].table());
        let table = picks_from.index();
        self.sound(Item::Table(table))?;
        let message = format!(
            "{} can spawn nothing from {}",
            self.title(item),
            self.title(Item::Table(table))
        );
        let mut error = Code::NothingToSpawn.error(self.mapped(item)?.name, message);
        let count = self.blueprint.tables[picks_from].entries.len();
        for entry in 0..count.min(MAX_EXPLAINED) {
            let (at, reason) = self.why_not(id, entry)?;
            error = error.with_label(
                at,
                format!("{} {reason}", self.name(Item::Entry { table, entry })),
            );
        }
        let mut help = "at least one entry must have a weight above 0, have one of the phase's tags, start before the phase ends, and fit the caps".to_owned();
        if count > MAX_EXPLAINED {
            help += &format!("; the other {} fail too", count - MAX_EXPLAINED);
        }
        Some(error.with_help(help))
    }

    /// Why a phase can never pick an entry of its table, and the value to blame.
    pub(super) fn why_not(&self, id: PhaseId, entry: usize) -> Option<(Location, String)> {
        let (def, (cap, owner)) = (&self.blueprint.phases[id], self.tightest_cap(id));
        let (phase, table) = (def.plain, def.table());
        let mapped = self.mapped(Item::Entry {
            table: table.index(),
            entry,
        })?;
        let entry = &self.blueprint.tables[table].entries[entry].plain;
        let (field, reason) = match exclusion(entry, &phase, cap)? {
            Exclusion::NoWeight => ("weight", "has a weight of 0".to_owned()),
            Exclusion::Tags => {
                let tags = (self.blueprint.tags.iter().enumerate())
                    .filter(|(bit, _)| phase.tag_filter >> bit & 1 == 1)
                    .map(|(_, tag)| tag.as_str());
                ("tags", format!("is not tagged {}", quoted_list(tags, "or")))
            }
            Exclusion::TooLate => {
                let (from, end) = (self.time(entry.from), self.time(phase.end));
                (
                    "from",
                    format!("only starts at {from}, and the phase ends at {end}"),
                )
            }
            Exclusion::TooCostly { footprint } => {
                let cap = format!("{} is {cap}", self.cap_title(owner));
                match entry.line.filter(|line| line.min > 1) {
                    Some(line) => (
                        "line.count",
                        format!("costs {footprint} in a line of {}, and {cap}", line.min),
                    ),
                    None => ("cost", format!("costs {footprint}, and {cap}")),
                }
            }
        };
        Some((mapped.field(field).unwrap_or(mapped.name), reason))
    }
}

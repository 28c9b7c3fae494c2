//! What things are called in messages.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::{Blueprint, Cast, Scope, Subject};
use crate::base::SpawnId;

/// A thing without a name goes by its number.
pub(crate) fn or_number(name: &str, number: u32) -> String {
    if name.is_empty() {
        number.to_string()
    } else {
        name.into()
    }
}

impl Blueprint {
    /// What a subject is called; empty if the level has no such thing.
    pub fn name_of(&self, subject: Subject) -> &str {
        let name = match subject {
            Subject::Label(label) => self.labels.get(label),
            Subject::Phase(phase) => self.phases.get(phase).map(|it| &it.name),
            Subject::Camp(camp) => self.camps.get(camp).map(|it| &it.name),
            Subject::Table(table) => self.tables.get(table).map(|it| &it.name),
            Subject::Kind(kind) => self.kinds.get(kind).map(|it| &it.name),
        };
        name.map_or("", String::as_str)
    }

    /// Names a spawn by its `as` name, or else by what it gives.
    pub(crate) fn spawn_name(&self, spawn: SpawnId) -> String {
        let name = self
            .spawns
            .get(spawn)
            .map(|def| match (def.label, &def.cast) {
                (Some(label), _) => self.labels[label].clone(),
                (None, &Cast::Table(table)) => format!("from {}", self.tables[table].name),
                (None, Cast::Named(squad)) => {
                    let kinds = squad
                        .iter()
                        .map(|&it| self.kinds[self.named_entries[it].kind].name.as_str());
                    kinds.collect::<Vec<_>>().join(", ")
                }
            });
        let name = or_number(&name.unwrap_or_default(), spawn.0);
        // An `as` name in a template already starts with its use.
        match self.spawns.get(spawn).filter(|it| it.label.is_none()) {
            Some(def) if !def.use_name.is_empty() => format!("spawn {name} in {}", def.use_name),
            _ => format!("spawn {name}"),
        }
    }

    /// What sort of thing holds a rule, and its name; `None` for the top level.
    pub(crate) fn scope_name(&self, scope: Scope) -> Option<(&'static str, &str)> {
        let (sort, name) = match scope {
            Scope::Segment(segment) => ("segment", self.segments.get(segment).map(|it| &it.name)),
            Scope::Stage { boss, stage } => {
                let stage = self
                    .bosses
                    .get(boss)
                    .and_then(|it| it.stages.get(stage as usize));
                ("stage", stage.map(|it| &it.name))
            }
            Scope::Level | Scope::Death { .. } => return None,
        };
        Some((sort, name.map_or("", String::as_str)))
    }
}

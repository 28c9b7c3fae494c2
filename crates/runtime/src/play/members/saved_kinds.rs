//! How a save names the kinds of adopted members.
//!
//! A save must open in a level whose kinds were added to or reordered, and that moves their adoption entries. So
//! a stored snapshot lists the kinds that it needs, and numbers their entries by their place in that list.

use alloc::string::String;
use alloc::vec::Vec;

use crate::base::{EntryIndex, Kind};
use crate::format::wire::choices;
use crate::play::CompiledLevel;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum SavedKind {
    /// Its first entry, which a rename does not change.
    Entry(EntryIndex),
    /// The level never spawns it, so it has nothing but its name.
    Name(String),
}

choices! {
    SavedKind { 0: Entry(entry), 1: Name(name) }
}

/// Renumbers each adoption entry among `entries`, and returns the list.
pub(super) fn pack<'a>(
    level: &CompiledLevel,
    entries: impl Iterator<Item = &'a mut u32>,
) -> Vec<SavedKind> {
    let (listed, mut kinds) = (level.plan.entries.len() as u32, Vec::new());
    for entry in entries.filter(|entry| **entry >= listed) {
        let kind = Kind(*entry - listed);
        let place = kinds.iter().position(|&it| it == kind).unwrap_or_else(|| {
            kinds.push(kind);
            kinds.len() - 1
        });
        *entry = listed + place as u32;
    }
    let saved = kinds
        .into_iter()
        .map(|kind| match level.tables.first_entry(kind) {
            Some(entry) => SavedKind::Entry(entry),
            None => SavedKind::Name(level.def.kinds[kind].name.clone()),
        });
    saved.collect()
}

/// Undoes [`pack`]. `None` if the level lacks one of the kinds.
pub(super) fn unpack<'a>(
    level: &CompiledLevel,
    kinds: &[SavedKind],
    entries: impl Iterator<Item = &'a mut u32>,
) -> Option<()> {
    let find = |saved: &SavedKind| match saved {
        SavedKind::Entry(entry) => Some(level.plan.entries.get(entry.index())?.kind),
        SavedKind::Name(name) => level
            .def
            .kinds
            .ids()
            .find(|&it| level.def.kinds[it].name == *name),
    };
    let kinds = kinds.iter().map(find).collect::<Option<Vec<_>>>()?;
    let listed = level.plan.entries.len() as u32;
    for entry in entries.filter(|entry| **entry >= listed) {
        // A number that is not in the list is left for the checks to refuse.
        let kind = kinds.get((*entry - listed) as usize);
        *entry = kind.map_or(u32::MAX, |&kind| level.adoption_entry(kind).0);
    }
    Some(())
}

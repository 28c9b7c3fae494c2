//! Says which entries of a source's table cannot be picked now, and what their live weights are.

use std::collections::HashSet;

use wavesmith::authoring::{Blueprint, Cast, EntryDef, Item, PhaseId, SpawnId, TableId, Unit};
use wavesmith::{Activity, Reason, Status};

use super::conditions::Condition;
use super::labels::Labels;
use super::values::Frame;
use crate::Clock;

/// The most entries that one answer describes.
const MAX_DESCRIBED: usize = 12;

/// The table that an activity picks from, and its tag filter.
pub(super) fn table_of(level: &Blueprint, activity: Activity) -> Option<(TableId, u32)> {
    match activity {
        Activity::Phase(phase) => {
            let phase = &level.phases[PhaseId::from_index(phase as usize)];
            Some((phase.table(), phase.plain.tag_filter))
        }
        Activity::Spawn { spawn, .. } => {
            match level.spawns[SpawnId::from_index(spawn as usize)].cast {
                Cast::Table(table) => Some((table, 0)),
                Cast::Named(_) => None,
            }
        }
        Activity::Camp(camp) => Some((level.camps[camp].table, 0)),
        _ => None,
    }
}

/// The entry with this id, which is also how the source map knows it.
pub(super) fn find(level: &Blueprint, id: u32) -> Option<(Item, &EntryDef)> {
    level.tables.iter().enumerate().find_map(|(table, def)| {
        let entry = def.entries.iter().position(|entry| entry.plain.id == id)?;
        Some((Item::Entry { table, entry }, &def.entries[entry]))
    })
}

/// Its name, or its id in a level that has no names.
pub(super) fn name(entry: &EntryDef) -> String {
    match entry.name.as_str() {
        "" => format!("entry {}", entry.plain.id),
        name => name.to_owned(),
    }
}

pub(super) fn add_labels(labels: &mut Labels<'_>, status: &Status) {
    let director = labels.query.director;
    let level = director.level().blueprint();
    let mut tables = Vec::from_iter(table_of(level, status.activity));
    let (mut visited, mut described) = (HashSet::new(), 0);
    while let Some((table, tags)) = tables.pop() {
        let entries = level.tables[table].entries.iter().enumerate();
        for (entry, def) in entries.filter(|(_, def)| tags == 0 || def.plain.tags & tags != 0) {
            if described == MAX_DESCRIBED {
                return labels.add(None, "the other entries are left out".to_owned());
            }
            let (table, before) = (table.index(), labels.len());
            let is_open = describe(labels, Item::Entry { table, entry }, def, &status.reason);
            described += usize::from(labels.len() > before);
            let inner = def
                .inner_table()
                .filter(|&inner| is_open && visited.insert(inner));
            tables.extend(inner.map(|inner| (inner, 0)));
        }
    }
}

/// Returns whether its `from` has come and its `while` holds.
fn describe(labels: &mut Labels<'_>, item: Item, entry: &EntryDef, reason: &Reason) -> bool {
    let (director, mapped) = (labels.query.director, labels.query.source.item(item));
    let (name, field) = (name(entry), |name| mapped?.field(name));
    if entry.plain.from > director.now() {
        if *reason == Reason::NothingEligible {
            let from = Clock::of(director.level()).length(entry.plain.from);
            labels.add(
                field("from"),
                format!("{name} cannot be picked before {from}"),
            );
        }
        return false;
    }
    if let Some(expr) = &entry.gate {
        let gate = Condition {
            expr,
            mapped,
            field: "while",
            frame: Frame::TopLevel,
        };
        let false_parts = director.false_parts_of(expr);
        for &part in &false_parts {
            let (at, why) = gate.false_part(labels, part).unzip();
            let why = why.as_deref().unwrap_or("its `while` is false");
            labels.add(at, format!("{name} cannot be picked, since {why}"));
        }
        if !false_parts.is_empty() {
            return false;
        }
    }
    if let Some(weight) = &entry.live_weight
        && let Some(value) = labels
            .values
            .text(&weight.ops, Unit::Number, Frame::TopLevel)
    {
        labels.values.involve(&weight.ops);
        labels.add(
            field("weight"),
            format!("{name} has a weight of {value} now"),
        );
    }
    true
}

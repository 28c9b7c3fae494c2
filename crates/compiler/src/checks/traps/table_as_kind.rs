//! `entry rare` spawns a kind called `rare`, even if there is a table of that name.

use foldhash::HashMap;
use wavesmith::Kind;
use wavesmith::authoring::{Cast, Item, Subject, TableId};

use super::Traps;
use crate::words::quoted;
use crate::{Code, Diagnostic, Edit, Location, Mapped, Span};

pub(super) fn check(traps: &Traps<'_, '_, '_>) -> Vec<Diagnostic> {
    let (level, checker) = (traps.level, traps.checker);
    // A kind that is declared is meant.
    if !checker.lowered.program.kinds.is_empty() {
        return Vec::new();
    }
    let tables: HashMap<&str, _> = level
        .tables
        .enumerate()
        .map(|(id, it)| (&*it.name, id))
        .collect();
    let namesakes: HashMap<Kind, TableId> = (level.kinds.enumerate())
        .filter_map(|(kind, it)| Some((kind, *tables.get(&*it.name)?)))
        .filter(|&(kind, table)| {
            traps.spend_on_table(table) && !level.table_gives(table, Subject::Kind(kind))
        })
        .collect();
    let warn = |at: Location, table: TableId| {
        let name = &level.tables[table].name;
        let message = format!(
            "this spawns a kind called {0}, and not from the table {0}",
            quoted(name)
        );
        let definition = checker.mapped(Item::Table(table.index()))?.name;
        Some(
            Code::TableAsKind
                .warning(at, message)
                .with_label(definition, "the table"),
        )
    };
    let in_squad =
        |at, kind| {
            let warning = warn(at, *namesakes.get(&kind)?)?;
            Some(warning.with_help(
                "a squad holds only kinds: give the table an entry or a spawn of its own",
            ))
        };

    let mut found = Vec::new();
    for (table, def) in level.tables.iter().enumerate() {
        for (entry, def) in def.entries.iter().enumerate() {
            let Some(mapped) = checker.mapped(Item::Entry { table, entry }) else {
                continue;
            };
            let mut kinds = def
                .squad()
                .iter()
                .map(|it| level.named_entries[it.entry].kind);
            found.extend(kinds.find_map(|kind| in_squad(mapped.name, kind)));
            if let Some(&inner) = namesakes.get(&def.kind).filter(|_| def.contents.is_none()) {
                let warning = warn(mapped.field("kind").unwrap_or(mapped.name), inner);
                found.extend(warning.map(|it| with_fix(traps, it, mapped, inner)));
            }
        }
    }
    for (spawn, def) in level.spawns.iter().enumerate() {
        if let (Cast::Named(squad), Some(mapped)) = (&def.cast, checker.mapped(Item::Spawn(spawn)))
            && squad.len() > 1
        {
            let mut kinds = squad.iter().map(|&it| level.named_entries[it].kind);
            found.extend(kinds.find_map(|kind| in_squad(mapped.head, kind)));
        }
    }
    found
}

fn with_fix(
    traps: &Traps<'_, '_, '_>,
    warning: Diagnostic,
    entry: &Mapped,
    inner: TableId,
) -> Diagnostic {
    let name = traps.text(warning.location);
    let of_one_kind = ["cost", "count", "line", "ring", "offsets"];
    if of_one_kind.iter().any(|it| entry.field(it).is_some()) {
        return warning.with_help("an entry that picks from a table has the field `table`, and no cost, count or shape of its own");
    }
    let edit = match entry.field("kind") {
        None => Some(traps.set_field(entry, "table", name)),
        Some(value) => {
            let before = Span::new(entry.whole.span.start, value.span.start);
            let key = traps.text(value.file.at(before)).rfind("kind");
            key.map(|it| {
                Edit::new(
                    value.file.at(Span::new(before.start + it, before.end)),
                    "table: ",
                )
            })
        }
    };
    let warning = warning.with_help(format!("write `table: {name}` to pick from it"));
    // Otherwise the fix might make a circle.
    let is_flat = (traps.level.tables[inner].entries.iter()).all(|it| it.inner_table().is_none());
    match edit.filter(|_| is_flat) {
        Some(edit) => warning.with_fix_of_edits(format!("write `table: {name}`"), [edit]),
        None => warning,
    }
}

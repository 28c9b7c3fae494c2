//! Tables and entries are stored as a plain part in the schedule, kinds and names in lists of their
//! own, and the rest as extras in the script.

use alloc::vec::Vec;
use core::mem;

use super::forms::{enum_forms, stored_structs, struct_forms};
use super::{BAD_EXTRAS, StoredLevel, next_name};
use crate::base::{Damage, IdVec, NamedEntryId, TableId, WithId, require, sorted};
use crate::model::{Contents, EntryDef, Expr, Pick, Placement, SquadMember, Table, TableDef};

stored_structs! {
    /// What a table has beyond a plain one.
    TableExtras { 1: table: TableId, 2: placement: Placement, 64: live_cap: Option<Expr>, 65: pick: Option<Pick> }

    /// What an entry has beyond a plain one. `entry` is its `id`.
    EntryExtras {
        1: entry: u32, 2: count: Option<Expr>, 3: cap: Option<u32>, 4: placement: Placement,
        64: contents: Option<Contents>, 65: gate: Option<Expr>, 66: live_weight: Option<Expr>,
        67: live_cap: Option<Expr>, 68: with: Option<WithId>,
    }
}

struct_forms! {
    SquadMember { 1: entry: NamedEntryId, 2: count: Expr }
}

enum_forms! {
    Pick { 0: Random, 1: Shuffled, 2: InTurn }
    Contents { 0: Squad(squad: Vec<SquadMember>), 1: Table(table: TableId) }
}

pub(super) fn store(tables: IdVec<TableId, TableDef>, level: &mut StoredLevel) {
    for (table, def) in tables.ids().zip(tables) {
        let TableDef {
            name,
            entries,
            cap,
            placement,
            live_cap,
            pick,
        } = def;
        level.names.tables.push(name);
        let plain = entries.iter().map(|entry| entry.plain).collect();
        level.schedule.tables.push(Table {
            entries: plain,
            cap,
        });
        let pick = Some(pick).filter(|&pick| pick != Pick::Random);
        let extras = TableExtras {
            table,
            placement,
            live_cap,
            pick,
        };
        if extras
            != (TableExtras {
                table,
                ..TableExtras::default()
            })
        {
            level.script.table_extras.push(extras);
        }
        for def in entries {
            let is_plain = def.is_plain();
            let EntryDef {
                name,
                kind,
                plain,
                count,
                cap,
                placement,
                contents,
                gate,
                live_weight,
                live_cap,
                with,
            } = def;
            level.names.entries.push(name);
            level.entry_kinds.push(kind);
            if !is_plain {
                let entry = plain.id;
                level.script.entry_extras.push(EntryExtras {
                    entry,
                    count,
                    cap,
                    placement,
                    contents,
                    gate,
                    live_weight,
                    live_cap,
                    with,
                });
            }
        }
    }
}

pub(super) fn load(level: &mut StoredLevel) -> Result<IdVec<TableId, TableDef>, Damage> {
    require(
        level.entry_kinds.len() == level.schedule.entries().count(),
        "an entry has no kind",
    )?;
    let mut kinds = level.entry_kinds.iter();
    let mut table_names = mem::take(&mut level.names.tables).into_iter();
    let mut entry_names = mem::take(&mut level.names.entries).into_iter();
    let tables = level.schedule.tables.iter().map(|table| TableDef {
        name: next_name(&mut table_names),
        entries: (table.entries.iter().zip(&mut kinds))
            .map(|(&plain, &kind)| EntryDef {
                name: next_name(&mut entry_names),
                ..EntryDef::new(plain, kind)
            })
            .collect(),
        cap: table.cap,
        ..TableDef::default()
    });
    let mut tables = tables.collect();
    add_table_extras(&mut tables, mem::take(&mut level.script.table_extras))?;
    if !level.script.entry_extras.is_empty() {
        add_entry_extras(&mut tables, mem::take(&mut level.script.entry_extras))?;
    }
    Ok(tables)
}

fn add_table_extras(
    tables: &mut IdVec<TableId, TableDef>,
    extras: Vec<TableExtras>,
) -> Result<(), Damage> {
    let owners = sorted(extras.iter().map(|it| it.table.0));
    require(owners.is_sorted_by(|a, b| a < b), BAD_EXTRAS)?;
    for TableExtras {
        table,
        placement,
        live_cap,
        pick,
    } in extras
    {
        let pick = pick.unwrap_or_default();
        let def = tables.get_mut(table).ok_or(BAD_EXTRAS)?;
        let TableDef {
            name, entries, cap, ..
        } = mem::take(def);
        *def = TableDef {
            name,
            entries,
            cap,
            placement,
            live_cap,
            pick,
        };
    }
    Ok(())
}

fn add_entry_extras(
    tables: &mut IdVec<TableId, TableDef>,
    extras: Vec<EntryExtras>,
) -> Result<(), Damage> {
    let owners = sorted(extras.iter().map(|it| it.entry));
    require(owners.is_sorted_by(|a, b| a < b), BAD_EXTRAS)?;
    let mut entries: Vec<_> = tables
        .iter_mut()
        .flat_map(|table| &mut table.entries)
        .collect();
    let by_id = sorted(entries.iter().map(|it| it.plain.id).zip(0u32..));
    for EntryExtras {
        entry,
        count,
        cap,
        placement,
        contents,
        gate,
        live_weight,
        live_cap,
        with,
    } in extras
    {
        let found = by_id
            .binary_search_by_key(&entry, |it| it.0)
            .or(Err(BAD_EXTRAS))?;
        let def = &mut *entries[by_id[found].1 as usize];
        let EntryDef { kind, plain, .. } = *def;
        *def = EntryDef {
            name: mem::take(&mut def.name),
            kind,
            plain,
            count,
            cap,
            placement,
            contents,
            gate,
            live_weight,
            live_cap,
            with,
        };
    }
    Ok(())
}

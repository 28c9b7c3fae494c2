//! Things that hold others: tables, squads, segments and timers. The compiler reports these faults itself, so only a
//! damaged or edited asset gets this far with one.

use crate::base::{Damage, IdVec, Ratio, Segment, TableId, TimerId, require, sorted_set};
use crate::model::{Blueprint, Cast, Contents, Count, Op, Pacing, Price, Scope, TimerDef};

pub(super) fn check(def: &Blueprint) -> Result<(), Damage> {
    check_tables(def)?;
    check_prices(def)?;
    check_segments(def)?;
    check_timers(def)
}

fn check_tables(def: &Blueprint) -> Result<(), Damage> {
    let is_valid = |contents: &Contents| match contents {
        Contents::Squad(squad) => {
            (1..=Contents::MAX_SQUAD_KINDS).contains(&squad.len())
                && squad.iter().all(|it| def.named_entries.has(it.entry))
        }
        &Contents::Table(table) => def.tables.has(table),
    };
    require(
        def.entries().flat_map(|it| &it.contents).all(is_valid),
        "a squad or an inner table does not exist",
    )?;
    for table in def.tables.ids().filter(|&it| {
        def.tables[it]
            .entries
            .iter()
            .any(|it| it.inner_table().is_some())
    }) {
        let mut left = Contents::MAX_ENTRIES;
        require(
            fits(def, table, Contents::MAX_PATH, &mut left),
            "tables hold each other too deeply, or in a circle",
        )?;
    }
    Ok(())
}

fn fits(def: &Blueprint, table: TableId, depth_left: usize, entries_left: &mut usize) -> bool {
    let entries = &def.tables[table].entries;
    let Some(left) = entries_left
        .checked_sub(entries.len())
        .filter(|_| depth_left > 0)
    else {
        return false;
    };
    *entries_left = left;
    entries
        .iter()
        .filter_map(|it| it.inner_table())
        .all(|inner| fits(def, inner, depth_left - 1, entries_left))
}

fn check_prices(def: &Blueprint) -> Result<(), Damage> {
    let covers = |prices: &[Price], table: TableId| {
        let priced = sorted_set(prices.iter().map(|it| it.kind));
        let mut all = prices
            .iter()
            .all(|it| it.price > Ratio::ZERO && def.kinds.has(it.kind));
        for entry in def.tables.get(table).iter().flat_map(|it| &it.entries) {
            def.visit_kinds(entry, &mut |kind| {
                all &= priced.binary_search(&kind).is_ok()
            });
        }
        all
    };
    let spawns = def.spawns.iter().all(|spawn| {
        spawn.spend.as_ref().is_none_or(|prices| {
            matches!(spawn.cast, Cast::Table(table) if covers(prices, table))
                && spawn.count != Count::Endless
                && !matches!(spawn.pacing, Some(Pacing::Over(_)))
        })
    });
    let phases = def.phases.iter().all(|it| {
        it.spend
            .as_ref()
            .is_none_or(|prices| covers(prices, it.table()))
    });
    require(spawns && phases, "a `spend` lacks a price or a budget")
}

/// An outer segment is followed by its inner ones, which hold none.
fn check_segments(def: &Blueprint) -> Result<(), Damage> {
    let mut open = None::<Segment>;
    for (id, segment) in def.segments.enumerate() {
        require(
            segment.outer.is_none() || segment.outer == open,
            "a segment is not with the one that holds it",
        )?;
        open = segment.outer.or(Some(id));
    }
    Ok(())
}

fn check_timers(def: &Blueprint) -> Result<(), Damage> {
    const INVALID: Damage = "a `held` has no scope, or is nested too deeply";
    let mut sizes = IdVec::<TimerId, u32>::default();
    for TimerDef { scope, condition } in &def.timers {
        let exists = match *scope {
            Scope::Level => true,
            Scope::Segment(segment) => def.segments.has(segment),
            Scope::Stage { boss, stage } => def
                .bosses
                .get(boss)
                .is_some_and(|it| (stage as usize) < it.stages.len()),
            Scope::Death { boss } => def.bosses.has(boss),
        };
        let size = condition.ops.iter().try_fold(1u32, |size, op| match *op {
            Op::Held(inner) => Some(size.saturating_add(*sizes.get(inner)?)),
            _ => Some(size),
        });
        sizes.push(
            size.filter(|&size| exists && size <= TimerDef::MAX_NESTED)
                .ok_or(INVALID)?,
        );
    }
    Ok(())
}

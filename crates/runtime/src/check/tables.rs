//! The load checks of tables, entries and sets of the game's spots.

use alloc::vec::Vec;

use super::{Field, Item, Problem};
use crate::api::DirectorError;
use crate::base::sorted;
use crate::model::{Blueprint, Entry, Line};

/// Returns, for each table, whether it is valid enough to ask what a phase could pick from it.
pub(super) fn check(blueprint: &Blueprint, problems: &mut Vec<Problem>) -> Vec<bool> {
    let mut valid_tables = Vec::new();
    for (table, def) in blueprint.tables.iter().enumerate() {
        let mut is_valid = def.entries.iter().any(|entry| entry.plain.weight > 0);
        if !is_valid {
            let error = DirectorError::ZeroWeight { table };
            problems.push(Problem::new(error, Item::Table(table), Field::Whole));
        }
        for (entry, def) in def.entries.iter().enumerate() {
            let Entry {
                id,
                ref line,
                spots,
                ..
            } = def.plain;
            let item = Item::Entry { table, entry };
            for field in line.iter().flat_map(line_faults) {
                is_valid = false;
                problems.push(Problem::new(DirectorError::BadLine { id }, item, field));
            }
            if let Some(set) = spots.filter(|&set| set as usize >= blueprint.game_spots.len()) {
                let error = DirectorError::UnknownSpots { id, set };
                problems.push(Problem::new(error, item, Field::Spots));
            }
        }
        valid_tables.push(is_valid);
    }
    check_ids(blueprint, problems);
    for (set, spots) in blueprint.game_spots.iter().enumerate() {
        if spots.indexes.is_empty() {
            let error = DirectorError::EmptySpots { set };
            problems.push(Problem::new(error, Item::SpotSet(set), Field::Whole));
        }
    }
    valid_tables
}

fn line_faults(line: &Line) -> impl Iterator<Item = Field> {
    let count = if line.max > Line::MAX_MEMBERS {
        Some(Field::LineMax)
    } else {
        (line.min == 0 || line.min > line.max).then_some(Field::LineMin)
    };
    count.into_iter().chain(
        line.spread
            .iter()
            .any(|&spread| spread < 0)
            .then_some(Field::LineSpread),
    )
}

fn check_ids(blueprint: &Blueprint, problems: &mut Vec<Problem>) {
    let by_id = sorted(
        blueprint
            .tables
            .iter()
            .enumerate()
            .flat_map(|(table, def)| {
                let entries = def.entries.iter().enumerate();
                entries.map(move |(entry, it)| (it.plain.id, Item::Entry { table, entry }))
            }),
    );
    for same in by_id.chunk_by(|a, b| a.0 == b.0) {
        for &(id, item) in &same[1..] {
            problems.push(
                Problem::new(DirectorError::DuplicateEntry { id }, item, Field::Id)
                    .against(same[0].1),
            );
        }
    }
}

use alloc::vec::Vec;

use crate::authoring::{Field, Item, Problem};
use crate::sort::sorted;
use crate::{DirectorError, Entry, Line, Schedule};

/// Returns, for each table, whether it is sound enough to ask what a phase could pick from it.
pub(super) fn check(schedule: &Schedule, problems: &mut Vec<Problem>) -> Vec<bool> {
    let mut sound_tables = Vec::new();
    for (table, contents) in schedule.tables.iter().enumerate() {
        let mut sound = contents.entries.iter().any(|entry| entry.weight > 0);
        if !sound {
            problems.push(Problem::new(
                DirectorError::ZeroWeight { table },
                Item::Table(table),
                Field::Whole,
            ));
        }
        for (
            entry,
            &Entry {
                id, line, spots, ..
            },
        ) in contents.entries.iter().enumerate()
        {
            let item = Item::Entry { table, entry };
            for field in line.iter().flat_map(line_faults) {
                sound = false;
                problems.push(Problem::new(DirectorError::BadLine { id }, item, field));
            }
            if let Some(set) = spots.filter(|&set| set as usize >= schedule.spot_sets.len()) {
                problems.push(Problem::new(
                    DirectorError::UnknownSpots { id, set },
                    item,
                    Field::Spots,
                ));
            }
        }
        sound_tables.push(sound);
    }
    check_ids(schedule, problems);
    for (set, _) in schedule
        .spot_sets
        .iter()
        .enumerate()
        .filter(|(_, spots)| spots.is_empty())
    {
        problems.push(Problem::new(
            DirectorError::EmptySpots { set },
            Item::SpotSet(set),
            Field::Whole,
        ));
    }
    sound_tables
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

/// Each entry, in the order of their ids.
pub(super) fn by_id(schedule: &Schedule) -> Vec<(u32, Item)> {
    let tables = schedule.tables.iter().enumerate();
    sorted(tables.flat_map(|(table, contents)| {
        let entries = contents.entries.iter().enumerate();
        entries.map(move |(entry, it)| (it.id, Item::Entry { table, entry }))
    }))
}

fn check_ids(schedule: &Schedule, problems: &mut Vec<Problem>) {
    for same in by_id(schedule).chunk_by(|a, b| a.0 == b.0) {
        for &(id, item) in &same[1..] {
            problems.push(
                Problem::new(DirectorError::DuplicateEntry { id }, item, Field::Id)
                    .against(same[0].1),
            );
        }
    }
}

use alloc::vec::Vec;

use crate::base::sorted;
use crate::model::TableDef;

/// The list of a tag that every entry has.
const ANY_TAG: usize = 0;

/// Up to this many entries, a scan for each phase is quicker than an index.
const MAX_SCANNED: usize = 32;

/// Says whether a table has anything that a phase could pick.
pub(super) enum Reach<'a> {
    Scanned(&'a TableDef),
    Indexed(Index),
}

impl<'a> Reach<'a> {
    pub fn new(table: &'a TableDef) -> Self {
        match table.entries.len() {
            0..=MAX_SCANNED => Self::Scanned(table),
            _ => Self::Indexed(Index::new(table)),
        }
    }

    pub fn has_entry(&self, filter: u32, before: u64, room: u64) -> bool {
        match self {
            Self::Scanned(table) => table.entries.iter().map(|it| &it.plain).any(|it| {
                let is_tagged = filter == 0 || it.tags & filter != 0;
                it.weight > 0 && is_tagged && it.from < before && it.footprint() <= room
            }),
            Self::Indexed(index) => index.has_entry(filter, before, room),
        }
    }
}

pub(super) struct Index {
    /// For each tag, the ticks on which a smaller entry than any before opens, with its footprint.
    smallest: Vec<Vec<(u64, u64)>>,
}

impl Index {
    fn new(table: &TableDef) -> Self {
        let weighted = table
            .entries
            .iter()
            .map(|entry| &entry.plain)
            .zip(0u32..)
            .filter(|it| it.0.weight > 0);
        let mut smallest = Vec::<Vec<(u64, u64)>>::new();
        for (from, index) in sorted(weighted.map(|(entry, index)| (entry.from, index))) {
            let entry = &table.entries[index as usize].plain;
            for list in lists(entry.tags).chain([ANY_TAG]) {
                smallest.resize(smallest.len().max(list + 1), Vec::new());
                let records = &mut smallest[list];
                if records
                    .last()
                    .is_none_or(|&(_, least)| entry.footprint() < least)
                {
                    records.push((from, entry.footprint()));
                }
            }
        }
        Self { smallest }
    }

    fn has_entry(&self, filter: u32, before: u64, room: u64) -> bool {
        let tags = lists(filter).chain((filter == 0).then_some(ANY_TAG));
        tags.filter_map(|tag| self.smallest.get(tag))
            .any(|records| {
                let opened = &records[..records.partition_point(|&(from, _)| from < before)];
                opened
                    .last()
                    .is_some_and(|&(_, footprint)| footprint <= room)
            })
    }
}

/// The list of each tag, which comes after that of `ANY_TAG`.
fn lists(tags: u32) -> impl Iterator<Item = usize> {
    let bits = (0..u32::BITS - tags.leading_zeros()).filter(move |bit| tags >> bit & 1 == 1);
    bits.map(|bit| bit as usize + 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Kind;
    use crate::model::{Entry, EntryDef};

    #[test]
    fn the_index_agrees_with_a_scan() {
        let entry = |id: u32| {
            let plain = Entry {
                tags: id % 7,
                from: u64::from(id * 5 % 11),
                cost: 1 + id * 3 % 8,
                ..Entry::new(id, id % 3)
            };
            EntryDef::new(plain, Kind::from_index(0))
        };
        let table = TableDef {
            entries: (0..20).map(entry).collect(),
            ..TableDef::default()
        };
        let (scan, index) = (Reach::Scanned(&table), Index::new(&table));
        for case in 0..16 * 12 * 10 {
            let (filter, before, room) = (case as u32 % 16, case / 16 % 12, case / (16 * 12));
            assert_eq!(
                index.has_entry(filter, before, room),
                scan.has_entry(filter, before, room)
            );
        }
    }
}

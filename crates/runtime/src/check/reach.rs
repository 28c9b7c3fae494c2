use alloc::vec::Vec;

use crate::base::sorted;
use crate::model::TableDef;

/// The list of a tag that every entry has.
const ANY_TAG: usize = 0;

/// Says whether a table has anything that a phase could pick, without a scan for each phase.
pub(super) struct Reach {
    /// For each tag, the ticks on which a smaller entry than any before opens, with its footprint.
    smallest: Vec<Vec<(u64, u64)>>,
}

impl Reach {
    pub fn new(table: &TableDef) -> Self {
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

    pub fn has_entry(&self, filter: u32, before: u64, room: u64) -> bool {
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

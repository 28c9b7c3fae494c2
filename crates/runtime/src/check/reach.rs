use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use crate::Table;

/// Stands in for a tag that every entry has.
const ANY_TAG: u32 = u32::BITS;

/// Says whether a table has anything that a phase could pick, without a scan for each phase.
pub(super) struct Reach {
    /// For each tag, the ticks on which a smaller entry than any before opens, with its footprint.
    smallest: BTreeMap<u32, Vec<(u64, u64)>>,
}

impl Reach {
    pub fn new(table: &Table) -> Self {
        let mut entries: Vec<_> = table
            .entries
            .iter()
            .filter(|entry| entry.weight > 0)
            .collect();
        entries.sort_unstable_by_key(|entry| entry.from);
        let mut smallest = BTreeMap::<_, Vec<(u64, u64)>>::new();
        for entry in entries {
            for tag in bits(entry.tags).chain([ANY_TAG]) {
                let records = smallest.entry(tag).or_default();
                if records
                    .last()
                    .is_none_or(|&(_, footprint)| entry.footprint() < footprint)
                {
                    records.push((entry.from, entry.footprint()));
                }
            }
        }
        Self { smallest }
    }

    pub fn has_entry(&self, filter: u32, before: u64, room: u64) -> bool {
        let tags = bits(filter).chain((filter == 0).then_some(ANY_TAG));
        tags.filter_map(|tag| self.smallest.get(&tag))
            .any(|records| {
                let opened = &records[..records.partition_point(|&(from, _)| from < before)];
                opened
                    .last()
                    .is_some_and(|&(_, footprint)| footprint <= room)
            })
    }
}

fn bits(set: u32) -> impl Iterator<Item = u32> {
    (0..u32::BITS - set.leading_zeros()).filter(move |bit| set >> bit & 1 == 1)
}

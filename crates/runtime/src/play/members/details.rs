//! What some levels must remember of each order beyond its record: the way it was picked, its spot, its
//! warning and the values of its `with`s. A level that needs none of it keeps none.

use alloc::vec::Vec;
use core::num::NonZeroU32;
use core::ops::{Deref, Index, IndexMut};

use super::roster::Record;
use crate::base::NO_SPOT;
use crate::base::{EntryIndex, Ratio, SpotSet, clone_reusing_memory};
use crate::format::wire::{Reader, Wire, Writer};
use crate::model::{Contents, WithStep};
use crate::play::{CompiledLevel, ScriptState};

/// The entries that a pick went through, from the outermost table inwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Path {
    entries: [EntryIndex; Contents::MAX_PATH],
    length: u8,
}

impl Path {
    /// The same path, one entry longer.
    pub fn and(mut self, entry: EntryIndex) -> Self {
        self.entries[usize::from(self.length)] = entry;
        self.length += 1;
        self
    }
}

impl Deref for Path {
    type Target = [EntryIndex];

    #[inline]
    fn deref(&self) -> &[EntryIndex] {
        &self.entries[..self.length.into()]
    }
}

impl FromIterator<EntryIndex> for Path {
    fn from_iter<Entries: IntoIterator<Item = EntryIndex>>(entries: Entries) -> Self {
        entries.into_iter().fold(Self::default(), Self::and)
    }
}

impl Wire for Path {
    fn write(&self, out: &mut Writer<'_>) {
        out.list(self);
    }

    fn read(input: &mut Reader<'_>) -> Self {
        let entries = Vec::read(input);
        input.require(
            entries.len() <= Contents::MAX_PATH,
            "a pick goes through too many entries",
        );
        entries.into_iter().take(Contents::MAX_PATH).collect()
    }
}

/// The spot at which an order was placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spot {
    pub set: Option<SpotSet>,
    pub index: u32,
}

impl Default for Spot {
    fn default() -> Self {
        Self {
            set: None,
            index: NO_SPOT,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Details {
    /// The squad and `table:` entries that led to the record's own entry.
    pub via: Path,
    pub spot: Spot,
    /// How long before it the game was told.
    pub warn: u64,
    /// Derived.
    pub(super) chain: WithChain,
    is_free: bool,
}

/// The `with`s that apply to an order: one for each entry, and the source's, the segment's and the level's.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct WithChain {
    steps: [WithStep; Contents::MAX_PATH + 4],
    length: u8,
}

impl WithChain {
    pub(super) fn push(&mut self, step: WithStep) {
        self.steps[usize::from(self.length)] = step;
        self.length += 1;
    }
}

impl Deref for WithChain {
    type Target = [WithStep];

    fn deref(&self) -> &[WithStep] {
        &self.steps[..self.length.into()]
    }
}

impl Details {
    pub fn new(via: Path, spot: Spot, warn: u64) -> Self {
        Self {
            via,
            spot,
            warn,
            ..Self::default()
        }
    }

    pub fn steps(&self) -> &[WithStep] {
        &self.chain
    }
}

/// It counts from 1, so that a record which has none is no larger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct DetailsId(NonZeroU32);

impl DetailsId {
    fn new(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

#[derive(Debug, Default)]
pub(crate) struct DetailsList {
    items: Vec<Details>,
    /// Each item has room for the level's most values in one chain.
    values: Vec<Ratio>,
    free: Vec<DetailsId>,
}

clone_reusing_memory!(DetailsList {
    items,
    values,
    free
});

impl Index<DetailsId> for DetailsList {
    type Output = Details;

    fn index(&self, id: DetailsId) -> &Details {
        &self.items[id.index()]
    }
}

impl IndexMut<DetailsId> for DetailsList {
    fn index_mut(&mut self, id: DetailsId) -> &mut Details {
        &mut self.items[id.index()]
    }
}

impl DetailsList {
    pub fn values(&self, level: &CompiledLevel, id: DetailsId) -> &[Ratio] {
        &self.values[id.index() * level.withs.most_values..][..level.withs.most_values]
    }

    pub(super) fn values_mut(&mut self, level: &CompiledLevel, id: DetailsId) -> &mut [Ratio] {
        &mut self.values[id.index() * level.withs.most_values..][..level.withs.most_values]
    }

    /// The entries that led to a record's own.
    #[inline]
    pub fn via(&self, record: &Record) -> &[EntryIndex] {
        record.details.map_or(&[], |id| &self[id].via)
    }

    pub(super) fn push(&mut self, level: &CompiledLevel, details: Details) -> DetailsId {
        let id = self.free.pop().unwrap_or_else(|| {
            self.items.push(details);
            self.values
                .resize(self.items.len() * level.withs.most_values, Ratio::ZERO);
            DetailsId::new(self.items.len() - 1)
        });
        self[id] = details;
        id
    }
}

/// Records move between lists and are dropped in many places. So, once most of the items must be unused, those
/// that no record points at are found in one pass.
pub(super) fn collect_unused(state: &mut ScriptState) {
    let (list, records, pending) = (
        &mut state.details,
        &state.roster.records,
        state.respawns.pending(),
    );
    if list.free.is_empty() && list.items.len() >= 16 + 2 * (records.len() + pending.len()) {
        list.items.iter_mut().for_each(|item| item.is_free = true);
        records
            .iter()
            .chain(pending)
            .filter_map(|it| it.details)
            .for_each(|id| list[id].is_free = false);
        let free = list
            .items
            .iter()
            .enumerate()
            .filter(|(_, item)| item.is_free);
        list.free
            .extend(free.map(|(index, _)| DetailsId::new(index)));
    }
}

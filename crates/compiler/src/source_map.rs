//! From the parts of a blueprint back to the text.

use std::collections::BTreeMap;

use wavesmith::authoring::Item;

use crate::Location;

/// Where each part of a [`Blueprint`](wavesmith::authoring::Blueprint) was written.
#[derive(Clone, Debug, Default)]
pub struct SourceMap {
    pub(crate) items: BTreeMap<Item, Mapped>,
    pub(crate) durations: Vec<(Location, u64)>,
}

/// Where one part was written.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Mapped {
    /// All of it, with its block.
    pub whole: Location,
    /// From its keyword up to its block.
    pub head: Location,
    /// Its name, or its keyword if it has none.
    pub name: Location,
    /// Whether it has an error, so that the blueprint may hold a stand-in for one of its values.
    pub faulty: bool,
    pub(crate) fields: Vec<(&'static str, Location)>,
}

impl Mapped {
    /// The value of a field that was written, such as `rate`.
    ///
    /// Besides fields there are `span` (the times of a phase or lull), `after_spawns` and `on_clear` (the
    /// length of a phase's lulls) and `line` (the whole block, whose own fields are `line.count` and so on).
    pub fn field(&self, name: &str) -> Option<Location> {
        let mut fields = self.fields();
        fields.find_map(|(field, location)| (field == name).then_some(location))
    }

    /// Every [`field`](Self::field).
    pub fn fields(&self) -> impl Iterator<Item = (&'static str, Location)> {
        self.fields.iter().copied()
    }
}

impl SourceMap {
    /// Where an item was written.
    pub fn get(&self, item: Item) -> Option<&Mapped> {
        self.items.get(&item)
    }

    /// Every item, in the order of [`Item`].
    pub fn items(&self) -> impl Iterator<Item = (Item, &Mapped)> {
        self.items.iter().map(|(item, mapped)| (*item, mapped))
    }

    /// Every duration that is written as a number, with its nearest count of ticks, in the order of the text.
    pub fn durations(&self) -> &[(Location, u64)] {
        &self.durations
    }
}

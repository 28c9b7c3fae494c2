//! From the parts of a blueprint back to the text.

use std::collections::BTreeMap;

use wavesmith::authoring::{Item, Scope};

use crate::Location;
use crate::origin::{Origin, OriginId, Origins};

/// Where each part of a [`Blueprint`](wavesmith::authoring::Blueprint) was written.
#[derive(Clone, Debug, Default)]
pub struct SourceMap {
    pub(crate) items: BTreeMap<Item, Mapped>,
    pub(crate) rules: BTreeMap<(Scope, usize), Mapped>,
    pub(crate) scopes: BTreeMap<Scope, Mapped>,
    pub(crate) bosses: Vec<Mapped>,
    pub(crate) origins: Origins,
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
    pub(crate) origin: OriginId,
    pub(crate) fields: Vec<(&'static str, Location)>,
    pub(crate) steps: Vec<(&'static str, Vec<Location>)>,
}

impl Mapped {
    /// A part that is a single piece of text, such as a list of spots.
    pub(crate) fn at(location: Location, origin: OriginId) -> Self {
        Self {
            whole: location,
            head: location,
            name: location,
            origin,
            ..Self::default()
        }
    }

    /// The value of a field, such as `rate`, if it was written and could be read.
    ///
    /// Besides fields there are `span` (the times of a phase or lull), `after_spawns` and `on_clear` (the
    /// length of a phase's lulls) and `line` (the whole block, whose own fields are `line.count` and so on).
    /// A spawn has `count`, a segment `repeat`, a stage `when`, and a rule `head`, `every`, `times` and `until`.
    pub fn field(&self, name: &str) -> Option<Location> {
        let mut fields = self.fields.iter().copied();
        fields.find_map(|(field, location)| (field == name).then_some(location))
    }

    /// The part of a field's expression whose value the op at `index` gives.
    pub fn step(&self, name: &str, index: usize) -> Option<Location> {
        let steps = self.steps.iter().find(|(field, _)| *field == name);
        steps.map_or(self.field(name), |(_, steps)| steps.get(index).copied())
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

    /// Where one of a scope's rules was written. Bare actions, which are the first rule, map to the first of them.
    pub fn rule(&self, scope: Scope, index: usize) -> Option<&Mapped> {
        self.rules.get(&(scope, index))
    }

    /// How a part came to be in the level, innermost step first. Empty if the root file simply contains it.
    pub fn origins(&self, mapped: &Mapped) -> impl Iterator<Item = Origin> {
        self.origins.chain(mapped.origin)
    }

    /// Where a segment, stage or `on death` was written.
    pub fn scope(&self, scope: Scope) -> Option<&Mapped> {
        match scope {
            Scope::Level => self.get(Item::Level),
            Scope::Segment(segment) => self.get(Item::Segment(segment.index())),
            _ => self.scopes.get(&scope),
        }
    }
}

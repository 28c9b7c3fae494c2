//! From the parts of a blueprint back to the text.

use std::collections::BTreeMap;

use wavesmith::authoring::{Item, Scope, Unit};

use crate::Location;
use crate::item_map::ItemMap;
use crate::origin::{Origin, OriginId, Origins, TemplateUse, UseId, in_text};

/// Where each part of a [`Blueprint`](wavesmith::authoring::Blueprint) was written.
#[derive(Clone, Debug, Default)]
pub struct SourceMap {
    pub(crate) items: ItemMap<Mapped>,
    pub(crate) rules: BTreeMap<(Scope, usize), Mapped>,
    pub(crate) scopes: BTreeMap<Scope, Mapped>,
    pub(crate) bosses: Vec<Mapped>,
    pub(crate) expectations: Vec<MappedExpectation>,
    pub(crate) origins: Origins,
    pub(crate) comparisons: BTreeMap<Location, Unit>,
}

/// Where an expectation was written. Its own spans are always in the root file, so for one in a template they are
/// those of the `use`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct MappedExpectation {
    /// The `expect` block.
    pub block: Mapped,
    /// The condition of each check.
    pub checks: Vec<Mapped>,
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
    /// Moves every location from its use's copy of a file to the file itself.
    pub(crate) fn move_to_text(&mut self) {
        let Self {
            items,
            rules,
            scopes,
            bosses,
            expectations,
            origins,
            comparisons,
        } = self;
        *comparisons =
            BTreeMap::from_iter(comparisons.iter().map(|(&at, &unit)| (in_text(at), unit)));
        let checks = expectations
            .iter_mut()
            .flat_map(|it| it.checks.iter_mut().chain([&mut it.block]));
        let parts = items
            .values_mut()
            .chain(rules.values_mut())
            .chain(scopes.values_mut());
        for mapped in parts.chain(bosses).chain(checks) {
            let Mapped {
                whole,
                head,
                name,
                faulty: _,
                origin: _,
                fields,
                steps,
            } = mapped;
            let fields = fields.iter_mut().map(|(_, at)| at);
            let steps = steps.iter_mut().flat_map(|(_, steps)| steps);
            for at in [whole, head, name].into_iter().chain(fields).chain(steps) {
                *at = in_text(*at);
            }
        }
        for it in &mut origins.uses {
            it.at = in_text(it.at);
        }
    }

    /// Every use of a template, each before those inside it. Index it with [`UseId::index`].
    pub fn uses(&self) -> &[TemplateUse] {
        &self.origins.uses
    }

    /// As [`uses`](Self::uses), each with its id.
    pub fn uses_with_ids(&self) -> impl Iterator<Item = (UseId, &TemplateUse)> {
        (0..).map(UseId).zip(&self.origins.uses)
    }

    /// The innermost use that a part is in.
    pub fn use_of(&self, mapped: &Mapped) -> Option<UseId> {
        self.origins(mapped).find_map(|step| match step {
            Origin::Use(id) => Some(id),
            Origin::Import(_) => None,
        })
    }

    /// The uses that a part is in, innermost first.
    pub fn uses_around(&self, mapped: &Mapped) -> impl Iterator<Item = &TemplateUse> {
        self.origins(mapped).filter_map(|step| match step {
            Origin::Use(id) => Some(&self.origins.uses[id.index()]),
            Origin::Import(_) => None,
        })
    }

    /// Where each of the model's expectations was written.
    pub fn expectations(&self) -> &[MappedExpectation] {
        &self.expectations
    }

    /// The unit of the two sides of the comparison that is written exactly there, unless it is constant.
    pub fn compared_unit(&self, at: Location) -> Option<Unit> {
        self.comparisons.get(&at).copied()
    }

    /// Where an item was written.
    pub fn get(&self, item: Item) -> Option<&Mapped> {
        self.items.get(item)
    }

    /// Every item, in the order of [`Item`].
    pub fn items(&self) -> impl Iterator<Item = (Item, &Mapped)> {
        self.items.iter()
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

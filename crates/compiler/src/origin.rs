//! How each item came to be part of the level, so that tools can show the path from the root file to it.

use wavesmith_syntax::{copy_number, file_copy};

use crate::{FileId, Location, SymbolId};

/// One step on the way from the root file to an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// An `import`, at its quoted path. A file that is imported twice comes from the first.
    Import(Location),
    /// The `use` of a template.
    Use(UseId),
}

/// One of a level's [uses](crate::internal::SourceMap::uses).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct UseId(pub(crate) u32);

impl UseId {
    /// Its position among the level's uses.
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The copy of `file` that this use reads its template from. Every location in a use therefore says which use it
    /// is in, without any pass having to carry that along, until [`in_text`] removes it from the results.
    pub(crate) fn copy_of(self, file: FileId) -> FileId {
        file_copy(file, self.0 + 1)
    }

    /// The use whose copy `file` is, if any.
    pub(crate) fn of(file: FileId) -> Option<Self> {
        copy_number(file).checked_sub(1).map(Self)
    }
}

/// The place in the text, whichever use it was read in.
pub(crate) fn in_text(at: Location) -> Location {
    file_copy(at.file, 0).at(at.span)
}

/// One expansion of a template. A `use` inside a template has one for each use of that template.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TemplateUse {
    /// The `use` statement. For an assumed use without a parent, the name of the template.
    pub at: Location,
    /// The template.
    pub template: SymbolId,
    /// What tells it from every other use in the level: the names of what encloses it, and its `as` name or its
    /// template's, as in `cellar.room` or `cellar.room.wave#2`.
    pub name: String,
    /// The use whose template holds this one.
    pub parent: Option<UseId>,
    /// Whether it was made up, or is inside one that was, to check a template that nothing uses. Nothing of such a
    /// use is in the level.
    pub is_assumed: bool,
}

/// A chain of [`Origin`]s. The default is the empty chain of what is written in the root file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct OriginId(Option<u32>);

/// Every chain of a level. Chains share their outer steps, so extending one takes constant space.
#[derive(Clone, Debug, Default)]
pub(crate) struct Origins {
    links: Vec<(Origin, OriginId)>,
    pub uses: Vec<TemplateUse>,
}

impl Origins {
    /// The chain `outer`, with one more step.
    pub fn extend(&mut self, outer: OriginId, step: Origin) -> OriginId {
        self.links.push((step, outer));
        OriginId(Some(self.links.len() as u32 - 1))
    }

    /// The steps of a chain, innermost first.
    pub fn chain(&self, id: OriginId) -> impl Iterator<Item = Origin> {
        let link = |id: OriginId| id.0.map(|index| self.links[index as usize]);
        std::iter::successors(link(id), move |&(_, outer)| link(outer)).map(|(step, _)| step)
    }

    /// The uses that a location is in, innermost first.
    pub fn uses_around(&self, at: Location) -> impl Iterator<Item = UseId> {
        std::iter::successors(UseId::of(at.file), |it| self.uses[it.index()].parent)
    }

    /// The name of the innermost use that a location is in; empty if there is none.
    pub fn use_name(&self, at: Location) -> &str {
        UseId::of(at.file).map_or("", |it| &self.uses[it.index()].name)
    }

    /// For a location in a template, the outermost `use` that led to it; otherwise itself.
    pub fn outside_templates(&self, at: Location) -> Location {
        let outermost = self.uses_around(at).last();
        outermost.map_or(at, |it| self.uses[it.index()].at)
    }

    pub fn is_assumed(&self, at: Location) -> bool {
        UseId::of(at.file).is_some_and(|it| self.uses[it.index()].is_assumed)
    }

    pub fn is_imported(&self, id: OriginId) -> bool {
        self.chain(id).any(|step| matches!(step, Origin::Import(_)))
    }
}

//! How each item came to be part of the level, so that tools can show the path from the root file to it.

use crate::Location;

/// One step on the way from the root file to an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// An `import`, at its quoted path. A file that is imported twice comes from the first.
    Import(Location),
}

/// A chain of [`Origin`]s. The default is the empty chain of what is written in the root file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct OriginId(Option<u32>);

/// Every chain of a level. Chains share their outer steps, so extending one takes constant space.
#[derive(Clone, Debug, Default)]
pub(crate) struct Origins {
    links: Vec<(Origin, OriginId)>,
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

    pub fn is_imported(&self, id: OriginId) -> bool {
        self.chain(id).any(|step| matches!(step, Origin::Import(_)))
    }
}

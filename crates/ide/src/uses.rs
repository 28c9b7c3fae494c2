//! Indexes the uses of templates, so that a feature can go from a template or a `use` to the parts that it became.

use std::collections::BTreeMap;

use wavesmith::authoring::Item;
use wavesmith_compiler::Location;
use wavesmith_compiler::internal::{Model, SymbolId, SymbolKind, UseId};

#[derive(Default)]
pub(crate) struct UseIndex {
    /// The parts that are in no template.
    outside: Vec<Item>,
    /// By use.
    contents: Vec<Contents>,
    /// Each template's uses, in the order of the level. An assumed use comes last.
    by_template: BTreeMap<SymbolId, Vec<UseId>>,
    /// The uses of each `use` statement, by its head. One in a template has several.
    by_statement: BTreeMap<Location, Vec<UseId>>,
}

/// What one use has in its template's own lines.
#[derive(Default)]
struct Contents {
    parts: Vec<Item>,
    uses: Vec<UseId>,
    parameters: Vec<SymbolId>,
}

impl UseIndex {
    pub(crate) fn new(model: &Model) -> Self {
        let mut index = Self::default();
        for (id, it) in model.map.uses_with_ids() {
            index.contents.push(Contents::default());
            index.by_template.entry(it.template).or_default().push(id);
            index.by_statement.entry(it.at).or_default().push(id);
            if let Some(parent) = it.parent {
                index.contents[parent.index()].uses.push(id);
            }
        }
        for (part, mapped) in model.map.items().filter(|(part, _)| *part != Item::Level) {
            match model.map.use_of(mapped) {
                Some(id) => index.contents[id.index()].parts.push(part),
                None => index.outside.push(part),
            }
        }
        for (id, symbol) in model.names.symbols() {
            if let (SymbolKind::Parameter, Some(owner)) = (symbol.kind, symbol.in_use) {
                index.contents[owner.index()].parameters.push(id);
            }
        }
        index
    }

    pub(crate) fn of_template(&self, template: SymbolId) -> &[UseId] {
        self.by_template.get(&template).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn of_statement(&self, head: Location) -> &[UseId] {
        self.by_statement.get(&head).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn parameters(&self, id: UseId) -> &[SymbolId] {
        &self.contents[id.index()].parameters
    }

    /// The parts that are written in a use's template, or with `None` in no template.
    pub(crate) fn own_parts(&self, id: Option<UseId>) -> &[Item] {
        id.map_or(&self.outside, |id| &self.contents[id.index()].parts)
    }

    /// The parts of a use and of the uses in it, in the order of [`Item`].
    pub(crate) fn all_parts(&self, id: UseId) -> Vec<Item> {
        let (mut parts, mut pending) = (Vec::new(), vec![id]);
        while let Some(id) = pending.pop() {
            parts.extend(&self.contents[id.index()].parts);
            pending.extend(&self.contents[id.index()].uses);
        }
        parts.sort_unstable();
        parts
    }
}

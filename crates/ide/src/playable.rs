//! Decides which parts can be played, so that a level with errors still shows figures for its sound parts and never
//! shows wrong ones.

use std::collections::BTreeMap;

use wavesmith::authoring::{Blueprint, Item};
use wavesmith_compiler::internal::{Mapped, Model, SourceMap, parsed};
use wavesmith_compiler::{Compilation, FileId, Location, Sources, Span};
use wavesmith_sim::SegmentPreview;

use crate::tree;
use crate::valid_parts::compile_valid_parts;

pub(crate) struct PlayableLevel {
    pub preview: SegmentPreview,
    /// `None` for a level without errors.
    valid: Option<ValidParts>,
}

/// A level without the items that have errors. Its parts have other numbers than in the whole level.
struct ValidParts {
    blueprint: Blueprint,
    parts: BTreeMap<Identity, Item>,
    /// What was left out, and each `use` of a template that lost something.
    incomplete: Vec<Location>,
}

/// Where a part is written, and the name of the use that it is in.
type Identity = (Location, Option<String>);

impl PlayableLevel {
    /// `None` if the level's errors leave nothing that can be played.
    pub(crate) fn new(sources: &Sources, compilation: &Compilation) -> Option<Self> {
        let whole = &compilation.internal;
        let valid = match compilation.has_errors() {
            true => Some(ValidParts::new(sources, compilation)?),
            false => None,
        };
        let blueprint = valid.as_ref().map_or(&whole.blueprint, |it| &it.blueprint);
        let preview = SegmentPreview::new(blueprint.clone())?;
        Some(Self { preview, valid })
    }

    /// The level that [`preview`](Self::preview) was made from.
    pub(crate) fn blueprint<'a>(&'a self, whole: &'a Model) -> &'a Blueprint {
        self.valid
            .as_ref()
            .map_or(&whole.blueprint, |it| &it.blueprint)
    }

    /// What a part of the whole level is in the playable one, unless some of it was left out.
    pub(crate) fn part(&self, whole: &Model, part: Item) -> Option<Item> {
        let Some(valid) = &self.valid else {
            return Some(part);
        };
        let mapped = whole
            .map
            .get(part)
            .filter(|it| self.is_complete(it.whole))?;
        valid.parts.get(&identity(&whole.map, mapped)).copied()
    }

    /// Whether nothing was left out of some text, or of the templates that it uses.
    pub(crate) fn is_complete(&self, text: Location) -> bool {
        let mut incomplete = self.valid.iter().flat_map(|it| &it.incomplete);
        !incomplete.any(|it| it.file == text.file && overlap(it.span, text.span))
    }
}

impl ValidParts {
    fn new(sources: &Sources, compilation: &Compilation) -> Option<Self> {
        let (valid, left_out) = compile_valid_parts(sources, compilation)?;
        let Model { blueprint, map, .. } = valid.internal;
        let parts = map.items().filter(|(part, _)| *part != Item::Level);
        let whole = &compilation.internal;

        let (root, uses) = (&parsed(sources, FileId::ROOT).tree, whole.map.uses());
        let holders = left_out
            .iter()
            .filter_map(|it| tree::item_from(root, it.start));
        let mut holders: Vec<_> = holders.map(|it| it.span()).collect();
        holders.dedup();
        let mut is_incomplete = vec![false; uses.len()];
        // Each use comes after the one that holds it.
        for (index, it) in uses.iter().enumerate().rev() {
            let name = whole.names.symbol(it.template).definition;
            is_incomplete[index] |=
                name.file == FileId::ROOT && holders.iter().any(|it| overlap(*it, name.span));
            if let Some(parent) = it.parent {
                is_incomplete[parent.index()] |= is_incomplete[index];
            }
        }
        let incomplete_uses = uses
            .iter()
            .zip(is_incomplete)
            .filter_map(|(it, is)| is.then_some(it.at));
        let left_out = left_out.into_iter().map(|it| FileId::ROOT.at(it));
        Some(Self {
            blueprint,
            parts: parts
                .map(|(part, mapped)| (identity(&map, mapped), part))
                .collect(),
            incomplete: left_out.chain(incomplete_uses).collect(),
        })
    }
}

fn identity(map: &SourceMap, mapped: &Mapped) -> Identity {
    let innermost = map.uses_around(mapped).next();
    (mapped.whole, innermost.map(|it| it.name.clone()))
}

fn overlap(left: Span, right: Span) -> bool {
    left.start < right.end && right.start < left.end
}

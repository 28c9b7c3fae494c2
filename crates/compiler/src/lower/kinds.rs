//! Kinds, with what they inherit.

use std::collections::HashMap;

use wavesmith::authoring::{Property, PropertyValue, Term, Unit};
use wavesmith_syntax::Head;

use super::properties::Written;
use super::{Declaration, Lowerer, Space};
use crate::Diagnostic;
use crate::eval::Role;
use crate::graph::dependency_order;
use crate::words::quoted;

/// How long a chain of `extends` may be. Each link copies all that it inherits.
const MAX_ANCESTORS: usize = 64;

impl<'a> Lowerer<'a> {
    pub(super) fn lower_kinds(&mut self) {
        let kinds = self.declared.kinds.clone();
        self.kind_costs = vec![Some(1); self.blueprint.kinds.len()];
        let mut own = vec![Vec::new(); kinds.len()];
        for (index, parent) in self.inheritance(&kinds, Space::Kind) {
            let kind = kinds[index];
            let written = self.properties(kind.file, kind.statement.block.as_ref(), None);
            let inherited =
                parent.map_or(&[][..], |parent| &self.blueprint.kinds[parent].properties);
            let properties = merge(inherited, &written);
            let cost = written
                .iter()
                .find(|it| it.property.name == "cost")
                .and_then(|it| it.node);
            self.kind_costs[index] = match cost {
                Some(node) => self.whole(node.in_role(Role::Word("cost"))),
                None => parent.map_or(Some(1), |parent| self.kind_costs[parent]),
            };
            if let Some(parent) = parent {
                self.check_overrides(&written, &[parent as u32]);
            }
            self.blueprint.kinds[index].properties = properties;
            own[index] = written;
        }
        self.check_spellings(&own);
    }

    /// Each of some declarations with the one that it extends, parents first.
    pub(super) fn inheritance(
        &mut self,
        declared: &[Declaration<'a>],
        space: Space,
    ) -> Vec<(usize, Option<usize>)> {
        let parent_name = |it: Declaration<'a>| match &it.statement.head {
            Head::Kind { parent, .. } | Head::Volume { parent, .. } => parent.as_ref(),
            _ => None,
        };
        let mut edges = Vec::new();
        for &it in declared {
            let parent = parent_name(it).and_then(|name| {
                self.head(it.statement, |this| {
                    this.resolve_symbol(it.file, name, space)
                })
            });
            if let Some(symbol) = it.symbol {
                self.symbols.get_mut(symbol).parent = parent;
            }
            edges.push(Vec::from_iter(
                parent.map(|parent| self.symbols.slot(parent)),
            ));
        }
        let parent_at = |it: Declaration<'a>| it.file.at(parent_name(it).unwrap_or(it.name).span);
        let ordering = dependency_order(&edges);
        for cycle in &ordering.cycles {
            edges[cycle.from].clear();
            if let Some(symbol) = declared[cycle.from].symbol {
                self.symbols.get_mut(symbol).parent = None;
            }
            let message = cycle.describe("extends", |index| &declared[index].name.text);
            self.report(
                Diagnostic::error("extends-circle", parent_at(declared[cycle.from]), message)
                    .with_help("one of them must extend nothing"),
            );
        }
        let (mut depths, mut reported) = (vec![0; declared.len()], false);
        let with_parent = |index: usize| {
            let parent = edges[index].first().copied();
            depths[index] = parent.map_or(0, |parent| depths[parent] + 1);
            if depths[index] > MAX_ANCESTORS && !std::mem::replace(&mut reported, true) {
                let message = format!("`extends` may go at most {MAX_ANCESTORS} deep");
                self.report(Diagnostic::error(
                    "too-complex",
                    parent_at(declared[index]),
                    message,
                ));
            }
            (index, parent.filter(|_| depths[index] <= MAX_ANCESTORS))
        };
        ordering.order.into_iter().map(with_parent).collect()
    }

    /// Warns of a property whose value is of another type than that of the one it replaces.
    pub(super) fn check_overrides(&mut self, written: &[Written<'a>], kinds: &[u32]) {
        for (new, &kind) in written
            .iter()
            .flat_map(|it| kinds.iter().map(move |kind| (it, kind)))
        {
            let kind = &self.blueprint.kinds[kind as usize];
            let old = kind
                .properties
                .iter()
                .take(1024)
                .find(|it| it.name == new.property.name);
            if let Some((old, node)) = old.zip(new.node)
                && let (Some(was), Some(is)) =
                    (type_noun(&old.value), type_noun(&new.property.value))
                && was != is
            {
                let message = format!(
                    "{} is {is} here, but {was} in {}",
                    quoted(&old.name),
                    quoted(&kind.name)
                );
                self.report(
                    Diagnostic::warning("changed-type", node.at(), message).with_help(
                        "the game reads both in the same way, so give them the same type and unit",
                    ),
                );
            }
        }
    }

    /// Warns of a property that one kind has, where others have one that is nearly the same.
    fn check_spellings(&mut self, own: &[Vec<Written<'a>>]) {
        let mut names: Vec<(&str, &Written<'a>, usize)> = Vec::new();
        let mut places = HashMap::new();
        for written in own.iter().flatten() {
            let name = written.property.name.as_str();
            let place = *places.entry(name).or_insert(names.len());
            match names.get_mut(place) {
                Some((_, _, count)) => *count += 1,
                None => names.push((name, written, 1)),
            }
        }
        for written in own {
            for it in written {
                let name = it.property.name.as_str();
                let place = places[name];
                if names[place].2 > 1 || name == "cost" {
                    continue;
                }
                // Of two spellings that are each used once, the later is the slip.
                let settled = names
                    .iter()
                    .enumerate()
                    .take(256)
                    .filter(|(other, it)| it.2 > 1 || *other < place);
                let candidates = settled.map(|(_, it)| it.0).chain(["cost"]);
                let meant = self.speller.surely(name, candidates);
                if let Some(meant) =
                    meant.filter(|meant| !written.iter().any(|it| it.property.name == *meant))
                {
                    let example = places.get(meant).map(|&place| names[place].1.key);
                    self.warn_misspelt_property(it, meant, example);
                }
            }
        }
    }
}

/// Inherited properties keep their places.
fn merge(inherited: &[Property], written: &[Written<'_>]) -> Vec<Property> {
    let places: HashMap<_, _> = inherited
        .iter()
        .enumerate()
        .map(|(place, it)| (&it.name, place))
        .collect();
    let mut properties = inherited.to_vec();
    for Written { property, .. } in written {
        match places.get(&property.name) {
            Some(&place) => properties[place] = property.clone(),
            None => properties.push(property.clone()),
        }
    }
    properties
}

/// `None` for a list, since one of a single item may drop its brackets, and for a stand-in.
fn type_noun(value: &PropertyValue) -> Option<&'static str> {
    Some(match value {
        PropertyValue::Scalar(Unit::Condition, Term::Fixed(_) | Term::Read(_)) => "true or false",
        PropertyValue::Scalar(unit, _) | PropertyValue::Draw { unit, .. } => {
            crate::words::unit_noun(*unit)
        }
        PropertyValue::Text(_) | PropertyValue::Name(_) => "text or a name",
        PropertyValue::Vector(_) => "a vector",
        PropertyValue::Record(_) => "a block",
        PropertyValue::List(_) => return None,
    })
}

//! Kinds, with what they inherit.

use std::collections::HashMap;

use wavesmith::authoring::{Property, PropertyValue, Term, Unit};

use super::properties::Written;
use super::{Lowerer, Space, copies};
use crate::Code;
use crate::eval::Role;
use crate::words::quoted;

impl<'a> Lowerer<'a> {
    pub(super) fn lower_kinds(&mut self) {
        let kinds = self.declared.kinds.clone();
        self.kind_costs = vec![Some(1); self.blueprint.kinds.len()];
        let mut own = vec![Vec::new(); kinds.len()];
        let mut sizes = vec![0; kinds.len()];
        for (index, parent) in self.inheritance(&kinds, Space::Kind) {
            let kind = kinds[index];
            let written = self.properties(kind.file, kind.statement.block.as_ref(), None);
            let parent =
                parent.filter(|&parent| self.copy(kind.name_at(), sizes[parent]).is_some());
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
            sizes[index] = copies::size(&properties);
            self.blueprint.kinds[index].properties = properties;
            own[index] = written;
        }
        self.check_spellings(&own);
    }

    /// Warns of a property whose value is of another type than that of the one it replaces.
    pub(super) fn check_overrides(&mut self, written: &[Written<'a>], kinds: &[u32]) {
        for (new, &kind) in written
            .iter()
            .flat_map(|it| kinds.iter().map(move |kind| (it, kind)))
        {
            let kind = &self.blueprint.kinds[kind as usize];
            let known = self.speller.affordable(&kind.properties);
            let old = known.iter().find(|it| it.name == new.property.name);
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
                self.report(Code::ChangedType.warning(node.at(), message).with_help(
                    "the game reads both in the same way, so give them the same type and unit",
                ));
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

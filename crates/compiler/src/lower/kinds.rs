//! Kinds, with what they inherit.

use foldhash::{HashMap, HashMapExt};
use wavesmith::Kind;
use wavesmith::authoring::{KindDef, Property, PropertyValue, SharedList, Unit};

use super::Context;
use super::inheritance::parents_first;
use super::kind_properties::{Key, Outline, lower_own_properties};
use super::properties::misspelt_property;
use crate::Code;
use crate::eval::{Evaluator, Layer, Node, Role, copies};
use crate::report::Reports;
use crate::resolve::Space;
use crate::words::quoted;

pub(super) fn lower_kinds(cx: &mut Context<'_>) {
    let program = cx.program;
    let members = program
        .kinds
        .iter()
        .map(|&id| program[id].block.members.len());
    let (mut keys, mut outline) = (Vec::with_capacity(members.sum()), Outline::default());
    let mut key_ranges = vec![0..0; program.kinds.len()];
    let mut sizes = vec![0; program.kinds.len()];
    for (index, parent) in parents_first(cx, &program.kinds, Space::Kind) {
        let item = &program[program.kinds[index]];
        let errors_before = cx.eval.reporter.error_count();
        let first_key = keys.len();
        let own = lower_own_properties(cx, item, &mut keys, &mut outline);
        let written = &keys[first_key..];
        let Context { eval, level, .. } = cx;
        let parent =
            parent.filter(|&parent| eval.count_copies(item.name_at(), sizes[parent]).is_some());
        let parent = parent.map(Kind::from_index);
        let inherited = parent.map_or(&[][..], |parent| &level.kind(parent).properties);
        let own_cost = written.iter().find(|it| it.name == "cost");
        let cost = match own_cost.and_then(|it| it.node) {
            Some(node) => eval.whole(node.in_role(Role::Word("cost"))),
            None => parent.map_or(Some(1), |parent| level.kind_cost(parent)),
        };
        if let Some(parent) = parent {
            let values = own.iter().zip(written.iter().map(|it| it.node));
            check_overridden_types(eval, values, &[level.kind(parent)]);
        }
        for (key, property) in written.iter().zip(&own) {
            (eval.bases).note(key.name, &property.value, Layer::Kind, key.at);
        }
        let properties = merge(inherited, own);
        sizes[index] = copies::size(&properties);
        level.set_kind(Kind::from_index(index), properties, cost);
        let lacks_parent = parent.is_none()
            && matches!(
                item.statement.head,
                wavesmith_syntax::Head::Kind {
                    parent: Some(_),
                    ..
                }
            );
        if eval.reporter.error_count() > errors_before
            || item.block.damaged
            || lacks_parent
            || parent.is_some_and(|it| level.kind_is_faulty(it))
        {
            level.mark_kind_faulty(Kind::from_index(index));
        }
        key_ranges[index] = first_key..keys.len();
    }
    let own = Vec::from_iter(key_ranges.into_iter().map(|range| &keys[range]));
    check_spellings(&mut cx.eval, &own);
}

/// Warns of a property whose value has another type than the value that it replaces in one of `kinds`.
pub(super) fn check_overridden_types<'p>(
    eval: &mut Evaluator<'_>,
    written: impl Iterator<Item = (&'p Property, Option<Node<'p>>)>,
    kinds: &[&KindDef],
) {
    for ((new, node), kind) in written.flat_map(|it| kinds.iter().map(move |kind| (it, kind))) {
        let known = eval.speller.affordable(&kind.properties);
        let old = known.iter().find(|it| it.name == new.name);
        if let Some((old, node)) = old.zip(node)
            && let (Some(was), Some(is)) = (type_noun(&old.value), type_noun(&new.value))
            && was != is
        {
            let message = format!(
                "{} is {is} here, but {was} in {}",
                quoted(&old.name),
                quoted(&kind.name)
            );
            let help = "the game reads both in the same way, so give them the same type and unit";
            eval.report(
                Code::ChangedType
                    .warning(node.at(), message)
                    .with_help(help),
            );
        }
    }
}

/// Warns of a property that only one kind has, if other kinds have one with nearly the same name.
fn check_spellings(eval: &mut Evaluator<'_>, own: &[&[Key<'_>]]) {
    // Each name, with its first use and its number of uses.
    let mut names: Vec<(&str, &Key<'_>, usize)> = Vec::new();
    let mut positions = HashMap::new();
    for written in own.iter().copied().flatten() {
        let name = written.name;
        let position = *positions.entry(name).or_insert(names.len());
        match names.get_mut(position) {
            Some((_, _, count)) => *count += 1,
            None => names.push((name, written, 1)),
        }
    }
    if names.iter().all(|&(_, _, count)| count > 1) {
        return;
    }
    for &written in own {
        for it in written {
            let name = it.name;
            let position = positions[name];
            if names[position].2 > 1 || name == "cost" {
                continue;
            }
            // Of two spellings that are each used once, the later is taken to be the typo.
            let others = names.iter().enumerate().take(256);
            let established = others.filter(|(other, it)| it.2 > 1 || *other < position);
            let candidates = established.map(|(_, it)| it.0).chain(["cost"]);
            if let Some(meant) = eval.speller.surely(name, candidates)
                && !written.iter().any(|it| it.name == meant)
            {
                let mut warning = misspelt_property(name, it.at, meant);
                if let Some(&example) = positions.get(meant) {
                    warning =
                        warning.with_label(names[example].1.at, "this kind has the other spelling");
                }
                eval.report(warning);
            }
        }
    }
}

/// Inherited properties keep their positions.
fn merge(inherited: &[Property], own: SharedList<Property>) -> SharedList<Property> {
    if inherited.is_empty() {
        return own;
    }
    let places: HashMap<_, _> = inherited
        .iter()
        .enumerate()
        .map(|(place, it)| (&it.name, place))
        .collect();
    let mut properties = Vec::with_capacity(inherited.len() + own.len());
    properties.extend_from_slice(inherited);
    for property in own.iter().cloned() {
        match places.get(&property.name) {
            Some(&place) => properties[place] = property,
            None => properties.push(property),
        }
    }
    properties.into()
}

/// `None` for a list, since one of a single item may drop its brackets, and for a placeholder.
fn type_noun(value: &PropertyValue) -> Option<&'static str> {
    Some(match value {
        PropertyValue::Scalar(Unit::Condition, _) => "true or false",
        PropertyValue::Scalar(unit, _) | PropertyValue::Draw { unit, .. } => {
            crate::words::unit_noun(*unit)
        }
        PropertyValue::Text(_) | PropertyValue::Name(_) => "text or a name",
        PropertyValue::Vector(_) => "a vector",
        PropertyValue::Record(_) => "a block",
        PropertyValue::List(_) => return None,
    })
}

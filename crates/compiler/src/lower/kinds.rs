//! Kinds, with what they inherit.

use foldhash::{HashMap, HashMapExt};
use wavesmith::Kind;
use wavesmith::authoring::{KindDef, Property, PropertyValue, Unit};

use super::Context;
use super::inheritance::parents_first;
use super::properties::{Formulas, WrittenProperty, lower_properties, misspelt_property};
use crate::Code;
use crate::eval::{Evaluator, Layer, Role, copies};
use crate::report::Reports;
use crate::resolve::Space;
use crate::words::quoted;

pub(super) fn lower_kinds(cx: &mut Context<'_>) {
    let program = cx.program;
    let mut own = vec![Vec::new(); program.kinds.len()];
    let mut sizes = vec![0; program.kinds.len()];
    for (index, parent) in parents_first(cx, &program.kinds, Space::Kind) {
        let item = &program[program.kinds[index]];
        let errors_before = cx.eval.reporter.error_count();
        let mut written = lower_properties(cx, &item.block, Formulas::Fixed);
        let Context { eval, level, .. } = cx;
        let parent =
            parent.filter(|&parent| eval.count_copies(item.name_at(), sizes[parent]).is_some());
        let parent = parent.map(Kind::from_index);
        let inherited = parent.map_or(&[][..], |parent| &level.kind(parent).properties);
        let own_cost = written.iter().find(|it| it.property.name == "cost");
        let cost = match own_cost.and_then(|it| it.node) {
            Some(node) => eval.whole(node.in_role(Role::Word("cost"))),
            None => parent.map_or(Some(1), |parent| level.kind_cost(parent)),
        };
        if let Some(parent) = parent {
            check_overridden_types(eval, &written, &[level.kind(parent)]);
        }
        for it in &written {
            (eval.bases).note(it.name, &it.property.value, Layer::Kind, it.key);
        }
        let properties = merge(inherited, &mut written);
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
        own[index] = written;
    }
    check_spellings(&mut cx.eval, &own);
}

/// Warns of a property whose value has another type than the value that it replaces in one of `kinds`.
pub(super) fn check_overridden_types(
    eval: &mut Evaluator<'_>,
    written: &[WrittenProperty<'_>],
    kinds: &[&KindDef],
) {
    for (new, kind) in written
        .iter()
        .flat_map(|it| kinds.iter().map(move |kind| (it, kind)))
    {
        let known = eval.speller.affordable(&kind.properties);
        let old = known.iter().find(|it| it.name == new.property.name);
        if let Some((old, node)) = old.zip(new.node)
            && let (Some(was), Some(is)) = (type_noun(&old.value), type_noun(&new.property.value))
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
fn check_spellings(eval: &mut Evaluator<'_>, own: &[Vec<WrittenProperty<'_>>]) {
    // Each name, with its first use and its number of uses.
    let mut names: Vec<(&str, &WrittenProperty<'_>, usize)> = Vec::new();
    let mut positions = HashMap::new();
    for written in own.iter().flatten() {
        let name = written.name;
        let position = *positions.entry(name).or_insert(names.len());
        match names.get_mut(position) {
            Some((_, _, count)) => *count += 1,
            None => names.push((name, written, 1)),
        }
    }
    for written in own {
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
                let mut warning = misspelt_property(it, meant);
                if let Some(&example) = positions.get(meant) {
                    warning = warning.with_label(names[example].1.key, "this kind spells it so");
                }
                eval.report(warning);
            }
        }
    }
}

/// Inherited properties keep their positions. It takes the properties out of `written`, and leaves their names and places.
fn merge(inherited: &[Property], written: &mut [WrittenProperty<'_>]) -> Vec<Property> {
    let places: HashMap<_, _> = inherited
        .iter()
        .enumerate()
        .map(|(place, it)| (&it.name, place))
        .collect();
    let mut properties = Vec::with_capacity(inherited.len() + written.len());
    properties.extend_from_slice(inherited);
    for property in written
        .iter_mut()
        .map(|it| std::mem::take(&mut it.property))
    {
        match places.get(&property.name) {
            Some(&place) => properties[place] = property,
            None => properties.push(property),
        }
    }
    properties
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

//! `spend`, and the price that it pays for each kind.

use std::collections::HashMap;

use wavesmith::authoring::{Blueprint, Contents, Item, Price, PropertyValue, TableId, Term, Unit};
use wavesmith::{Kind, Ratio};

use super::Context;
use crate::eval::Node;
use crate::report::Reports;
use crate::suggest::did_you_mean;
use crate::words::{quoted, quoted_list, unit_noun};
use crate::{Code, Diagnostic};

/// The price of each kind that `table` can give, in the order in which they first appear.
pub(super) fn lower_prices<'a>(
    cx: &mut Context<'a>,
    node: Node<'a>,
    table: TableId,
) -> Option<Vec<Price>> {
    let (_, property) = cx.eval.property_name(node)?;
    if !cx.level.is_sound(Item::Table(table.index())) {
        return cx.already_reported();
    }
    let mut members = Vec::new();
    gather_members(cx.level.so_far(), table, &mut members);
    cx.eval.count_copies(node.at(), members.len())?;
    match property.text.as_str() {
        "cost" => costs(cx, node, &members),
        name => properties(cx, node, name, &members),
    }
}

/// Each kind that a table can give, with what one member costs there.
fn gather_members(level: &Blueprint, table: TableId, members: &mut Vec<(Kind, u32)>) {
    for entry in &level.tables[table].entries {
        match &entry.contents {
            None => members.push((entry.kind, entry.plain.cost)),
            Some(Contents::Squad(squad)) => {
                let entries = squad.iter().map(|it| level.named_entries[it.entry]);
                members.extend(entries.map(|it| (it.kind, it.cost)));
            }
            Some(Contents::Table(inner)) => gather_members(level, *inner, members),
        }
    }
}

fn costs(cx: &mut Context<'_>, node: Node<'_>, members: &[(Kind, u32)]) -> Option<Vec<Price>> {
    let (mut prices, mut known) = (Vec::new(), HashMap::new());
    for &(kind, cost) in members {
        let fault = match known.insert(kind, cost) {
            _ if cost == 0 => "costs 0, and a price must be above 0".to_owned(),
            Some(other) if other != cost => format!(
                "costs {other} in one entry and {cost} in another, but a kind has one price"
            ),
            Some(_) => continue,
            None => {
                prices.push(Price {
                    kind,
                    price: cost.into(),
                });
                continue;
            }
        };
        let message = format!("{} {fault}", quoted(&cx.level.kind(kind).name));
        let error = Code::BadPrice.error(node.at(), message);
        return cx.fail(error.with_help("give the kinds a property to spend, such as `price`"));
    }
    Some(prices)
}

fn properties(
    cx: &mut Context<'_>,
    node: Node<'_>,
    name: &str,
    members: &[(Kind, u32)],
) -> Option<Vec<Price>> {
    let (mut prices, mut lacking, mut seen) =
        (Vec::new(), Vec::new(), std::collections::HashSet::new());
    for kind in members
        .iter()
        .map(|it| it.0)
        .filter(|&kind| seen.insert(kind))
    {
        let properties = &cx.level.kind(kind).properties;
        cx.eval.count_copies(node.at(), properties.len() / 16)?;
        let found = match properties
            .iter()
            .find(|it| it.name == name)
            .map(|it| &it.value)
        {
            Some(&PropertyValue::Scalar(Unit::Number, Term::Fixed(price)))
                if price > Ratio::ZERO =>
            {
                prices.push(Price { kind, price });
                continue;
            }
            _ if cx.level.kind_is_faulty(kind) => return cx.already_reported(),
            None => {
                lacking.push(kind);
                continue;
            }
            Some(PropertyValue::Scalar(Unit::Number, Term::Fixed(price))) => price.to_string(),
            Some(PropertyValue::Scalar(unit, _)) => unit_noun(*unit).to_owned(),
            Some(PropertyValue::Draw { .. }) => "a random draw".to_owned(),
            Some(_) => "not a number".to_owned(),
        };
        let owner = quoted(&cx.level.kind(kind).name);
        let message = format!(
            "a price is a fixed number above 0, but {} of {owner} is {found}",
            quoted(name)
        );
        let error = label_kinds(cx, Code::BadPrice.error(node.at(), message), &[kind]);
        return cx.fail(error);
    }
    if lacking.is_empty() {
        return Some(prices);
    }
    let error = missing_price(cx, node, name, &lacking);
    cx.fail(error)
}

fn missing_price(cx: &Context<'_>, node: Node<'_>, name: &str, kinds: &[Kind]) -> Diagnostic {
    let names = quoted_list(
        kinds.iter().map(|&it| cx.level.kind(it).name.as_str()),
        "and",
    );
    let verb = if kinds.len() == 1 { "has" } else { "have" };
    let error = Code::BadPrice.error(
        node.at(),
        format!("{names} {verb} no {} to pay", quoted(name)),
    );
    let others = cx
        .eval
        .bases
        .names()
        .chain(["cost"])
        .filter(|_| !cx.eval.bases.has(name));
    match cx.eval.speller.nearest(name, others) {
        Some(meant) => did_you_mean(error, meant),
        None => {
            let example = format!("kind {} {{ {name}: 10 }}", cx.level.kind(kinds[0]).name);
            label_kinds(cx, error, kinds).with_help(format!(
                "every kind that the table can give needs one, as in `{example}`"
            ))
        }
    }
}

fn label_kinds(cx: &Context<'_>, error: Diagnostic, kinds: &[Kind]) -> Diagnostic {
    let declared = kinds
        .iter()
        .take(4)
        .filter_map(|kind| cx.program.kinds.get(kind.index()));
    declared.fold(error, |error, &id| {
        error.with_label(cx.program[id].name_at(), "it is declared here")
    })
}

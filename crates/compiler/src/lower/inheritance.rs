//! `extends`, for kinds and volumes alike.

use wavesmith_syntax::{Head, Name};

use super::Context;
use crate::graph::dependency_order;
use crate::limits::ANCESTORS;
use crate::report::Reports;
use crate::resolve::{Item, ItemId, Search, Space};
use crate::{Code, Location};

/// Orders the declarations of `space` so that parents come first, and gives each one's position with its parent's.
/// A parent that would make a circle, or too long a chain, is reported and dropped.
pub(super) fn parents_first(
    cx: &mut Context<'_>,
    declared: &[ItemId],
    space: Space,
) -> Vec<(usize, Option<usize>)> {
    let (program, eval) = (cx.program, &mut cx.eval);
    let item_at = |index: usize| &program[declared[index]];
    let mut edges = Vec::new();
    for item in (0..declared.len()).map(item_at) {
        let parent = parent_name(item).and_then(|name| {
            eval.muted_if(item.statement.damaged, |eval| {
                eval.lookup(item.site, name, Search::Outwards, space)
            })
        });
        if let Some(symbol) = item.symbol {
            eval.symbols.get_mut(symbol).parent = parent;
        }
        edges.push(Vec::from_iter(
            parent.map(|parent| eval.symbols.slot(parent)),
        ));
    }
    let ordering = dependency_order(&edges);
    for cycle in &ordering.cycles {
        let item = item_at(cycle.from);
        edges[cycle.from].clear();
        if let Some(symbol) = item.symbol {
            eval.symbols.get_mut(symbol).parent = None;
        }
        let message = cycle.describe("extends", |index| &item_at(index).name().text);
        let error = Code::ExtendsCircle.error(parent_at(item), message);
        eval.report(error.with_help("one of them must extend nothing"));
    }
    let (mut depths, mut reported) = (vec![0; declared.len()], false);
    let with_parent = |index: usize| {
        let parent = edges[index].first().copied();
        depths[index] = parent.map_or(0, |parent| depths[parent] + 1);
        if depths[index] > ANCESTORS && !std::mem::replace(&mut reported, true) {
            let message = format!("`extends` may go at most {ANCESTORS} deep");
            eval.report(Code::TooComplex.error(parent_at(item_at(index)), message));
        }
        (index, parent.filter(|_| depths[index] <= ANCESTORS))
    };
    ordering.order.into_iter().map(with_parent).collect()
}

fn parent_name<'a>(item: &Item<'a>) -> Option<&'a Name> {
    match &item.statement.head {
        Head::Kind { parent, .. } | Head::Volume { parent, .. } => parent.as_ref(),
        _ => None,
    }
}

fn parent_at(item: &Item<'_>) -> Location {
    item.site.at(parent_name(item).unwrap_or(item.name()).span)
}

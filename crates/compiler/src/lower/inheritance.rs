//! `extends`, for kinds and volumes alike.

use wavesmith_syntax::Head;

use super::{Declaration, Lowerer, Space};
use crate::Code;
use crate::graph::dependency_order;
use crate::limits::ANCESTORS;

impl<'a> Lowerer<'a> {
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
                Code::ExtendsCircle
                    .error(parent_at(declared[cycle.from]), message)
                    .with_help("one of them must extend nothing"),
            );
        }
        let (mut depths, mut reported) = (vec![0; declared.len()], false);
        let with_parent = |index: usize| {
            let parent = edges[index].first().copied();
            depths[index] = parent.map_or(0, |parent| depths[parent] + 1);
            if depths[index] > ANCESTORS && !std::mem::replace(&mut reported, true) {
                let message = format!("`extends` may go at most {ANCESTORS} deep");
                self.report(Code::TooComplex.error(parent_at(declared[index]), message));
            }
            (index, parent.filter(|_| depths[index] <= ANCESTORS))
        };
        ordering.order.into_iter().map(with_parent).collect()
    }
}

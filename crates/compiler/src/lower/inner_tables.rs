//! Entries that pick again in another table.

use wavesmith::authoring::{Contents, Item, TableId};

use super::Context;
use crate::graph::dependency_order;
use crate::report::Reports;
use crate::words::quoted;
use crate::{Code, Diagnostic, Location};

/// An entry's `table`.
#[derive(Clone, Copy)]
pub(super) struct Link {
    /// The entry's position in its own table.
    pub entry: usize,
    pub inner: TableId,
    pub at: Location,
}

/// A table with its inner tables written out.
#[derive(Clone, Copy, Default)]
struct Extent {
    entries: usize,
    /// The most entries that one pick goes through.
    path: usize,
}

/// `links` has a list for each table. One that would make a circle or go over a limit is reported and dropped.
pub(super) fn link_tables(cx: &mut Context<'_>, links: &[Vec<Link>]) {
    let edges: Vec<_> = links
        .iter()
        .map(|it| Vec::from_iter(it.iter().map(|link| link.inner.index())))
        .collect();
    let ordering = dependency_order(&edges);
    for cycle in &ordering.cycles {
        let names = cx.program.names(crate::SymbolKind::Table);
        let message = cycle.describe("picks from", |table| names[table]);
        let error = Code::TableCircle.error(links[cycle.from][cycle.edge].at, message);
        cx.report(error.with_help("to make an entry likelier, raise its `weight`"));
    }
    // `None` for a table that is further along a circle, or has been reported.
    let mut extents = vec![None::<Extent>; links.len()];
    for index in ordering.order {
        let table = TableId::from_index(index);
        let entries = cx.level.so_far().tables[table].entries.len();
        let mut extent = Some(Extent { entries, path: 1 });
        for &link in &links[index] {
            extent = extent
                .zip(extents[link.inner.index()])
                .and_then(|(outer, inner)| add(cx, table, link, outer, inner));
            if extent.is_none() {
                cx.level.mark_faulty(Item::Table(index));
                cx.level.mark_faulty(Item::Entry {
                    table: index,
                    entry: link.entry,
                });
            }
        }
        extents[index] = extent;
    }
}

/// Makes one link, and returns the outer table's extent with it.
fn add(
    cx: &mut Context<'_>,
    table: TableId,
    link: Link,
    outer: Extent,
    inner: Extent,
) -> Option<Extent> {
    let extent = Extent {
        entries: outer.entries + inner.entries,
        path: outer.path.max(inner.path + 1),
    };
    let tables = &cx.level.so_far().tables;
    if let Some(error) = over_limit(extent, &tables[table].name, link.at) {
        return cx.fail(error);
    }
    cx.eval.count_copies(link.at, inner.entries)?;
    // An empty or faulty table has an error of its own.
    let entries = &cx.level.so_far().tables[link.inner].entries;
    let (kind, cost) = (
        entries.first()?.kind,
        entries.iter().map(|it| it.plain.cost).min()?,
    );
    cx.level
        .set_contents(table, link.entry, (Contents::Table(link.inner), kind, cost));
    cx.level
        .is_sound(Item::Table(link.inner.index()))
        .then_some(extent)
}

fn over_limit(extent: Extent, name: &str, at: Location) -> Option<Diagnostic> {
    let message = if extent.path > Contents::MAX_PATH {
        format!(
            "a pick may go through at most {} tables, but one from {} would go through more",
            Contents::MAX_PATH,
            quoted(name)
        )
    } else if extent.entries > Contents::MAX_ENTRIES {
        format!(
            "counting those of its inner tables, table {} would have more than 4,096 entries",
            quoted(name)
        )
    } else {
        return None;
    };
    Some(Code::TooComplex.error(at, message))
}

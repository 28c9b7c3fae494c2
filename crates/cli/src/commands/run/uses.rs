//! What each use of a template spawned, and where it is written.

use std::collections::BTreeMap;
use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;
use wavesmith::SpawnOrder;
use wavesmith::authoring::Item;
use wavesmith_sim::why::{InUse, LevelSource, item_of_source};

use crate::terminal::{BOLD, FAINT, printable};

pub(super) struct UseTotals<'a> {
    source: LevelSource<'a>,
    /// The members of each phase, spawn and camp that has given any.
    members: BTreeMap<Item, u64>,
}

impl<'a> UseTotals<'a> {
    pub(super) fn new(source: LevelSource<'a>) -> Self {
        Self {
            source,
            members: BTreeMap::new(),
        }
    }

    /// The name of the use that gave an order.
    pub(super) fn name(&self, order: &SpawnOrder) -> Option<&'a str> {
        self.source.use_name(item_of_source(order.source)?)
    }

    pub(super) fn record(&mut self, orders: &[SpawnOrder]) {
        for order in orders {
            if let Some(item) = item_of_source(order.source) {
                *self.members.entry(item).or_default() += u64::from(order.count);
            }
        }
    }

    /// One line for each phase, spawn and camp in a template that gave members.
    pub(super) fn print(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut rows: Vec<(InUse, u64)> = (self.members.iter())
            .filter_map(|(&item, &count)| Some((self.source.in_use(item)?, count)))
            .collect();
        if rows.is_empty() {
            return Ok(());
        }
        rows.sort_by_key(|(in_use, _)| in_use.outermost().map(|it| it.location));
        let (mut width, mut digits) = (0, 0);
        for (in_use, count) in &rows {
            width = width.max(printable(&in_use.name).width());
            digits = digits.max(count.to_string().len());
        }
        writeln!(out, "\n{BOLD}From templates{BOLD:#}")?;
        for (in_use, count) in &rows {
            let name = printable(&in_use.name);
            writeln!(
                out,
                "  {name}{}  {count:>digits$}  {FAINT}{}{FAINT:#}",
                " ".repeat(width - name.width()),
                printable(&in_use.places())
            )?;
        }
        Ok(())
    }
}

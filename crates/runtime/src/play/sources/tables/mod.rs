//! Tables in a scripted level: their live caps, their bags and turns, and the members that came through their squad
//! and `table:` entries.

mod plan;
mod snapshot;

pub(crate) use self::plan::TablesPlan;
pub(crate) use self::snapshot::SavedTables;
use crate::base::{EntryIndex, IdVec, TableId, clone_reusing_memory, to_count};
use crate::play::script::frame::Frame;
use crate::play::{CompiledLevel, DirectorMut, DirectorRef};

/// Every list is empty unless some pick is scripted.
#[derive(Debug, Default)]
pub(crate) struct Tables {
    /// The last values of the live caps.
    pub(super) entry_caps: IdVec<EntryIndex, Option<u32>>,
    pub(super) table_caps: IdVec<TableId, Option<u32>>,
    pub(super) deals: Deals,
    /// Derived. The ledger counts a member only under its own entry.
    indirect: IdVec<EntryIndex, Indirect>,
}

clone_reusing_memory!(Tables {
    entry_caps,
    table_caps,
    deals,
    indirect
});

/// The living members that came through an entry.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Indirect {
    pub alive: u64,
    pub load: u128,
}

/// How far each `shuffled` or `in_turn` table has come.
#[derive(Debug, Default)]
pub(super) struct Deals {
    /// The copies of each entry that have left its table's bag.
    pub dealt: IdVec<EntryIndex, u32>,
    pub turns: IdVec<TableId, Turn>,
}

clone_reusing_memory!(Deals { dealt, turns });

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Turn {
    /// For `shuffled`, how many picks there have been.
    pub deals: u64,
    /// For `in_turn`, the place of the entry whose turn it is, and how often it has been picked.
    pub place: u32,
    pub given: u32,
}

impl Tables {
    pub fn new(level: &CompiledLevel) -> Self {
        let TablesPlan {
            entries, tables, ..
        } = &level.tables;
        if !level.tables.has_scripted_picks {
            return Self::default();
        }
        Self {
            entry_caps: entries.map(|_| None),
            table_caps: tables.map(|_| None),
            deals: Deals {
                dealt: entries.map(|_| 0),
                turns: tables.map(|_| Turn::default()),
            },
            indirect: entries.map(|_| Indirect::default()),
        }
    }

    pub fn indirect(&self, entry: EntryIndex) -> Indirect {
        self.indirect.get(entry).copied().unwrap_or_default()
    }
}

/// Counts members under a squad or `table:` entry that they came through, and under its table.
pub(crate) fn count_indirect(
    director: &mut DirectorMut<'_>,
    entry: EntryIndex,
    alive: i64,
    cost: i128,
) {
    let it = &mut director.state.tables.indirect[entry];
    (it.alive, it.load) = (
        it.alive.saturating_add_signed(alive),
        it.load.saturating_add_signed(cost),
    );
    director
        .engine
        .ledger
        .add_table_load(director.level.entry(entry).table, cost);
}

/// How many members that were picked in a table are alive.
pub(crate) fn alive(director: DirectorRef<'_>, table: TableId) -> u64 {
    let entries = director.level.entries_of(table);
    entries
        .map(|it| u64::from(director.alive(it)) + director.state.tables.indirect(it).alive)
        .sum()
}

pub(super) fn read_live_caps(director: &mut DirectorMut<'_>) {
    let (level, frame) = (director.level, &Frame::level());
    for (table, def) in level
        .def
        .tables
        .enumerate()
        .filter(|&(table, _)| level.tables.tables[table].has_live_caps)
    {
        director.state.tables.table_caps[table] = def
            .live_cap
            .as_ref()
            .map(|cap| to_count(director.follow(cap, frame)));
        for (entry, def) in level.entries_of(table).zip(&def.entries) {
            director.state.tables.entry_caps[entry] = def
                .live_cap
                .as_ref()
                .map(|cap| to_count(director.follow(cap, frame)));
        }
    }
}

//! What a scripted level knows of its tables and entries beyond the engine's plan.

use alloc::vec::Vec;

use crate::base::{BossId, EntryIndex, GameSpotsId, IdVec, Kind, TableId, UNCAPPED, sorted_set};
use crate::engine::plan::Plan;
use crate::model::{Blueprint, EntryDef, Expr, Placement, Shape, SpotsRef, Subject, TableDef};
use crate::play::plan::Watched;

#[derive(Debug)]
pub(crate) struct TablesPlan {
    pub entries: IdVec<EntryIndex, EntryFacts>,
    /// The last holds the named entries.
    pub tables: IdVec<TableId, TableFacts>,
    pub of_kinds: IdVec<Kind, Vec<EntryIndex>>,
}

#[derive(Debug)]
pub(crate) struct EntryFacts {
    /// The entry's own, filled in from its table's.
    pub placement: Placement,
    pub count: Option<Expr>,
    pub boss: Option<BossId>,
    /// Each member needs a ticket of its own: it is a boss, or `health` may ask about it.
    pub comes_alone: bool,
}

#[derive(Debug, Default)]
pub(crate) struct TableFacts {
    /// Those of its kinds whose spawning some condition asks about.
    pub watched: Vec<Kind>,
    pub has_boss: bool,
    pub has_entry_caps: bool,
}

impl TablesPlan {
    pub fn new(def: &Blueprint, plan: &Plan, watched: &Watched) -> Self {
        let mut bosses = def.kinds.map(|_| None);
        def.bosses
            .enumerate()
            .for_each(|(id, boss)| bosses[boss.kind] = Some(id));
        // Health is reported by ticket, and must go when the member that it is about dies.
        let health_tables =
            sorted_set(watched.health.iter().filter_map(|subject| match *subject {
                Subject::Phase(phase) => Some(def.phases[phase].table()),
                Subject::Camp(camp) => Some(def.camps[camp].table),
                Subject::Label(_) | Subject::Kind(_) => None,
            }));
        let mut this = Self {
            entries: Vec::with_capacity(plan.entries.len()).into(),
            tables: plan.tables.iter().map(|_| TableFacts::default()).collect(),
            of_kinds: def.kinds.map(|_| Vec::new()),
        };
        let mut defs = def
            .tables
            .iter()
            .flat_map(|table| table.entries.iter().map(move |entry| (table, entry)));
        for entry in &plan.entries {
            let (def, boss, id) = (defs.next(), bosses[entry.kind], TableId(entry.table));
            let table = &mut this.tables[id];
            table.has_boss |= boss.is_some();
            table.has_entry_caps |= entry.cap != UNCAPPED;
            table
                .watched
                .extend(watched.spawning_of(entry.kind).then_some(entry.kind));
            this.of_kinds[entry.kind].push(
                this.entries.push(EntryFacts {
                    placement: def
                        .map(|(table, entry)| placement_of(entry, table))
                        .unwrap_or_default(),
                    count: def.and_then(|(_, entry)| entry.count.clone()),
                    boss,
                    comes_alone: boss.is_some()
                        || health_tables.binary_search(&id).is_ok()
                        || watched.health_of(Subject::Kind(entry.kind)),
                }),
            );
        }
        this
    }

    /// `None` for a kind that nothing spawns.
    pub fn first_entry(&self, kind: Kind) -> Option<EntryIndex> {
        self.of_kinds[kind].first().copied()
    }
}

fn placement_of(entry: &EntryDef, table: &TableDef) -> Placement {
    let Placement {
        spots,
        near,
        spread,
        ref shape,
    } = entry.placement;
    let line = entry.plain.line;
    Placement {
        spots: spots
            .or(entry
                .plain
                .spots
                .map(|set| SpotsRef::Game(GameSpotsId(set))))
            .or(table.placement.spots),
        near: near.or(table.placement.near),
        spread: (line.map(|it| it.spread).filter(|&it| it != [0; 3]))
            .or(spread)
            .or(table.placement.spread),
        shape: (line.map(|it| Shape::Line {
            direction: it.direction,
            gap: it.gap,
            anchor: it.anchor,
        }))
        .or_else(|| shape.clone()),
    }
}

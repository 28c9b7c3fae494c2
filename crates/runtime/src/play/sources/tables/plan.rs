//! What a scripted level knows of its tables and entries beyond the engine's plan.

use alloc::vec::Vec;

use crate::base::{BossId, EntryIndex, GameSpotsId, IdVec, Kind, TableId, UNCAPPED};
use crate::engine::plan::Plan;
use crate::model::Pick;
use crate::model::{Blueprint, EntryDef, Expr, Placement, Shape, SpotsRef, Subject, TableDef};
use crate::places::{Layout, Site, SpotOwner, SpotRule};
use crate::play::plan::Watched;

#[derive(Debug)]
pub(crate) struct TablesPlan {
    pub entries: IdVec<EntryIndex, EntryFacts>,
    /// The last holds the named entries.
    pub tables: IdVec<TableId, TableFacts>,
    /// The entries that orders of each kind can be of.
    pub of_kinds: IdVec<Kind, Vec<EntryIndex>>,
    pub bosses: IdVec<Kind, Option<BossId>>,
    /// Some table is scripted, or some source has `spend`.
    pub has_scripted_picks: bool,
}

#[derive(Debug)]
pub(crate) struct EntryFacts {
    /// The entry's own, filled in from its table's.
    pub placement: Placement,
    /// Where that alone puts it.
    pub site: Site,
    pub spot_rule: Option<SpotRule>,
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
    pub is_scripted: bool,
    pub(in crate::play) has_live_caps: bool,
    /// It, or a table inside it, has a squad.
    pub has_squad: bool,
    /// It, or a table inside it, is `shuffled` or `in_turn`.
    pub has_order: bool,
}

impl TablesPlan {
    pub fn new(def: &Blueprint, plan: &Plan, watched: &Watched) -> Self {
        let mut bosses = def.kinds.map(|_| None);
        def.bosses
            .enumerate()
            .for_each(|(id, boss)| bosses[boss.kind] = Some(id));
        // Health is reported by ticket, and must go when the member that it is about dies.
        let mut health_is_asked = def.tables.map(|_| false);
        for subject in &watched.health {
            let table = match *subject {
                Subject::Phase(phase) => def.phases[phase].table(),
                Subject::Camp(camp) => def.camps[camp].table,
                Subject::Label(_) | Subject::Kind(_) | Subject::Table(_) => continue,
            };
            visit_tables(def, table, &mut |it| health_is_asked[it] = true);
        }
        let mut tables: IdVec<_, _> = def
            .tables
            .ids()
            .map(|it| TableFacts::new(def, it, &bosses, watched))
            .collect();
        tables.push(TableFacts::default());
        let has_spend = def.spawns.iter().any(|it| it.spend.is_some())
            || def.phases.iter().any(|it| it.spend.is_some());
        let mut this = Self {
            entries: Vec::with_capacity(plan.entries.len()).into(),
            has_scripted_picks: has_spend || tables.iter().any(|it| it.is_scripted),
            tables,
            of_kinds: def.kinds.map(|_| Vec::new()),
            bosses,
        };
        let mut defs = def
            .tables
            .iter()
            .flat_map(|table| table.entries.iter().map(move |entry| (table, entry)));
        for (index, entry) in (0..).map(EntryIndex).zip(&plan.entries) {
            let (def, boss, table) = (defs.next(), this.bosses[entry.kind], TableId(entry.table));
            let rule = |placement: &Placement, owner| {
                placement.pick_spot.map(|pick| SpotRule { owner, pick })
            };
            let placement = def
                .map(|(table, entry)| placement_of(entry, table))
                .unwrap_or_default();
            this.entries.push(EntryFacts {
                site: Layout::of(&placement).site,
                placement,
                spot_rule: def.and_then(|(of_table, it)| {
                    rule(&it.placement, SpotOwner::Entry(index))
                        .or(rule(&of_table.placement, SpotOwner::Table(table)))
                }),
                count: def.and_then(|(_, entry)| entry.count.clone()),
                boss,
                comes_alone: boss.is_some()
                    || health_is_asked.get(table) == Some(&true)
                    || watched.health_of(Subject::Kind(entry.kind)),
            });
            if def.is_none_or(|(_, entry)| entry.contents.is_none()) {
                this.of_kinds[entry.kind].push(index);
            }
        }
        this
    }

    /// `None` for a kind that nothing spawns.
    pub fn first_entry(&self, kind: Kind) -> Option<EntryIndex> {
        self.of_kinds[kind].first().copied()
    }
}

impl TableFacts {
    fn new(
        def: &Blueprint,
        id: TableId,
        bosses: &IdVec<Kind, Option<BossId>>,
        watched: &Watched,
    ) -> Self {
        let table = &def.tables[id];
        let mut this = Self {
            is_scripted: table.is_scripted(),
            has_entry_caps: table
                .entries
                .iter()
                .any(|it| it.cap.is_some_and(|cap| cap != UNCAPPED)),
            has_live_caps: table.live_cap.is_some()
                || table.entries.iter().any(|it| it.live_cap.is_some()),
            ..Self::default()
        };
        for entry in &table.entries {
            def.visit_kinds(entry, &mut |kind| {
                this.has_boss |= bosses[kind].is_some();
                this.watched
                    .extend(watched.spawning_of(kind).then_some(kind));
            });
        }
        visit_tables(def, id, &mut |it| {
            this.has_squad |= def.tables[it]
                .entries
                .iter()
                .any(|it| !it.squad().is_empty());
            this.has_order |= def.tables[it].pick != Pick::Random;
        });
        this
    }
}

/// A table, and each table inside it.
fn visit_tables(def: &Blueprint, table: TableId, visit: &mut dyn FnMut(TableId)) {
    visit(table);
    def.tables[table]
        .entries
        .iter()
        .filter_map(EntryDef::inner_table)
        .for_each(|inner| visit_tables(def, inner, visit));
}

fn placement_of(entry: &EntryDef, table: &TableDef) -> Placement {
    let Placement {
        spots,
        near,
        spread,
        ref shape,
        live_near: _,
        pick_spot: _,
    } = entry.placement;
    let with_near = if near.is_some() {
        &entry.placement
    } else {
        &table.placement
    };
    let line = entry.plain.line;
    Placement {
        spots: spots
            .or(entry
                .plain
                .spots
                .map(|set| SpotsRef::Game(GameSpotsId(set))))
            .or(table.placement.spots),
        near: with_near.near,
        live_near: with_near.live_near.clone(),
        pick_spot: None,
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

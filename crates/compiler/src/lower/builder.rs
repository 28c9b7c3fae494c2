//! Assembles the blueprint and its source map. Nothing else writes to them, so only this file knows which list of
//! the level model each part is stored in.

use std::collections::{HashMap, HashSet};

use wavesmith::authoring::{
    Axis, Blueprint, BossDef, CampDef, EmitDef, EmitDetails, EntryExtras, Expr, Item, KindDef,
    NamedEntry, PhaseExtras, Placement, Places, Property, Rule, Scope, SegmentDef, SpawnDef,
    SpotsRef, TableExtras,
};
use wavesmith::{Entry, Ratio, Table, UNCAPPED};

use super::timeline::Timeline;
use crate::eval::Signal;
use crate::resolve::Program;
use crate::{Mapped, SourceMap, SymbolKind};

pub(super) struct LevelBuilder {
    blueprint: Blueprint,
    map: SourceMap,
    // These are stored under the numbers that the resolve pass gave them.
    segments: Vec<Option<SegmentDef>>,
    camps: Vec<Option<CampDef>>,
    bosses: Vec<Option<BossDef>>,
    /// One for each kind; `None` where it has an error.
    kind_costs: Vec<Option<u32>>,
    /// For each kind that has a boss block, the first.
    boss_of_kind: HashMap<u32, usize>,
    /// For each kind that is spawned by name, its position among the named entries.
    named_entries: HashMap<u32, u32>,
    entry_ids: EntryIds,
    placeholder_table: Option<u32>,
    windows: usize,
    cycles: usize,
}

/// The fields of the top level.
pub(super) struct Settings {
    /// As written, even if that is 0.
    pub tick_rate: Option<u32>,
    pub cap: Option<Expr>,
    pub overlap: bool,
    pub up: Axis,
    pub scale: Option<Ratio>,
}

pub(super) struct TableDraft {
    pub cap: Option<u32>,
    pub placement: Placement,
    pub entries: Vec<EntryDraft>,
}

/// An entry that may still lack its id, which depends on the ids that later entries ask for.
pub(super) struct EntryDraft {
    pub id: Option<u32>,
    pub kind: u32,
    pub entry: Entry,
    pub extras: EntryExtras,
}

/// Hands out the lowest ids that no entry asks for.
#[derive(Default)]
struct EntryIds {
    reserved: HashSet<u32>,
    last: u32,
}

impl EntryIds {
    fn next(&mut self) -> u32 {
        self.last += 1;
        while self.reserved.contains(&self.last) {
            self.last += 1;
        }
        self.last
    }
}

impl LevelBuilder {
    pub fn new(program: &Program<'_>) -> Self {
        let names_of =
            |kind| Vec::from_iter(program.names(kind).iter().map(|&name| name.to_owned()));
        let mut blueprint = Blueprint::default();
        let names = &mut blueprint.names;
        names.tables = names_of(SymbolKind::Table);
        names.entries = names_of(SymbolKind::Entry);
        names.phases = names_of(SymbolKind::Phase);
        names.signals = names_of(SymbolKind::Signal);
        names.segments = names_of(SymbolKind::Segment);
        names.stages = names_of(SymbolKind::Stage);
        names.labels = names_of(SymbolKind::Spawn);
        names.checkpoints = names_of(SymbolKind::Checkpoint);
        names.events = names_of(SymbolKind::Event);
        names.camps = names_of(SymbolKind::Camp);
        blueprint.script.labels = names.labels.len() as u32;
        blueprint.script.checkpoints = names.checkpoints.len() as u32;
        let kinds = program.names(SymbolKind::Kind);
        blueprint.kinds = kinds.iter().map(|&name| KindDef::named(name)).collect();
        Self {
            segments: vec![None; names.segments.len()],
            camps: vec![None; names.camps.len()],
            bosses: vec![None; program.bosses.len()],
            kind_costs: vec![Some(1); kinds.len()],
            blueprint,
            map: SourceMap {
                bosses: vec![Mapped::default(); program.bosses.len()],
                origins: program.origins.clone(),
                ..SourceMap::default()
            },
            boss_of_kind: HashMap::new(),
            named_entries: HashMap::new(),
            entry_ids: EntryIds::default(),
            placeholder_table: None,
            windows: 0,
            cycles: 0,
        }
    }

    pub fn finish(mut self) -> (Blueprint, SourceMap) {
        fn all<T>(parts: Vec<Option<T>>) -> Vec<T> {
            let parts = parts.into_iter();
            parts
                .map(|part| part.expect("every numbered item is lowered"))
                .collect()
        }
        let script = &mut self.blueprint.script;
        script.segments = all(self.segments);
        script.camps = all(self.camps);
        script.bosses = all(self.bosses);
        (self.blueprint, self.map)
    }

    /// Records where an item was written.
    pub fn map(&mut self, item: Item, mapped: Mapped) {
        self.map.items.insert(item, mapped);
    }

    pub fn map_rule(&mut self, scope: Scope, index: usize, mapped: Mapped) {
        self.map.rules.insert((scope, index), mapped);
    }

    /// Records where a stage or an `on death` was written.
    pub fn map_scope(&mut self, scope: Scope, mapped: Mapped) {
        self.map.scopes.insert(scope, mapped);
    }

    pub fn map_next_window(&mut self, mapped: Mapped) {
        self.map(Item::Window(self.windows), mapped);
        self.windows += 1;
    }

    pub fn map_next_cycle(&mut self, mapped: Mapped) {
        self.map(Item::Cycle(self.cycles), mapped);
        self.cycles += 1;
    }

    pub fn set_settings(&mut self, settings: Settings, signals: &[Signal]) {
        let Settings {
            tick_rate,
            cap,
            overlap,
            up,
            scale,
        } = settings;
        let Blueprint {
            schedule,
            script,
            details,
            ..
        } = &mut self.blueprint;
        let fixed_cap = cap.as_ref().and_then(Expr::as_constant);
        schedule.tick_rate = tick_rate.unwrap_or(schedule.tick_rate);
        schedule.cap = fixed_cap.map_or(UNCAPPED, |cap| cap.floor() as u32);
        schedule.allow_overlap = overlap;
        script.cap = cap.filter(|_| fixed_cap.is_none());
        script.up = up;
        script.scale = scale.filter(|&scale| scale != Ratio::ONE);
        script.signals = signals.iter().map(|signal| signal.start).collect();
        details.signal_units = signals.iter().map(|signal| signal.unit).collect();
    }

    pub fn up(&self) -> Axis {
        self.blueprint.script.up
    }

    pub fn set_top_level(&mut self, timeline: Timeline, rules: Vec<Rule>) {
        let schedule = &mut self.blueprint.schedule;
        Timeline {
            phases: schedule.phases,
            lulls: schedule.lulls,
            cycles: schedule.cycles,
        } = timeline;
        self.blueprint.script.rules = rules;
    }

    pub fn kind(&self, kind: usize) -> &KindDef {
        &self.blueprint.kinds[kind]
    }

    /// `None` if the kind's cost has an error.
    pub fn kind_cost(&self, kind: usize) -> Option<u32> {
        self.kind_costs[kind]
    }

    pub fn set_kind(&mut self, kind: usize, properties: Vec<Property>, cost: Option<u32>) {
        self.blueprint.kinds[kind].properties = properties;
        self.kind_costs[kind] = cost;
    }

    /// Adds a kind for an entry or boss whose own is unknown.
    pub fn add_placeholder_kind(&mut self) -> u32 {
        self.blueprint.kinds.push(KindDef::default());
        self.kind_costs.push(None);
        self.kind_costs.len() as u32 - 1
    }

    /// Some kind that exists, for an entry whose own is unknown.
    pub fn any_kind(&mut self) -> u32 {
        if self.blueprint.kinds.is_empty() {
            self.add_placeholder_kind();
        }
        0
    }

    /// Adds a set of indexes into the game's spots.
    pub fn add_spot_set(&mut self, indexes: Vec<u32>, name: &str, mapped: Mapped) -> SpotsRef {
        let index = self.blueprint.schedule.spot_sets.len();
        self.blueprint.schedule.spot_sets.push(indexes);
        self.blueprint.names.spot_sets.push(name.to_owned());
        self.map(Item::SpotSet(index), mapped);
        SpotsRef::Game(index as u32)
    }

    pub fn spot_set(&self, index: u32) -> &[u32] {
        &self.blueprint.schedule.spot_sets[index as usize]
    }

    /// Adds a set of the level's own points and boxes.
    pub fn add_places(&mut self, places: Places, name: &str, mapped: Mapped) -> SpotsRef {
        let index = self.blueprint.script.places.len();
        self.blueprint.script.places.push(places);
        self.blueprint.names.places.push(name.to_owned());
        self.map(Item::Places(index), mapped);
        SpotsRef::Own(index as u32)
    }

    pub fn places(&self, index: u32) -> &Places {
        &self.blueprint.script.places[index as usize]
    }

    /// Returns the new tag's bit, or `None` if all bits are taken.
    pub fn add_tag(&mut self, name: &str) -> Option<usize> {
        let tags = &mut self.blueprint.names.tags;
        (tags.len() < u32::BITS as usize).then(|| {
            tags.push(name.to_owned());
            tags.len() - 1
        })
    }

    /// Stores all of the level's tables, in the order of their numbers, and gives each entry an id.
    pub fn set_tables(&mut self, tables: Vec<TableDraft>) {
        let entries = tables.iter().flat_map(|table| &table.entries);
        self.entry_ids.reserved = entries.filter_map(|entry| entry.id).collect();
        let Blueprint {
            schedule,
            script,
            entry_kinds,
            ..
        } = &mut self.blueprint;
        for (
            table,
            TableDraft {
                cap,
                placement,
                entries,
            },
        ) in (0..).zip(tables)
        {
            if placement != Placement::default() {
                script.table_extras.push(TableExtras { table, placement });
            }
            let entries = entries.into_iter().map(
                |EntryDraft {
                     id,
                     kind,
                     entry,
                     extras,
                 }| {
                    let id = id.unwrap_or_else(|| self.entry_ids.next());
                    entry_kinds.push(kind);
                    if extras != EntryExtras::default() {
                        script.entry_extras.push(EntryExtras {
                            entry: id,
                            ..extras
                        });
                    }
                    Entry { id, ..entry }
                },
            );
            schedule.tables.push(Table {
                entries: entries.collect(),
                cap: cap.unwrap_or(UNCAPPED),
            });
        }
    }

    pub fn entry_id(&self, table: usize, entry: usize) -> u32 {
        self.blueprint.schedule.tables[table].entries[entry].id
    }

    /// A table for a phase, spawn or camp whose own is unknown. It is not in the source map, so no check reports on
    /// it.
    pub fn placeholder_table(&mut self) -> u32 {
        let tables = &mut self.blueprint.schedule.tables;
        *self.placeholder_table.get_or_insert_with(|| {
            tables.push(Table::new(Vec::new()));
            tables.len() as u32 - 1
        })
    }

    /// The entry through which spawns name a kind directly. All spawns of one kind share it.
    pub fn named_entry(&mut self, kind: u32, cost: u32) -> u32 {
        let entries = &mut self.blueprint.script.named_entries;
        *self.named_entries.entry(kind).or_insert_with(|| {
            let id = self.entry_ids.next();
            entries.push(NamedEntry { id, kind, cost });
            entries.len() as u32 - 1
        })
    }

    pub fn kind_of_named_entry(&self, entry: u32) -> usize {
        self.blueprint.script.named_entries[entry as usize].kind as usize
    }

    /// Keeps the extras unless they are empty, since a level without any is a plain schedule.
    pub fn add_phase_extras(&mut self, extras: PhaseExtras) {
        if !matches!(&extras, PhaseExtras { phase: _, total: None, gate: None, computed } if computed.is_empty())
        {
            self.blueprint.script.phase_extras.push(extras);
        }
    }

    /// Returns the spawn's number.
    pub fn add_spawn(&mut self, spawn: SpawnDef, overrides: Vec<Property>, mapped: Mapped) -> u32 {
        let index = self.blueprint.script.spawns.len();
        if !overrides.is_empty() {
            self.blueprint.details.overrides.resize(index, Vec::new());
            self.blueprint.details.overrides.push(overrides);
        }
        self.blueprint.script.spawns.push(spawn);
        self.map(Item::Spawn(index), mapped);
        index as u32
    }

    /// Returns the emit's number. `values` are the formulas that its properties read.
    pub fn add_emit(&mut self, event: u32, properties: Vec<Property>, values: Vec<Expr>) -> u32 {
        let Blueprint {
            script, details, ..
        } = &mut self.blueprint;
        details.emits.push(EmitDetails { event, properties });
        script.emits.push(EmitDef { values });
        script.emits.len() as u32 - 1
    }

    pub fn set_segment(&mut self, index: usize, segment: SegmentDef, mapped: Mapped) {
        self.segments[index] = Some(segment);
        self.map(Item::Segment(index), mapped);
    }

    /// `None` until it has been lowered.
    pub fn segment(&self, index: usize) -> Option<&SegmentDef> {
        self.segments[index].as_ref()
    }

    pub fn set_camp(&mut self, index: usize, camp: CampDef, mapped: Mapped) {
        self.camps[index] = Some(camp);
        self.map(Item::Camp(index), mapped);
    }

    /// The first boss of a kind, which is `boss` if there was none before.
    pub fn first_boss(&mut self, kind: u32, boss: usize) -> usize {
        *self.boss_of_kind.entry(kind).or_insert(boss)
    }

    pub fn set_boss(&mut self, index: usize, boss: BossDef, mapped: Mapped) {
        self.bosses[index] = Some(boss);
        self.map.bosses[index] = mapped;
    }
}

//! Assembles the blueprint and its source map. Nothing else writes to them.

use foldhash::{HashMap, HashMapExt, HashSet, HashSetExt};
use wavesmith::authoring::{
    Axis, Blueprint, BossDef, CampDef, Contents, EmitDef, EmitId, Expr, GameSpots, GameSpotsId,
    IdVec, Item, KindDef, NamedEntry, NamedEntryId, PhaseDef, Places, PlacesId, Property, Rule,
    Scope, SegmentDef, SharedList, SignalDef, SpawnDef, SpawnId, SpotsRef, TableDef, TableId,
    TimerDef, TimerId, WithDef, WithId,
};
use wavesmith::{Kind, Ratio, Segment, UNCAPPED};

use super::timeline::QuietTimes;
use crate::eval::Signal;
use crate::resolve::Program;
use crate::source_map::MappedExpectation;
use crate::{Mapped, SourceMap, SymbolKind};

pub(super) struct LevelBuilder {
    blueprint: Blueprint,
    map: SourceMap,
    // These are stored under the numbers that the resolve pass gave them.
    segments: Vec<Option<SegmentDef>>,
    camps: Vec<Option<CampDef>>,
    bosses: Vec<Option<BossDef>>,
    /// One for each kind; `None` where it has an error.
    kind_costs: IdVec<Kind, Option<u32>>,
    /// The kinds that have an error, or inherit one.
    faulty_kinds: HashSet<Kind>,
    /// For each kind that has a boss block, the first.
    boss_of_kind: HashMap<Kind, usize>,
    /// For each kind that is spawned by name, its entry.
    named_entries: HashMap<Kind, NamedEntryId>,
    entry_ids: EntryIds,
    placeholder_table: Option<TableId>,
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

/// A table whose entries may still lack their ids, which depend on the ids that later entries ask for.
pub(super) struct TableDraft {
    pub table: TableDef,
    /// The id that each entry asks for.
    pub ids: Vec<Option<u32>>,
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
        let kinds = program.names(SymbolKind::Kind);
        let signal = |name| SignalDef {
            name,
            ..SignalDef::default()
        };
        let blueprint = Blueprint {
            kinds: kinds.iter().map(|&name| KindDef::named(name)).collect(),
            signals: names_of(SymbolKind::Signal)
                .into_iter()
                .map(signal)
                .collect(),
            labels: names_of(SymbolKind::Spawn).into(),
            checkpoints: names_of(SymbolKind::Checkpoint).into(),
            events: names_of(SymbolKind::Event).into(),
            ..Blueprint::default()
        };
        Self {
            segments: vec![None; program.names(SymbolKind::Segment).len()],
            camps: vec![None; program.names(SymbolKind::Camp).len()],
            bosses: vec![None; program.bosses.len()],
            kind_costs: blueprint.kinds.map(|_| Some(1)),
            blueprint,
            map: SourceMap {
                bosses: vec![Mapped::default(); program.bosses.len()],
                origins: program.origins.clone(),
                ..SourceMap::default()
            },
            faulty_kinds: HashSet::new(),
            boss_of_kind: HashMap::new(),
            named_entries: HashMap::new(),
            entry_ids: EntryIds::default(),
            placeholder_table: None,
            windows: 0,
            cycles: 0,
        }
    }

    pub fn finish(mut self) -> (Blueprint, SourceMap) {
        fn all<I, T>(parts: Vec<Option<T>>) -> IdVec<I, T> {
            let parts = parts.into_iter();
            parts
                .map(|part| part.expect("every numbered item is lowered"))
                .collect()
        }
        self.blueprint.segments = all(self.segments);
        self.blueprint.camps = all(self.camps);
        self.blueprint.bosses = all(self.bosses);
        (self.blueprint, self.map)
    }

    /// Records where an item was written.
    pub fn map(&mut self, item: Item, mapped: Mapped) {
        self.map.items.insert(item, mapped);
    }

    pub fn map_expectation(&mut self, block: Mapped, checks: Vec<Mapped>) {
        self.map
            .expectations
            .push(MappedExpectation { block, checks });
    }

    /// Whether an item has been lowered without an error.
    pub fn is_sound(&self, item: Item) -> bool {
        self.map.get(item).is_some_and(|it| !it.faulty)
    }

    /// For an error that is found after the item has been lowered.
    pub fn mark_faulty(&mut self, item: Item) {
        if let Some(mapped) = self.map.items.get_mut(item) {
            mapped.faulty = true;
        }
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
        let level = &mut self.blueprint;
        let fixed_cap = cap.as_ref().and_then(Expr::as_constant);
        level.tick_rate = tick_rate.unwrap_or(level.tick_rate);
        level.cap = fixed_cap.map_or(UNCAPPED, |cap| cap.floor() as u32);
        level.computed_cap = cap.filter(|_| fixed_cap.is_none());
        level.allow_overlap = overlap;
        level.up = up;
        level.scale = scale.filter(|&scale| scale != Ratio::ONE);
        for (def, signal) in level.signals.iter_mut().zip(signals) {
            (def.initial, def.unit) = (signal.start, signal.unit);
        }
    }

    /// What has been lowered so far. It lacks the segments, camps and bosses until the end.
    pub fn so_far(&self) -> &Blueprint {
        &self.blueprint
    }

    pub fn set_top_level(&mut self, quiet: QuietTimes, rules: Vec<Rule>) {
        self.blueprint.lulls = quiet.lulls;
        self.blueprint.cycles = quiet.cycles;
        self.blueprint.rules = rules;
    }

    pub fn kind(&self, kind: Kind) -> &KindDef {
        &self.blueprint.kinds[kind]
    }

    /// `None` if the kind's cost has an error.
    pub fn kind_cost(&self, kind: Kind) -> Option<u32> {
        self.kind_costs[kind]
    }

    pub fn set_kind(&mut self, kind: Kind, properties: SharedList<Property>, cost: Option<u32>) {
        self.blueprint.kinds[kind].properties = properties;
        self.kind_costs[kind] = cost;
    }

    pub fn kind_is_faulty(&self, kind: Kind) -> bool {
        self.faulty_kinds.contains(&kind)
    }

    pub fn mark_kind_faulty(&mut self, kind: Kind) {
        self.faulty_kinds.insert(kind);
    }

    /// Adds a kind for an entry or boss whose own is unknown.
    pub fn add_placeholder_kind(&mut self) -> Kind {
        self.kind_costs.push(None);
        self.blueprint.kinds.push(KindDef::default())
    }

    /// Some kind that exists, for an entry whose own is unknown.
    pub fn any_kind(&mut self) -> Kind {
        let first = self.blueprint.kinds.ids().next();
        first.unwrap_or_else(|| self.add_placeholder_kind())
    }

    /// Adds a set of indexes into the game's spots.
    pub fn add_spot_set(&mut self, indexes: Vec<u32>, name: &str, mapped: Mapped) -> SpotsRef {
        let name = Some(name.to_owned());
        let set = self.blueprint.game_spots.push(GameSpots { name, indexes });
        self.map(Item::SpotSet(set.index()), mapped);
        SpotsRef::Game(set)
    }

    pub fn spot_set(&self, set: GameSpotsId) -> &[u32] {
        &self.blueprint.game_spots[set].indexes
    }

    /// Adds a set of the level's own points and boxes.
    pub fn add_places(&mut self, places: Places, mapped: Mapped) -> SpotsRef {
        let set = self.blueprint.places.push(places);
        self.map(Item::Places(set.index()), mapped);
        SpotsRef::Own(set)
    }

    pub fn places(&self, set: PlacesId) -> &Places {
        &self.blueprint.places[set]
    }

    /// Returns the new tag's bit, or `None` if all bits are taken.
    pub fn add_tag(&mut self, name: &str) -> Option<usize> {
        let tags = &mut self.blueprint.tags;
        (tags.len() < u32::BITS as usize).then(|| {
            tags.push(name.to_owned());
            tags.len() - 1
        })
    }

    /// Stores all of the level's tables, in the order of their numbers, and gives each entry an id.
    pub fn set_tables(&mut self, tables: Vec<TableDraft>) {
        let ids = tables.iter().flat_map(|table| &table.ids);
        self.entry_ids.reserved = ids.flatten().copied().collect();
        for TableDraft { mut table, ids } in tables {
            for (entry, id) in table.entries.iter_mut().zip(ids) {
                entry.plain.id = id.unwrap_or_else(|| self.entry_ids.next());
            }
            self.blueprint.tables.push(table);
        }
    }

    /// Makes an entry give a squad or a table, whose first kind and least cost come with it.
    pub fn set_contents(
        &mut self,
        table: TableId,
        entry: usize,
        (contents, kind, cost): (Contents, Kind, u32),
    ) {
        let entry = &mut self.blueprint.tables[table].entries[entry];
        (entry.contents, entry.kind, entry.plain.cost) = (Some(contents), kind, cost);
    }

    /// A table for a phase, spawn or camp whose own is unknown. It is not in the source map, so no check reports on
    /// it.
    pub fn placeholder_table(&mut self) -> TableId {
        let tables = &mut self.blueprint.tables;
        *self
            .placeholder_table
            .get_or_insert_with(|| tables.push(TableDef::default()))
    }

    /// The entry through which spawns name a kind directly. All spawns of one kind share it.
    pub fn named_entry(&mut self, kind: Kind, cost: u32) -> NamedEntryId {
        let entries = &mut self.blueprint.named_entries;
        *self.named_entries.entry(kind).or_insert_with(|| {
            let id = self.entry_ids.next();
            entries.push(NamedEntry { id, kind, cost })
        })
    }

    /// Phases must come in the order of the numbers that the resolve pass gave them.
    pub fn add_phase(&mut self, phase: PhaseDef, mapped: Mapped) {
        let phase = self.blueprint.phases.push(phase);
        self.map(Item::Phase(phase.index()), mapped);
    }

    pub fn add_spawn(&mut self, spawn: SpawnDef, mapped: Mapped) -> SpawnId {
        let spawn = self.blueprint.spawns.push(spawn);
        self.map(Item::Spawn(spawn.index()), mapped);
        spawn
    }

    pub fn add_emit(&mut self, emit: EmitDef) -> EmitId {
        self.blueprint.emits.push(emit)
    }

    /// Keeps it unless it is empty, since a level without any may be a plain schedule.
    pub fn add_with(&mut self, with: WithDef) -> Option<WithId> {
        (!with.properties.is_empty()).then(|| self.blueprint.withs.push(with))
    }

    /// Sets the `with` of a segment that has been lowered, or of the top level.
    pub fn set_with(&mut self, owner: Option<Segment>, with: Option<WithId>) {
        match owner {
            Some(segment) => self.segments[segment.index()]
                .iter_mut()
                .for_each(|it| it.with = with),
            None => self.blueprint.with = with,
        }
    }

    pub fn add_timer(&mut self, timer: TimerDef) -> TimerId {
        self.blueprint.timers.push(timer)
    }

    pub fn set_segment(&mut self, index: usize, segment: SegmentDef, mapped: Mapped) {
        self.segments[index] = Some(segment);
        self.map(Item::Segment(index), mapped);
    }

    /// `None` until it has been lowered.
    pub fn segment(&self, segment: Segment) -> Option<&SegmentDef> {
        self.segments[segment.index()].as_ref()
    }

    pub fn set_camp(&mut self, index: usize, camp: CampDef, mapped: Mapped) {
        self.camps[index] = Some(camp);
        self.map(Item::Camp(index), mapped);
    }

    /// The first boss of a kind, which is `boss` if there was none before.
    pub fn first_boss(&mut self, kind: Kind, boss: usize) -> usize {
        *self.boss_of_kind.entry(kind).or_insert(boss)
    }

    pub fn set_boss(&mut self, index: usize, boss: BossDef, mapped: Mapped) {
        self.bosses[index] = Some(boss);
        self.map.bosses[index] = mapped;
    }
}

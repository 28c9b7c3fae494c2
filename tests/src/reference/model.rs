//! The compiled level, with all its entries in one list.

use wavesmith::authoring::{
    self, Action, Blueprint, BossId, Cast, Contents, Expr, GameSpotsId, NamedEntryId, Op, PhaseDef,
    Pick, Placement, PropertyValue, Scope, Shape, SpawnId, SpotsRef, Subject, TableId, Term,
    WithId,
};
use wavesmith::{Entry, Kind, Level, Ratio, UNCAPPED};

use super::places::site::{Site, SpotOwner};

/// The entry id in the ticket of adopted members.
const ADOPTED_ID: u32 = u32::MAX;

/// A level as the reference director reads it.
pub struct Model {
    pub(super) blueprint: Blueprint,
    /// The entries of the tables in order, then those of kinds that are spawned by name, and then one for
    /// the adopted members of each kind.
    pub(super) entries: Vec<EntryDef>,
    /// The top level's phases, and then each segment's.
    pub(super) phases: Vec<PhaseDef>,
}

pub(super) struct EntryDef {
    pub id: u32,
    pub kind: Kind,
    pub table: Option<TableId>,
    pub cost: u32,
    pub weight: u32,
    pub tags: u32,
    pub from: u64,
    pub cap: u32,
    pub size: GroupSize,
    /// With its table's fields where it has none of its own.
    pub site: Site,
    pub contents: Option<Contents>,
    pub gate: Option<Expr>,
    pub live_weight: Option<Expr>,
    pub live_cap: Option<Expr>,
    pub with: Option<WithId>,
}

/// How many members of an entry a phase or camp gives together.
pub(super) enum GroupSize {
    Unstated,
    Line { min: u32, max: u32 },
    Count(Expr),
}

impl Model {
    /// Reads a compiled level.
    pub fn new(level: &Level) -> Self {
        let blueprint = level.blueprint().clone();
        Self {
            entries: read_entries(&blueprint),
            phases: blueprint.phases.to_vec(),
            blueprint,
        }
    }

    pub(super) fn tick_rate(&self) -> u32 {
        self.blueprint.tick_rate
    }

    pub(super) fn scale(&self) -> Ratio {
        self.blueprint.scale.unwrap_or(Ratio::ONE)
    }

    pub(super) fn entry_with_id(&self, id: u32) -> Option<usize> {
        self.entries.iter().position(|entry| entry.id == id)
    }

    pub(super) fn entries_of_table(&self, table: TableId) -> Vec<usize> {
        let all = 0..self.entries.len();
        all.filter(|&entry| self.entries[entry].table == Some(table))
            .collect()
    }

    /// The entries of a phase's table that pass its tag filter.
    pub(super) fn entries_of_phase(&self, phase: usize) -> Vec<usize> {
        let def = &self.phases[phase];
        let (table, tag_filter) = (def.table(), def.plain.tag_filter);
        let mut entries = self.entries_of_table(table);
        entries.retain(|&entry| tag_filter == 0 || self.entries[entry].tags & tag_filter != 0);
        entries
    }

    /// The members of a spawn's squad, or the entries of its table.
    pub(super) fn entries_of_spawn(&self, spawn: SpawnId) -> Vec<usize> {
        match &self.blueprint.spawns[spawn].cast {
            Cast::Table(table) => self.entries_of_table(*table),
            Cast::Named(named) => named.iter().map(|&it| self.named_entry(it)).collect(),
        }
    }

    pub(super) fn named_entry(&self, named: NamedEntryId) -> usize {
        self.adoption_entry(Kind::from_index(0)) - self.blueprint.named_entries.len()
            + named.index()
    }

    pub(super) fn adoption_entry(&self, kind: Kind) -> usize {
        self.entries.len() - self.blueprint.kinds.len() + kind.index()
    }

    /// The entries of kinds that these can give, through squads and inner tables.
    pub(super) fn given_by(&self, entries: &[usize]) -> Vec<usize> {
        let given = |&entry: &usize| match &self.entries[entry].contents {
            None => vec![entry],
            Some(Contents::Squad(squad)) => {
                squad.iter().map(|it| self.named_entry(it.entry)).collect()
            }
            &Some(Contents::Table(table)) => self.given_by(&self.entries_of_table(table)),
        };
        entries.iter().flat_map(given).collect()
    }

    pub(super) fn has_kind(&self, entries: &[usize], kind: Kind) -> bool {
        let mut given = self.given_by(entries).into_iter();
        given.any(|entry| self.entries[entry].kind == kind)
    }

    /// Whether its picks are scripted, even without `spend`.
    pub(super) fn is_scripted(&self, table: TableId) -> bool {
        let def = &self.blueprint.tables[table];
        def.pick != Pick::Random
            || def.live_cap.is_some()
            || def.entries.iter().any(|it| {
                it.contents.is_some()
                    || it.gate.is_some()
                    || it.live_weight.is_some()
                    || it.live_cap.is_some()
            })
    }

    /// Whether it, or a table inside it, has a squad, a bag or a turn.
    pub(super) fn needs_held_picks(&self, table: TableId) -> bool {
        let def = &self.blueprint.tables[table];
        def.pick != Pick::Random
            || def.entries.iter().any(|it| match it.contents {
                None => false,
                Some(Contents::Squad(_)) => true,
                Some(Contents::Table(inner)) => self.needs_held_picks(inner),
            })
    }

    pub(super) fn is_squad(&self, entry: usize) -> bool {
        matches!(self.entries[entry].contents, Some(Contents::Squad(_)))
    }

    pub(super) fn cost(&self, entries: &[usize]) -> u64 {
        let costs = entries.iter().map(|&entry| self.entries[entry].cost);
        costs.map(u64::from).sum()
    }

    /// The `spawn` actions that are written in a scope.
    pub(super) fn spawns_in(&self, scope: Scope) -> impl Iterator<Item = SpawnId> {
        self.blueprint
            .actions_of(scope)
            .filter_map(Action::as_spawn)
    }

    pub(super) fn boss_of_entry(&self, entry: usize) -> Option<BossId> {
        let kind = self.entries[entry].kind;
        let mut bosses = self.blueprint.bosses.iter();
        bosses
            .position(|boss| boss.kind == kind)
            .map(BossId::from_index)
    }

    /// Stages are numbered through the bosses in order.
    pub(super) fn stage_number(&self, boss: BossId, stage: u32) -> u32 {
        let earlier = self.blueprint.bosses.as_slice()[..boss.index()].iter();
        earlier.map(|it| it.stages.len() as u32).sum::<u32>() + stage
    }

    pub(super) fn asks_health_of(&self, subject: Subject) -> bool {
        let mut expressions = self.blueprint.exprs();
        expressions.any(|expr| expr.ops.contains(&Op::Health(subject)))
    }

    /// Whether `health` asks about an entry's kind, or about a phase or camp that has its table, or one that holds it.
    pub(super) fn asks_health_of_entry(&self, entry: usize) -> bool {
        let kind = self.entries[entry].kind;
        let phases = self
            .blueprint
            .phases
            .enumerate()
            .map(|(id, it)| (Subject::Phase(id), it.table()));
        let camps = self
            .blueprint
            .camps
            .enumerate()
            .map(|(id, it)| (Subject::Camp(id), it.table));
        let of_table = phases
            .chain(camps)
            .filter(|_| self.entries[entry].table.is_some())
            .filter(|it| self.given_by(&self.entries_of_table(it.1)).contains(&entry))
            .map(|it| it.0);
        of_table
            .chain([Subject::Kind(kind)])
            .any(|subject| self.asks_health_of(subject))
    }

    pub(super) fn name_of(&self, subject: Subject) -> &str {
        match subject {
            Subject::Label(label) => &self.blueprint.labels[label],
            Subject::Phase(phase) => &self.blueprint.phases[phase].name,
            Subject::Camp(camp) => &self.blueprint.camps[camp].name,
            Subject::Kind(kind) => &self.blueprint.kinds[kind].name,
            Subject::Table(table) => &self.blueprint.tables[table].name,
        }
    }
}

fn read_entries(blueprint: &Blueprint) -> Vec<EntryDef> {
    let mut entries = Vec::new();
    for (id, table) in blueprint.tables.enumerate() {
        let site = Site::of(&table.placement, SpotOwner::Table(id));
        for entry in &table.entries {
            entries.push(read_entry(entry, entries.len(), Some(id), &site));
        }
    }
    for named in &blueprint.named_entries {
        let plain = Entry::new(named.id, 0).costing(named.cost);
        let entry = authoring::EntryDef::new(plain, named.kind);
        entries.push(read_entry(&entry, entries.len(), None, &Site::default()));
    }
    for (kind, def) in blueprint.kinds.enumerate() {
        let cost = def.properties.iter().find_map(|it| match it.value {
            PropertyValue::Scalar(_, Term::Fixed(cost)) if it.name == "cost" => {
                Some(cost.floor() as u32)
            }
            _ => None,
        });
        let plain = Entry::new(ADOPTED_ID, 0).costing(cost.unwrap_or(1));
        let entry = authoring::EntryDef::new(plain, kind);
        entries.push(read_entry(&entry, entries.len(), None, &Site::default()));
    }
    entries
}

fn read_entry(
    def: &authoring::EntryDef,
    index: usize,
    table: Option<TableId>,
    of_table: &Site,
) -> EntryDef {
    let own = |placement: &Placement| Site::of(placement, SpotOwner::Entry(index));
    let entry = &def.plain;
    let plain = Placement {
        spots: entry
            .spots
            .map(|set| SpotsRef::Game(GameSpotsId::from_index(set as usize))),
        near: None,
        spread: entry
            .line
            .map(|line| line.spread)
            .filter(|it| *it != [0; 3]),
        shape: entry.line.map(|line| Shape::Line {
            direction: line.direction,
            gap: line.gap,
            anchor: line.anchor,
        }),
        ..Placement::default()
    };
    EntryDef {
        id: entry.id,
        kind: def.kind,
        table,
        cost: entry.cost,
        weight: entry.weight,
        tags: entry.tags,
        from: entry.from,
        cap: def.cap.unwrap_or(UNCAPPED),
        size: match (def.count.clone(), entry.line) {
            (Some(count), _) => GroupSize::Count(count),
            (None, Some(line)) => GroupSize::Line {
                min: line.min,
                max: line.max,
            },
            (None, None) => GroupSize::Unstated,
        },
        site: own(&def.placement).or(&own(&plain)).or(of_table),
        contents: def.contents.clone(),
        gate: def.gate.clone(),
        live_weight: def.live_weight.clone(),
        live_cap: def.live_cap.clone(),
        with: def.with,
    }
}

//! The compiled level, with the parts of each entry and each phase brought together.

use wavesmith::authoring::{
    Action, Blueprint, Cast, ComputedField, Expr, Op, Placement, Scope, Script, Shape, SpotsRef,
    Subject,
};
use wavesmith::{Entry, Level, Phase, Ratio, UNCAPPED};

/// A level as the reference director reads it.
pub struct Model {
    pub(super) blueprint: Blueprint,
    /// The entries of the tables in order, and then those of kinds that are spawned by name.
    pub(super) entries: Vec<EntryDef>,
    /// The top level's phases, and then each segment's.
    pub(super) phases: Vec<PhaseDef>,
}

pub(super) struct EntryDef {
    pub id: u32,
    pub kind: u32,
    pub table: Option<u32>,
    pub cost: u32,
    pub weight: u32,
    pub tags: u32,
    pub from: u64,
    pub cap: u32,
    pub size: GroupSize,
    /// With its table's fields where it has none of its own.
    pub placement: Placement,
}

/// How many members of an entry a phase or camp gives together.
pub(super) enum GroupSize {
    Unstated,
    Line { min: u32, max: u32 },
    Count(Expr),
}

pub(super) struct PhaseDef {
    pub segment: Option<u32>,
    /// Its constant values.
    pub plain: Phase,
    /// Those that are read as it begins.
    pub computed: Vec<ComputedField>,
    pub total: Option<Expr>,
    pub gate: Option<Expr>,
}

impl Model {
    /// Reads a compiled level.
    pub fn new(level: &Level) -> Self {
        let blueprint = level.blueprint().clone();
        Self {
            entries: read_entries(&blueprint),
            phases: read_phases(&blueprint),
            blueprint,
        }
    }

    pub(super) fn script(&self) -> &Script {
        &self.blueprint.script
    }

    pub(super) fn tick_rate(&self) -> u32 {
        self.blueprint.schedule.tick_rate
    }

    pub(super) fn scale(&self) -> Ratio {
        self.script().scale.unwrap_or(Ratio::ONE)
    }

    pub(super) fn entry_with_id(&self, id: u32) -> Option<usize> {
        self.entries.iter().position(|entry| entry.id == id)
    }

    pub(super) fn entries_of_table(&self, table: u32) -> Vec<usize> {
        let all = 0..self.entries.len();
        all.filter(|&entry| self.entries[entry].table == Some(table))
            .collect()
    }

    /// The entries of a phase's table that pass its tag filter.
    pub(super) fn entries_of_phase(&self, phase: usize) -> Vec<usize> {
        let Phase {
            table, tag_filter, ..
        } = self.phases[phase].plain;
        let mut entries = self.entries_of_table(table);
        entries.retain(|&entry| tag_filter == 0 || self.entries[entry].tags & tag_filter != 0);
        entries
    }

    /// The members of a spawn's squad, or the entries of its table.
    pub(super) fn entries_of_spawn(&self, spawn: u32) -> Vec<usize> {
        match &self.script().spawns[spawn as usize].cast {
            Cast::Table(table) => self.entries_of_table(*table),
            Cast::Named(named) => {
                let first = self.entries.len() - self.script().named_entries.len();
                named.iter().map(|&index| first + index as usize).collect()
            }
        }
    }

    pub(super) fn has_kind(&self, entries: &[usize], kind: u32) -> bool {
        entries
            .iter()
            .any(|&entry| self.entries[entry].kind == kind)
    }

    /// The `spawn` actions that are written in a scope.
    pub(super) fn spawns_in(&self, scope: Scope) -> impl Iterator<Item = u32> {
        self.script()
            .actions_of(scope)
            .filter_map(|action| match action {
                Action::Spawn(spawn) => Some(*spawn),
                _ => None,
            })
    }

    pub(super) fn boss_of_entry(&self, entry: usize) -> Option<u32> {
        let kind = self.entries[entry].kind;
        let mut bosses = self.script().bosses.iter();
        bosses
            .position(|boss| boss.kind == kind)
            .map(|it| it as u32)
    }

    /// Stages are numbered through the bosses in order.
    pub(super) fn stage_number(&self, boss: u32, stage: u32) -> u32 {
        let earlier = self.script().bosses[..boss as usize].iter();
        earlier.map(|it| it.stages.len() as u32).sum::<u32>() + stage
    }

    pub(super) fn asks_health_of(&self, subject: Subject) -> bool {
        let mut expressions = self.script().exprs();
        expressions.any(|expr| expr.ops.contains(&Op::Health(subject)))
    }

    /// Whether `health` asks about an entry's kind, or about a phase or camp that has its table.
    pub(super) fn asks_health_of_entry(&self, entry: usize) -> bool {
        let EntryDef { kind, table, .. } = self.entries[entry];
        let phases = (0..)
            .zip(&self.phases)
            .map(|(index, it)| (Subject::Phase(index), it.plain.table));
        let camps = (0..)
            .zip(&self.script().camps)
            .map(|(index, it)| (Subject::Camp(index), it.table));
        let of_table = phases
            .chain(camps)
            .filter(|it| Some(it.1) == table)
            .map(|it| it.0);
        of_table
            .chain([Subject::Kind(kind)])
            .any(|subject| self.asks_health_of(subject))
    }

    pub(super) fn name_of(&self, subject: Subject) -> &str {
        let names = &self.blueprint.names;
        match subject {
            Subject::Label(label) => &names.labels[label as usize],
            Subject::Phase(phase) => &names.phases[phase as usize],
            Subject::Camp(camp) => &names.camps[camp as usize],
            Subject::Kind(kind) => &self.blueprint.kinds[kind as usize].name,
        }
    }
}

/// Each field of `own`, or else that of `fallback`.
pub(super) fn placement_or(own: &Placement, fallback: &Placement) -> Placement {
    Placement {
        spots: own.spots.or(fallback.spots),
        near: own.near.or(fallback.near),
        spread: own.spread.or(fallback.spread),
        shape: own.shape.clone().or(fallback.shape.clone()),
    }
}

fn read_phases(blueprint: &Blueprint) -> Vec<PhaseDef> {
    let script = &blueprint.script;
    let mut all: Vec<_> = blueprint
        .schedule
        .phases
        .iter()
        .map(|it| (None, *it))
        .collect();
    for (index, segment) in (0..).zip(&script.segments) {
        all.extend(segment.phases.iter().map(|it| (Some(index), *it)));
    }
    let read = |(index, (segment, plain))| {
        let extras = script.phase_extras.iter().find(|it| it.phase == index);
        let extras = extras.cloned().unwrap_or_default();
        PhaseDef {
            segment,
            plain,
            computed: extras.computed,
            total: extras.total,
            gate: extras.gate,
        }
    };
    (0..).zip(all).map(read).collect()
}

fn read_entries(blueprint: &Blueprint) -> Vec<EntryDef> {
    let mut entries = Vec::new();
    for (index, table) in (0..).zip(&blueprint.schedule.tables) {
        for entry in &table.entries {
            let kind = blueprint.entry_kinds[entries.len()];
            entries.push(read_entry(&blueprint.script, entry, kind, Some(index)));
        }
    }
    for named in &blueprint.script.named_entries {
        let entry = Entry::new(named.id, 0).costing(named.cost);
        entries.push(read_entry(&blueprint.script, &entry, named.kind, None));
    }
    entries
}

fn read_entry(script: &Script, entry: &Entry, kind: u32, table: Option<u32>) -> EntryDef {
    let extras = script.entry_extras.iter().find(|it| it.entry == entry.id);
    let extras = extras.cloned().unwrap_or_default();
    let plain = Placement {
        spots: entry.spots.map(SpotsRef::Game),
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
    };
    let of_table = script
        .table_extras
        .iter()
        .find(|it| Some(it.table) == table);
    let of_table = of_table.cloned().unwrap_or_default().placement;
    EntryDef {
        id: entry.id,
        kind,
        table,
        cost: entry.cost,
        weight: entry.weight,
        tags: entry.tags,
        from: entry.from,
        cap: extras.cap.unwrap_or(UNCAPPED),
        size: match (extras.count, entry.line) {
            (Some(count), _) => GroupSize::Count(count),
            (None, Some(line)) => GroupSize::Line {
                min: line.min,
                max: line.max,
            },
            (None, None) => GroupSize::Unstated,
        },
        placement: placement_or(&placement_or(&extras.placement, &plain), &of_table),
    }
}

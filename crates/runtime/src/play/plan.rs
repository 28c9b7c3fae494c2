//! What is worked out once from a checked script.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::script::rules::RulesPlan;
use crate::authoring::{
    Action, Blueprint, Cast, Expr, Op, Placement, Property, PropertyValue, Scope, Script, Shape,
    SpotsRef, Subject,
};
use crate::engine::timeline::TimelinePlan;
use crate::places::Atlas;
use crate::plan::Plan;
use crate::sort::sorted_set;
use crate::{Phase, Stage, UNCAPPED};

#[derive(Debug, Default)]
pub(crate) struct ScriptPlan {
    pub rules: RulesPlan,
    pub segments: Vec<SegmentPlan>,
    pub bosses: Vec<BossPlan>,
    /// The top level's, then each segment's.
    pub phases: Vec<PhasePlan>,
    /// How many phases have computed fields.
    pub computed_phases: usize,
    /// One for each of the plan's entries.
    pub entries: Vec<EntryScript>,
    pub tables: Vec<TableScript>,
    /// The entries of each kind.
    pub kinds: Vec<Vec<u32>>,
    pub spawns: Vec<SpawnPlan>,
    /// The most values that one spawn reads when it starts.
    pub stride: usize,
    pub camps: Vec<CampPlan>,
    pub atlas: Atlas,
    /// Some condition depends on where the focus is.
    pub watches_focus: bool,
}

#[derive(Debug)]
pub(crate) struct SegmentPlan {
    pub rules: RulesPlan,
    pub timeline: TimelinePlan,
    pub phases: Range<usize>,
    /// The names that reset when it is entered.
    pub names: Vec<Subject>,
}

#[derive(Debug)]
pub(crate) struct BossPlan {
    pub stages: Vec<RulesPlan>,
    /// The index that its first stage has in the level.
    pub first_stage: u32,
    /// The names that reset when it spawns, unless another of it lives.
    pub names: Vec<Subject>,
}

#[derive(Debug)]
pub(crate) struct PhasePlan {
    pub phase: Phase,
    pub segment: Option<u32>,
    /// An index into the script's `phase_extras`.
    pub extras: Option<usize>,
    /// Its place among the phases that have computed fields.
    pub computed: Option<usize>,
}

#[derive(Debug, Default)]
pub(crate) struct EntryScript {
    /// The entry's own, filled in from its table's.
    pub placement: Placement,
    pub count: Option<Expr>,
    pub boss: Option<u32>,
    /// Each member needs a ticket of its own: it is a boss, or `health` may ask about it.
    pub comes_alone: bool,
}

#[derive(Debug, Default)]
pub(crate) struct TableScript {
    /// Those of its kinds whose spawning some condition asks about.
    pub watched: Vec<u32>,
    pub has_boss: bool,
    pub has_entry_caps: bool,
}

#[derive(Debug)]
pub(crate) struct SpawnPlan {
    /// For a squad, the table that named entries share.
    pub table: u32,
    /// `None` for a squad.
    pub pool: Option<u32>,
    /// Indexes into the plan's entries.
    pub squad: Vec<u32>,
    pub squad_cost: u64,
    /// The most bosses in one squad, or in one pick.
    pub bosses: u32,
    /// Its members differ in more than position, so that each needs an order of its own.
    pub varied: bool,
}

#[derive(Debug)]
pub(crate) struct CampPlan {
    pub pool: u32,
    /// Its slots among all the camps'.
    pub slots: Range<usize>,
}

impl BossPlan {
    /// The handle of one of its stages.
    pub fn stage(&self, stage: u32) -> Stage {
        Stage(self.first_stage.saturating_add(stage))
    }
}

impl SpawnPlan {
    /// How many members one of its count stands for.
    pub fn unit(&self) -> u32 {
        self.squad.len().clamp(1, u32::MAX as usize) as u32
    }
}

impl ScriptPlan {
    /// `plan` is complete but for this, and gains the pools that spawns and camps need.
    pub fn new(blueprint: &Blueprint, plan: &mut Plan) -> Self {
        let script = &blueprint.script;
        let (mut watched, mut asked, mut watches_focus) = (Vec::new(), Vec::new(), false);
        for &op in script.exprs().flat_map(|expr| &expr.ops) {
            match op {
                Op::Spawned(subject) | Op::Dead(subject) => watched.push(subject),
                Op::Health(subject) => asked.push(subject),
                Op::Inside(_) => watches_focus = true,
                _ => {}
            }
        }
        let watched = sorted_set(watched.iter().chain(&asked).copied());
        let mut this = Self {
            rules: RulesPlan::new(&script.rules, script),
            atlas: Atlas::new(blueprint),
            watches_focus,
            ..Self::default()
        };
        this.add_entries(blueprint, plan, &watched);
        this.add_spawns(blueprint, plan);
        this.add_phases(blueprint);
        this.add_scopes(blueprint, plan);
        this.part_for_health(script, plan, &sorted_set(asked.into_iter()));
        for camp in &script.camps {
            let first = this.camps.last().map_or(0, |last| last.slots.end);
            this.camps.push(CampPlan {
                pool: plan.pool(camp.table, 0, false),
                slots: first..first + camp.slots as usize,
            });
        }
        this
    }

    fn add_entries(&mut self, blueprint: &Blueprint, plan: &Plan, watched: &[Subject]) {
        let script = &blueprint.script;
        let mut bosses = vec![None; blueprint.kinds.len()];
        for (index, boss) in (0..).zip(&script.bosses) {
            bosses[boss.kind as usize] = Some(index);
        }
        let mut of_tables = vec![None; plan.tables.len()];
        for extras in &script.table_extras {
            of_tables[extras.table as usize] = Some(extras);
        }
        let mut of_entries = vec![None; plan.entries.len()];
        for extras in &script.entry_extras {
            if let Some(index) = plan.ids.index(extras.entry) {
                of_entries[index] = Some(extras);
            }
        }
        self.kinds = vec![Vec::new(); blueprint.kinds.len()];
        self.tables
            .resize_with(plan.tables.len(), TableScript::default);
        for (index, entry) in (0..).zip(&plan.entries) {
            let extras = of_entries[index as usize];
            let mut placement = extras.map(|it| it.placement.clone()).unwrap_or_default();
            placement.spots = placement.spots.or(entry.spots.map(SpotsRef::Game));
            if let Some(line) = entry.line {
                let (direction, gap, anchor) = (line.direction, line.gap, line.anchor);
                placement.shape = Some(Shape::Line {
                    direction,
                    gap,
                    anchor,
                });
                placement.spread = (line.spread != [0; 3])
                    .then_some(line.spread)
                    .or(placement.spread);
            }
            if let Some(table) = of_tables[entry.table as usize] {
                placement.spots = placement.spots.or(table.placement.spots);
                placement.near = placement.near.or(table.placement.near);
                placement.spread = placement.spread.or(table.placement.spread);
            }
            let (kind, table) = (entry.kind.0, &mut self.tables[entry.table as usize]);
            let boss = bosses[kind as usize];
            table.has_boss |= boss.is_some();
            table.has_entry_caps |= entry.cap != UNCAPPED;
            table.watched.extend(
                watched
                    .binary_search(&Subject::Kind(kind))
                    .is_ok()
                    .then_some(kind),
            );
            self.kinds[kind as usize].push(index);
            let count = extras.and_then(|it| it.count.clone());
            self.entries.push(EntryScript {
                placement,
                count,
                boss,
                comes_alone: boss.is_some(),
            });
        }
    }

    fn add_spawns(&mut self, blueprint: &Blueprint, plan: &mut Plan) {
        let named = plan.tables.len() - 1;
        let first_named = plan.tables[named].entries.start as u32;
        for (index, spawn) in blueprint.script.spawns.iter().enumerate() {
            self.stride = self.stride.max(spawn.values.len() + spawn.computed.len());
            self.spawns.push(match spawn.cast {
                Cast::Table(table) => SpawnPlan {
                    table,
                    pool: Some(plan.pool(table, 0, true)),
                    squad: Vec::new(),
                    squad_cost: 0,
                    bosses: self.tables[table as usize].has_boss.into(),
                    varied: true,
                },
                Cast::Named(ref squad) => {
                    let squad: Vec<_> = squad.iter().map(|entry| first_named + entry).collect();
                    let entries = || squad.iter().map(|&entry| entry as usize);
                    let bosses = entries()
                        .filter(|&it| self.entries[it].boss.is_some())
                        .count();
                    let overrides = blueprint.details.overrides.get(index);
                    SpawnPlan {
                        table: named as u32,
                        pool: None,
                        squad_cost: entries().map(|it| u64::from(plan.entries[it].cost)).sum(),
                        bosses: bosses as u32,
                        varied: squad.len() > 1
                            || bosses > 0
                            || overrides.is_some_and(|it| any_draws(it)),
                        squad,
                    }
                }
            });
        }
    }

    /// Health is reported by ticket, and must go when the member that it is about dies.
    fn part_for_health(&mut self, script: &Script, plan: &Plan, asked: &[Subject]) {
        let is_asked = |subject| asked.binary_search(&subject).is_ok();
        let tables = sorted_set(asked.iter().filter_map(|subject| match *subject {
            Subject::Phase(phase) => Some(self.phases[phase as usize].phase.table),
            Subject::Camp(camp) => Some(script.camps[camp as usize].table),
            Subject::Label(_) | Subject::Kind(_) => None,
        }));
        for (it, entry) in self.entries.iter_mut().zip(&plan.entries) {
            it.comes_alone |=
                tables.binary_search(&entry.table).is_ok() || is_asked(Subject::Kind(entry.kind.0));
        }
        for (it, def) in self.spawns.iter_mut().zip(&script.spawns) {
            it.varied |= def.label.map(Subject::Label).is_some_and(is_asked)
                || (it.squad.iter()).any(|&entry| self.entries[entry as usize].comes_alone);
        }
    }

    fn add_phases(&mut self, blueprint: &Blueprint) {
        let of_level = blueprint.schedule.phases.iter().map(|phase| (phase, None));
        let of_segments = ((0..).zip(&blueprint.script.segments)).flat_map(|(index, segment)| {
            segment.phases.iter().map(move |phase| (phase, Some(index)))
        });
        let plan = |(&phase, segment)| PhasePlan {
            phase,
            segment,
            extras: None,
            computed: None,
        };
        self.phases = of_level.chain(of_segments).map(plan).collect();
        for (index, extras) in blueprint.script.phase_extras.iter().enumerate() {
            let phase = &mut self.phases[extras.phase as usize];
            phase.extras = Some(index);
            if !extras.computed.is_empty() {
                phase.computed = Some(self.computed_phases);
                self.computed_phases += 1;
            }
        }
    }

    fn add_scopes(&mut self, blueprint: &Blueprint, plan: &Plan) {
        let (schedule, script) = (&blueprint.schedule, &blueprint.script);
        let mut first = schedule.phases.len();
        for (index, segment) in (0..).zip(&script.segments) {
            let tables = segment.phases.iter().map(|phase| phase.table);
            self.segments.push(SegmentPlan {
                rules: RulesPlan::new(&segment.rules, script),
                timeline: TimelinePlan::new(
                    first as u32,
                    &segment.phases,
                    &segment.lulls,
                    &segment.cycles,
                    schedule.tick_rate,
                ),
                phases: first..first + segment.phases.len(),
                names: self.names(
                    script,
                    plan,
                    [Scope::Segment(index)].into_iter(),
                    tables.collect(),
                ),
            });
            first += segment.phases.len();
        }
        let mut first_stage = 0;
        for (boss, def) in (0..).zip(&script.bosses) {
            let stages = def.stages.len() as u32;
            let scopes = (0..stages).map(|stage| Scope::Stage { boss, stage });
            let mut names = self.names(script, plan, scopes, Vec::new());
            names.retain(|name| matches!(name, Subject::Label(_)));
            self.bosses.push(BossPlan {
                stages: def
                    .stages
                    .iter()
                    .map(|stage| RulesPlan::new(&stage.rules, script))
                    .collect(),
                first_stage,
                names,
            });
            first_stage += stages;
        }
    }

    /// The labels and kinds that some scopes spawn, and the watched kinds of `tables`.
    fn names(
        &self,
        script: &Script,
        plan: &Plan,
        scopes: impl Iterator<Item = Scope>,
        mut tables: Vec<u32>,
    ) -> Vec<Subject> {
        let mut names = Vec::new();
        for action in scopes.flat_map(|scope| script.actions_of(scope)) {
            let &Action::Spawn(spawn) = action else {
                continue;
            };
            let it = &self.spawns[spawn as usize];
            names.extend(script.spawns[spawn as usize].label.map(Subject::Label));
            names.extend(
                (it.squad.iter()).map(|&entry| Subject::Kind(plan.entries[entry as usize].kind.0)),
            );
            tables.extend(it.pool.map(|_| it.table));
        }
        for table in sorted_set(tables.into_iter()) {
            let watched = self.tables[table as usize].watched.iter();
            names.extend(watched.map(|&kind| Subject::Kind(kind)));
        }
        sorted_set(names.into_iter())
    }
}

fn any_draws(properties: &[Property]) -> bool {
    fn draws(value: &PropertyValue) -> bool {
        match value {
            PropertyValue::Draw { .. } => true,
            PropertyValue::Vector(items) | PropertyValue::List(items) => items.iter().any(draws),
            PropertyValue::Record(fields) => any_draws(fields),
            _ => false,
        }
    }
    properties.iter().any(|property| draws(&property.value))
}

//! What is worked out once from a checked level, and shared by all its directors.

use alloc::vec::Vec;

use super::script::bosses::BossPlan;
use super::script::rules::RulesPlan;
use super::script::segments::SegmentPlan;
use super::sources::camps::CampPlan;
use super::sources::phases::PhasesPlan;
use super::sources::spawns::SpawnPlan;
use super::sources::tables::TablesPlan;
use crate::base::{
    BossId, Camp, EntryIndex, IdRange, IdVec, Kind, Segment, SpawnId, TableId, sorted_set,
};
use crate::engine::picker::Pool;
use crate::engine::plan::{EntryPlan, Plan};
use crate::engine::timeline::TimelinePlan;
use crate::model::{Action, Blueprint, Op, Scope, Spots, Subject};
use crate::places::{Locator, SpatialIndexes};

#[derive(Debug)]
pub(crate) struct CompiledLevel {
    pub def: Blueprint,
    /// It does something that a plain schedule cannot.
    pub is_scripted: bool,
    pub plan: Plan,
    /// The top level's.
    pub rules: RulesPlan,
    pub segments: IdVec<Segment, SegmentPlan>,
    pub bosses: IdVec<BossId, BossPlan>,
    pub tables: TablesPlan,
    pub spawns: IdVec<SpawnId, SpawnPlan>,
    /// The most values that one spawn reads when it starts.
    pub spawn_values: usize,
    pub phases: PhasesPlan,
    pub camps: IdVec<Camp, CampPlan>,
    pub indexes: SpatialIndexes,
    /// Some condition depends on where the focus is.
    pub watches_focus: bool,
}

/// What a level's expressions ask about. Each list is sorted.
pub(crate) struct Watched {
    /// By `spawned`, `dead` or `health`.
    spawning: Vec<Subject>,
    pub health: Vec<Subject>,
    focus: bool,
}

impl Watched {
    fn new(def: &Blueprint) -> Self {
        let (mut spawning, mut health, mut focus) = (Vec::new(), Vec::new(), false);
        for &op in def.exprs().flat_map(|expr| &expr.ops) {
            match op {
                Op::Spawned(subject) | Op::Dead(subject) => spawning.push(subject),
                Op::Health(subject) => health.push(subject),
                Op::Inside(_) => focus = true,
                _ => {}
            }
        }
        Self {
            spawning: sorted_set(spawning.iter().chain(&health).copied()),
            health: sorted_set(health.into_iter()),
            focus,
        }
    }

    pub fn spawning_of(&self, kind: Kind) -> bool {
        self.spawning.binary_search(&Subject::Kind(kind)).is_ok()
    }

    pub fn health_of(&self, subject: Subject) -> bool {
        self.health.binary_search(&subject).is_ok()
    }
}

impl CompiledLevel {
    pub fn new(def: Blueprint, is_scripted: bool) -> Self {
        let (mut plan, watched) = (Plan::new(&def), Watched::new(&def));
        let tables = TablesPlan::new(&def, &plan, &watched);
        let mut level = Self {
            is_scripted,
            rules: RulesPlan::new(&def.rules, &def),
            segments: IdVec::default(),
            bosses: IdVec::default(),
            spawns: def
                .spawns
                .map(|spawn| SpawnPlan::new(spawn, &mut plan, &tables, &watched)),
            spawn_values: def
                .spawns
                .iter()
                .map(|spawn| spawn.value_count())
                .max()
                .unwrap_or(0),
            phases: PhasesPlan::new(&def),
            camps: CampPlan::all(&def, &mut plan),
            indexes: SpatialIndexes::new(&def),
            watches_focus: watched.focus,
            tables,
            plan,
            def,
        };
        level.segments = (level.def.segments.ids())
            .map(|it| SegmentPlan::new(&level, it))
            .collect();
        level.bosses = BossPlan::all(&level);
        level
    }

    #[inline]
    pub fn entry(&self, entry: EntryIndex) -> &EntryPlan {
        &self.plan.entries[entry.index()]
    }

    pub fn entries_of(&self, table: TableId) -> IdRange<EntryIndex> {
        IdRange::new(self.plan.tables[table.index()].entries.clone())
    }

    #[inline]
    pub fn pool(&self, pool: u32) -> &Pool {
        &self.plan.pools[pool as usize]
    }

    pub fn locator<'a>(&'a self, spots: &'a Spots<'a>, focus: [i32; 3]) -> Locator<'a> {
        Locator {
            blueprint: &self.def,
            indexes: &self.indexes,
            spots,
            focus,
        }
    }

    /// That of a segment, or of the top level.
    pub fn timeline(&self, clock: Option<Segment>) -> &TimelinePlan {
        clock.map_or(&self.plan.root, |segment| &self.segments[segment].timeline)
    }

    pub fn rules_of(&self, scope: Scope) -> &RulesPlan {
        match scope {
            Scope::Level | Scope::Death { .. } => &self.rules,
            Scope::Segment(segment) => &self.segments[segment].rules,
            Scope::Stage { boss, stage } => &self.bosses[boss].stages[stage as usize],
        }
    }

    /// The labels and kinds that some scopes spawn, and the watched kinds of `tables`.
    pub fn names_spawned_in(
        &self,
        scopes: impl Iterator<Item = Scope>,
        mut tables: Vec<TableId>,
    ) -> Vec<Subject> {
        let mut names = Vec::new();
        for spawn in scopes
            .flat_map(|scope| self.def.actions_of(scope))
            .filter_map(Action::as_spawn)
        {
            let plan = &self.spawns[spawn];
            names.extend(self.def.spawns[spawn].label.map(Subject::Label));
            names.extend(
                plan.squad
                    .iter()
                    .map(|&entry| Subject::Kind(self.entry(entry).kind)),
            );
            tables.extend(plan.pool.map(|_| plan.table));
        }
        for table in sorted_set(tables.into_iter()) {
            names.extend(
                self.tables.tables[table]
                    .watched
                    .iter()
                    .copied()
                    .map(Subject::Kind),
            );
        }
        sorted_set(names.into_iter())
    }
}

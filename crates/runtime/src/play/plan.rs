//! What is worked out once from a checked level, and shared by all its directors.

use alloc::vec::Vec;

use super::changes::Readers;
use super::members::with::WithsPlan;
use super::script::before_group;
use super::script::bosses::BossPlan;
use super::script::rules::RulesPlan;
use super::script::segments::SegmentPlan;
use super::script::timers::TimersPlan;
use super::sources::camps::CampPlan;
use super::sources::phases::PhasesPlan;
use super::sources::spawns::{SpawnFacts, SpawnPlan};
use super::sources::tables::TablesPlan;
use crate::base::NamedEntryId;
use crate::base::{
    BossId, Camp, EntryIndex, IdRange, IdVec, Kind, PlacesId, Segment, SpawnId, TableId, sorted_set,
};
use crate::engine::picker::Pool;
use crate::engine::plan::{EntryPlan, Plan};
use crate::engine::timeline::TimelinePlan;
use crate::model::{Action, Blueprint, Op, Scope, Subject};
use crate::model::{EntryDef, Expr, PickSpot, Spots, SquadMember};
use crate::places::{Borders, Locator, Scene, SpatialIndexes};

#[derive(Debug)]
pub(crate) struct CompiledLevel {
    pub def: Blueprint,
    /// It does something that a plain schedule cannot.
    pub is_scripted: bool,
    pub plan: Plan,
    /// They are numbered on from the plan's entries.
    adoption_entries: IdVec<Kind, EntryPlan>,
    /// The top level's.
    pub rules: RulesPlan,
    pub segments: IdVec<Segment, SegmentPlan>,
    pub bosses: IdVec<BossId, BossPlan>,
    pub tables: TablesPlan,
    pub spawns: IdVec<SpawnId, SpawnPlan>,
    pub spawn_facts: SpawnFacts,
    /// The most values that one spawn reads when it starts.
    pub spawn_values: usize,
    pub phases: PhasesPlan,
    pub camps: IdVec<Camp, CampPlan>,
    /// The camps whose `while` reads each input.
    pub camp_readers: Readers,
    pub indexes: SpatialIndexes,
    /// Of the boxes that `inside` asks about. `None` if nothing does.
    pub borders: Option<Borders>,
    pub timers: TimersPlan,
    pub withs: WithsPlan,
    /// What `killed` asks about, sorted.
    pub killed: Vec<Subject>,
    pub before_group: Vec<Op>,
    /// Some cap of the level, a segment, a table or an entry is live.
    pub has_live_caps: bool,
    /// It has a `pick_spot` or a live `near`, or an entry that leads to others.
    pub has_placement_rules: bool,
    /// Its records need [`Details`](super::members::details::Details).
    pub has_details: bool,
    /// `remaining` looks ahead at some count that depends on the clock.
    pub has_timed_counts: bool,
}

/// What a level's expressions ask about. Each list is sorted.
pub(crate) struct Watched {
    /// By `spawned`, `dead` or `health`.
    spawning: Vec<Subject>,
    pub health: Vec<Subject>,
    killed: Vec<Subject>,
    inside: Vec<PlacesId>,
}

impl Watched {
    fn new(def: &Blueprint) -> Self {
        let (mut spawning, mut health, mut inside) = (Vec::new(), Vec::new(), Vec::new());
        let mut killed = Vec::new();
        for &op in def.exprs().flat_map(|expr| &expr.ops) {
            match op {
                Op::Spawned(subject) | Op::Dead(subject) => spawning.push(subject),
                Op::Health(subject) => health.push(subject),
                Op::Killed(subject) => killed.push(subject),
                Op::Inside(set) => inside.push(set),
                _ => {}
            }
        }
        Self {
            spawning: sorted_set(spawning.iter().chain(&health).copied()),
            health: sorted_set(health.into_iter()),
            killed: sorted_set(killed.into_iter()),
            inside: sorted_set(inside.into_iter()),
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
        let has_indirect_entries = def.entries().any(|it| it.contents.is_some());
        let mut level = Self {
            is_scripted,
            adoption_entries: adoption_entries(&def, &plan),
            rules: RulesPlan::default(),
            spawn_facts: SpawnFacts::default(),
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
            phases: PhasesPlan::default(),
            camps: CampPlan::all(&def, &mut plan),
            indexes: SpatialIndexes::new(&def),
            borders: Borders::new(&def, &watched.inside),
            camp_readers: CampPlan::readers(&def),
            timers: TimersPlan::new(&def),
            withs: WithsPlan::new(&def),
            killed: watched.killed,
            before_group: before_group::plan(&def),
            has_live_caps: def
                .segments
                .iter()
                .map(|it| &it.cap)
                .chain([&def.computed_cap])
                .flatten()
                .any(Expr::is_live)
                || tables.tables.iter().any(|it| it.has_live_caps),
            has_placement_rules: has_indirect_entries
                || def
                    .placements()
                    .any(|it| it.pick_spot.is_some() || it.live_near.is_some()),
            has_details: has_indirect_entries || needs_details(&def),
            has_timed_counts: has_timed_counts(&def),
            tables,
            plan,
            def,
        };
        level.spawn_facts = SpawnFacts::new(&level);
        level.phases = PhasesPlan::new(&level);
        level.rules = RulesPlan::new(&level, Scope::Level);
        level.segments = (level.def.segments.ids())
            .map(|it| SegmentPlan::new(&level, it))
            .collect();
        level.bosses = BossPlan::all(&level);
        level
    }

    #[inline]
    pub fn entry(&self, entry: EntryIndex) -> &EntryPlan {
        match self.plan.entries.get(entry.index()) {
            Some(listed) => listed,
            None => {
                &self.adoption_entries[Kind::from_index(entry.index() - self.plan.entries.len())]
            }
        }
    }

    pub fn adoption_entry(&self, kind: Kind) -> EntryIndex {
        EntryIndex::from_index(self.plan.entries.len() + kind.index())
    }

    pub fn is_adoption_entry(&self, entry: EntryIndex) -> bool {
        (entry.index().checked_sub(self.plan.entries.len()))
            .is_some_and(|kind| kind < self.def.kinds.len())
    }

    /// The entry by which a save names a kind: its first, as in the fingerprint.
    pub fn entry_for(&self, kind: Kind) -> EntryIndex {
        self.tables
            .first_entry(kind)
            .unwrap_or(self.adoption_entry(kind))
    }

    /// Whether [`entry`](Self::entry) knows it.
    pub fn has_entry(&self, entry: EntryIndex) -> bool {
        entry.index() < self.plan.entries.len() + self.def.kinds.len()
    }

    /// `None` for a named entry.
    pub fn entry_def(&self, entry: EntryIndex) -> Option<&EntryDef> {
        let table = self.plan.entries.get(entry.index())?.table;
        let first = self.plan.tables[table as usize].entries.start;
        Some(&self.def.tables.get(TableId(table))?.entries[entry.index() - first])
    }

    /// The index of the entry with this id, if it is in a table and its weight is not live.
    #[inline]
    pub fn settable_weight(&self, id: u32) -> Option<usize> {
        let is_live = |index| {
            self.entry_def(EntryIndex::from_index(index))
                .is_some_and(|it| it.live_weight.is_some())
        };
        self.plan
            .in_table(id)
            .filter(|&index| !(self.tables.has_scripted_picks && is_live(index)))
    }

    pub fn squad_of(&self, entry: EntryIndex) -> &[SquadMember] {
        self.entry_def(entry).map_or(&[], EntryDef::squad)
    }

    pub fn named_entry(&self, entry: NamedEntryId) -> EntryIndex {
        EntryIndex::from_index(
            self.plan.entries.len() - self.def.named_entries.len() + entry.index(),
        )
    }

    /// Whether a pick of an entry can give a kind.
    pub fn entry_may_give(&self, entry: EntryIndex, kind: Kind) -> bool {
        let mut may = false;
        self.entry_def(entry)
            .inspect(|def| self.def.visit_kinds(def, &mut |it| may |= it == kind));
        may
    }

    pub fn entries_of(&self, table: TableId) -> IdRange<EntryIndex> {
        IdRange::new(self.plan.tables[table.index()].entries.clone())
    }

    #[inline]
    pub fn pool(&self, pool: u32) -> &Pool {
        &self.plan.pools[pool as usize]
    }

    #[inline]
    pub fn locator<'a>(&'a self, spots: &'a Spots<'a>, scene: &'a Scene) -> Locator<'a> {
        Locator {
            blueprint: &self.def,
            indexes: &self.indexes,
            spots,
            scene,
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

/// An adopted member costs what its kind says. In a schedule that was written in code, only entries have costs.
fn adoption_entries(def: &Blueprint, plan: &Plan) -> IdVec<Kind, EntryPlan> {
    let entries = def.kinds.enumerate().map(|(kind, it)| {
        let of_schedule = || {
            let is_in_code = def
                .tables
                .first()
                .is_some_and(|table| table.name.is_empty());
            let entry = plan.entries.get(kind.index());
            entry
                .filter(|entry| is_in_code && entry.kind == kind)
                .map(|entry| entry.cost)
        };
        EntryPlan::unlisted(kind, it.cost().or_else(of_schedule).unwrap_or(1))
    });
    entries.collect()
}

fn needs_details(def: &Blueprint) -> bool {
    !def.withs.is_empty()
        || def
            .placements()
            .any(|it| it.pick_spot == Some(PickSpot::Vacant))
        || def
            .spawns
            .iter()
            .any(|it| it.warn.is_some() || it.values.iter().any(Expr::is_live))
        || def.phases.iter().any(|it| it.warn.is_some())
        || def.camps.iter().any(|it| it.warn.is_some())
}

fn has_timed_counts(def: &Blueprint) -> bool {
    let repeats = def
        .scopes()
        .flat_map(|scope| def.rules_of(scope))
        .flat_map(|rule| &rule.repeat);
    let counts = (def.spawns.iter().filter_map(|it| it.count.exact()))
        .chain(def.phases.iter().flat_map(|it| &it.total))
        .chain(repeats.flat_map(|it| &it.times));
    counts
        .flat_map(|count| &count.ops)
        .any(|op| matches!(op, Op::Time | Op::Distance | Op::Held(_)))
}

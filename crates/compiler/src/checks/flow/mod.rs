//! Finds softlocks before a player does.
//!
//! It works out what *can* happen, always erring toward "it can": a signal may take any value, any segment may be
//! entered, and whatever is dismissed anywhere may stop. So what it calls impossible is impossible in every run.

pub(crate) mod bounds;
mod circles;
mod clearing;
mod endings;
mod facts;
mod finish;
mod gather;
mod rounds;
mod timing;
mod waits;

use std::cell::Cell;

use foldhash::{HashMap, HashSet};
use wavesmith::authoring::{
    Action, Blueprint, Cast, IdRange, IdVec, Item, PhaseId, Rule, Scope, SpawnId, Subject, TableId,
    Trigger,
};
use wavesmith::{Checkpoint, Segment};

use super::Checker;
use crate::{Code, Diagnostic, Location, Mapped};

/// The steps that the analysis may take, and how many more for each segment and spawn. A level that needs more is
/// told that it was not checked.
const BUDGET: usize = 1_000_000;
const BUDGET_A_PART: usize = 400;
const LARGEST_BUDGET: usize = 20_000_000;

/// Something that gives members.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Source {
    Spawn(SpawnId),
    Phase(PhaseId),
    Camp,
    /// Whatever picks from it.
    Table(TableId),
}

/// A rule, or the actions of an `on death`.
struct Site<'l> {
    scope: Scope,
    rule: Option<&'l Rule>,
    actions: &'l [Action],
    mapped: Option<&'l Mapped>,
}

struct Flow<'c, 'l, 'a> {
    checker: &'c Checker<'l, 'a>,
    level: &'l Blueprint,
    sites: Vec<Site<'l>>,
    /// For each segment, its range of `sites`.
    segment_sites: IdVec<Segment, std::ops::Range<usize>>,

    spawn_sites: IdVec<SpawnId, usize>,
    checkpoint_sites: IdVec<Checkpoint, Vec<usize>>,
    sources: HashMap<Subject, Vec<Source>>,
    table_users: IdVec<TableId, Vec<Source>>,

    dismissed: HashSet<Subject>,
    /// Tables with an entry whose kind is dismissed.
    dismissed_tables: HashSet<TableId>,
    /// For each spawn, whether a `dismiss` names it.
    dismissed_spawns: IdVec<SpawnId, bool>,
    /// Endless spawns that start with their scope, so that their subjects cannot finish while it lasts.
    pinned: HashMap<(Subject, Scope), SpawnId>,
    /// The scopes that have a `scroll` action; a boss's count as the level's.
    scrolling: HashSet<Scope>,
    /// Segments that a `goto` or a `next` names.
    jumped_to: HashSet<Segment>,
    /// For each segment, the first one in the file that may run once it has.
    earliest_after: IdVec<Segment, Segment>,
    /// For each site, whether it can fire.
    fires: Vec<bool>,
    /// For each spawn, whether its `while` can hold.
    unpaused: IdVec<SpawnId, bool>,
    budget: Cell<usize>,
}

impl Checker<'_, '_> {
    pub(super) fn softlocks(&mut self) {
        // A line that was skipped may be the very one that unlocks the level.
        if self.blueprint.is_plain() || self.lowered.symbols.uses_are_lost() {
            return;
        }
        let mut flow = Flow::new(self);
        flow.settle();
        let mut found = flow.waits();
        let waits_are_stuck = found.iter().any(Diagnostic::is_error);
        found.extend(flow.endings(waits_are_stuck));
        found.extend(
            flow.level
                .segments
                .ids()
                .flat_map(|segment| flow.timing(segment)),
        );
        let segments = flow.level.segments.ids();
        found.extend(segments.filter_map(|segment| flow.stays_in_first_round(segment)));
        if !waits_are_stuck {
            found.extend(flow.finishes_early());
        }
        if flow.budget.get() == 0 {
            let message = "this level is too complex to be checked for softlocks";
            let warning = Code::TooTangled.warning(Location::default(), message);
            found = vec![warning.with_help(
                "split it into several levels, or test it in an `expect`, as in `check finishes`",
            )];
        }
        self.found.append(&mut found);
    }
}

impl<'c, 'l, 'a> Flow<'c, 'l, 'a> {
    fn new(checker: &'c Checker<'l, 'a>) -> Self {
        let level = checker.blueprint;
        let mut flow = Self {
            checker,
            level,
            sites: Vec::new(),
            segment_sites: IdVec::default(),
            spawn_sites: level.spawns.map(|_| 0),
            checkpoint_sites: level.checkpoints.map(|_| Vec::new()),
            sources: HashMap::default(),
            table_users: level.tables.map(|_| Vec::new()),
            dismissed: HashSet::default(),
            dismissed_tables: HashSet::default(),
            dismissed_spawns: IdVec::default(),
            earliest_after: IdVec::default(),
            pinned: HashMap::default(),
            scrolling: HashSet::default(),
            jumped_to: level.segments.iter().filter_map(|it| it.next).collect(),
            fires: Vec::new(),
            unpaused: level.spawns.iter().map(|it| it.gate.is_none()).collect(),
            budget: Cell::new(
                LARGEST_BUDGET
                    .min(BUDGET + BUDGET_A_PART * (level.segments.len() + level.spawns.len())),
            ),
        };
        flow.gather();
        flow
    }

    /// The names that a spawn answers to.
    fn subjects(&self, spawn: SpawnId) -> Vec<Subject> {
        let spawn = &self.level.spawns[spawn];
        let squad = match &spawn.cast {
            Cast::Named(squad) => squad.as_slice(),
            Cast::Table(_) => &[],
        };
        let kinds = squad
            .iter()
            .map(|&entry| Subject::Kind(self.level.named_entries[entry].kind));
        spawn
            .label
            .map(Subject::Label)
            .into_iter()
            .chain(kinds)
            .collect()
    }

    /// Takes steps from the budget, and says whether there were enough.
    fn spend(&self, steps: usize) -> bool {
        self.budget.set(self.budget.get().saturating_sub(steps));
        self.budget.get() > 0
    }

    fn sites_of(&self, segment: Segment) -> impl Iterator<Item = (usize, &Site<'l>)> + Clone {
        self.segment_sites[segment]
            .clone()
            .map(|index| (index, &self.sites[index]))
    }

    fn phases_of(&self, segment: Segment) -> IdRange<PhaseId> {
        self.level.phases_of(Some(segment))
    }

    fn is_sound(&self, item: Item) -> bool {
        self.checker.sound(item).is_some()
    }
}

impl<'l> Site<'l> {
    fn trigger(&self) -> Option<Trigger> {
        Some(self.rule?.trigger)
    }

    /// The tick of an `at` whose time is fixed.
    fn time(&self) -> Option<u64> {
        let rule = self.rule.filter(|rule| rule.trigger == Trigger::At)?;
        self.mapped.filter(|mapped| !mapped.faulty)?;
        Some(rule.head.as_constant()?.floor() as u64)
    }

    /// The actions that are not inside an `if` or an `else`.
    fn sure_actions(&self) -> impl Iterator<Item = &'l Action> + use<'l> {
        let mut rest = self.actions;
        std::iter::from_fn(move || {
            let (action, after) = rest.split_first()?;
            rest = match action {
                Action::If { length, .. } => {
                    let (guarded, after) = after.split_at(*length as usize);
                    match guarded.last() {
                        Some(&Action::Else { length }) => &after[length as usize..],
                        _ => after,
                    }
                }
                _ => after,
            };
            Some(action)
        })
    }

    fn sure_spawns(&self) -> impl Iterator<Item = SpawnId> + use<'l> {
        self.sure_actions().filter_map(Action::as_spawn)
    }
}

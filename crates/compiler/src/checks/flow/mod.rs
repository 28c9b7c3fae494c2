//! Finds softlocks before a player does.
//!
//! It works out what *can* happen, always erring toward "it can": a signal may take any value, any segment may be
//! entered, and whatever is dismissed anywhere may stop. So what it calls impossible is impossible in every run.

mod bounds;
mod circles;
mod clearing;
mod endings;
mod facts;
mod finish;
mod gather;
mod timing;
mod waits;

use std::cell::Cell;
use std::collections::{HashMap, HashSet};

use wavesmith::authoring::{
    Action, Cast, Item, PhaseExtras, Rule, Scope, Script, Subject, Trigger,
};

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
    Spawn(usize),
    Phase(usize),
    Camp,
    /// Whatever picks from it.
    Table(usize),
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
    script: &'l Script,
    sites: Vec<Site<'l>>,
    /// For each segment, its range of `sites`.
    segment_sites: Vec<std::ops::Range<usize>>,
    /// For each segment, the number that its first phase has in the level.
    first_phases: Vec<usize>,
    spawn_sites: Vec<usize>,
    checkpoint_sites: Vec<Vec<usize>>,
    sources: HashMap<Subject, Vec<Source>>,
    table_users: Vec<Vec<Source>>,
    phase_extras: HashMap<usize, &'l PhaseExtras>,
    dismissed: HashSet<Subject>,
    /// Tables with an entry whose kind is dismissed.
    dismissed_tables: HashSet<usize>,
    /// For each spawn, whether a `dismiss` names it.
    dismissed_spawns: Vec<bool>,
    /// Endless spawns that start with their scope, so that their subjects cannot finish while it lasts.
    pinned: HashMap<(Subject, Scope), usize>,
    /// The scopes that have a `scroll` action; a boss's count as the level's.
    scrolling: HashSet<Scope>,
    /// Segments that a `goto` or a `next` names.
    jumped_to: HashSet<u32>,
    /// For each segment, the first one in the file that may run once it has.
    earliest_after: Vec<usize>,
    /// For each site, whether it can fire.
    fires: Vec<bool>,
    /// For each spawn, whether its `while` can hold.
    unpaused: Vec<bool>,
    budget: Cell<usize>,
}

impl Checker<'_, '_> {
    pub(super) fn softlocks(&mut self) {
        // A line that was skipped may be the very one that unlocks the level.
        if self.blueprint.script.is_empty() || self.lowered.symbols.uses_are_lost() {
            return;
        }
        let mut flow = Flow::new(self);
        flow.settle();
        let mut found = flow.waits();
        let waits_are_stuck = found.iter().any(Diagnostic::is_error);
        found.extend(flow.endings(waits_are_stuck));
        found.extend((0..flow.script.segments.len()).flat_map(|segment| flow.timing(segment)));
        if !waits_are_stuck {
            found.extend(flow.finishes_early());
        }
        if flow.budget.get() == 0 {
            let message = "this level is too tangled to be checked for softlocks";
            let warning = Code::TooTangled.warning(Location::default(), message);
            found = vec![
                warning.with_help("split it into several levels, or hold it with `check finishes`"),
            ];
        }
        self.found.append(&mut found);
    }
}

impl<'c, 'l, 'a> Flow<'c, 'l, 'a> {
    fn new(checker: &'c Checker<'l, 'a>) -> Self {
        let (blueprint, script) = (checker.blueprint, &checker.blueprint.script);
        let mut flow = Self {
            checker,
            script,
            sites: Vec::new(),
            segment_sites: Vec::new(),
            first_phases: Vec::new(),
            spawn_sites: vec![0; script.spawns.len()],
            checkpoint_sites: vec![Vec::new(); script.checkpoints as usize],
            sources: HashMap::new(),
            table_users: vec![Vec::new(); blueprint.schedule.tables.len()],
            phase_extras: script
                .phase_extras
                .iter()
                .map(|it| (it.phase as usize, it))
                .collect(),
            dismissed: HashSet::new(),
            dismissed_tables: HashSet::new(),
            dismissed_spawns: Vec::new(),
            earliest_after: Vec::new(),
            pinned: HashMap::new(),
            scrolling: HashSet::new(),
            jumped_to: script.segments.iter().filter_map(|it| it.next).collect(),
            fires: Vec::new(),
            unpaused: script.spawns.iter().map(|it| it.gate.is_none()).collect(),
            budget: Cell::new(
                LARGEST_BUDGET
                    .min(BUDGET + BUDGET_A_PART * (script.segments.len() + script.spawns.len())),
            ),
        };
        flow.gather();
        flow
    }

    /// The names that a spawn answers to.
    fn subjects(&self, spawn: usize) -> Vec<Subject> {
        let spawn = &self.script.spawns[spawn];
        let squad = match &spawn.cast {
            Cast::Named(squad) => squad.as_slice(),
            Cast::Table(_) => &[],
        };
        let kinds = squad
            .iter()
            .map(|&entry| Subject::Kind(self.script.named_entries[entry as usize].kind));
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

    fn sites_of(&self, segment: usize) -> impl Iterator<Item = (usize, &Site<'l>)> + Clone {
        self.segment_sites[segment]
            .clone()
            .map(|index| (index, &self.sites[index]))
    }

    fn phases_of(&self, segment: usize) -> std::ops::Range<usize> {
        let first = self.first_phases[segment];
        first..first + self.script.segments[segment].phases.len()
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

    /// The actions that are not inside an `if`.
    fn sure_actions(&self) -> impl Iterator<Item = &'l Action> + use<'l> {
        let mut rest = self.actions;
        std::iter::from_fn(move || {
            let (action, after) = rest.split_first()?;
            rest = match action {
                Action::If { length, .. } => &after[*length as usize..],
                _ => after,
            };
            Some(action)
        })
    }

    fn sure_spawns(&self) -> impl Iterator<Item = usize> + use<'l> {
        self.sure_actions().filter_map(spawn_of)
    }
}

fn spawn_of(action: &Action) -> Option<usize> {
    match action {
        Action::Spawn(spawn) => Some(*spawn as usize),
        _ => None,
    }
}

//! The rules of one level, segment or stage. Timed rules wait in a heap and cost nothing.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::frame::Frame;
use super::read::Draws;
use super::{actions, events};
use crate::api::Bound;
use crate::base::clone_reusing_memory;
use crate::base::to_ticks;
use crate::model::Expr;
use crate::model::{Action, Blueprint, Op, Rule, Scope, Trigger};
use crate::play::progress::Reader;
use crate::play::{DirectorMut, DirectorRef, ScriptState};

#[derive(Debug, Default)]
pub(crate) struct RulesPlan {
    /// The rules that have a condition to test.
    watchers: Vec<u32>,
    /// For each rule, whether it holds up `cleared` while it is due to fire.
    holds: Vec<bool>,
}

impl RulesPlan {
    pub fn new(rules: &[Rule], def: &Blueprint) -> Self {
        let has_until = |rule: &Rule| rule.repeat.as_ref().is_some_and(|it| it.until.is_some());
        let watchers = (0..).zip(rules).filter(|(_, rule)| {
            rule.trigger != Trigger::At || has_until(rule) || live_gap(rule).is_some()
        });
        let holds = rules.iter().map(|rule| {
            let promises = |action: &Action| {
                action
                    .as_spawn()
                    .is_some_and(|it| !def.spawns[it].is_support())
            };
            let bounded = rule.repeat.as_ref().is_none_or(|it| it.times.is_some());
            bounded || has_until(rule) || rule.actions.iter().any(promises)
        });
        Self {
            watchers: watchers.map(|(index, _)| index).collect(),
            holds: holds.collect(),
        }
    }

    pub fn watcher_count(&self) -> usize {
        self.watchers.len()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RuleState {
    /// When it fires next.
    pub due: Option<u64>,
    /// It has been triggered, and has firings left.
    pub running: bool,
    /// How many; `None` for no bound.
    pub left: Option<u32>,
    /// A `when` has been triggered, or a `whenever` held when it was last tested.
    pub held: bool,
    /// When it last fired, if its `every` is live.
    pub last_fired: Option<u64>,
}

#[derive(Debug, Default)]
pub(crate) struct Rules {
    pub frame: Frame,
    /// Fixes the draws of `when` and `until`.
    pub salt: u64,
    pub states: Vec<RuleState>,
    /// For each `held` of its scope, since when its condition has been true. It is empty until they are first sampled.
    pub true_since: Vec<Option<u64>>,
    /// Derived. A timer that is not its rule's `due` is stale.
    timers: BinaryHeap<Reverse<(u64, u32)>>,
    /// Derived: the rules that are due to fire, and those of them that hold up `cleared`.
    pending: u32,
    holding: u32,
}

clone_reusing_memory!(Rules {
    frame,
    salt,
    states,
    timers,
    pending,
    holding,
    true_since
});

impl Rules {
    pub fn restored(frame: Frame, salt: u64, states: &[RuleState], plan: &RulesPlan) -> Self {
        let mut rules = Self::default();
        rules.reset(frame, salt, states.len());
        for (index, &state) in states.iter().enumerate() {
            rules.set(index, state, plan);
        }
        rules
    }

    pub fn reset(&mut self, frame: Frame, salt: u64, count: usize) {
        (self.frame, self.salt, self.pending, self.holding) = (frame, salt, 0, 0);
        self.true_since.clear();
        self.states.clear();
        self.states.resize(count, RuleState::default());
        self.timers.clear();
    }

    pub fn holds_cleared(&self) -> bool {
        self.holding > 0
    }

    pub fn rule_holds_cleared(&self, index: usize, plan: &RulesPlan) -> bool {
        plan.holds[index] && self.states[index].due.is_some()
    }

    pub fn has_timers(&self) -> bool {
        self.pending > 0
    }

    pub fn draws(&self, rule: usize, of_until: bool) -> Draws {
        Draws::Once {
            salt: self.salt,
            condition: 2 * rule as u64 + u64::from(of_until),
        }
    }

    fn set(&mut self, index: usize, state: RuleState, plan: &RulesPlan) {
        let old = core::mem::replace(&mut self.states[index], state);
        let (before, after) = (u32::from(old.due.is_some()), u32::from(state.due.is_some()));
        self.pending = self.pending + after - before;
        if plan.holds[index] {
            self.holding = self.holding + after - before;
        }
        if let Some(due) = state.due.filter(|_| state.due != old.due) {
            self.timers.push(Reverse((due, index as u32)));
        }
        // A `whenever` that keeps starting over would otherwise pile stale timers up.
        if self.timers.len() > 2 * self.states.len() {
            self.timers.clear();
            let dues = self.states.iter().zip(0..);
            self.timers
                .extend(dues.filter_map(|(state, index)| Some(Reverse((state.due?, index)))));
        }
    }

    fn next_timer(&self) -> Option<(u64, u32)> {
        self.timers.peek().map(|timer| timer.0)
    }
}

/// One of the sets of rules that are running.
#[derive(Clone, Copy)]
pub(crate) enum RuleSet {
    Level,
    Segment,
    /// An index into the living bosses.
    Boss(usize),
}

impl RuleSet {
    pub fn running(state: &ScriptState) -> impl Iterator<Item = Self> + use<> {
        [Self::Level, Self::Segment]
            .into_iter()
            .chain((0..state.bosses.len()).map(Self::Boss))
    }

    pub fn get(self, state: &ScriptState) -> &Rules {
        match self {
            Self::Level => &state.rules,
            Self::Segment => &state.segments.rules,
            Self::Boss(boss) => &state.bosses[boss].rules,
        }
    }

    pub fn get_mut(self, state: &mut ScriptState) -> &mut Rules {
        match self {
            Self::Level => &mut state.rules,
            Self::Segment => &mut state.segments.rules,
            Self::Boss(boss) => &mut state.bosses[boss].rules,
        }
    }

    /// `None` between segments, and before a boss's first stage.
    pub fn scope(self, state: &ScriptState) -> Option<Scope> {
        match self {
            Self::Level => Some(Scope::Level),
            Self::Segment => state.segments.current.map(Scope::Segment),
            Self::Boss(boss) => state.bosses[boss].rules.frame.boss?.scope(),
        }
    }
}

pub(crate) fn enter(director: &mut DirectorMut<'_>, set: RuleSet, frame: Frame) {
    let (level, salt) = (director.level, director.state.streams.salts.next());
    set.get_mut(director.state).frame = frame;
    let scope = set.scope(director.state);
    let rules = scope.map_or(&[][..], |scope| level.def.rules_of(scope));
    set.get_mut(director.state).reset(frame, salt, rules.len());
    let Some(scope) = scope else { return };
    for (index, rule) in rules
        .iter()
        .enumerate()
        .filter(|(_, rule)| rule.trigger == Trigger::At)
    {
        let due = Some(
            frame
                .began
                .saturating_add(director.read_ticks(&rule.head, &frame)),
        );
        let state = RuleState {
            due,
            ..RuleState::default()
        };
        set.get_mut(director.state)
            .set(index, state, level.rules_of(scope));
    }
}

/// Steps, in file order, the rules that have a condition or are due.
#[inline(always)]
pub(crate) fn run(director: &mut DirectorMut<'_>, set: RuleSet) {
    let Some(scope) = set.scope(director.state) else {
        return;
    };
    let (plan, timer) = (
        director.level.rules_of(scope),
        set.get(director.state).next_timer(),
    );
    if !plan.watchers.is_empty() || timer.is_some_and(|(due, _)| due <= director.now()) {
        step_all(director, set, scope, plan);
    }
    if let Some((due, _)) = set.get(director.state).next_timer() {
        director.wake_at(due);
    }
}

fn step_all(director: &mut DirectorMut<'_>, set: RuleSet, scope: Scope, plan: &RulesPlan) {
    let now = director.now();
    let mut watchers = plan.watchers.iter().copied().peekable();
    let mut last = None;
    loop {
        let rules = set.get_mut(director.state);
        let timer = rules.next_timer().filter(|&(due, _)| due <= now);
        let watcher = watchers.next_if(|&watcher| timer.is_none_or(|(_, rule)| watcher <= rule));
        let Some(index) =
            watcher.or_else(|| timer.and_then(|_| rules.timers.pop()).map(|it| it.0.1))
        else {
            break;
        };
        if last.replace(index) != Some(index) {
            director.state.reader = Reader::Rule(scope, index as usize);
            step(director, set, scope, index as usize);
            director.state.reader = Reader::Other;
        }
    }
}

/// Whether the top level or the running segment has a `when` or `whenever` that reads `cleared`.
pub(super) fn wait_for_cleared(director: DirectorRef<'_>) -> bool {
    let sets = [RuleSet::Level, RuleSet::Segment].into_iter();
    (sets.filter_map(|set| set.scope(director.state)))
        .flat_map(|scope| director.level.def.rules_of(scope))
        .any(|rule| rule.trigger != Trigger::At && rule.head.ops.contains(&Op::Cleared))
}

fn step(director: &mut DirectorMut<'_>, set: RuleSet, scope: Scope, index: usize) {
    let (level, now) = (director.level, director.now());
    let (rule, rules) = (&level.def.rules_of(scope)[index], set.get(director.state));
    let (frame, mut state) = (rules.frame, rules.states[index]);
    let (head_draws, until_draws) = (rules.draws(index, false), rules.draws(index, true));
    let is_due = |state: RuleState| state.due.is_some_and(|due| due <= now);

    let is_triggered = match rule.trigger {
        Trigger::At => !state.running && is_due(state),
        Trigger::When if state.held => false,
        Trigger::When | Trigger::Whenever => {
            let draws = if rule.trigger == Trigger::When {
                head_draws
            } else {
                Draws::EachTime
            };
            let holds = director.watch(&rule.head, &frame, draws);
            !core::mem::replace(&mut state.held, holds) && holds
        }
    };
    if is_triggered {
        (state.running, state.due, state.last_fired) = (true, Some(now), None);
        state.left = rule.repeat.as_ref().map_or(Some(1), |repeat| {
            repeat
                .times
                .as_ref()
                .map(|times| director.read_count(times, &frame))
        });
    }
    let until = rule
        .repeat
        .as_ref()
        .and_then(|repeat| repeat.until.as_ref());
    if state.running && until.is_some_and(|until| director.watch(until, &frame, until_draws)) {
        state.left = Some(0);
    }
    if let (Some(last), Some(gap)) = (state.last_fired, live_gap(rule)) {
        state.due = last.checked_add(to_ticks(director.follow(gap, &frame)).max(1));
    }
    if state.running && state.left != Some(0) && is_due(state) {
        state = fire(director, rule, state, &frame);
    }
    if state.left == Some(0) {
        state = RuleState {
            held: state.held,
            ..RuleState::default()
        };
        director.wake_next();
    }
    set.get_mut(director.state)
        .set(index, state, level.rules_of(scope));
}

fn fire(
    director: &mut DirectorMut<'_>,
    rule: &Rule,
    mut state: RuleState,
    frame: &Frame,
) -> RuleState {
    let mut gap = 1;
    if actions::must_wait(director.view(), &rule.actions) {
        events::wait_at(director, Bound::Spawns);
    } else {
        actions::run(director, &rule.actions, frame);
        state.left = state.left.map(|left| left - 1);
        if let Some(repeat) = rule.repeat.as_ref().filter(|_| state.left != Some(0)) {
            gap = director.read_ticks(&repeat.every, frame).max(1);
            state.last_fired = repeat.every.is_live().then_some(director.now());
        }
    }
    state.due = director.now().checked_add(gap);
    state
}

fn live_gap(rule: &Rule) -> Option<&Expr> {
    rule.repeat
        .as_ref()
        .map(|it| &it.every)
        .filter(|gap| gap.is_live())
}

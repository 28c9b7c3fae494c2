//! The rules of one level, segment or stage. Timed rules wait in a heap and cost nothing.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::eval::{to_count, to_ticks};
use super::frame::{Draws, Frame};
use crate::Bound;
use crate::authoring::{Action, Rule, Scope, Script, Trigger};
use crate::play::{Game, Play, View};
use crate::reuse::clone_reusing_memory;

#[derive(Debug, Default)]
pub(crate) struct RulesPlan {
    /// The rules that have a condition to test.
    watchers: Vec<u32>,
    /// For each rule, whether it holds up `cleared` while it is due to fire.
    pub holds: Vec<bool>,
}

impl RulesPlan {
    pub fn new(rules: &[Rule], script: &Script) -> Self {
        let has_until = |rule: &Rule| rule.repeat.as_ref().is_some_and(|it| it.until.is_some());
        let watchers = (0..)
            .zip(rules)
            .filter(|(_, rule)| rule.trigger != Trigger::At || has_until(rule));
        let holds = rules.iter().map(|rule| {
            let promises = |action: &Action| matches!(*action, Action::Spawn(it) if !script.spawns[it as usize].is_support());
            let bounded = rule.repeat.as_ref().is_none_or(|it| it.times.is_some());
            bounded || has_until(rule) || rule.actions.iter().any(promises)
        });
        Self {
            watchers: watchers.map(|(index, _)| index).collect(),
            holds: holds.collect(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RuleState {
    /// When it fires next.
    pub due: Option<u64>,
    /// It has been set off, and has firings left.
    pub running: bool,
    /// How many; `None` for no bound.
    pub left: Option<u32>,
    /// A `when` has been set off, or a `whenever` held when it was last tested.
    pub held: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Rules {
    pub frame: Frame,
    /// Fixes the draws of `when` and `until`.
    pub salt: u64,
    pub states: Vec<RuleState>,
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
    holding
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
        self.states.clear();
        self.states.resize(count, RuleState::default());
        self.timers.clear();
    }

    pub fn holds_cleared(&self) -> bool {
        self.holding > 0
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
pub(crate) enum Which {
    Level,
    Segment,
    /// An index into the living bosses.
    Boss(usize),
}

impl Play {
    pub fn rules_of(&self, which: Which) -> &Rules {
        match which {
            Which::Level => &self.rules,
            Which::Segment => &self.course.rules,
            Which::Boss(boss) => &self.bosses[boss].rules,
        }
    }

    pub fn rules_of_mut(&mut self, which: Which) -> &mut Rules {
        match which {
            Which::Level => &mut self.rules,
            Which::Segment => &mut self.course.rules,
            Which::Boss(boss) => &mut self.bosses[boss].rules,
        }
    }

    /// `None` between segments, and before a boss's first stage.
    pub fn scope_of(&self, which: Which) -> Option<Scope> {
        match which {
            Which::Level => Some(Scope::Level),
            Which::Segment => self.course.current.map(Scope::Segment),
            Which::Boss(boss) => {
                let it = self.bosses[boss].rules.frame.boss?;
                Some(Scope::Stage {
                    boss: it.boss,
                    stage: it.stage?,
                })
            }
        }
    }
}

impl crate::plan::Plan {
    pub fn rules_of(&self, scope: Scope) -> &RulesPlan {
        match scope {
            Scope::Level | Scope::Death { .. } => &self.script.rules,
            Scope::Segment(segment) => &self.script.segments[segment as usize].rules,
            Scope::Stage { boss, stage } => {
                &self.script.bosses[boss as usize].stages[stage as usize]
            }
        }
    }
}

impl<'a> View<'a> {
    /// Every set of rules that is running.
    pub fn running_rules(self) -> impl Iterator<Item = (Scope, &'a Rules)> {
        let bosses = (0..self.play.bosses.len()).map(Which::Boss);
        ([Which::Level, Which::Segment].into_iter().chain(bosses))
            .filter_map(move |which| Some((self.play.scope_of(which)?, self.play.rules_of(which))))
    }
}

impl Game<'_> {
    pub fn enter_rules(&mut self, which: Which, frame: Frame) {
        let salt = self.play.streams.salts.next();
        self.play.rules_of_mut(which).frame = frame;
        let scope = self.play.scope_of(which);
        let rules = scope.map_or(&[][..], |scope| self.script.rules_of(scope));
        self.play
            .rules_of_mut(which)
            .reset(frame, salt, rules.len());
        let Some(scope) = scope else { return };
        for (index, rule) in rules
            .iter()
            .enumerate()
            .filter(|(_, rule)| rule.trigger == Trigger::At)
        {
            let due = Some(
                frame
                    .began
                    .saturating_add(to_ticks(self.read(&rule.head, &frame))),
            );
            let state = RuleState {
                due,
                ..RuleState::default()
            };
            self.play
                .rules_of_mut(which)
                .set(index, state, self.plan.rules_of(scope));
        }
    }

    /// Steps, in file order, the rules that have a condition or are due.
    pub fn run_rules(&mut self, which: Which) {
        let Some(scope) = self.play.scope_of(which) else {
            return;
        };
        let (now, plan) = (self.now(), self.plan.rules_of(scope));
        let mut watchers = plan.watchers.iter().copied().peekable();
        let mut last = None;
        loop {
            let rules = self.play.rules_of_mut(which);
            let timer = rules.next_timer().filter(|&(due, _)| due <= now);
            let watcher =
                watchers.next_if(|&watcher| timer.is_none_or(|(_, rule)| watcher <= rule));
            let Some(index) =
                watcher.or_else(|| timer.and_then(|_| rules.timers.pop()).map(|it| it.0.1))
            else {
                break;
            };
            if last.replace(index) != Some(index) {
                self.step_rule(which, scope, index as usize);
            }
        }
        if let Some((due, _)) = self.play.rules_of(which).next_timer() {
            self.wake_at(due);
        }
    }

    fn step_rule(&mut self, which: Which, scope: Scope, index: usize) {
        let (now, rule) = (self.now(), &self.script.rules_of(scope)[index]);
        let rules = self.play.rules_of(which);
        let (frame, mut state) = (rules.frame, rules.states[index]);
        let (head_draws, until_draws) = (rules.draws(index, false), rules.draws(index, true));
        let is_due = |state: RuleState| state.due.is_some_and(|due| due <= now);

        let set_off = match rule.trigger {
            Trigger::At => !state.running && is_due(state),
            Trigger::When if state.held => false,
            Trigger::When | Trigger::Whenever => {
                let draws = if rule.trigger == Trigger::When {
                    head_draws
                } else {
                    Draws::EachTime
                };
                let holds = self.watch(&rule.head, &frame, draws);
                !core::mem::replace(&mut state.held, holds) && holds
            }
        };
        if set_off {
            (state.running, state.due) = (true, Some(now));
            state.left = rule.repeat.as_ref().map_or(Some(1), |repeat| {
                repeat
                    .times
                    .as_ref()
                    .map(|times| to_count(self.read(times, &frame)))
            });
        }
        let until = rule
            .repeat
            .as_ref()
            .and_then(|repeat| repeat.until.as_ref());
        if state.running && until.is_some_and(|until| self.watch(until, &frame, until_draws)) {
            state.left = Some(0);
        }
        if state.running && state.left != Some(0) && is_due(state) {
            state = self.fire(rule, state, &frame);
        }
        if state.left == Some(0) {
            state = RuleState {
                held: state.held,
                ..RuleState::default()
            };
            self.wake_next();
        }
        self.play
            .rules_of_mut(which)
            .set(index, state, self.plan.rules_of(scope));
    }

    fn fire(&mut self, rule: &Rule, mut state: RuleState, frame: &Frame) -> RuleState {
        let mut gap = 1;
        if self.view().must_wait(&rule.actions) {
            self.wait_at(Bound::Spawns);
        } else {
            self.act(&rule.actions, frame);
            state.left = state.left.map(|left| left - 1);
            if let Some(repeat) = rule.repeat.as_ref().filter(|_| state.left != Some(0)) {
                gap = to_ticks(self.read(&repeat.every, frame)).max(1);
            }
        }
        state.due = self.now().checked_add(gap);
        state
    }
}

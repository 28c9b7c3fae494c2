//! What is worked out once for a set of rules.

use alloc::vec::Vec;

use super::RuleState;
use super::promises::Promise;
use crate::base::NEVER;
use crate::model::{Action, Expr, Rule, Scope, Trigger};
use crate::play::CompiledLevel;
use crate::play::changes::{Input, Readers};

#[derive(Debug, Default)]
pub(crate) struct RulesPlan {
    /// The rules that have a condition to test.
    pub(super) watchers: Vec<u32>,
    pub(super) tests: Vec<Tests>,
    pub(super) readers: Readers,
    /// For each rule, whether it holds up `cleared` while it is due to fire.
    pub(super) holds: Vec<bool>,
    /// `None` for a rule whose counts depend on play.
    pub(super) promises: Vec<Option<Promise>>,
    /// Those rules.
    pub(super) with_computed_counts: Vec<u32>,
}

/// When a rule is stepped, beside the ticks on which it is due.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tests {
    Never,
    /// When it is told of a change, and when it asks to be.
    OnChange,
    /// On every tick that runs, while it waits for its condition or repeats.
    WhileWaiting(Trigger),
    /// On every tick that runs. A stage's rules are not told of changes, and stand still while their boss is away.
    Always,
}

impl Tests {
    /// The first tick on which to test a rule that has just been stepped, and has `asked` for a tick.
    pub fn next(self, state: RuleState, now: u64, asked: u64) -> u64 {
        match self {
            Self::Never => NEVER,
            Self::OnChange => asked,
            Self::WhileWaiting(Trigger::At) if !state.running => NEVER,
            Self::WhileWaiting(Trigger::When) if state.held && !state.running => NEVER,
            Self::WhileWaiting(_) | Self::Always => now,
        }
    }
}

impl RulesPlan {
    pub fn new(level: &CompiledLevel, scope: Scope) -> Self {
        let (def, mut plan, mut readers) = (&level.def, Self::default(), Vec::new());
        let rules = def.rules_of(scope);
        for (index, rule) in (0..).zip(rules) {
            let until = rule.repeat.as_ref().and_then(|it| it.until.as_ref());
            let head = Some(&rule.head).filter(|_| rule.trigger != Trigger::At);
            let tested = [head, until, live_gap(rule)];
            let tests = if tested.iter().all(Option::is_none) {
                Tests::Never
            } else if matches!(scope, Scope::Stage { .. }) {
                Tests::Always
            } else if let Some(inputs) = Input::all_of(def, tested.into_iter().flatten()) {
                readers.extend(inputs.map(|input| (input, index)));
                Tests::OnChange
            } else {
                Tests::WhileWaiting(rule.trigger)
            };
            plan.tests.push(tests);
            plan.watchers
                .extend((tests != Tests::Never).then_some(index));

            let is_required = |action: &Action| {
                action
                    .as_spawn()
                    .is_some_and(|it| !def.spawns[it].is_support())
            };
            let is_bounded = rule.repeat.as_ref().is_none_or(|it| it.times.is_some());
            (plan.holds)
                .push(is_bounded || until.is_some() || rule.actions.iter().any(is_required));

            let promise = Promise::if_constant(level, rule);
            plan.promises.push(promise);
            plan.with_computed_counts
                .extend(promise.is_none().then_some(index));
        }
        plan.readers = readers.into_iter().collect();
        plan
    }

    pub fn watcher_count(&self) -> usize {
        self.watchers.len()
    }
}

pub(super) fn live_gap(rule: &Rule) -> Option<&Expr> {
    rule.repeat
        .as_ref()
        .map(|it| &it.every)
        .filter(|gap| gap.is_live())
}

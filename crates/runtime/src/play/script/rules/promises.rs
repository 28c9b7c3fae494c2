//! The members that rules which are due to fire are sure to spawn.

use core::cell::Cell;

use super::{RuleState, Rules};
use crate::base::{Ratio, to_count};
use crate::model::{Action, Expr, Rule, Scope};
use crate::play::progress::Reader;
use crate::play::sources::spawns;
use crate::play::{CompiledLevel, DirectorRef};

#[derive(Clone, Copy, Debug)]
pub(super) struct Promise {
    /// Of each firing.
    members: u64,
    /// How often it will fire, once it is triggered.
    times: u32,
}

impl Promise {
    /// `least` gives the least that a count can be.
    fn new(level: &CompiledLevel, rule: &Rule, least: &dyn Fn(&Expr) -> Ratio) -> Self {
        let times = match &rule.repeat {
            Some(repeat) if repeat.until.is_some() => {
                return Self {
                    members: 0,
                    times: 0,
                };
            }
            Some(repeat) => repeat
                .times
                .as_ref()
                .map_or(0, |times| to_count(least(times))),
            None => 1,
        };
        Self {
            members: members_of(level, &rule.actions, least),
            times,
        }
    }

    pub fn if_constant(level: &CompiledLevel, rule: &Rule) -> Option<Self> {
        let reads_play = Cell::new(false);
        let promise = Self::new(level, rule, &|count| {
            reads_play.set(reads_play.get() || count.reads_play());
            count.value(|_| Ratio::ZERO)
        });
        (!reads_play.get()).then_some(promise)
    }

    pub fn total(self, state: RuleState) -> u64 {
        let firings = match state.due {
            None => 0,
            Some(_) if state.running => state.left.unwrap_or(0),
            Some(_) => self.times,
        };
        self.members.saturating_mul(firings.into())
    }
}

/// What a set of rules will surely spawn, without the rule that is asking.
pub(crate) fn promised(director: DirectorRef<'_>, scope: Scope, rules: &Rules) -> u64 {
    if !rules.has_timers() {
        return 0;
    }
    let (level, plan) = (director.level, director.level.rules_of(scope));
    let asker = match director.state.reader {
        Reader::Rule(it, index) if it == scope => Some(index),
        _ => None,
    };
    let own = asker.and_then(|index| Some(plan.promises[index]?.total(rules.states[index])));
    let computed = (plan
        .with_computed_counts
        .iter()
        .map(|&index| index as usize))
    .filter(|&index| rules.states[index].due.is_some() && Some(index) != asker)
    .map(|index| {
        let least = |count: &Expr| director.least(count, &rules.frame);
        Promise::new(level, &level.def.rules_of(scope)[index], &least).total(rules.states[index])
    });
    let constant = rules.promised - u128::from(own.unwrap_or(0));
    computed.fold(constant.try_into().unwrap_or(u64::MAX), u64::saturating_add)
}

fn members_of(
    level: &CompiledLevel,
    mut actions: &[Action],
    least: &dyn Fn(&Expr) -> Ratio,
) -> u64 {
    let mut members = 0u64;
    while let Some(action) = actions.split_off_first() {
        match *action {
            Action::If { length, .. } => {
                let body = actions
                    .split_off(..(length as usize).min(actions.len()))
                    .unwrap_or_default();
                if let Some(&Action::Else { length }) = body.last() {
                    actions = actions.get(length as usize..).unwrap_or_default();
                }
            }
            Action::Spawn(spawn) => {
                members = members.saturating_add(spawns::sure_to_give(level, spawn, least))
            }
            _ => {}
        }
    }
    members
}

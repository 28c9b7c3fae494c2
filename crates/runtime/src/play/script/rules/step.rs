//! Tests the rules of a set, and fires them.

use super::plan::{RulesPlan, live_gap};
use super::{RuleSet, RuleState};
use crate::api::Bound;
use crate::base::{NEVER, to_ticks};
use crate::model::{Rule, Scope, Trigger};
use crate::play::DirectorMut;
use crate::play::progress::Reader;
use crate::play::script::frame::Frame;
use crate::play::script::read::Draws;
use crate::play::script::{actions, events};

/// Steps, in file order, the rules that are due or have a condition to test.
#[cfg_attr(not(target_arch = "wasm32"), inline(always))]
pub(crate) fn run(director: &mut DirectorMut<'_>, set: RuleSet) {
    let Some(scope) = set.scope(director.state) else {
        return;
    };
    let next_tick = |director: &DirectorMut<'_>| {
        let rules = set.get(director.state);
        let timer = rules.next_timer().map_or(NEVER, |(due, _)| due);
        timer.min(rules.retests.next_timed())
    };
    if set.get(director.state).retests.is_any_marked() || next_tick(director) <= director.now() {
        step_all(director, set, scope, director.level.rules_of(scope));
    }
    director.wake_at(next_tick(director));
}

#[inline(never)]
fn step_all(director: &mut DirectorMut<'_>, set: RuleSet, scope: Scope, plan: &RulesPlan) {
    let now = director.now();
    set.get_mut(director.state).retests.mark_due(now);
    let (mut first_untested, mut last) = (0, None);
    loop {
        let rules = set.get_mut(director.state);
        let timer = rules.next_timer().filter(|&(due, _)| due <= now);
        let marked = (rules.retests.first_marked_from(first_untested))
            .filter(|&marked| timer.is_none_or(|(_, rule)| marked <= rule));
        let Some(index) =
            marked.or_else(|| timer.and_then(|_| rules.timers.pop()).map(|it| it.0.1))
        else {
            break;
        };
        first_untested = first_untested.max(index + 1);
        if last.replace(index) != Some(index) {
            director.state.reader = Reader::Rule(scope, index as usize);
            let ((), asked) =
                director.with_wake(|director| step(director, set, scope, index as usize));
            director.state.reader = Reader::Other;
            let rules = set.get_mut(director.state);
            let state = rules.states[index as usize];
            let next_test = plan.tests[index as usize].next(state, now, asked);
            rules.retests.set(index, now, next_test);
        }
    }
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

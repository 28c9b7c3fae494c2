//! Brings the timers of running rules up to date with an edit.

use alloc::format;
use alloc::vec::Vec;
use core::mem;

use super::Matching;
use crate::api::Loss;
use crate::model::{Action, Rule, Trigger};
use crate::play::DirectorMut;
use crate::play::script::frame::Frame;
use crate::play::script::rules::{RuleSet, RuleState, Rules};

pub(super) fn refresh(
    director: &mut DirectorMut<'_>,
    set: RuleSet,
    matching: &Matching<'_>,
    losses: &mut Vec<Loss>,
) {
    let Some(scope) = set.scope(director.state) else {
        return;
    };
    let Some(&(old_scope, (_, ref map))) =
        matching.scopes.iter().find(|(_, (new, _))| *new == scope)
    else {
        return;
    };
    let (def, old_rules, old_indexes) = (
        &matching.new.def,
        matching.old.def.rules_of(old_scope),
        map.inverse(),
    );
    let (rules, known_spawns) = (set.get(director.state), matching.spawns.inverse());
    let (frame, salt, mut states) = (rules.frame, rules.salt, rules.states.clone());
    for (index, (rule, state)) in def.rules_of(scope).iter().zip(&mut states).enumerate() {
        let before = old_indexes.get(index).map(|before| &old_rules[before]);
        *state = refreshed(director, rule, before, *state, &frame);
        let mut spawns = rule.actions.iter().filter_map(Action::as_spawn);
        let is_new = before.is_none() || spawns.any(|it| known_spawns.get(it).is_none());
        if is_new && rule.trigger == Trigger::At && state.due.is_none() {
            let place = def
                .scope_name(scope)
                .map_or("the level".into(), |(sort, name)| {
                    format!("{sort} `{name}`")
                });
            losses.push(Loss::Missed { place });
        }
    }
    let true_since = mem::take(&mut set.get_mut(director.state).true_since);
    *set.get_mut(director.state) =
        Rules::restored(frame, salt, &states, matching.new.rules_of(scope));
    set.get_mut(director.state).true_since = true_since;
}

fn refreshed(
    director: &mut DirectorMut<'_>,
    rule: &Rule,
    before: Option<&Rule>,
    mut state: RuleState,
    frame: &Frame,
) -> RuleState {
    let now = director.now();
    if state.running && before.is_some_and(|before| before.repeat != rule.repeat) {
        let Some(repeat) = &rule.repeat else {
            return RuleState {
                held: state.held,
                ..RuleState::default()
            };
        };
        let times = repeat
            .times
            .as_ref()
            .map(|times| director.read_count(times, frame));
        state.last_fired = state
            .last_fired
            .or(Some(now))
            .filter(|_| repeat.every.is_live());
        state.left = times.map(|times| times.min(state.left.unwrap_or(times)));
        state.due = state
            .due
            .min(now.checked_add(director.read_ticks(&repeat.every, frame)));
    } else if rule.trigger == Trigger::At
        && !state.running
        && before.is_none_or(|it| it.head != rule.head)
    {
        let time = frame
            .began
            .saturating_add(director.read_ticks(&rule.head, frame));
        // One that was still to fire does fire, and a new repeating one joins in.
        let must_fire = state.due.is_some() || (before.is_none() && rule.repeat.is_some());
        state.due = (time >= now || must_fire).then_some(time.max(now));
    }
    state
}

//! What a HUD shows.

use super::DirectorRef;
use super::members::adoption;
use super::script::frame::Frame;
use super::script::rules::{RuleState, Rules};
use super::script::{scroll, segments};
use super::sources::{phases, spawns};
use crate::api::Progress;
use crate::base::to_count;
use crate::model::{Action, Scope};

/// Who is reading `remaining`, where that changes what it counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Reader {
    #[default]
    Other,
    /// A field of a level or segment that is being entered, for which nothing remains yet.
    Entering,
    /// A rule, which does not count what it has itself promised.
    Rule(Scope, usize),
}

pub(crate) fn progress(director: DirectorRef<'_>) -> Progress {
    let (now, def, state) = (director.now(), &director.level.def, director.state);
    let (current, round) = (state.segments.current, state.segments.round.max(1));
    let frame = segments::frame(director, current);
    Progress {
        segment: current,
        round,
        rounds: current.map_or(Some(round), |_| state.segments.rounds),
        remaining: remaining(director),
        time: segments::time(director, current),
        time_left: state.segments.ends.map(|ends| ends.saturating_sub(now)),
        scroll: scroll::per_second(def, state.scroll.speed(now)),
        distance: scroll::scaled(def, state.scroll.distance(now) - frame.distance),
        finished: state.finished,
    }
}

/// The members that hold up `cleared` and are alive, waiting to respawn, or sure to come.
pub(super) fn remaining(director: DirectorRef<'_>) -> u64 {
    if director.state.reader == Reader::Entering {
        return 0;
    }
    if !director.level.is_scripted {
        return director.engine.ledger.heads() - adoption::support(director);
    }
    let (state, clock) = (director.state, director.state.segments.current);
    let (scope, rules) = match clock {
        Some(segment) => (Scope::Segment(segment), &state.segments.rules),
        None => (Scope::Level, &state.rules),
    };
    spawns::still_to_give(director, segments::frame(director, clock).owner)
        .chain(phases::still_to_give(director, clock))
        .chain(promised_by_rules(director, scope, rules))
        .fold(
            state.counts.hold(clock).members.total(),
            u64::saturating_add,
        )
}

/// For each rule that is due to fire, what it will surely spawn.
fn promised_by_rules(
    director: DirectorRef<'_>,
    scope: Scope,
    rules: &Rules,
) -> impl Iterator<Item = u64> {
    let each = director.level.def.rules_of(scope).iter().zip(&rules.states);
    let counts = move |index, state: &RuleState| {
        state.due.is_some() && director.state.reader != Reader::Rule(scope, index)
    };
    each.enumerate()
        .filter(move |(index, (_, state))| counts(*index, state))
        .map(move |(_, (rule, state))| {
            let firings = match &rule.repeat {
                Some(repeat) if repeat.until.is_some() => 0,
                _ if state.running => state.left.unwrap_or(0),
                Some(repeat) => (repeat.times.as_ref())
                    .map_or(0, |times| to_count(director.least(times, &rules.frame))),
                None => 1,
            };
            promised_by(director, &rule.actions, &rules.frame).saturating_mul(firings.into())
        })
}

fn promised_by(director: DirectorRef<'_>, mut actions: &[Action], frame: &Frame) -> u64 {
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
                members = members.saturating_add(spawns::sure_to_give(director, spawn, frame))
            }
            _ => {}
        }
    }
    members
}

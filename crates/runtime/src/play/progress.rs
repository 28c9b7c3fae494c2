//! What a HUD shows.

use super::DirectorRef;
use super::members::adoption;
use super::script::{rules, scroll, segments};
use super::sources::{phases, spawns};
use crate::api::Progress;
use crate::model::Scope;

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
        .chain([rules::promised(director, scope, rules)])
        .fold(
            state.counts.hold(clock).members.total(),
            u64::saturating_add,
        )
}

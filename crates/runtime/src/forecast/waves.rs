//! Numbers the rounds of a level's segments as waves. It keeps no state, so saves need hold nothing for it.

use super::counter::running_parts;
use super::facts::Assumptions;
use super::tally::{Tally, UNBOUNDED};
use crate::api::Wave;
use crate::base::Segment;
use crate::model::Blueprint;
use crate::play::script::segments::{Jump, SegmentState};

/// The wave that is running or, between waves, the last one above.
pub(crate) fn latest(assumed: Assumptions<'_>, state: &SegmentState) -> Option<Wave> {
    let (def, facts) = (&assumed.level.def, &assumed.facts.segments);
    let last_visited =
        || (def.segments.ids().max_by_key(|&it| state.each[it].visit)).filter(|_| state.visits > 0);
    let at = state.current.or_else(last_visited)?;
    let outer = outermost(def, at);
    let has_begun = running_parts(def, outer).any(|it| it <= at && facts[it].spawns);
    let round = state.round.saturating_sub((!has_begun).into());
    if facts[outer].spawns && round > 0 {
        return Some(wave(assumed, state, outer, round));
    }
    let above = waves(assumed).take_while(|&it| it < outer).last()?;
    Some(wave(
        assumed,
        state,
        above,
        clamp(rounds(assumed, state, above).fewest),
    ))
}

/// The wave that comes next, unless a `goto` says otherwise.
pub(crate) fn next(assumed: Assumptions<'_>, state: &SegmentState) -> Option<Wave> {
    let (def, facts) = (&assumed.level.def, &assumed.facts.segments);
    let mut place = match (state.jump, state.current) {
        (Some(jump), _) => jump,
        (None, Some(at)) => after(assumed, state, at, state.round)?,
        (None, None) => {
            (state.visits == 0 && !def.segments.is_empty()).then_some(Jump::to(Segment(0)))?
        }
    };
    let running = state.current.map(|at| (outermost(def, at), state.round));
    let running = running
        .filter(|&it| latest(assumed, state).is_some_and(|wave| (wave.segment, wave.round) == it));
    // More steps than this have gone round a loop of segments that do not spawn.
    for _ in 0..2 * def.segments.len() {
        let at = running_parts(def, place.segment).next()?;
        let outer = outermost(def, at);
        if facts[at].spawns && !(place.goes_on && running == Some((outer, place.round))) {
            return Some(wave(assumed, state, outer, place.round));
        }
        place = after(assumed, state, at, place.round)?;
    }
    None
}

/// As the director moves on from a segment, but past all the rounds of one that does not spawn.
fn after(assumed: Assumptions<'_>, state: &SegmentState, at: Segment, round: u32) -> Option<Jump> {
    let def = &assumed.level.def;
    let outer = outermost(def, at);
    let rounds = rounds(assumed, state, outer);
    let repeats = rounds.most == UNBOUNDED
        || (assumed.facts.segments[outer].spawns && u64::from(round) < rounds.fewest);
    Jump::after(def, at, round, repeats)
}

fn outermost(def: &Blueprint, segment: Segment) -> Segment {
    def.segments[segment].outer.unwrap_or(segment)
}

/// The segments whose rounds are waves.
fn waves(assumed: Assumptions<'_>) -> impl Iterator<Item = Segment> {
    let segments = &assumed.level.def.segments;
    segments
        .ids()
        .filter(move |&it| segments[it].outer.is_none() && assumed.facts.segments[it].spawns)
}

/// The rounds that a segment has, had or will have.
fn rounds(assumed: Assumptions<'_>, state: &SegmentState, segment: Segment) -> Tally {
    let def = &assumed.level.def;
    let current = state.current.map(|it| outermost(def, it));
    if current == Some(segment) {
        return state.rounds.map_or(Tally::ANY + Tally::ONE, |rounds| {
            Tally::exactly(rounds.into())
        });
    }
    let written = assumed.rounds(segment);
    let is_constant = def
        .rounds_of(segment)
        .is_none_or(|it| it.exact().is_some_and(|it| it.as_constant().is_some()));
    let parts = running_parts(def, segment);
    let last_visit = parts
        .clone()
        .map(|it| state.each[it].visit)
        .max()
        .unwrap_or(0);
    if is_constant || last_visit == 0 {
        return written;
    }
    // What it read then is not kept, but every visit since the one before it was one of its own.
    let others = def
        .segments
        .enumerate()
        .filter(|&(it, _)| outermost(def, it) != segment);
    let before = others
        .map(|(it, _)| state.each[it].visit)
        .filter(|&visit| visit < last_visit)
        .max();
    Tally::exactly((last_visit - before.unwrap_or(0)).div_ceil(parts.count() as u64))
}

fn wave(assumed: Assumptions<'_>, state: &SegmentState, segment: Segment, round: u32) -> Wave {
    let (mut above, mut all) = (0, Tally::NONE);
    for it in waves(assumed) {
        if it == segment {
            above = all.fewest;
        }
        all = all + rounds(assumed, state, it);
    }
    Wave {
        segment,
        round,
        number: clamp(above).saturating_add(round),
        total: (all.fewest == all.most && !assumed.facts.is_endless).then(|| clamp(all.most)),
    }
}

fn clamp(count: u64) -> u32 {
    count.try_into().unwrap_or(u32::MAX)
}

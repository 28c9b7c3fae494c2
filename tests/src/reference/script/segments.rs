//! The way through the level's segments and their rounds.

use wavesmith::authoring::{Count, IdVec, Scope};
use wavesmith::{Segment, UNCAPPED};

use super::eval::{self, to_count, to_ticks};
use super::visit::{self, LEVEL, VisitId};
use super::{completion, rules, scroll, subjects};
use crate::reference::Event;
use crate::reference::sources::{owed, phases, spawns};
use crate::reference::world::World;

/// The label of a segment's `until`, and of a stage's `when`, under a visit's salt.
pub const EXIT_LABEL: u64 = u64::MAX;

#[derive(Clone, Default)]
pub struct Segments {
    pub running: Option<Running>,
    /// The last one that ended.
    pub ended: Option<Running>,
    /// The segment and round of a `goto` or `start_at` that has not been followed yet.
    pub jump: Option<(Segment, u32)>,
    /// Each segment's cap, as it was last read.
    pub caps: IdVec<Segment, u32>,
}

#[derive(Clone, Copy)]
pub struct Running {
    pub segment: Segment,
    pub visit: VisitId,
    pub round: u32,
    /// `None` is for ever.
    pub rounds: Option<u32>,
    /// Its `for`.
    pub length: Option<u64>,
}

impl Segments {
    /// That of the segment that is running, or else of the last that ran.
    pub fn round(&self) -> u32 {
        self.running
            .or(self.ended)
            .map_or(1, |running| running.round)
    }
}

pub fn begin_level(world: &mut World<'_>) {
    world.visits[LEVEL].salt = world.streams.salts.next();
    if let Some(cap) = &world.level.blueprint.computed_cap {
        world.level_cap = to_count(eval::read(world, LEVEL, cap));
    }
    rules::set_up(world, LEVEL);
}

pub fn enter_first(world: &mut World<'_>) {
    if !world.level.blueprint.segments.is_empty() {
        let (segment, round) = world
            .segments
            .jump
            .take()
            .unwrap_or((Segment::from_index(0), 1));
        enter(world, segment, round, None);
    }
}

/// Takes at most one step to another segment or round, and runs its rules.
pub fn advance(world: &mut World<'_>) {
    let running = world.segments.running;
    let (next, rounds) = match (world.segments.jump.take(), running) {
        (Some(jump), _) => (Some(jump), None),
        (None, Some(running)) if is_over(world, running) => following(world, running),
        _ => return,
    };
    leave(world);
    let has_scroll = |segment: Segment| world.level.blueprint.segments[segment].scroll.is_some();
    let keeps_moving = next.is_some_and(|(segment, _)| has_scroll(segment));
    if let Some((segment, round)) = next {
        enter(world, segment, round, rounds);
    }
    if !keeps_moving {
        scroll::stop(world);
    }
    rules::run_segment(world);
}

/// Ends the running segment, and the support that a segment's boss left behind as it died.
fn leave(world: &mut World<'_>) {
    let Some(running) = world.segments.running.take() else {
        return;
    };
    let Running { segment, round, .. } = running;
    world.segments.ended = Some(running);
    world
        .output
        .events
        .push(Event::SegmentEnded { segment, round });
    visit::end(world, running.visit);
    spawns::stop(world, |world, run| {
        let run = &world.runs[run];
        !run.is_stopped
            && run
                .stops_with
                .is_some_and(|visit| world.visits[visit].has_ended)
    });
    owed::cancel_unwanted(world);
}

fn is_over(world: &World<'_>, running: Running) -> bool {
    let time = world.now - world.visits[running.visit].began;
    let until = &world.level.blueprint.segments[running.segment].until;
    running.length.is_some_and(|length| time >= length)
        || match until {
            Some(until) => eval::test_salted(world, running.visit, until, EXIT_LABEL),
            None => running.length.is_none() && completion::is_cleared(world, running.visit),
        }
}

/// The next segment and round and, if it is a further round, the one before.
fn following(world: &World<'_>, running: Running) -> (Option<(Segment, u32)>, Option<Running>) {
    if running.rounds.is_none_or(|rounds| running.round < rounds) {
        return (Some((running.segment, running.round + 1)), Some(running));
    }
    let segments = &world.level.blueprint.segments;
    let next = segments[running.segment]
        .next
        .unwrap_or(Segment::from_index(running.segment.index() + 1));
    (segments.has(next).then_some((next, 1)), None)
}

fn enter(world: &mut World<'_>, segment: Segment, round: u32, round_before: Option<Running>) {
    let def = &world.level.blueprint.segments[segment];
    let visit = visit::begin(world, Scope::Segment(segment), None);
    let mut running = Running {
        segment,
        visit,
        round,
        rounds: None,
        length: None,
    };
    world.segments.running = Some(running);
    world.finished = false;
    world
        .output
        .events
        .push(Event::SegmentStarted { segment, round });
    world.visits[visit].round = Some(round);
    subjects::restart_labels(world, Scope::Segment(segment));
    subjects::restart_kinds(world, segment);
    phases::reset(world, segment, visit);

    running.rounds = match (round_before, &def.rounds) {
        (Some(before), _) => before.rounds,
        (None, None) => Some(1),
        (None, Some(Count::Endless)) => None,
        (None, Some(Count::Exactly(count))) => {
            Some(to_count(eval::read(world, visit, count)).max(1))
        }
    };
    running.length = def
        .length
        .as_ref()
        .map(|it| to_ticks(eval::read(world, visit, it)));
    world.segments.running = Some(running);
    world.segments.caps[segment] = def
        .cap
        .as_ref()
        .map_or(UNCAPPED, |it| to_count(eval::read(world, visit, it)));
    if let Some(def) = &def.scroll {
        scroll::change(world, visit, def);
    }
    rules::set_up(world, visit);
}

//! The way through the level's segments and their rounds.

use wavesmith::authoring::{Count, IdVec, Scope};
use wavesmith::{Segment, UNCAPPED};

use super::eval::{self, to_count, to_ticks};
use super::visit::{self, LEVEL, VisitId};
use super::{completion, rules, scroll, subjects};
use crate::reference::sources::{owed, phases, spawns};
use crate::reference::world::World;
use crate::reference::{Event, with};

/// The label of a segment's `until`, and of a stage's `when`, under a visit's salt.
pub const EXIT_LABEL: u64 = u64::MAX;

#[derive(Clone, Default)]
pub struct Segments {
    pub running: Option<Running>,
    /// The last one that ended.
    pub ended: Option<Running>,
    /// One that has not been followed yet.
    pub jump: Option<Jump>,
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

#[derive(Clone, Copy)]
pub enum Jump {
    Goto(Segment),
    StartAt(Segment, u32),
}

/// Where the level goes next.
#[derive(Clone, Copy)]
struct Target {
    /// Never one that holds others.
    segment: Segment,
    round: u32,
    /// The segment whose number of rounds still counts.
    follows: Option<Running>,
}

impl Target {
    /// An outer segment stands for its first inner one.
    fn new(world: &World<'_>, segment: Segment, round: u32) -> Self {
        let mut all = world.level.blueprint.segments.enumerate();
        let inner = all.find(|(_, def)| def.outer == Some(segment));
        Self {
            segment: inner.map_or(segment, |(inner, _)| inner),
            round,
            follows: None,
        }
    }

    /// By a `goto` or `next`, or as the segment below.
    fn named(world: &World<'_>, segment: Segment) -> Self {
        let outer = |segment: Segment| world.level.blueprint.segments[segment].outer;
        match world.segments.running {
            Some(it) if outer(segment).is_some() && outer(segment) == outer(it.segment) => Self {
                segment,
                round: it.round,
                follows: Some(it),
            },
            _ => Self::new(world, segment, 1),
        }
    }

    fn of(world: &World<'_>, jump: Jump) -> Self {
        match jump {
            Jump::Goto(segment) => Self::named(world, segment),
            Jump::StartAt(segment, round) => Self::new(world, segment, round),
        }
    }
}

impl Segments {
    /// That of the segment that is running, or else of the last that ran.
    pub fn round(&self) -> u32 {
        self.running
            .or(self.ended)
            .map_or(1, |running| running.round)
    }
}

/// The visit to the running segment, or else to the level.
pub fn innermost(world: &World<'_>) -> VisitId {
    (world.segments.running).map_or(LEVEL, |running| running.visit)
}

pub fn begin_level(world: &mut World<'_>) {
    world.visits[LEVEL].salt = world.streams.salts.next();
    world.is_entering = true;
    if let Some(cap) = &world.level.blueprint.computed_cap {
        world.level_cap = to_count(eval::read(world, LEVEL, cap));
    }
    with::start(world, LEVEL, world.level.blueprint.with);
    rules::set_up(world, LEVEL);
    world.is_entering = false;
}

pub fn enter_first(world: &mut World<'_>) {
    if !world.level.blueprint.segments.is_empty() {
        let jump = world.segments.jump.take();
        let target = Target::of(world, jump.unwrap_or(Jump::Goto(Segment::from_index(0))));
        enter(world, target);
    }
}

/// Takes at most one step to another segment or round, and runs its rules.
pub fn advance(world: &mut World<'_>) {
    let running = world.segments.running;
    let next = match (world.segments.jump.take(), running) {
        (Some(jump), _) => Some(Target::of(world, jump)),
        (None, Some(running)) if is_over(world, running) => following(world, running),
        _ => return,
    };
    leave(world);
    let has_scroll = |segment: Segment| world.level.blueprint.segments[segment].scroll.is_some();
    let keeps_moving = next.is_some_and(|it| has_scroll(it.segment));
    if let Some(target) = next {
        enter(world, target);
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

/// What comes after a segment that has ended by itself.
fn following(world: &World<'_>, running: Running) -> Option<Target> {
    let segments = &world.level.blueprint.segments;
    let (def, below) = (
        &segments[running.segment],
        Segment::from_index(running.segment.index() + 1),
    );
    let has_sibling_below = segments.get(below).is_some_and(|it| it.outer == def.outer);
    let goes_on = def.outer.is_some() && (def.next.is_some() || has_sibling_below);
    if !goes_on && running.rounds.is_none_or(|rounds| running.round < rounds) {
        return Some(Target {
            follows: Some(running),
            ..Target::new(
                world,
                def.outer.unwrap_or(running.segment),
                running.round + 1,
            )
        });
    }
    let next = def.next.unwrap_or(below);
    segments.has(next).then(|| Target::named(world, next))
}

fn enter(
    world: &mut World<'_>,
    Target {
        segment,
        round,
        follows,
    }: Target,
) {
    let segments = &world.level.blueprint.segments;
    let def = &segments[segment];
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

    world.is_entering = true;
    running.rounds = match (follows, &segments[def.outer.unwrap_or(segment)].rounds) {
        (Some(before), _) => before.rounds,
        (None, None) => Some(1),
        (None, Some(Count::Endless)) => None,
        (None, Some(Count::Exactly(count))) => {
            Some(to_count(eval::read(world, visit, count)).max(round))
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
    with::start(world, visit, def.with);
    rules::set_up(world, visit);
    world.is_entering = false;
}

//! The way through the segments and their rounds.

use alloc::vec::Vec;

use super::frame::{Frame, Owner};
use super::read::Draws;
use super::rules::{self, RuleSet, Rules, RulesPlan};
use super::timers;
use super::{events, inputs, scroll};
use crate::api::Event;
use crate::base::{IdVec, Segment, UNCAPPED, clone_reusing_memory};
use crate::engine::timeline::TimelinePlan;
use crate::model::SegmentDef;
use crate::model::{Blueprint, Scope, Subject};
use crate::play::members::roster::Origin;
use crate::play::members::with;
use crate::play::members::{adoption, counts};
use crate::play::progress::Reader;
use crate::play::sources::{respawns, spawns};
use crate::play::{CompiledLevel, DirectorMut, DirectorRef};

#[derive(Debug)]
pub(crate) struct SegmentPlan {
    pub rules: RulesPlan,
    pub timeline: TimelinePlan,
    /// The names that reset when it is entered.
    names: Vec<Subject>,
}

impl SegmentPlan {
    pub fn new(level: &CompiledLevel, segment: Segment) -> Self {
        let def = &level.def;
        let tables = def
            .phases_of(Some(segment))
            .map(|phase| def.phases[phase].table());
        Self {
            rules: RulesPlan::new(level, Scope::Segment(segment)),
            timeline: TimelinePlan::new(def, Some(segment)),
            names: level.names_spawned_in([Scope::Segment(segment)].into_iter(), tables.collect()),
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct SegmentState {
    /// `None` before the first segment and after the last.
    pub current: Option<Segment>,
    /// From 1. It keeps its value after the last segment.
    pub round: u32,
    /// `None` for ever.
    pub rounds: Option<u32>,
    /// When its `for` runs out.
    pub ends: Option<u64>,
    /// How many rounds of any segment have begun.
    pub visits: u64,
    pub jump: Option<Jump>,
    pub rules: Rules,
    pub each: IdVec<Segment, PerSegment>,
}

clone_reusing_memory!(SegmentState {
    current,
    round,
    rounds,
    ends,
    visits,
    jump,
    rules,
    each
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Jump {
    pub segment: Segment,
    pub round: u32,
    /// It stays within the repeat that is running, whose number of rounds is not read again.
    pub goes_on: bool,
}

/// What is kept of a segment whether or not it is running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PerSegment {
    /// Its latest, or 0.
    pub visit: u64,
    pub cap: u32,
    /// Derived: the cost of what it spawned in any round.
    pub load: u128,
    /// Derived: the living that its phases spawned.
    pub phase_members: u64,
}

impl PerSegment {
    pub const UNVISITED: Self = Self {
        visit: 0,
        cap: UNCAPPED,
        load: 0,
        phase_members: 0,
    };
}

impl Jump {
    pub fn to(segment: Segment) -> Self {
        Self {
            segment,
            round: 1,
            goes_on: false,
        }
    }

    /// A jump to a sibling keeps the round.
    fn between(def: &Blueprint, from: Segment, round: u32, to: Segment) -> Self {
        let outer = def.segments[to].outer;
        match outer.is_some() && def.segments[from].outer == outer {
            true => Self {
                segment: to,
                round,
                goes_on: true,
            },
            false => Self::to(to),
        }
    }

    /// Where a segment that ends by itself leads. `repeats` says that it has rounds left.
    pub fn after(def: &Blueprint, segment: Segment, round: u32, repeats: bool) -> Option<Self> {
        let SegmentDef { outer, next, .. } = def.segments[segment];
        let below = Some(Segment(segment.0 + 1)).filter(|&it| def.segments.has(it));
        let sibling = below.filter(|&it| def.segments[it].outer == outer);
        match outer.and(next.or(sibling)) {
            Some(target) => Some(Self::between(def, segment, round, target)),
            None if repeats => Some(Self {
                segment: outer.unwrap_or(segment),
                round: round.saturating_add(1),
                goes_on: true,
            }),
            None => next.or(below).map(Self::to),
        }
    }
}

impl SegmentState {
    pub fn new(def: &Blueprint) -> Self {
        Self {
            each: def.segments.map(|_| PerSegment::UNVISITED),
            ..Self::default()
        }
    }

    /// The first `goto` wins.
    pub fn go_to(&mut self, def: &Blueprint, segment: Segment) {
        let jump = self.current.map_or(Jump::to(segment), |from| {
            Jump::between(def, from, self.round, segment)
        });
        self.jump = self.jump.or(Some(jump));
    }

    pub fn is_current(&self, segment: Segment, visit: u64) -> bool {
        self.current == Some(segment) && self.visits == visit
    }

    /// The top level as `None`, and the segment that is running.
    pub fn clocks(&self) -> impl Iterator<Item = Option<Segment>> + use<> {
        [None].into_iter().chain(self.current.map(Some))
    }
}

/// `clock` is the top level, or the segment that is running.
pub(crate) fn frame(director: DirectorRef<'_>, clock: Option<Segment>) -> Frame {
    clock.map_or(Frame::level(), |_| director.state.segments.rules.frame)
}

pub(crate) fn time(director: DirectorRef<'_>, clock: Option<Segment>) -> u64 {
    let began = clock.map_or(0, |_| director.state.segments.rules.frame.began);
    director.now().saturating_sub(began)
}

/// Enters the first segment, once the top level's first actions have run.
pub(crate) fn begin(director: &mut DirectorMut<'_>) {
    if director.state.segments.visits == 0 && !director.level.def.segments.is_empty() {
        let first = director.state.segments.jump.take();
        enter(director, first.unwrap_or(Jump::to(Segment(0))));
        adoption::join_first_segment(director);
    }
}

/// Moves on to at most one other segment or round.
#[inline]
pub(crate) fn step(director: &mut DirectorMut<'_>) {
    let next = match (
        director.state.segments.jump.take(),
        director.state.segments.current,
    ) {
        (Some(jump), _) => Some(jump),
        (None, Some(segment)) if is_over(director, segment) => after(director.view(), segment),
        (None, _) => return,
    };
    move_to(director, next);
}

#[inline(never)]
fn move_to(director: &mut DirectorMut<'_>, next: Option<Jump>) {
    leave(director);
    match next {
        Some(next) => {
            enter(director, next);
            timers::sample(director, RuleSet::Segment);
            rules::run(director, RuleSet::Segment);
        }
        None => scroll::set(director, None, &Frame::default()),
    }
}

fn is_over(director: &mut DirectorMut<'_>, segment: Segment) -> bool {
    let SegmentState {
        ends,
        rules: Rules { frame, salt, .. },
        ..
    } = director.state.segments;
    if let Some(ends) = ends {
        director.wake_at(ends);
    }
    ends.is_some_and(|ends| ends <= director.now())
        || match &director.level.def.segments[segment].until {
            Some(until) => director.watch(until, &frame, Draws::of_ending(salt)),
            None if ends.is_some() => false,
            None => {
                director.state.watches_members = true;
                inputs::is_cleared(director.view(), &frame)
            }
        }
}

fn after(director: DirectorRef<'_>, segment: Segment) -> Option<Jump> {
    let state = &director.state.segments;
    let repeats = state.rounds.is_none_or(|rounds| state.round < rounds);
    Jump::after(&director.level.def, segment, state.round, repeats)
}

fn leave(director: &mut DirectorMut<'_>) {
    let segments = &mut director.state.segments;
    let Some(segment) = segments.current.take() else {
        return;
    };
    let (round, defs) = (segments.round, &director.level.def.spawns);
    segments.ends = None;
    segments.rules.reset(Frame::default(), 0, 0);
    director.state.phases.leave_segment();
    // A stage's support lasts as long as the stage.
    spawns::stop(director, |_, run| {
        defs[run.spawn].is_support()
            && run.frame.owner.segment.is_some()
            && run.frame.boss.is_none_or(|boss| boss.stage.is_none())
    });
    respawns::cancel(director, |_, record| {
        matches!(record.origin, Origin::Phase { visit: 1.., .. })
    });
    events::announce(director, Event::SegmentEnded { segment, round });
}

fn enter(
    director: &mut DirectorMut<'_>,
    Jump {
        segment,
        round,
        goes_on,
    }: Jump,
) {
    let segment = Segment(segment.0 + u32::from(director.level.def.is_outer(segment)));
    let (def, plan) = (
        &director.level.def.segments[segment],
        &director.level.segments[segment],
    );
    let segments = &mut director.state.segments;
    segments.visits = segments.visits.saturating_add(1);
    (segments.current, segments.round) = (Some(segment), round);
    segments.each[segment].visit = segments.visits;
    let owner = Owner {
        segment: Some(segment),
        visit: segments.visits,
        holds: true,
    };
    let frame = Frame {
        round: Some(round),
        ..Frame::starting_now(director.view(), owner)
    };
    director.state.finished = false;
    director.state.counts.begin_visit();
    director.state.phases.enter_segment(&plan.timeline);
    counts::reset_names(director.state, &plan.names);
    events::announce(director, Event::SegmentStarted { segment, round });

    director.state.reader = Reader::Entering;
    read_fields(director, segment, &frame, !goes_on);
    if let Some(rounds) = director.state.segments.rounds.as_mut().filter(|_| !goes_on) {
        *rounds = round.max(*rounds);
    }
    // A top-level `scroll` on the first tick is not undone by a segment that has none.
    if def.scroll.is_some() || owner.visit > 1 {
        scroll::set(director, def.scroll.as_ref(), &frame);
    }
    with::start(director, def.with, &frame);
    rules::enter(director, RuleSet::Segment, frame);
    director.state.reader = Reader::Other;
}

/// Reads its `for` and `cap`, and with `with_rounds` its `repeat`.
pub(crate) fn read_fields(
    director: &mut DirectorMut<'_>,
    segment: Segment,
    frame: &Frame,
    with_rounds: bool,
) {
    let def = &director.level.def.segments[segment];
    if with_rounds {
        director.state.segments.rounds =
            director
                .level
                .def
                .rounds_of(segment)
                .map_or(Some(1), |rounds| {
                    rounds
                        .exact()
                        .map(|rounds| director.read_count(rounds, frame).max(1))
                });
    }
    let length = def
        .length
        .as_ref()
        .map(|length| director.read_ticks(length, frame));
    director.state.segments.ends = length.map(|length| frame.began.saturating_add(length));
    director.state.segments.each[segment].cap = director.read_cap(def.cap.as_ref(), frame);
}

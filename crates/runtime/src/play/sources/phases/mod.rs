//! Phases in a scripted level: the plain engine, with `while`, `total` and computed fields.

mod fields;
mod groups;
mod held_pick;
mod plan;
mod reasons;
mod single_orders;
mod snapshot;
mod spending;

use alloc::vec;
use alloc::vec::Vec;

pub(crate) use self::groups::give;
pub(crate) use self::plan::PhasesPlan;
pub(crate) use self::reasons::{is_held_by_cap, plain_is_held_by_cap, reason, statuses};
pub(crate) use self::snapshot::SavedPhases;
use self::spending::Savings;
use super::pick::Choice;
use super::room::Caps;
use crate::base::to_count;
use crate::base::{IdRange, IdVec, Kind, NEVER, PhaseId, Segment, clone_reusing_memory};
use crate::engine::admits;
use crate::engine::pace::Pace;
use crate::engine::quiet::Stretch;
use crate::engine::timeline::{Timeline, TimelinePlan};
use crate::play::members::counts::{Change, MemberCounts};
use crate::play::members::roster::Origin;
use crate::play::script::segments;
use crate::play::{CompiledLevel, DirectorMut, DirectorRef};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct PhaseState {
    started: bool,
    /// What its `total` has left.
    left: Option<u32>,
    /// By its `total`, or by `dismiss`.
    stopped: bool,
    paused: bool,
    /// Derived.
    members: MemberCounts,
}

impl PhaseState {
    /// A pause is a quiet time with no known end.
    #[inline]
    fn within(&self, stretch: Stretch) -> Stretch {
        match self.paused {
            true => Stretch {
                quiet: true,
                until: NEVER,
            },
            false => stretch,
        }
    }
}

/// What few phases need.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct PhaseExtras {
    /// The group that it is waiting to give.
    pick: Option<Choice>,
    savings: Savings,
    warn: u64,
}

#[derive(Debug, Default)]
pub(crate) struct Phases {
    each: IdVec<PhaseId, PhaseState>,
    /// Those with computed fields, as they were when they last started.
    computed: Vec<Option<Pace>>,
    /// The running segment's. The top level's is the engine's.
    timeline: Timeline,
    /// Empty unless some phase needs them.
    extras: IdVec<PhaseId, PhaseExtras>,
    /// Derived: before this tick no phase starts, and none has anything to read.
    prepared_until: u64,
}

clone_reusing_memory!(Phases {
    each,
    computed,
    timeline,
    extras,
    prepared_until
});

impl Phases {
    pub fn new(level: &CompiledLevel) -> Self {
        Self {
            each: level.def.phases.map(|_| PhaseState::default()),
            computed: vec![None; level.phases.computed_count],
            timeline: Timeline::default(),
            prepared_until: 0,
            extras: level
                .def
                .phases
                .iter()
                .filter(|_| level.phases.has_extras)
                .map(|_| PhaseExtras::default())
                .collect(),
        }
    }

    pub fn members(&self, phase: PhaseId) -> MemberCounts {
        self.each[phase].members
    }

    #[inline]
    pub fn count_members(&mut self, phase: PhaseId, change: Change) {
        self.each[phase].members.apply(change);
    }

    pub fn enter_segment(&mut self, timeline: &TimelinePlan) {
        self.prepared_until = 0;
        for phase in IdRange::<PhaseId>::new(timeline.phases()) {
            self.each[phase] = PhaseState::default();
            if let Some(extras) = self.extras.get_mut(phase) {
                *extras = PhaseExtras::default();
            }
        }
    }

    pub fn leave_segment(&mut self) {
        self.timeline.clear();
    }

    fn warn(&self, phase: PhaseId) -> u64 {
        self.extras.get(phase).map_or(0, |it| it.warn)
    }

    fn count_towards_total(&mut self, phase: PhaseId, members: u32) {
        let state = &mut self.each[phase];
        state.left = state.left.map(|left| left.saturating_sub(members));
        state.stopped = state.left == Some(0);
    }

    /// A phase's pace, if it is not the plan's.
    fn computed_pace(&self, level: &CompiledLevel, phase: PhaseId) -> Option<&Pace> {
        self.computed[level.phases.each[phase].computed?].as_ref()
    }
}

/// `clock` is the top level, or the segment that is running.
fn timeline(director: DirectorRef<'_>, clock: Option<Segment>) -> &Timeline {
    clock.map_or(&director.engine.root, |_| &director.state.phases.timeline)
}

fn timeline_mut<'a>(director: &'a mut DirectorMut<'_>, clock: Option<Segment>) -> &'a mut Timeline {
    clock.map_or(&mut director.engine.root, |_| {
        &mut director.state.phases.timeline
    })
}

fn pace(director: DirectorRef<'_>, phase: PhaseId) -> &Pace {
    let level = director.level;
    let written = level
        .timeline(level.def.phases[phase].segment)
        .pace(phase.0);
    director
        .state
        .phases
        .computed_pace(level, phase)
        .unwrap_or(written)
}

fn caps(level: &CompiledLevel, phase: PhaseId) -> Caps {
    Caps {
        segment: level.def.phases[phase].segment,
        table: level.def.phases[phase].table(),
    }
}

/// That of the groups that it gives now.
fn origin(director: DirectorRef<'_>, phase: PhaseId) -> Origin {
    Origin::Phase {
        phase,
        visit: visit(director, director.level.def.phases[phase].segment),
    }
}

#[inline]
fn visit(director: DirectorRef<'_>, clock: Option<Segment>) -> u64 {
    clock.map_or(0, |_| director.state.segments.visits)
}

/// Whether nothing is alive that the phases on a clock gave.
fn is_clear(director: DirectorRef<'_>, clock: Option<Segment>) -> bool {
    let state = director.state;
    clock.map_or(state.counts.root_phase_members, |it| {
        state.segments.each[it].phase_members
    }) == 0
}

/// Whether a death could matter to some phase, as when it waits for room.
pub(crate) fn are_listening(director: DirectorRef<'_>) -> bool {
    director.engine.root.listening || director.state.phases.timeline.listening
}

/// Whether a phase has read its fields, in the running segment or at the top level.
pub(crate) fn has_started(director: DirectorRef<'_>, phase: PhaseId) -> bool {
    director.state.phases.each[phase].started && !has_ended(director, phase)
}

/// Whether a clock is in a quiet time, and until when on that clock.
pub(crate) fn stretch(director: DirectorRef<'_>, clock: Option<Segment>) -> Stretch {
    director
        .level
        .timeline(clock)
        .quiet
        .stretch(segments::time(director, clock))
}

/// Whether a phase has not begun again since that visit to its segment.
#[inline]
pub(crate) fn is_latest_visit(director: DirectorRef<'_>, phase: PhaseId, visit: u64) -> bool {
    director.level.def.phases[phase]
        .segment
        .is_none_or(|it| director.state.segments.each[it].visit == visit)
}

#[inline]
pub(crate) fn has_ended(director: DirectorRef<'_>, phase: PhaseId) -> bool {
    let (def, state) = (&director.level.def.phases[phase], director.state);
    match def.segment {
        Some(segment) if state.segments.current != Some(segment) => {
            state.segments.each[segment].visit > 0
        }
        clock => {
            state.phases.each[phase].stopped || segments::time(director, clock) >= def.plain.end
        }
    }
}

/// The phases on a clock that are running or still to come.
fn unfinished(director: DirectorRef<'_>, clock: Option<Segment>) -> impl Iterator<Item = PhaseId> {
    let timeline = timeline(director, clock);
    let phases = timeline
        .listed()
        .chain(timeline.to_come(director.level.timeline(clock)));
    phases
        .map(PhaseId)
        .filter(move |&phase| !has_ended(director, phase))
}

pub(crate) fn have_ended(director: DirectorRef<'_>, clock: Option<Segment>) -> bool {
    unfinished(director, clock).next().is_none()
}

pub(crate) fn running(director: DirectorRef<'_>) -> impl Iterator<Item = PhaseId> {
    let listed = director
        .state
        .segments
        .clocks()
        .flat_map(move |clock| timeline(director, clock).listed());
    listed
        .map(PhaseId)
        .filter(move |&phase| !has_ended(director, phase))
}

/// The count of [`running`], without its nested iterators: the simulator asks after every tick.
#[inline]
pub(crate) fn running_count(director: DirectorRef<'_>) -> usize {
    let count = |timeline: &Timeline| {
        timeline
            .listed()
            .filter(|&it| !has_ended(director, PhaseId(it)))
            .count()
    };
    count(&director.engine.root) + count(&director.state.phases.timeline)
}

pub(crate) fn may_give(level: &CompiledLevel, phase: PhaseId, kind: Kind) -> bool {
    let (table, phase) = (
        level.def.phases[phase].table(),
        &level.def.phases[phase].plain,
    );
    if level.tables.tables[table].is_scripted {
        return level.entries_of(table).any(|it| {
            admits(phase.tag_filter, level.entry(it).tags) && level.entry_may_give(it, kind)
        });
    }
    let mut entries = level.tables.of_kinds[kind]
        .iter()
        .map(|&entry| level.entry(entry));
    entries.any(|entry| entry.table == phase.table && admits(phase.tag_filter, entry.tags))
}

/// For each unfinished phase on a clock that has a `total`, the members that it has left.
pub(crate) fn still_to_give(
    director: DirectorRef<'_>,
    clock: Option<Segment>,
) -> impl Iterator<Item = u64> {
    let phases = unfinished(director, clock).take_while(move |_| director.level.phases.has_totals);
    phases.filter_map(move |phase| {
        let total = director.level.def.phases[phase].total.as_ref()?;
        let left = director.state.phases.each[phase].left;
        Some(
            left.unwrap_or_else(|| {
                to_count(director.least(total, &segments::frame(director, clock)))
            })
            .into(),
        )
    })
}

pub(crate) fn stop(director: &mut DirectorMut<'_>, phase: PhaseId) {
    director.state.phases.each[phase].stopped = true;
    timeline_mut(director, director.level.def.phases[phase].segment).stop(phase.0);
}

/// Starts the phases whose time has come, reads each live rate, and tests each `while`.
#[inline]
pub(crate) fn prepare(director: &mut DirectorMut<'_>) {
    if director.state.phases.prepared_until <= director.now() {
        director.state.phases.prepared_until = prepare_all(director);
    }
}

/// Returns the next tick on which there is any of that to do.
#[inline(never)]
fn prepare_all(director: &mut DirectorMut<'_>) -> u64 {
    let (level, mut until) = (director.level, NEVER);
    for clock in director.state.segments.clocks() {
        let time = segments::time(director.view(), clock);
        let next_start = timeline_mut(director, clock).admit(level.timeline(clock), time);
        until = until.min(next_start.saturating_add(director.now() - time));
        for place in 0.. {
            let Some(running) = timeline(director.view(), clock).running().get(place) else {
                break;
            };
            let phase = PhaseId(running.phase);
            let def = &level.def.phases[phase];
            if time < def.plain.start
                || def.gate.is_some()
                || level.phases.each[phase].has_live_rate
            {
                until = 0;
            }
            if has_ended(director.view(), phase) || time < def.plain.start {
                continue;
            }
            if !director.state.phases.each[phase].started {
                fields::start(director, phase, &segments::frame(director.view(), clock));
            }
            if level.phases.each[phase].has_live_rate {
                fields::follow_rate(director, phase, place);
            }
            if let Some(gate) = &def.gate {
                director.state.phases.each[phase].paused =
                    director.is_paused(gate, &segments::frame(director.view(), clock));
            }
        }
    }
    until
}

//! Phases in a scripted level: the plain engine, with `while`, `total` and computed fields.

use alloc::vec;
use alloc::vec::Vec;

use crate::authoring::{ComputedField, PhaseExtras, PhasePart, RampField};
use crate::engine::admits;
use crate::engine::pace::Pace;
use crate::engine::quiet::Stretch;
use crate::engine::timeline::{Timeline, TimelinePlan};
use crate::plan::Plan;
use crate::play::members::tally::Heads;
use crate::play::script::eval::{to_count, to_fixed, to_ticks};
use crate::play::script::frame::Frame;
use crate::play::{Game, View};
use crate::reuse::clone_reusing_memory;
use crate::{Lull, ONE, Phase, Ramp, Ratio};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PhaseState {
    pub started: bool,
    /// What its `total` has left.
    pub left: Option<u32>,
    /// By its `total`, or by `dismiss`.
    pub stopped: bool,
    pub paused: bool,
    /// Derived.
    pub heads: Heads,
}

#[derive(Debug, Default)]
pub(crate) struct Phases {
    pub each: Vec<PhaseState>,
    /// Those with computed fields, as they were when they last started.
    pub computed: Vec<Option<Pace>>,
}

clone_reusing_memory!(Phases { each, computed });

impl Phases {
    pub fn new(plan: &Plan) -> Self {
        Self {
            each: vec![PhaseState::default(); plan.script.phases.len()],
            computed: vec![None; plan.script.computed_phases],
        }
    }

    /// A phase's pace, if it is not the plan's.
    pub fn pace(&self, plan: &Plan, phase: u32) -> Option<&Pace> {
        self.computed[plan.script.phases[phase as usize].computed?].as_ref()
    }
}

impl Plan {
    pub fn timeline(&self, segment: Option<u32>) -> &TimelinePlan {
        segment.map_or(&self.root, |segment| {
            &self.script.segments[segment as usize].timeline
        })
    }
}

impl<'a> View<'a> {
    /// The top level, and the segment that is running.
    pub fn clocks(&self) -> impl Iterator<Item = Option<u32>> + use<> {
        [None].into_iter().chain(self.play.course.current.map(Some))
    }

    pub fn timeline(&self, segment: Option<u32>) -> &'a Timeline {
        segment.map_or(&self.state.root, |_| &self.play.course.timeline)
    }

    pub fn frame_of(&self, segment: Option<u32>) -> Frame {
        segment.map_or(self.level_frame(), |_| self.play.course.rules.frame)
    }

    pub fn time_of(&self, segment: Option<u32>) -> u64 {
        let began = segment.map_or(0, |_| self.play.course.rules.frame.began);
        self.state.now.saturating_sub(began)
    }

    pub fn stretch(&self, segment: Option<u32>) -> Stretch {
        self.plan
            .timeline(segment)
            .quiet
            .stretch(self.time_of(segment))
    }

    pub fn pace_of(&self, phase: u32) -> &'a Pace {
        let written = self
            .plan
            .timeline(self.plan.script.phases[phase as usize].segment)
            .pace(phase);
        self.play.phases.pace(self.plan, phase).unwrap_or(written)
    }

    pub fn extras_of(&self, phase: u32) -> Option<&'a PhaseExtras> {
        Some(&self.script.phase_extras[self.plan.script.phases[phase as usize].extras?])
    }

    pub fn phase_has_ended(&self, phase: u32) -> bool {
        let (it, course) = (&self.plan.script.phases[phase as usize], &self.play.course);
        match it.segment {
            Some(segment) if course.current != Some(segment) => {
                course.each[segment as usize].visit > 0
            }
            clock => {
                self.play.phases.each[phase as usize].stopped || self.time_of(clock) >= it.phase.end
            }
        }
    }

    /// `segment` is the top level, or the one that is running.
    pub fn phases_have_ended(&self, segment: Option<u32>) -> bool {
        let (timeline, plan) = (self.timeline(segment), self.plan.timeline(segment));
        (timeline.listed().chain(timeline.to_come(plan))).all(|phase| self.phase_has_ended(phase))
    }

    pub fn running_phases(&self) -> impl Iterator<Item = u32> {
        let listed = self
            .clocks()
            .flat_map(|clock| self.timeline(clock).listed());
        listed.filter(|&phase| !self.phase_has_ended(phase))
    }

    pub fn phase_may_give(&self, phase: u32, kind: u32) -> bool {
        let phase = &self.plan.script.phases[phase as usize].phase;
        self.plan.script.kinds[kind as usize].iter().any(|&entry| {
            let entry = &self.plan.entries[entry as usize];
            entry.table == phase.table && admits(phase.tag_filter, entry.tags)
        })
    }
}

impl Game<'_> {
    pub fn timeline_mut(&mut self, segment: Option<u32>) -> &mut Timeline {
        segment.map_or(&mut self.state.root, |_| &mut self.play.course.timeline)
    }

    pub fn stop_phase(&mut self, phase: u32) {
        self.play.phases.each[phase as usize].stopped = true;
        self.timeline_mut(self.plan.script.phases[phase as usize].segment)
            .stop(phase);
    }

    /// Starts the phases whose time has come, and tests each `while`.
    pub fn gate_phases(&mut self) {
        for clock in self.view().clocks() {
            let (time, plan) = (self.view().time_of(clock), self.plan.timeline(clock));
            self.timeline_mut(clock).admit(plan, time);
            for place in 0.. {
                let running = self.view().timeline(clock).running().get(place);
                let Some(phase) = running.map(|running| running.phase) else {
                    break;
                };
                let it = &self.plan.script.phases[phase as usize];
                if self.view().phase_has_ended(phase) || time < it.phase.start {
                    continue;
                }
                if !self.play.phases.each[phase as usize].started {
                    self.start_phase(phase, &self.view().frame_of(clock));
                }
                if let Some(extras) = it.extras {
                    let gate = self.script.phase_extras[extras].gate.as_ref();
                    self.play.phases.each[phase as usize].paused =
                        self.is_paused(gate, &self.view().frame_of(clock));
                }
            }
        }
    }

    pub fn start_phase(&mut self, phase: u32, frame: &Frame) {
        let it = &self.plan.script.phases[phase as usize];
        self.play.phases.each[phase as usize].started = true;
        for &kind in &self.plan.script.tables[it.phase.table as usize].watched {
            self.play.tallies.kinds_started[kind as usize] |=
                self.view().phase_may_give(phase, kind);
        }
        let Some(extras) = it.extras.map(|extras| &self.script.phase_extras[extras]) else {
            return;
        };
        let left = extras
            .total
            .as_ref()
            .map(|total| to_count(self.read(total, frame)));
        let state = &mut self.play.phases.each[phase as usize];
        (state.left, state.stopped) = (left, left == Some(0));
        if let Some(place) = it.computed {
            let mut computed = it.phase;
            extras
                .computed
                .iter()
                .for_each(|field| self.compute(&mut computed, field, frame));
            self.play.phases.computed[place] =
                Some(Pace::new(computed, self.blueprint.schedule.tick_rate));
        }
        self.wake_next();
    }

    fn compute(
        &mut self,
        phase: &mut Phase,
        ComputedField { part, value }: &ComputedField,
        frame: &Frame,
    ) {
        let lull = |game: &mut Self| {
            let ends = game.read_between(value, frame);
            let ticks = |end| to_ticks(end).min(u32::MAX.into()) as u32;
            Lull::between(ticks(ends.low), ticks(ends.high.max(ends.low)))
        };
        match (*part, &mut phase.after_spawns) {
            (PhasePart::Flat(field) | PhasePart::From(field) | PhasePart::To(field), _) => {
                let ticks_a_minute = Ratio::from(60 * u64::from(self.blueprint.schedule.tick_rate));
                let (ramp, scale) = match field {
                    RampField::Rate => (&mut phase.rate, ticks_a_minute),
                    RampField::Group => (&mut phase.group, Ratio::ONE),
                    RampField::Speed => (&mut phase.speed, Ratio::ONE),
                };
                let value = to_fixed(self.read(value, frame) * scale);
                match part {
                    PhasePart::From(_) => ramp.from = value,
                    PhasePart::To(_) => ramp.to = value,
                    _ => *ramp = Ramp::flat(value),
                }
            }
            (PhasePart::Jitter, _) => {
                phase.rate_jitter = to_fixed(self.read(value, frame)).min(ONE - 1)
            }
            (PhasePart::AfterSpawns, Some(after)) => {
                after.spawns = to_count(self.read(value, frame))
            }
            (PhasePart::AfterSpawnsLull, Some(after)) => after.lull = lull(self),
            (PhasePart::AfterSpawns | PhasePart::AfterSpawnsLull, None) => {}
            (PhasePart::OnClearLull, _) => phase.on_clear = Some(lull(self)),
        }
    }
}

//! The way through the segments and their rounds.

use alloc::vec;
use alloc::vec::Vec;

use super::eval::{to_count, to_ticks};
use super::frame::{Draws, Frame, Owner};
use super::rules::{Rules, Which};
use crate::authoring::Script;
use crate::engine::timeline::Timeline;
use crate::play::Game;
use crate::play::members::roster::Origin;
use crate::reuse::clone_reusing_memory;
use crate::{Event, Segment, UNCAPPED};

#[derive(Debug, Default)]
pub(crate) struct Course {
    /// `None` before the first segment and after the last.
    pub current: Option<u32>,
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
    pub timeline: Timeline,
    pub each: Vec<SegmentState>,
}

clone_reusing_memory!(Course {
    current,
    round,
    rounds,
    ends,
    visits,
    jump,
    rules,
    timeline,
    each
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Jump {
    pub segment: u32,
    pub round: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SegmentState {
    /// Its latest, or 0.
    pub visit: u64,
    pub cap: u32,
    /// Derived: the cost of what it spawned in any round.
    pub load: u128,
    /// Derived: the living that its phases spawned.
    pub phase_heads: u64,
}

impl Course {
    pub fn new(script: &Script) -> Self {
        let fresh = SegmentState {
            cap: UNCAPPED,
            ..SegmentState::default()
        };
        Self {
            each: vec![fresh; script.segments.len()],
            ..Self::default()
        }
    }

    /// The first `goto` wins.
    pub fn go_to(&mut self, segment: u32) {
        self.jump.get_or_insert(Jump { segment, round: 1 });
    }

    pub fn is_current(&self, segment: u32, visit: u64) -> bool {
        self.current == Some(segment) && self.visits == visit
    }
}

impl Game<'_> {
    /// Enters the first segment, once the top level's first actions have run.
    pub fn begin_course(&mut self) {
        if self.play.course.visits == 0 && !self.script.segments.is_empty() {
            let first = self.play.course.jump.take();
            self.enter_segment(
                first.unwrap_or(Jump {
                    segment: 0,
                    round: 1,
                }),
                true,
            );
        }
    }

    /// Takes at most one step.
    pub fn step_course(&mut self) {
        let (next, afresh) = match (self.play.course.jump.take(), self.play.course.current) {
            (Some(jump), _) => (Some(jump), true),
            (None, Some(segment)) if self.segment_is_over(segment) => {
                let next = self.after(segment);
                (next, next.is_some_and(|next| next.round == 1))
            }
            (None, _) => return,
        };
        self.leave_segment();
        match next {
            Some(next) => {
                self.enter_segment(next, afresh);
                self.run_rules(Which::Segment);
            }
            None => self.scroll(None, &Frame::default()),
        }
    }

    fn segment_is_over(&mut self, segment: u32) -> bool {
        let (def, course) = (&self.script.segments[segment as usize], &self.play.course);
        let (frame, draws, ends) = (
            course.rules.frame,
            Draws::of_ending(course.rules.salt),
            course.ends,
        );
        if let Some(ends) = ends {
            self.wake_at(ends);
        }
        ends.is_some_and(|ends| ends <= self.now())
            || match &def.until {
                Some(until) => self.watch(until, &frame, draws),
                None => ends.is_none() && self.view().is_cleared(&frame),
            }
    }

    fn after(&self, segment: u32) -> Option<Jump> {
        let Course { round, rounds, .. } = self.play.course;
        if rounds.is_none_or(|rounds| round < rounds) {
            return Some(Jump {
                segment,
                round: round.saturating_add(1),
            });
        }
        let segment = self.script.segments[segment as usize]
            .next
            .unwrap_or(segment + 1);
        ((segment as usize) < self.script.segments.len()).then_some(Jump { segment, round: 1 })
    }

    pub fn leave_segment(&mut self) {
        let Some(segment) = self.play.course.current.take() else {
            return;
        };
        let course = &mut self.play.course;
        let round = course.round;
        course.ends = None;
        course.timeline.clear();
        course.rules.reset(Frame::default(), 0, 0);
        // A stage's support lasts as long as the stage.
        self.stop_runs(|view, run| {
            view.script.spawns[run.spawn as usize].is_support()
                && run.frame.owner.segment.is_some()
                && run.frame.boss.is_none_or(|boss| boss.stage.is_none())
        });
        self.cancel_debts(|_, debt| matches!(debt.origin, Origin::Phase { visit: 1.., .. }));
        self.announce(Event::SegmentEnded {
            segment: Segment(segment),
            round,
        });
    }

    /// `afresh` is false for the next round of the same segment.
    fn enter_segment(&mut self, Jump { segment, round }: Jump, afresh: bool) {
        let (def, plan) = (
            &self.script.segments[segment as usize],
            &self.plan.script.segments[segment as usize],
        );
        let course = &mut self.play.course;
        course.visits = course.visits.saturating_add(1);
        (course.current, course.round) = (Some(segment), round);
        course.each[segment as usize].visit = course.visits;
        let owner = Owner {
            segment: Some(segment),
            visit: course.visits,
            holds: true,
        };
        let frame = Frame {
            round: Some(round),
            ..self.view().new_frame(owner)
        };
        self.play.finished = false;
        self.play.tallies.begin_visit();
        self.play.phases.each[plan.phases.clone()].fill(Default::default());
        self.reset_names(&plan.names);
        self.announce(Event::SegmentStarted {
            segment: Segment(segment),
            round,
        });

        self.read_segment(segment, &frame, afresh);
        // A top-level `scroll` on the first tick is not undone by a segment that has none.
        if def.scroll.is_some() || owner.visit > 1 {
            self.scroll(def.scroll.as_ref(), &frame);
        }
        self.enter_rules(Which::Segment, frame);
    }

    pub fn read_segment(&mut self, segment: u32, frame: &Frame, with_rounds: bool) {
        let def = &self.script.segments[segment as usize];
        if with_rounds {
            self.play.course.rounds = def.rounds.as_ref().map_or(Some(1), |rounds| {
                rounds
                    .exact()
                    .map(|rounds| to_count(self.read(rounds, frame)).max(1))
            });
        }
        let length = def
            .length
            .as_ref()
            .map(|length| to_ticks(self.read(length, frame)));
        self.play.course.ends = length.map(|length| frame.began.saturating_add(length));
        let cap = def
            .cap
            .as_ref()
            .map_or(UNCAPPED, |cap| to_count(self.read(cap, frame)));
        self.play.course.each[segment as usize].cap = cap;
    }
}

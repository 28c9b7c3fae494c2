//! The phases and quiet times that share one clock. Only running phases have any state.

use alloc::vec::Vec;

use super::pace::{Pace, PhaseProgress, RunningPhase};
use super::quiet::{QuietTimes, Stretch};
use crate::base::clone_reusing_memory;
use crate::base::sorted;
use crate::base::{NEVER, Segment};
use crate::model::Blueprint;

#[derive(Debug)]
pub(crate) struct TimelinePlan {
    /// The index that the first of `paces` has in the level.
    first: u32,
    paces: Vec<Pace>,
    /// Each phase's start and index, in the order they start.
    starts: Vec<(u64, u32)>,
    most_running: usize,
    pub quiet: QuietTimes,
    /// When the last phase ends.
    pub end: u64,
}

impl TimelinePlan {
    /// For a segment, or for the top level.
    pub fn new(blueprint: &Blueprint, clock: Option<Segment>) -> Self {
        let indexes = blueprint.phases_of(clock).indexes();
        let first = indexes.start as u32;
        let phases = blueprint.phases.as_slice()[indexes]
            .iter()
            .map(|phase| phase.plain);
        let (lulls, cycles) = blueprint.quiet_times_of(clock);
        let starts = sorted(phases.clone().map(|phase| phase.start).zip(first..));
        let ends = sorted(phases.clone().map(|phase| phase.end));
        // A phase leaves the list just after one that starts on its end has joined.
        let listed = (1..)
            .zip(&starts)
            .map(|(started, &(start, _))| started - ends.partition_point(|&end| end < start));
        Self {
            first,
            paces: phases
                .map(|phase| Pace::new(phase, blueprint.tick_rate))
                .collect(),
            most_running: listed.max().unwrap_or(0),
            starts,
            end: ends.last().copied().unwrap_or(0),
            quiet: QuietTimes::new(lulls, cycles),
        }
    }

    /// Their indexes in the level.
    pub fn phases(&self) -> core::ops::Range<usize> {
        self.first as usize..self.first as usize + self.paces.len()
    }

    #[inline]
    pub fn pace(&self, phase: u32) -> &Pace {
        &self.paces[(phase - self.first) as usize]
    }
}

#[derive(Debug, Default)]
pub(crate) struct Timeline {
    /// In the level's order.
    running: Vec<RunningPhase>,
    /// How many of the plan's `starts` have passed.
    started: usize,
    stretch: Stretch,
    /// A death, a new weight or a late entry would matter to some phase.
    pub listening: bool,
}

clone_reusing_memory!(Timeline {
    running,
    started,
    stretch,
    listening
});

impl Timeline {
    pub fn new(plan: &TimelinePlan) -> Self {
        Self {
            running: Vec::with_capacity(plan.most_running),
            ..Self::default()
        }
    }

    /// The timeline just before `tick`, from the progress of every phase.
    pub fn resume(
        plan: &TimelinePlan,
        tick: u64,
        progress: impl Iterator<Item = PhaseProgress>,
    ) -> Self {
        let mut timeline = Self::new(plan);
        timeline.started = plan.starts.partition_point(|&(start, _)| start < tick);
        for ((index, pace), progress) in (plan.first..).zip(&plan.paces).zip(progress) {
            if (pace.phase.start < tick && tick < pace.phase.end)
                || progress != PhaseProgress::default()
            {
                timeline.running.push(RunningPhase::new(index, progress));
            }
        }
        timeline
    }

    /// The progress of every phase just before `tick` runs.
    pub fn progress(&self, plan: &TimelinePlan, tick: u64) -> impl Iterator<Item = PhaseProgress> {
        let mut running = self.running.iter().peekable();
        (plan.first..).zip(&plan.paces).map(move |(index, pace)| {
            running
                .next_if(|it| it.phase == index)
                .map(|it| it.progress(pace, tick))
                .unwrap_or_default()
        })
    }

    pub fn clear(&mut self) {
        self.running.clear();
        (self.started, self.stretch, self.listening) = (0, Stretch::default(), false);
    }

    /// The phases that have started and have not been found to have ended.
    pub fn running(&self) -> &[RunningPhase] {
        &self.running
    }

    pub fn running_mut(&mut self) -> &mut [RunningPhase] {
        &mut self.running
    }

    pub fn listed(&self) -> impl Iterator<Item = u32> {
        self.running.iter().map(|running| running.phase)
    }

    pub fn to_come(&self, plan: &TimelinePlan) -> impl Iterator<Item = u32> {
        plan.starts[self.started..].iter().map(|&(_, phase)| phase)
    }

    pub fn stop(&mut self, phase: u32) {
        self.running.retain(|running| running.phase != phase);
    }

    /// Runs `tick`, and returns the next tick that must be run unless something changes first.
    /// `changed` says that there was a death, a new weight or a late entry. `visit` runs one phase, and says whether it goes on.
    #[inline]
    pub fn run(
        &mut self,
        plan: &TimelinePlan,
        tick: u64,
        changed: bool,
        mut visit: impl FnMut(&mut RunningPhase, &Pace, Stretch) -> bool,
    ) -> u64 {
        let mut wake = self.admit(plan, tick);
        if tick >= self.stretch.until {
            self.stretch = plan.quiet.stretch(tick);
        }
        let (mut listening, mut any_ended) = (false, false);
        for running in &mut self.running {
            if running.wake <= tick || (changed & running.listening) {
                let pace = plan.pace(running.phase);
                if !(pace.phase.start..pace.phase.end).contains(&tick)
                    || !visit(running, pace, self.stretch)
                {
                    running.wake = 0;
                    any_ended = true;
                    continue;
                }
            }
            wake = wake.min(running.wake);
            listening |= running.listening;
        }
        if any_ended {
            self.running.retain(|running| running.wake > tick);
        }
        self.listening = listening;
        wake
    }

    /// Lists the phases that start by `tick`, and returns the start of the next.
    #[inline]
    pub fn admit(&mut self, plan: &TimelinePlan, tick: u64) -> u64 {
        while let Some(&(start, phase)) = plan.starts.get(self.started) {
            if start > tick {
                return start;
            }
            self.started += 1;
            if let Err(place) = self
                .running
                .binary_search_by_key(&phase, |running| running.phase)
            {
                self.running
                    .insert(place, RunningPhase::new(phase, PhaseProgress::default()));
            }
        }
        NEVER
    }
}

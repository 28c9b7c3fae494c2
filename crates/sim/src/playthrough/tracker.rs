//! When a run enters and leaves the parts of its level.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use wavesmith::{Director, Event, Level, Segment};

use crate::{Part, parts};

/// A part's start or end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Boundary {
    /// The part is over. This tick's orders come after that, unless it is the level.
    Ended(Part),
    /// This is the part's first tick.
    Began(Part),
}

/// Works out each tick's boundaries from the director's events.
#[derive(Clone, Debug)]
pub(super) struct PartTracker {
    /// The starts and ends to come, of the top level's phases and of the segment's.
    pending: [BinaryHeap<Reverse<(u64, Boundary)>>; 2],
    /// The tick of the first of those.
    next_due: u64,
    /// The segments and rounds that are running, outermost first.
    open: Vec<Part>,
    pub(super) running_phases: Vec<u32>,
    pub(super) boundaries: Vec<Boundary>,
}

impl PartTracker {
    pub(super) fn new(level: &Level) -> Self {
        let mut top = phase_boundaries(level, None, 0);
        top.push(Reverse((0, Boundary::Began(Part::Level))));
        Self {
            pending: [top, BinaryHeap::new()],
            next_due: 0,
            open: Vec::new(),
            running_phases: Vec::new(),
            boundaries: Vec::new(),
        }
    }

    /// The next tick with a boundary that no event announces.
    pub(super) fn next_due(&self) -> u64 {
        self.next_due
    }

    fn find_next_due(&mut self) {
        self.next_due = self
            .pending
            .iter()
            .filter_map(|it| it.peek())
            .map(|next| next.0.0)
            .min()
            .unwrap_or(u64::MAX);
    }

    /// Ends and begins parts as needed, after a call has put the director at another point of the level.
    pub(super) fn follow_jump(&mut self, director: &Director) {
        let (level, now, progress) = (director.level(), director.now(), director.progress());
        let level_begins = Boundary::Began(Part::Level);
        let has_begun = !self.pending[0].iter().any(|it| it.0.1 == level_begins);
        self.boundaries.extend((!has_begun).then_some(level_begins));
        let running = progress
            .segment
            .iter()
            .flat_map(|&it| parts::running_in(level, it, progress.round));
        if !running.eq(self.open.iter().copied()) {
            self.leave(level, 0);
        }
        if let Some(segment) = progress.segment {
            self.enter(level, segment, progress.round, now - progress.time);
        }
        self.pending[0] = phase_boundaries(level, None, 0);

        // A phase runs if it has begun and not ended.
        let mut phases = Vec::new();
        for pending in &mut self.pending {
            while let Some(&Reverse((_, boundary))) = pending.peek().filter(|it| it.0.0 < now) {
                pending.pop();
                match boundary {
                    Boundary::Began(Part::Phase(phase)) => phases.push(phase),
                    Boundary::Ended(part) => phases.retain(|&it| Part::Phase(it) != part),
                    Boundary::Began(_) => {}
                }
            }
        }
        phases.retain(|&it| !director.phase_has_stopped(it));
        let ended = self.running_phases.iter().filter(|it| !phases.contains(it));
        self.boundaries
            .extend(ended.map(|&it| Boundary::Ended(Part::Phase(it))));
        let begun = phases.iter().filter(|it| !self.running_phases.contains(it));
        self.boundaries
            .extend(begun.map(|&it| Boundary::Began(Part::Phase(it))));
        self.running_phases = phases;
        self.find_next_due();
    }

    /// Adds the boundaries of the tick that the director has just run. `tick` is on the director's clock.
    #[inline]
    pub(super) fn update(&mut self, director: &Director, tick: u64) {
        let has_stopped = |&phase: &u32| director.phase_has_stopped(phase);
        if self.next_due <= tick
            || !director.events().is_empty()
            || self.running_phases.iter().any(has_stopped)
        {
            self.add_boundaries(director, tick);
            self.find_next_due();
        }
    }

    fn add_boundaries(&mut self, director: &Director, tick: u64) {
        self.emit_due(0, tick);
        for (position, event) in director.events().iter().enumerate() {
            match *event {
                Event::SegmentEnded { segment, round, .. } => {
                    let mut later = director.events()[position..].iter();
                    let next = later.find_map(|event| match *event {
                        Event::SegmentStarted { segment, round, .. } => Some((segment, round)),
                        _ => None,
                    });
                    let level = director.level();
                    let kept = next.map_or(0, |next| parts_kept(level, (segment, round), next));
                    self.leave(level, kept);
                }
                Event::SegmentStarted { segment, round, .. } => {
                    self.enter(director.level(), segment, round, tick)
                }
                _ => {}
            }
        }
        self.emit_due(1, tick);
        // End a stopped phase on the next tick, so that its last orders still count toward it.
        for &phase in self
            .running_phases
            .iter()
            .filter(|&&phase| director.phase_has_stopped(phase))
        {
            let clock = usize::from(phase as usize >= director.schedule().phases.len());
            self.pending[clock].push(Reverse((
                director.now(),
                Boundary::Ended(Part::Phase(phase)),
            )));
        }
        if director.events().contains(&Event::Finished) {
            self.boundaries.push(Boundary::Ended(Part::Level));
        }
    }

    fn emit_due(&mut self, clock: usize, tick: u64) {
        while let Some(&Reverse((due, boundary))) = self.pending[clock].peek()
            && due <= tick
        {
            self.pending[clock].pop();
            let is_change = match boundary {
                Boundary::Began(Part::Phase(phase)) => {
                    self.running_phases.push(phase);
                    true
                }
                Boundary::Ended(Part::Phase(phase)) => {
                    self.running_phases
                        .extract_if(.., |it| *it == phase)
                        .count()
                        > 0
                }
                _ => true,
            };
            self.boundaries.extend(is_change.then_some(boundary));
        }
    }

    fn enter(&mut self, level: &Level, segment: Segment, round: u32, began: u64) {
        let parts = parts::running_in(level, segment, round);
        let same = |(open, new): &(&Part, Part)| *open == new;
        let kept = self.open.iter().zip(parts.clone()).take_while(same).count();
        self.close(kept);
        for part in parts.skip(kept) {
            self.open.push(part);
            self.boundaries.push(Boundary::Began(part));
        }
        self.pending[1] = phase_boundaries(level, Some(segment), began);
    }

    /// Ends the segment's phases, and all but the first `kept` of the open parts.
    fn leave(&mut self, level: &Level, kept: usize) {
        let phases = self
            .running_phases
            .extract_if(.., |phase| *phase as usize >= level.schedule().phases.len());
        self.boundaries
            .extend(phases.map(Part::Phase).map(Boundary::Ended));
        self.pending[1].clear();
        self.close(kept);
    }

    fn close(&mut self, kept: usize) {
        let ended = self.open.drain(kept.min(self.open.len())..).rev();
        self.boundaries.extend(ended.map(Boundary::Ended));
    }
}

/// How many of the open parts go on when one segment and round gives way to another.
fn parts_kept(level: &Level, from: (Segment, u32), to: (Segment, u32)) -> usize {
    let blueprint = level.blueprint();
    let [outer, next_outer] = [from.0, to.0].map(|it| blueprint.segments[it].outer);
    if outer.unwrap_or(from.0) != next_outer.unwrap_or(to.0) {
        0
    } else if outer.is_some() && to.1 == from.1 {
        1 + usize::from(blueprint.rounds_of(from.0).is_some())
    } else {
        usize::from(to.1 == from.1.saturating_add(1))
    }
}

fn phase_boundaries(
    level: &Level,
    clock: Option<Segment>,
    began: u64,
) -> BinaryHeap<Reverse<(u64, Boundary)>> {
    let blueprint = level.blueprint();
    let both = blueprint.phases_of(clock).flat_map(|id| {
        let (part, phase) = (Part::Phase(id.index() as u32), &blueprint.phases[id].plain);
        [
            (phase.start, Boundary::Began(part)),
            (phase.end, Boundary::Ended(part)),
        ]
    });
    both.map(|(time, boundary)| Reverse((began.saturating_add(time), boundary)))
        .collect()
}

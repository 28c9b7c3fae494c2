//! When a run enters and leaves the parts of its level.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use wavesmith::{Director, Event, Level, Segment};

use crate::Part;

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

    /// The running segment, and its round if it repeats.
    segment: Option<(u32, Option<u32>)>,
    pub(super) running_phases: Vec<u32>,
    pub(super) boundaries: Vec<Boundary>,
}

impl PartTracker {
    pub(super) fn new(level: &Level) -> Self {
        let mut top = phase_boundaries(level, None, 0);
        top.push(Reverse((0, Boundary::Began(Part::Level))));
        Self {
            pending: [top, BinaryHeap::new()],
            segment: None,
            running_phases: Vec::new(),
            boundaries: Vec::new(),
        }
    }

    /// The next tick with a boundary that no event announces.
    pub(super) fn next_due(&self) -> u64 {
        self.pending
            .iter()
            .filter_map(|it| it.peek())
            .map(|next| next.0.0)
            .min()
            .unwrap_or(u64::MAX)
    }

    /// Finds the boundaries of the tick that the director has just run.
    pub(super) fn update(&mut self, director: &Director, tick: u64) {
        self.boundaries.clear();
        self.emit_due(0, tick);
        for (position, event) in director.events().iter().enumerate() {
            match *event {
                Event::SegmentEnded { segment, round, .. } => {
                    let is_next_round = |later: &Event| {
                        matches!(*later, Event::SegmentStarted { segment: next, round: next_round, .. }
                            if (next, next_round) == (segment, round.saturating_add(1)))
                    };
                    self.leave(
                        director.level(),
                        director.events()[position..].iter().any(is_next_round),
                    );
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

    fn enter(&mut self, level: &Level, id: Segment, round: u32, began: u64) {
        let (segment, definition) = (id.index() as u32, &level.blueprint().segments[id]);
        let round = definition.rounds.as_ref().map(|_| round);
        if self.segment.replace((segment, round)).is_none() {
            self.boundaries
                .push(Boundary::Began(Part::Segment(segment)));
        }
        self.boundaries
            .extend(round.map(|round| Boundary::Began(Part::Round(segment, round))));
        self.pending[1] = phase_boundaries(level, Some(id), began);
    }

    fn leave(&mut self, level: &Level, for_another_round: bool) {
        let Some((segment, round)) = self.segment else {
            return;
        };
        let inner = self
            .running_phases
            .extract_if(.., |phase| *phase as usize >= level.schedule().phases.len());
        let parts = inner
            .map(Part::Phase)
            .chain(round.map(|round| Part::Round(segment, round)));
        self.boundaries.extend(parts.map(Boundary::Ended));
        self.pending[1].clear();
        if !for_another_round {
            self.boundaries
                .push(Boundary::Ended(Part::Segment(segment)));
            self.segment = None;
        }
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

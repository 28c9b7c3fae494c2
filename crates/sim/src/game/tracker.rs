//! When a run enters and leaves the parts of its level.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use wavesmith::{Director, Event, Level, Phase};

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
pub(super) struct Tracker {
    /// The starts and ends to come, of the top level's phases and of the segment's.
    timetables: [BinaryHeap<Reverse<(u64, Boundary)>>; 2],
    /// The index of each segment's first phase.
    first_phases: Vec<u32>,
    /// The running segment, and its round if it repeats.
    segment: Option<(u32, Option<u32>)>,
    pub(super) running_phases: Vec<u32>,
    pub(super) boundaries: Vec<Boundary>,
}

impl Tracker {
    pub(super) fn new(level: &Level) -> Self {
        let own = &level.schedule().phases;
        let mut top = timetable(own, 0, 0);
        top.push(Reverse((0, Boundary::Began(Part::Level))));
        let counts = level
            .blueprint()
            .script
            .segments
            .iter()
            .map(|segment| segment.phases.len() as u32);
        Self {
            timetables: [top, BinaryHeap::new()],
            first_phases: counts
                .scan(own.len() as u32, |next, count| {
                    Some(std::mem::replace(next, *next + count))
                })
                .collect(),
            segment: None,
            running_phases: Vec::new(),
            boundaries: Vec::new(),
        }
    }

    /// The next tick with a boundary that no event announces.
    pub(super) fn next_due(&self) -> u64 {
        self.timetables
            .iter()
            .filter_map(|it| it.peek())
            .map(|next| next.0.0)
            .min()
            .unwrap_or(u64::MAX)
    }

    /// Takes in the tick that the director has just run.
    pub(super) fn follow(&mut self, director: &Director, tick: u64) {
        self.boundaries.clear();
        self.keep_timetable(0, tick);
        for (place, event) in director.events().iter().enumerate() {
            match *event {
                Event::SegmentEnded { segment, round, .. } => {
                    let goes_on = |later: &Event| {
                        matches!(*later, Event::SegmentStarted { segment: next, round: next_round, .. }
                            if (next, next_round) == (segment, round.saturating_add(1)))
                    };
                    self.leave(
                        director.level(),
                        director.events()[place..].iter().any(goes_on),
                    );
                }
                Event::SegmentStarted { segment, round, .. } => {
                    self.enter(director.level(), segment.index(), round, tick)
                }
                _ => {}
            }
        }
        self.keep_timetable(1, tick);
        // A phase's last orders are its own, so it ends on the tick after them.
        for &phase in self
            .running_phases
            .iter()
            .filter(|&&phase| director.phase_has_stopped(phase))
        {
            let clock = usize::from(phase as usize >= director.schedule().phases.len());
            self.timetables[clock].push(Reverse((
                director.now(),
                Boundary::Ended(Part::Phase(phase)),
            )));
        }
        if director.events().contains(&Event::Finished) {
            self.boundaries.push(Boundary::Ended(Part::Level));
        }
    }

    fn keep_timetable(&mut self, clock: usize, tick: u64) {
        while let Some(&Reverse((due, boundary))) = self.timetables[clock].peek()
            && due <= tick
        {
            self.timetables[clock].pop();
            let is_news = match boundary {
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
            self.boundaries.extend(is_news.then_some(boundary));
        }
    }

    fn enter(&mut self, level: &Level, index: usize, round: u32, began: u64) {
        let (segment, definition) = (index as u32, &level.blueprint().script.segments[index]);
        let round = definition.rounds.as_ref().map(|_| round);
        if self.segment.replace((segment, round)).is_none() {
            self.boundaries
                .push(Boundary::Began(Part::Segment(segment)));
        }
        self.boundaries
            .extend(round.map(|round| Boundary::Began(Part::Round(segment, round))));
        self.timetables[1] = timetable(&definition.phases, self.first_phases[index], began);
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
        self.timetables[1].clear();
        if !for_another_round {
            self.boundaries
                .push(Boundary::Ended(Part::Segment(segment)));
            self.segment = None;
        }
    }
}

fn timetable(phases: &[Phase], first: u32, began: u64) -> BinaryHeap<Reverse<(u64, Boundary)>> {
    let both = (first..)
        .map(Part::Phase)
        .zip(phases)
        .flat_map(|(part, phase)| {
            [
                (phase.start, Boundary::Began(part)),
                (phase.end, Boundary::Ended(part)),
            ]
        });
    both.map(|(time, boundary)| Reverse((began.saturating_add(time), boundary)))
        .collect()
}

//! The phases and segments of a level, and when a run enters and leaves them.

use wavesmith::Level;

use crate::Part;

/// A part's start or end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Boundary {
    /// The part was over as this tick began.
    Ended(Part),
    /// This is the part's first tick.
    Began(Part),
}

/// Every phase and segment.
pub(crate) fn declared(level: &Level) -> impl Iterator<Item = Part> {
    (0..level.schedule().phases.len() as u32).map(Part::Phase)
}

/// Sorts the level first, then its phases by their start, then each segment with its own.
pub(crate) fn reading_order(level: &Level, part: Part) -> impl Ord + use<> {
    match part {
        Part::Phase(index) => (1, level.schedule().phases[index as usize].start),
        _ => (0, 0),
    }
}

/// Latest first.
pub(crate) fn timetable(level: &Level) -> Vec<(u64, Boundary)> {
    let phases = &level.schedule().phases;
    let mut all = vec![
        (0, Boundary::Began(Part::Level)),
        (
            phases.iter().map(|it| it.end).max().unwrap_or(1),
            Boundary::Ended(Part::Level),
        ),
    ];
    for (index, phase) in (0..).zip(phases) {
        all.push((phase.start, Boundary::Began(Part::Phase(index))));
        all.push((phase.end, Boundary::Ended(Part::Phase(index))));
    }
    all.sort_by(|a, b| b.cmp(a));
    all
}

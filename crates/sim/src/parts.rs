//! The phases and segments of a level.

use wavesmith::{Level, Phase};

use crate::Part;

/// Every phase in the order of its index, with the segment that holds it.
pub fn phases(level: &Level) -> impl Iterator<Item = (Option<u32>, &Phase)> {
    let phases = level.blueprint().phases.iter();
    phases.map(|def| (def.segment.map(|it| it.index() as u32), &def.plain))
}

/// Every phase and segment.
pub(crate) fn declared(level: &Level) -> impl Iterator<Item = Part> {
    let phases = (0..phases(level).count() as u32).map(Part::Phase);
    (0..level.segments().len() as u32)
        .map(Part::Segment)
        .chain(phases)
}

/// A key that sorts the level first, then its phases by their start, then each segment with its
/// phases and rounds.
pub(crate) fn reading_order(level: &Level) -> impl Fn(Part) -> (Option<u32>, u8, u64) {
    let phases: Vec<_> = phases(level).collect();
    move |part| match part {
        Part::Level => (None, 0, 0),
        Part::Segment(segment) => (Some(segment), 0, 0),
        Part::Phase(index) => (phases[index as usize].0, 1, phases[index as usize].1.start),
        Part::Round(segment, round) => (Some(segment), 2, round.into()),
    }
}

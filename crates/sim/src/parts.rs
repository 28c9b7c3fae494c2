//! The phases and segments of a level.

use wavesmith::authoring::{Blueprint, Item};
use wavesmith::{Level, Phase, Segment};

use crate::Part;

/// Every phase in the order of its index, with the segment that holds it.
pub fn phases(level: &Level) -> impl Iterator<Item = (Option<u32>, &Phase)> {
    let phases = level.blueprint().phases.iter();
    phases.map(|def| (def.segment.map(|it| it.index() as u32), &def.plain))
}

/// The phase or segment of a part, as the source map knows it.
pub fn item_of_part(part: Part) -> Option<Item> {
    match part {
        Part::Level => None,
        Part::Phase(index) => Some(Item::Phase(index as usize)),
        Part::Segment(index) | Part::Round(index, _) => Some(Item::Segment(index as usize)),
    }
}

/// Every phase and segment.
pub(crate) fn declared(level: &Level) -> impl Iterator<Item = Part> {
    let phases = (0..phases(level).count() as u32).map(Part::Phase);
    (0..level.segments().len() as u32)
        .map(Part::Segment)
        .chain(phases)
}

/// The parts that run while a segment is in a round, outermost first.
pub(crate) fn running_in(
    level: &Level,
    segment: Segment,
    round: u32,
) -> impl Iterator<Item = Part> + Clone + use<> {
    let blueprint = level.blueprint();
    let repeats = blueprint.rounds_of(segment).is_some();
    let segments = blueprint.segments[segment]
        .outer
        .into_iter()
        .chain([segment]);
    segments.flat_map(move |it| {
        let index = it.index() as u32;
        std::iter::once(Part::Segment(index)).chain(repeats.then_some(Part::Round(index, round)))
    })
}

/// Whether reports show a part. They show the whole round, and not each inner segment's share of it.
pub(crate) fn is_reported(level: &Level, part: Part) -> bool {
    let is_inner = |index: u32| {
        let segment = &level.blueprint().segments[Segment::from_index(index as usize)];
        segment.outer.is_some()
    };
    !matches!(part, Part::Round(segment, _) if is_inner(segment))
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

/// Whether a level has a phase, a segment, a camp or a rule. A file with none is only there to be imported.
pub fn has_something_to_play(level: &Blueprint) -> bool {
    !(level.phases.is_empty()
        && level.segments.is_empty()
        && level.camps.is_empty()
        && level.rules.is_empty())
}

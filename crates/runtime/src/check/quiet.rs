use alloc::vec::Vec;

use crate::authoring::{Field, Item, Problem};
use crate::{Cycle, DirectorError, Window};

/// `first` is the index that the first of `windows` has in its level.
pub(super) fn check_windows(windows: &[Window], first: usize, problems: &mut Vec<Problem>) {
    for (window, _) in (first..)
        .zip(windows)
        .filter(|(_, span)| span.end <= span.start)
    {
        problems.push(Problem::new(
            DirectorError::BadWindow { window },
            Item::Window(window),
            Field::Span,
        ));
    }
}

pub(super) fn check_cycles(cycles: &[Cycle], first: usize, problems: &mut Vec<Problem>) {
    for (cycle, times) in (first..).zip(cycles) {
        let problem =
            |field| Problem::new(DirectorError::BadCycle { cycle }, Item::Cycle(cycle), field);
        problems.extend(cycle_faults(times).map(problem));
    }
}

pub(crate) fn cycle_faults(cycle: &Cycle) -> impl Iterator<Item = Field> {
    [
        (cycle.every == 0, Field::CycleEvery),
        (
            cycle.length == 0 || (1..=cycle.length).contains(&cycle.every),
            Field::CycleLength,
        ),
        (cycle.end <= cycle.start, Field::CycleEnd),
    ]
    .into_iter()
    .filter_map(|(wrong, field)| wrong.then_some(field))
}

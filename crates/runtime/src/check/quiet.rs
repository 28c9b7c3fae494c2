//! The load checks of quiet spans and cycles.

use alloc::vec::Vec;

use super::{Field, Item, Problem};
use crate::api::DirectorError;
use crate::model::{Cycle, Window};

/// Numbers windows and cycles across the level, as errors do.
#[derive(Default)]
pub(super) struct QuietChecks {
    windows: usize,
    cycles: usize,
}

impl QuietChecks {
    /// Checks those of the next clock.
    pub fn check(&mut self, (windows, cycles): (&[Window], &[Cycle]), problems: &mut Vec<Problem>) {
        for (window, span) in (self.windows..).zip(windows) {
            if span.end <= span.start {
                let error = DirectorError::BadWindow { window };
                problems.push(Problem::new(error, Item::Window(window), Field::Span));
            }
        }
        for (cycle, times) in (self.cycles..).zip(cycles) {
            let problem =
                |field| Problem::new(DirectorError::BadCycle { cycle }, Item::Cycle(cycle), field);
            problems.extend(cycle_faults(times).map(problem));
        }
        self.windows += windows.len();
        self.cycles += cycles.len();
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

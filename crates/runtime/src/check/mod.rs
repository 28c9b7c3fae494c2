//! The load checks. They exist only here: the compiler maps each [`Problem`] to a span.

mod phases;
mod quiet;
mod reach;
mod tables;

use alloc::vec::Vec;

use crate::authoring::{Field, Item, Problem};
use crate::{DirectorError, Schedule};

pub(crate) use phases::has_sound_values;
pub(crate) use quiet::cycle_faults;

pub(crate) fn first(problems: Vec<Problem>) -> Result<(), DirectorError> {
    problems
        .into_iter()
        .next()
        .map_or(Ok(()), |problem| Err(problem.error))
}

pub(crate) fn schedule(schedule: &Schedule) -> Vec<Problem> {
    let mut problems = Vec::new();
    if schedule.tick_rate == 0 {
        problems.push(Problem::new(
            DirectorError::TickRate,
            Item::Level,
            Field::TickRate,
        ));
    }
    if schedule.tables.is_empty() && !schedule.phases.is_empty() {
        problems.push(Problem::new(
            DirectorError::NoTables,
            Item::Phase(0),
            Field::Table,
        ));
    }
    let sound_tables = tables::check(schedule, &mut problems);
    phases::PhaseChecks::new(schedule, &sound_tables).check(&schedule.phases, 0, &mut problems);
    quiet::check_windows(&schedule.lulls, 0, &mut problems);
    quiet::check_cycles(&schedule.cycles, 0, &mut problems);
    problems
}

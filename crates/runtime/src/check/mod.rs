//! The load checks. They exist only here: the compiler maps each [`Problem`] to a span.

mod phases;
mod quiet;
mod reach;
mod script;
mod soundness;
mod tables;

use alloc::vec::Vec;

use crate::authoring::{Blueprint, Field, Item, Problem};
use crate::{DirectorError, Schedule, UNCAPPED};

pub(crate) use phases::has_sound_values;
pub(crate) use quiet::cycle_faults;

pub(crate) fn first(problems: Vec<Problem>) -> Result<(), DirectorError> {
    problems
        .into_iter()
        .next()
        .map_or(Ok(()), |problem| Err(problem.error))
}

pub(crate) fn blueprint(blueprint: &Blueprint) -> Vec<Problem> {
    let (mut problems, phases) = schedule_and_reach(&blueprint.schedule);
    match soundness::check(blueprint) {
        Ok(()) if blueprint.script.is_empty() => {}
        Ok(()) => script::check(blueprint, &phases, &mut problems),
        Err(cause) => problems.push(Problem::malformed(cause)),
    }
    problems
}

pub(crate) fn schedule(schedule: &Schedule) -> Vec<Problem> {
    schedule_and_reach(schedule).0
}

fn schedule_and_reach(schedule: &Schedule) -> (Vec<Problem>, phases::PhaseChecks<'_>) {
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
    let phases = phases::PhaseChecks::new(schedule, &sound_tables);
    phases.check(&schedule.phases, 0, (UNCAPPED, Item::Level), &mut problems);
    quiet::check_windows(&schedule.lulls, 0, &mut problems);
    quiet::check_cycles(&schedule.cycles, 0, &mut problems);
    (problems, phases)
}

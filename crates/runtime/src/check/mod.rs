//! The load checks. They exist only here: the compiler maps each [`Problem`] to a span.

mod live;
mod nesting;
mod phases;
mod problem;
mod properties;
mod quiet;
mod reach;
mod references;
mod sources;
mod tables;

use alloc::vec::Vec;

pub(crate) use self::phases::has_valid_values;
pub use self::problem::{Field, Item, Problem, RampPart};
pub(crate) use self::quiet::cycle_faults;
use crate::api::DirectorError;
use crate::base::UNCAPPED;
use crate::model::{Blueprint, Expr};

impl Blueprint {
    /// Every load check that fails. A fault that only follows from another is left out.
    pub fn problems(&self) -> Vec<Problem> {
        let mut problems = Vec::new();
        if self.tick_rate == 0 {
            problems.push(Problem::new(
                DirectorError::TickRate,
                Item::Level,
                Field::TickRate,
            ));
        }
        if self.tables.is_empty() && self.phases_of(None).len() > 0 {
            problems.push(Problem::new(
                DirectorError::NoTables,
                Item::Phase(0),
                Field::Table,
            ));
        }
        let valid_tables = tables::check(self, &mut problems);
        let phases = phases::PhaseChecks::new(self, &valid_tables);
        let mut quiet = quiet::QuietChecks::default();
        let mut check_clock = |clock, problems: &mut Vec<Problem>| {
            phases.check(clock, problems);
            quiet.check(self.quiet_times_of(clock), problems);
        };
        check_clock(None, &mut problems);

        let is_plain = self.is_plain();
        match references::check(self, is_plain) {
            Err(cause) => problems.push(Problem::malformed(cause)),
            Ok(()) if is_plain => {}
            Ok(()) => {
                for segment in self.segments.ids() {
                    check_clock(Some(segment), &mut problems);
                }
                sources::check(self, &mut problems);
            }
        }
        problems
    }

    /// The first of [`problems`](Self::problems), as an error.
    pub(crate) fn check(&self) -> Result<(), DirectorError> {
        let first = self.problems().into_iter().next();
        first.map_or(Ok(()), |problem| Err(problem.error))
    }
}

/// [`UNCAPPED`] for a cap that is missing or computed.
fn constant_cap(cap: Option<&Expr>) -> u32 {
    cap.and_then(Expr::as_constant)
        .map_or(UNCAPPED, |cap| cap.floor().clamp(0, UNCAPPED.into()) as u32)
}

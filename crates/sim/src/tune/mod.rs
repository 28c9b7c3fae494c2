//! Searches for values of constants with which a level's expectations hold.
//!
//! A trial plays the expectations with one value for each constant, and gives each check's [`Margin`](crate::Margin).
//! The margins lead the search to a point that passes: along a line for one constant, and by simplex steps for
//! several. The band around that point is then measured, a round value is chosen inside it, and that value is played on
//! seeds that the search has not seen.

mod conflict;
mod line;
mod simplex;
mod trials;
mod variable;

use crate::{Expectation, Scenario};
pub use conflict::{Conflict, ConflictingCheck};
use line::Line;
use trials::{Point, Trials};
pub use variable::Variable;

/// How often a value that fails on fresh seeds is searched for again, with those seeds included.
const MAX_SEARCHES: u32 = 3;

/// An expectation, and the level and game that it is played with.
#[derive(Clone, Debug)]
pub struct Case {
    /// What is played.
    pub scenario: Scenario,
    /// What must hold.
    pub expectation: Expectation,
}

/// Compiles the level with these values, one for each variable. It gives `None` if the level then has errors.
pub type Build<'a> = &'a mut dyn FnMut(&[String]) -> Option<Vec<Case>>;

/// The result of a search.
#[derive(Clone, Debug, PartialEq)]
pub enum Tuning {
    /// These values pass, also on fresh seeds.
    Found(Answer),
    /// These values pass on the expectations' own seeds. On others, the checks with these numbers fail, and no values
    /// were found that mend that. Checks are numbered through all cases.
    Unconfirmed(Answer, Vec<usize>),
    /// No values pass.
    Conflict(Conflict),
}

/// Values with which the expectations hold.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// One for each variable.
    pub values: Vec<TunedValue>,
    /// The search used so many times each expectation's seeds, and the next lot was played to confirm it.
    pub seed_blocks: u32,
}

/// The value that was chosen for one constant. All are written as in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TunedValue {
    /// A round value well inside the band.
    pub value: String,
    /// The lowest and highest values around it that were seen to pass, with the other constants at their values.
    pub band: [String; 2],
}

/// Searches the ranges of `variables`. The result depends on nothing but the arguments. `progress` receives how much
/// is done, and an estimate of the whole.
pub fn tune(variables: &[Variable], build: Build<'_>, progress: &dyn Fn(u64, u64)) -> Tuning {
    let mut trials = Trials::new(variables, build, progress);
    let mut unconfirmed = None;
    let mut start: Point = variables.iter().map(Variable::start).collect();
    for _ in 0..MAX_SEARCHES {
        let found = match variables.len() {
            1 => Line::through(&mut trials, &start, 0).find(),
            _ => simplex::find(&mut trials, &start),
        };
        let Some(point) = found else { break };
        let (point, answer) = settle(&mut trials, point);
        let failed = trials.confirm(&point);
        if failed.is_empty() {
            return Tuning::Found(answer);
        }
        unconfirmed.get_or_insert(Tuning::Unconfirmed(answer, failed));
        start = point;
    }
    unconfirmed.unwrap_or_else(|| Tuning::Conflict(conflict::find(&trials)))
}

/// Moves a point that passes to round values, one constant after another, and measures the bands around those.
fn settle(trials: &mut Trials<'_>, mut point: Point) -> (Point, Answer) {
    for axis in 0..point.len() {
        point = Line::through(trials, &point, axis).round_value();
    }
    let value = |axis: usize| {
        let (low, high) = Line::through(trials, &point, axis).band();
        let variable = &trials.variables[axis];
        TunedValue {
            value: variable.text(point[axis]),
            band: [variable.text(low), variable.text(high)],
        }
    };
    let answer = Answer {
        values: (0..point.len()).map(value).collect(),
        seed_blocks: trials.seed_blocks(),
    };
    (point, answer)
}

//! Works out which checks are to blame when no values pass.

use super::trials::{Trial, Trials};

/// Checks that held together in no trial. None of them can be left out without that ceasing to be true, unless each
/// failed in every trial.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conflict {
    /// In the order of their numbers. There are none if the level compiled with no values.
    pub checks: Vec<ConflictingCheck>,
    /// The values that came nearest to passing.
    pub nearest: Vec<String>,
}

/// One check of a [`Conflict`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ConflictingCheck {
    /// Checks are numbered through all cases.
    pub number: usize,
    /// For each variable, the lowest and highest value with which it held; `None` if it never did. A trial that fails
    /// plays few seeds, so this is a little generous.
    pub held: Option<Vec<[String; 2]>>,
}

pub(super) fn find(trials: &Trials<'_>) -> Conflict {
    let holds = |trial: &Trial, check: usize| trial.0.get(check).is_some_and(|it| it.holds);
    let can_hold = |checks: &[usize]| {
        (trials.done.values()).any(|trial| checks.iter().all(|&check| holds(trial, check)))
    };
    let count = trials.done.values().map(|it| it.0.len()).max().unwrap_or(0);
    let mut blamed = Vec::from_iter((0..count).filter(|&check| !can_hold(&[check])));
    if blamed.is_empty() {
        blamed.extend(0..count);
        for check in (0..count).rev() {
            let others = Vec::from_iter(blamed.iter().copied().filter(|&it| it != check));
            if !can_hold(&others) {
                blamed = others;
            }
        }
    }
    let describe = |number: usize| {
        let ends = trials.variables.iter().enumerate().map(|(axis, variable)| {
            let passing = trials.done.iter().filter(|(_, trial)| holds(trial, number));
            let values = passing.map(|(point, _)| point[axis]);
            Some([values.clone().min()?, values.max()?].map(|it| variable.text(it)))
        });
        ConflictingCheck {
            number,
            held: ends.collect(),
        }
    };
    Conflict {
        checks: blamed.into_iter().map(describe).collect(),
        nearest: trials.best().map(|it| trials.texts(it)).unwrap_or_default(),
    }
}

//! Runs an `expect` block over many seeds.

use std::collections::BTreeMap;

use wavesmith::authoring::expectation::Check;
use wavesmith::{Level, Ratio};

use crate::distribution::{Distribution, Merge};
use crate::margin::{Margin, needed};
use crate::visits::Visit;
use crate::{
    Calls, DEFAULT_SEEDS, Expectation, Measure, Part, Player, Progress, Runs, Scenario,
    ScenarioError, Spread, check_eval, default_player, visits,
};

/// The result of one `check` line over all seeds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CheckResult {
    /// Whether it held in enough seeds.
    pub passed: bool,
    /// In how many seeds it held.
    pub held: u32,
    /// In how many seeds it had to hold.
    pub needed: u32,
    /// How many seeds were played.
    pub seeds: u32,
    /// That of the worst seed in which it had to hold.
    pub margin: Margin,
    /// The seed in which it failed by the largest margin, if it failed in any.
    pub worst: Option<CheckFailure>,
    /// How each of its measures spread over all seeds.
    pub spreads: Vec<(Measure, Spread<Ratio>)>,
}

/// A seed in which a check did not hold.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CheckFailure {
    /// The seed.
    pub seed: u64,
    /// The part in which it failed.
    pub part: Part,
    /// The ticks of the visit that failed; `None` if the run never reached the part.
    pub ticks: Option<std::ops::Range<u64>>,
    /// What the check's measures were; `None` for a first spawn that never came.
    pub values: Vec<(Measure, Option<Ratio>)>,
}

impl Scenario {
    /// The player, signals and length that an `expect` block sets. `calls` are those of the file that it names.
    ///
    /// # Errors
    ///
    /// If the level lacks one of its signals or something in the calls, or the player cannot play it.
    pub fn of_expectation(
        level: &Level,
        expectation: &Expectation,
        calls: Calls,
    ) -> Result<Self, ScenarioError> {
        let unnamed = if calls.report_deaths() {
            Player::Idle
        } else {
            default_player()
        };
        let mut scenario = Self::new(level)
            .with_player(expectation.player.unwrap_or(unnamed))?
            .with_calls(calls)
            .map_err(|error| {
                ScenarioError(format!(
                    "{}: {error}",
                    expectation.calls.as_deref().unwrap_or_default()
                ))
            })?;
        let sets_signals = !(expectation.signals.is_empty() && expectation.live_signals.is_empty());
        if scenario.calls().recording().is_some()
            && (scenario.player() != Player::Idle || sets_signals)
        {
            let cause = "a recording already says which members died and how signals were set; leave out `player` and `signals`";
            return Err(ScenarioError(cause.to_owned()));
        }
        for (name, value) in &expectation.signals {
            scenario = scenario.with_signal(name, *value)?;
        }
        for (name, value) in &expectation.live_signals {
            scenario = scenario.with_live_signal(name, value)?;
        }
        Ok(match expectation.length {
            Some(ticks) => scenario.with_length(ticks),
            None => scenario,
        })
    }

    /// How many seeds an expectation plays. A recording has only one.
    pub fn seeds_of(&self, expectation: &Expectation) -> u32 {
        match self.calls().recording() {
            Some(_) => 1,
            None => expectation.seeds.unwrap_or(DEFAULT_SEEDS),
        }
    }

    /// Plays an expectation's seeds, and returns a result for each of its checks.
    pub fn verify(&self, expectation: &Expectation, progress: Progress<'_>) -> Vec<CheckResult> {
        let (seeds, scenario) = (self.seeds_of(expectation), self.checking(&[expectation]));
        let mut all_totals = self.fold_seeds(0..seeds, progress, |all_totals, seed| {
            scenario.check_seed(expectation, seed, all_totals)
        });
        let result = |(index, check)| {
            all_totals
                .remove(&index)
                .unwrap_or_default()
                .into_result(check, seeds)
        };
        expectation.checks.iter().enumerate().map(result).collect()
    }

    /// A copy whose runs measure all that these expectations ask for.
    pub(crate) fn checking(&self, expectations: &[&Expectation]) -> Self {
        let checks = expectations.iter().flat_map(|it| &it.checks);
        self.measuring(checks.flat_map(|it| it.measures.iter().copied()))
    }

    /// Plays one seed for several expectations, and gives the margin of each of their checks in its worst visit.
    pub(crate) fn margins(&self, expectations: &[&Expectation], seed: u64) -> Vec<Margin> {
        self.judge(expectations, seed, |_, _, _, _| ())
    }

    /// As [`margins`](Self::margins). It tells `observe` of each check of each visit: the check's number, the visit,
    /// whether that is the first, and its margin.
    fn judge(
        &self,
        expectations: &[&Expectation],
        seed: u64,
        mut observe: impl FnMut(usize, &Visit, bool, Option<Margin>),
    ) -> Vec<Margin> {
        let checks = expectations
            .iter()
            .flat_map(|&it| it.checks.iter().map(move |check| (it, check)));
        let mut worst: Vec<Option<Margin>> = vec![None; checks.clone().count()];
        let wanted = |part| expectations.iter().any(|it| measures_part(it, part));
        let mut playthrough = self.start(seed);
        let finished = visits::measure(&mut playthrough, self.length(), wanted, |visit| {
            for (number, ((expectation, check), worst)) in
                checks.clone().zip(&mut worst).enumerate()
            {
                if measures_part(expectation, visit.part) {
                    let margin = check_eval::margin(check, visit, worst.is_some());
                    observe(number, visit, worst.is_none(), margin);
                    *worst = worst.iter().copied().chain(margin).reduce(Margin::worse);
                }
            }
        });
        // A run that the limit on work stopped proves nothing.
        let is_whole = Runs::of_one(&playthrough, self, seed, finished).cut_short == 0;
        let margins = worst
            .into_iter()
            .map(|it| it.filter(|it| is_whole || !it.holds));
        margins.map(|it| it.unwrap_or(Margin::MISSING)).collect()
    }

    fn check_seed(
        &self,
        expectation: &Expectation,
        seed: u64,
        all_totals: &mut BTreeMap<usize, Totals>,
    ) {
        let mut reached = false;
        let margins = self.judge(&[expectation], seed, |number, visit, is_first, margin| {
            reached = true;
            let totals = all_totals.entry(number).or_default();
            let values = expectation.checks[number]
                .measures
                .iter()
                .map(|&it| (it, visit.number(it)));
            for (position, (_, value)) in values.clone().enumerate() {
                if let Some(value) = value.filter(|_| visit.finished || is_first) {
                    totals.values.entry(position).or_default().add(value, seed);
                }
            }
            if let Some(margin) = margin.filter(|it| !it.holds) {
                let ticks = Some(visit.start..visit.end);
                totals.record_failure(
                    margin,
                    CheckFailure {
                        seed,
                        part: visit.part,
                        ticks,
                        values: values.collect(),
                    },
                );
            }
        });
        for (number, margin) in margins.into_iter().enumerate() {
            let totals = all_totals.entry(number).or_default();
            totals.margins.push((seed, margin));
            if !reached {
                totals.record_failure(
                    margin,
                    CheckFailure {
                        seed,
                        part: expectation.part,
                        ticks: None,
                        values: Vec::new(),
                    },
                );
            }
        }
    }
}

fn measures_part(expectation: &Expectation, part: Part) -> bool {
    match part {
        Part::Round(segment, _) if expectation.each_round => {
            expectation.part == Part::Segment(segment)
        }
        _ => part == expectation.part && !expectation.each_round,
    }
}

#[derive(Default)]
struct Totals {
    /// By seed.
    margins: Vec<(u64, Margin)>,
    worst: Option<(Margin, CheckFailure)>,
    /// By the measure's index in the check.
    values: BTreeMap<usize, Distribution<Ratio>>,
}

impl Totals {
    fn record_failure(&mut self, margin: Margin, failure: CheckFailure) {
        let is_worse = |(least, worst): &(Margin, CheckFailure)| {
            margin
                .order(least)
                .then(failure.seed.cmp(&worst.seed))
                .is_lt()
        };
        if self.worst.as_ref().is_none_or(is_worse) {
            self.worst = Some((margin, failure));
        }
    }

    fn into_result(mut self, check: &Check, seeds: u32) -> CheckResult {
        self.margins.sort_by_key(|&(seed, _)| seed);
        let mut margins = Vec::from_iter(self.margins.into_iter().map(|(_, margin)| margin));
        let margin = Margin::deciding(&mut margins, check.share);
        CheckResult {
            passed: margin.holds,
            held: margins.iter().filter(|it| it.holds).count() as u32,
            needed: needed(check.share, seeds),
            seeds,
            margin,
            worst: self.worst.map(|(_, failure)| failure),
            spreads: self
                .values
                .iter()
                .map(|(&position, values)| (check.measures[position], values.spread()))
                .collect(),
        }
    }
}

impl Merge for Totals {
    fn merge_from(&mut self, other: Self) {
        self.margins.extend(other.margins);
        self.values.merge_from(other.values);
        if let Some((margin, failure)) = other.worst {
            self.record_failure(margin, failure);
        }
    }
}

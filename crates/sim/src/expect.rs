//! Runs an `expect` block over many seeds.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use wavesmith::authoring::expectation::Check;
use wavesmith::{Level, Ratio};

use crate::distribution::{Distribution, Merge};
use crate::{
    DEFAULT_SEEDS, Expectation, Measure, Part, Progress, Scenario, ScenarioError, Spread,
    check_eval, default_player, visits,
};

/// The result of one `check` line over all seeds.
#[derive(Clone, Debug, PartialEq, Eq)]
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
    /// The seed in which it failed by the largest margin, if it failed in any.
    pub worst: Option<CheckFailure>,
    /// How each of its measures spread over all seeds.
    pub spreads: Vec<(Measure, Spread)>,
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
    pub values: Vec<(Measure, Option<u64>)>,
}

impl Scenario {
    /// The player, signals and length that an `expect` block sets.
    ///
    /// # Errors
    ///
    /// If the level lacks one of its signals, or the player cannot play it.
    pub fn of_expectation(level: &Level, expectation: &Expectation) -> Result<Self, ScenarioError> {
        let mut scenario =
            Self::new(level).with_player(expectation.player.unwrap_or_else(default_player))?;
        for (name, value) in &expectation.signals {
            scenario = scenario.with_signal(name, *value)?;
        }
        Ok(match expectation.length {
            Some(ticks) => scenario.with_length(ticks),
            None => scenario,
        })
    }

    /// Plays an expectation's seeds, and returns a result for each of its checks.
    pub fn verify(&self, expectation: &Expectation, progress: Progress<'_>) -> Vec<CheckResult> {
        let seeds = expectation.seeds.unwrap_or(DEFAULT_SEEDS);
        let mut all_totals = self.fold_seeds(0..seeds, progress, |all_totals, seed| {
            self.check_seed(expectation, seed, all_totals)
        });
        let result = |(index, check)| {
            all_totals
                .remove(&index)
                .unwrap_or_default()
                .into_result(check, seeds)
        };
        expectation.checks.iter().enumerate().map(result).collect()
    }

    fn check_seed(
        &self,
        expectation: &Expectation,
        seed: u64,
        all_totals: &mut BTreeMap<usize, Totals>,
    ) {
        let mut failed = vec![false; expectation.checks.len()];
        let mut reached = false;
        let wanted = |part| match part {
            Part::Round(segment, _) if expectation.each_round => {
                expectation.part == Part::Segment(segment)
            }
            _ => part == expectation.part && !expectation.each_round,
        };
        visits::measure(&mut self.start(seed), self.length(), wanted, |visit| {
            for (index, check) in expectation.checks.iter().enumerate() {
                let totals = all_totals.entry(index).or_default();
                let values: Vec<_> = check
                    .measures
                    .iter()
                    .map(|&measure| (measure, visit.value(measure)))
                    .collect();
                for (position, &(_, value)) in values.iter().enumerate() {
                    if let Some(value) = value.filter(|_| visit.finished || !reached) {
                        totals.values.entry(position).or_default().add(value, seed);
                    }
                }
                if let Some(shortfall) = check_eval::shortfall(check, visit, reached) {
                    failed[index] = true;
                    totals.record_failure(
                        shortfall,
                        CheckFailure {
                            seed,
                            part: visit.part,
                            ticks: Some(visit.start..visit.end),
                            values,
                        },
                    );
                }
            }
            reached = true;
        });
        for (index, failed) in failed.into_iter().enumerate() {
            let totals = all_totals.entry(index).or_default();
            totals.held += u32::from(reached && !failed);
            if !reached {
                totals.record_failure(
                    Ratio::ZERO,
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

#[derive(Default)]
struct Totals {
    held: u32,
    worst: Option<(Ratio, CheckFailure)>,
    /// By the measure's index in the check.
    values: BTreeMap<usize, Distribution>,
}

impl Totals {
    fn record_failure(&mut self, shortfall: Ratio, failure: CheckFailure) {
        let is_worse = |(most, worst): &(Ratio, CheckFailure)| {
            (shortfall, Reverse(failure.seed)) > (*most, Reverse(worst.seed))
        };
        if self.worst.as_ref().is_none_or(is_worse) {
            self.worst = Some((shortfall, failure));
        }
    }

    fn into_result(self, check: &Check, seeds: u32) -> CheckResult {
        let needed = u32::try_from((check.share * seeds.into()).ceil()).unwrap_or(seeds);
        CheckResult {
            passed: self.held >= needed,
            held: self.held,
            needed,
            seeds,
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
        self.held += other.held;
        self.values.merge_from(other.values);
        if let Some((shortfall, failure)) = other.worst {
            self.record_failure(shortfall, failure);
        }
    }
}

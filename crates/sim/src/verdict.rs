//! Carrying out an `expect` block.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use wavesmith::authoring::expectation::Check;
use wavesmith::{Level, Ratio};

use crate::distribution::{Distribution, Merge};
use crate::{
    DEFAULT_SEEDS, Expectation, Measure, Part, Progress, Scenario, ScenarioError, Spread, claim,
    default_player, meter,
};

/// How one `check` line fared.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// Whether it held in enough seeds.
    pub passed: bool,
    /// In how many seeds it held.
    pub held: u32,
    /// In how many it had to.
    pub needed: u32,
    /// How many were played.
    pub seeds: u32,
    /// The seed in which it missed by most, if it missed in any.
    pub worst: Option<Miss>,
    /// How each of its measures spread over all seeds.
    pub spreads: Vec<(Measure, Spread)>,
}

/// A seed in which a check did not hold.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Miss {
    /// The seed.
    pub seed: u64,
    /// The part at fault.
    pub part: Part,
    /// The ticks of the stay at fault; `None` if the run never reached the part.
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

    /// Plays an expectation's seeds, and gives a verdict for each of its checks.
    pub fn verify(&self, expectation: &Expectation, progress: Progress<'_>) -> Vec<Verdict> {
        let seeds = expectation.seeds.unwrap_or(DEFAULT_SEEDS);
        let mut tallies = self.over_seeds(seeds, progress, |tallies, seed| {
            self.judge(expectation, seed, tallies)
        });
        let verdict = |(index, check)| {
            tallies
                .remove(&index)
                .unwrap_or_default()
                .verdict(check, seeds)
        };
        expectation.checks.iter().enumerate().map(verdict).collect()
    }

    fn judge(&self, expectation: &Expectation, seed: u64, tallies: &mut BTreeMap<usize, Tally>) {
        let mut missed = vec![false; expectation.checks.len()];
        let mut reached = false;
        let wanted = |part| match part {
            Part::Round(segment, _) if expectation.each_round => {
                expectation.part == Part::Segment(segment)
            }
            _ => part == expectation.part && !expectation.each_round,
        };
        meter::measure(self.start(seed), self.length(), wanted, |stay| {
            for (index, check) in expectation.checks.iter().enumerate() {
                let tally = tallies.entry(index).or_default();
                let values: Vec<_> = check
                    .measures
                    .iter()
                    .map(|&measure| (measure, stay.value(measure)))
                    .collect();
                for (place, &(_, value)) in values.iter().enumerate() {
                    if let Some(value) = value.filter(|_| stay.finished || !reached) {
                        tally.values.entry(place).or_default().add(value, seed);
                    }
                }
                if let Some(shortfall) = claim::shortfall(check, stay, reached) {
                    missed[index] = true;
                    tally.consider(
                        shortfall,
                        Miss {
                            seed,
                            part: stay.part,
                            ticks: Some(stay.start..stay.end),
                            values,
                        },
                    );
                }
            }
            reached = true;
        });
        for (index, missed) in missed.into_iter().enumerate() {
            let tally = tallies.entry(index).or_default();
            tally.held += u32::from(reached && !missed);
            if !reached {
                tally.consider(
                    Ratio::ZERO,
                    Miss {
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
struct Tally {
    held: u32,
    worst: Option<(Ratio, Miss)>,
    /// By the measure's place in the claim.
    values: BTreeMap<usize, Distribution>,
}

impl Tally {
    fn consider(&mut self, shortfall: Ratio, miss: Miss) {
        let is_worse = |(most, worst): &(Ratio, Miss)| {
            (shortfall, Reverse(miss.seed)) > (*most, Reverse(worst.seed))
        };
        if self.worst.as_ref().is_none_or(is_worse) {
            self.worst = Some((shortfall, miss));
        }
    }

    fn verdict(self, check: &Check, seeds: u32) -> Verdict {
        let needed = u32::try_from((check.share * seeds.into()).ceil()).unwrap_or(seeds);
        Verdict {
            passed: self.held >= needed,
            held: self.held,
            needed,
            seeds,
            worst: self.worst.map(|(_, miss)| miss),
            spreads: self
                .values
                .iter()
                .map(|(&place, values)| (check.measures[place], values.spread()))
                .collect(),
        }
    }
}

impl Merge for Tally {
    fn absorb(&mut self, other: Self) {
        self.held += other.held;
        self.values.absorb(other.values);
        if let Some((shortfall, miss)) = other.worst {
            self.consider(shortfall, miss);
        }
    }
}

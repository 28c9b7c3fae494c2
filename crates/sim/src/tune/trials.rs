//! Plays the expectations with given values, and remembers the results.

use std::collections::BTreeMap;
use std::rc::Rc;

use rayon::prelude::*;
use wavesmith::Ratio;

use super::{Build, Case, Variable};
use crate::Expectation;
use crate::margin::{Margin, needed};

/// How many seeds a trial plays before it first looks whether it has failed. Most trials end there.
const FIRST_SEEDS: u32 = 12;

/// About how many trials a search takes for each constant, for the progress bar.
const EXPECTED_TRIALS: u64 = 24;

/// A value for each variable, in its steps.
pub(super) type Point = Vec<i64>;

/// The margin of each check of each case at one point. There are none if the level does not compile there.
///
/// A trial stops as soon as it has certainly failed, so its other margins may rest on few seeds.
#[derive(Debug, Default)]
pub(super) struct Trial(pub(super) Vec<Margin>);

impl Trial {
    pub(super) fn passed(&self) -> bool {
        !self.0.is_empty() && self.0.iter().all(|it| it.holds)
    }

    /// How far it is from passing: 0 if it passes. The logarithm keeps one wild check from hiding the others.
    pub(super) fn distance(&self) -> f64 {
        let failed = self.0.iter().filter(|it| !it.holds);
        match self.0.is_empty() {
            true => f64::INFINITY,
            false => failed
                .map(|it| (it.slack.abs().ln_1p() + 1e-4).powi(2))
                .sum(),
        }
    }
}

pub(super) struct Trials<'a> {
    pub(super) variables: &'a [Variable],
    pub(super) done: BTreeMap<Point, Rc<Trial>>,
    build: Build<'a>,
    progress: &'a dyn Fn(u64, u64),
    /// A block is as many seeds as an expectation names. A point passes if each of the first so many blocks does.
    seed_blocks: u32,
    /// The points that passed when there were fewer blocks, each with how many there were.
    superseded: BTreeMap<Point, (u32, Rc<Trial>)>,
    played: u64,
}

impl<'a> Trials<'a> {
    pub(super) fn new(
        variables: &'a [Variable],
        build: Build<'a>,
        progress: &'a dyn Fn(u64, u64),
    ) -> Self {
        Self {
            variables,
            done: BTreeMap::new(),
            build,
            progress,
            seed_blocks: 1,
            superseded: BTreeMap::new(),
            played: 0,
        }
    }

    pub(super) fn seed_blocks(&self) -> u32 {
        self.seed_blocks
    }

    pub(super) fn at(&mut self, point: &Point) -> Rc<Trial> {
        if let Some(known) = self.done.get(point) {
            return known.clone();
        }
        let cases = self.cases(point);
        let (known_blocks, earlier) = self
            .superseded
            .remove(point)
            .map_or((0, None), |(blocks, it)| (blocks, Some(it.0.clone())));
        // The newest block is the one that an earlier answer failed on, so it is the likeliest to end the trial.
        let played = (known_blocks..self.seed_blocks)
            .rev()
            .map(|block| play(&cases, block).0);
        let mut blocks = played.chain(earlier);
        let mut trial = Trial(blocks.next().unwrap_or_default());
        while trial.passed()
            && let Some(next) = blocks.next()
        {
            trial = Trial(trial.0.iter().zip(next).map(|(a, b)| a.worse(b)).collect());
        }
        self.done
            .entry(point.clone())
            .or_insert(trial.into())
            .clone()
    }

    /// Plays the next block of seeds, and returns the checks that fail on it. If any does, that block counts in every
    /// later trial.
    pub(super) fn confirm(&mut self, point: &Point) -> Vec<usize> {
        let trial = play(&self.cases(point), self.seed_blocks);
        let failed = Vec::from_iter((0..trial.0.len()).filter(|&it| !trial.0[it].holds));
        if !failed.is_empty() {
            let passed = self.done.extract_if(.., |_, known| known.passed());
            self.superseded
                .extend(passed.map(|(point, trial)| (point, (self.seed_blocks, trial))));
            self.seed_blocks += 1;
            self.done.insert(point.clone(), trial.into());
        }
        failed
    }

    /// The point that is nearest to passing, of those that compile.
    pub(super) fn best(&self) -> Option<&Point> {
        let compiled = self.done.iter().filter(|(_, trial)| !trial.0.is_empty());
        let best = compiled.min_by(|a, b| a.1.distance().total_cmp(&b.1.distance()));
        best.map(|(point, _)| point)
    }

    pub(super) fn texts(&self, point: &Point) -> Vec<String> {
        self.variables
            .iter()
            .zip(point)
            .map(|(it, &steps)| it.text(steps))
            .collect()
    }

    fn cases(&mut self, point: &Point) -> Vec<Case> {
        self.played += 1;
        let expected = EXPECTED_TRIALS * (self.variables.len() as u64).pow(2);
        (self.progress)(self.played, expected.max(self.played + self.played / 8 + 1));
        let values = self.texts(point);
        (self.build)(&values).unwrap_or_default()
    }
}

/// Cases that play alike, so that one run of a seed serves them all.
struct Group<'a> {
    first: &'a Case,
    expectations: Vec<&'a Expectation>,
    /// For each of their checks: its number in the trial, and the share of seeds in which it must hold.
    checks: Vec<(usize, Ratio)>,
}

fn groups(cases: &[Case]) -> Vec<Group<'_>> {
    let (mut groups, mut number) = (Vec::<Group<'_>>::new(), 0..);
    for case in cases {
        let alike = |it: &Group<'_>| it.first.expectation.plays_like(&case.expectation);
        let index = groups.iter().position(alike).unwrap_or_else(|| {
            groups.push(Group {
                first: case,
                expectations: Vec::new(),
                checks: Vec::new(),
            });
            groups.len() - 1
        });
        groups[index].expectations.push(&case.expectation);
        let checks = case.expectation.checks.iter().zip(&mut number);
        groups[index]
            .checks
            .extend(checks.map(|(check, number)| (number, check.share)));
    }
    groups
}

/// Plays one block of seeds, in growing steps, until a check has failed too often or all are played.
fn play(cases: &[Case], block: u32) -> Trial {
    let groups = groups(cases);
    let scenarios = Vec::from_iter(groups.iter().map(|it| {
        it.first
            .scenario
            .checking(&it.expectations)
            .with_bounded_work()
    }));
    let shares = cases
        .iter()
        .flat_map(|it| &it.expectation.checks)
        .map(|it| it.share);
    let mut margins: Vec<(Ratio, Vec<Margin>)> = shares.map(|it| (it, Vec::new())).collect();
    let (mut from, mut has_failed, mut has_more) = (0_u32, false, true);
    while has_more && !has_failed {
        let to = from.saturating_mul(2).max(FIRST_SEEDS);
        has_more = false;
        for (group, scenario) in groups.iter().zip(&scenarios) {
            let count = scenario.seeds_of(&group.first.expectation);
            let first_seed = u64::from(block) * u64::from(count);
            let run = |seed| scenario.margins(&group.expectations, first_seed + u64::from(seed));
            let runs: Vec<_> = (from..to.min(count)).into_par_iter().map(run).collect();
            for (place, &(number, share)) in group.checks.iter().enumerate() {
                let all = &mut margins[number].1;
                all.extend(runs.iter().map(|run| run[place]));
                let failures = all.iter().filter(|it| !it.holds).count() as u32;
                has_failed |= failures > count - needed(share, count);
            }
            has_more |= to < count;
        }
        from = to;
    }
    Trial(
        margins
            .iter_mut()
            .map(|(share, all)| Margin::deciding(all, *share))
            .collect(),
    )
}

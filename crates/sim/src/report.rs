//! Statistics of a level over many seeds.

use std::collections::{BTreeMap, BTreeSet};

use wavesmith::authoring::expectation::numeric_properties;
use wavesmith::{Kind, Level, Ratio, Segment, Signal};

use crate::distribution::{Distribution, Merge};
use crate::scenario::HP;
use crate::visits::{self, Visit};
use crate::{Measure, Part, Player, Progress, Runs, Scenario, Seeds, Spread, parts};

/// Later rounds count toward their segment, but get no figures of their own: a segment that
/// repeats for ever would make the report grow with the length of the run.
pub(crate) const ROUNDS_REPORTED: u32 = 100;

/// What a report measures in each part, beside the members of each kind.
pub(crate) fn measures(level: &Level) -> Vec<Measure> {
    let hp = hit_points(level);
    let all = [
        Some(Measure::Total(None)),
        hp.map(Measure::Sum),
        Some(Measure::PeakAlive(None)),
        hp.map(Measure::PeakSum),
        Some(Measure::PeakLoad),
        Some(Measure::TimeAtCap),
        Some(Measure::LongestSilence),
        Some(Measure::LongestLife),
        Some(Measure::Duration),
    ];
    all.into_iter().flatten().collect()
}

/// The number of the property `hp`, if the level has it.
pub(crate) fn hit_points(level: &Level) -> Option<u32> {
    let index = numeric_properties(level.blueprint())
        .binary_search(&HP)
        .ok()?;
    Some(index as u32)
}

/// The figures of a level over many seeds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// What was played.
    pub level: Level,
    /// Who played it.
    pub player: Player,
    /// The signals that were set before the first tick.
    pub signals: Vec<(Signal, Ratio)>,
    /// The segment and round in which each run started, if not at the beginning.
    pub first_segment: Option<(Segment, u32)>,
    /// How many seeds were played, from 0 up.
    pub seeds: u32,
    /// How many were to be played. That is more if the work was too much.
    pub seeds_wanted: u32,
    /// How the runs ended.
    pub runs: Runs,
    /// The most ticks that a run could last.
    pub length: u64,
    /// The level, then each phase, segment and round that some seed reached.
    pub parts: Vec<PartReport>,
    /// The phases and segments that no seed reached.
    pub unreached: Vec<Part>,
    /// Whether some seed went past the rounds that get figures.
    pub has_more_rounds: bool,
    /// If nothing changed in the second half of any run, and not every run finished: the last tick
    /// on which anything did.
    pub stalled: Option<u64>,
}

/// The figures of one part. A part that a run enters several times gives a value for each visit,
/// except for a later visit that the end of the run cut short.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PartReport {
    /// Which part.
    pub part: Part,
    /// How many seeds reached it.
    pub reached: u64,
    /// In how many of those it never ended.
    pub unfinished: u64,
    /// Members, members of each kind that came, hit points, peak alive, peak hit points, peak load, time
    /// at the cap, longest silence, longest life and duration, in that order. A level without `hp` has no hit points.
    pub figures: Vec<(Measure, Spread)>,
}

impl PartReport {
    /// The spread of one of the [`figures`](Self::figures); all 0 for a kind that never came.
    pub fn spread(&self, measure: Measure) -> Spread {
        self.figures
            .iter()
            .find(|figure| figure.0 == measure)
            .map(|figure| figure.1)
            .unwrap_or_default()
    }

    /// The members of each kind that came.
    pub fn kinds(&self) -> impl Iterator<Item = (Kind, Spread)> {
        self.figures
            .iter()
            .filter_map(|&(measure, spread)| match measure {
                Measure::Total(Some(kind)) => Some((kind, spread)),
                _ => None,
            })
    }
}

impl Scenario {
    /// Plays `seeds` seeds, from 0 up, on all of rayon's threads. The number of threads never
    /// changes the result.
    pub fn simulate(&self, seeds: u32, progress: Progress<'_>) -> Report {
        self.simulate_up_to(Seeds::Asked(seeds), progress)
    }

    /// As [`simulate`](Self::simulate), but it may play fewer seeds, and then the report says so.
    pub fn simulate_up_to(&self, seeds: Seeds, progress: Progress<'_>) -> Report {
        let measures = measures(self.level());
        let scenario = self.measuring(measures.iter().copied());
        let mut gathered = <(BTreeMap<Part, Totals>, Runs)>::default();
        while let step @ 1.. = seeds.next_step(&gathered.1) {
            let next = gathered.1.played..gathered.1.played + step;
            gathered.merge_from(self.fold_seeds(next, progress, |it, seed| {
                scenario.measure(seed, &measures, it)
            }));
        }
        let (mut all_totals, runs) = gathered;
        let extra = |part: &Part, _: &mut Totals| matches!(*part, Part::Round(_, round) if round > ROUNDS_REPORTED);
        let has_more_rounds = all_totals.extract_if(.., extra).count() > 0;
        let level = self.level();
        let mut parts: Vec<_> = all_totals
            .iter()
            .map(|(&part, totals)| totals.report(part, &measures))
            .collect();
        let order = parts::reading_order(level);
        parts.sort_by_key(|report| order(report.part));
        Report {
            level: level.clone(),
            player: self.player(),
            first_segment: self.first_segment(),
            seeds: runs.played,
            seeds_wanted: seeds.wanted(),
            length: self.length(),
            parts,
            unreached: parts::declared(level)
                .filter(|part| !all_totals.contains_key(part))
                .collect(),
            has_more_rounds,
            signals: self.signals().to_vec(),
            stalled: all_totals
                .get(&Part::Level)
                .filter(|level| level.unfinished > 0 && runs.cut_short == 0)
                .map(|level| level.last_change)
                .filter(|&tick| tick < self.length() / 2),
            runs,
        }
    }

    fn measure(
        &self,
        seed: u64,
        measures: &[Measure],
        (all_totals, runs): &mut (BTreeMap<Part, Totals>, Runs),
    ) {
        let (mut playthrough, mut seen) = (self.start(seed), BTreeSet::new());
        // Measure one extra round, to find out whether any are left out.
        let wanted = |part| {
            !matches!(part, Part::Round(_, round) if round > ROUNDS_REPORTED + 1)
                && parts::is_reported(self.level(), part)
        };
        let finished = visits::measure(&mut playthrough, self.length(), wanted, |visit| {
            let totals = all_totals.entry(visit.part).or_default();
            totals.add(visit, measures, seed, seen.insert(visit.part));
        });
        runs.merge_from(Runs::of_one(&playthrough, self, seed, finished));
    }
}

impl Report {
    /// The figures worth showing to a person: load is left out where it only repeats the head count.
    pub(crate) fn shown<'a>(
        &self,
        part: &'a PartReport,
    ) -> impl Iterator<Item = (Measure, Spread)> + use<'a> {
        let has_costs = self.has_costs();
        part.figures
            .iter()
            .copied()
            .filter(move |&(measure, _)| has_costs || measure != Measure::PeakLoad)
    }

    pub(crate) fn has_costs(&self) -> bool {
        self.parts.first().is_some_and(|level| {
            level.spread(Measure::PeakLoad) != level.spread(Measure::PeakAlive(None))
        })
    }
}

#[derive(Default)]
struct Totals {
    reached: u64,
    unfinished: u64,
    last_change: u64,
    measures: Vec<Distribution>,
    kinds: BTreeMap<Kind, Distribution>,
}

impl Totals {
    fn add(&mut self, visit: &Visit, measures: &[Measure], seed: u64, is_first: bool) {
        if !is_first && !visit.finished {
            return;
        }
        self.last_change = self.last_change.max(if visit.finished {
            visit.end
        } else {
            visit.last_change
        });
        self.reached += u64::from(is_first);
        self.unfinished += u64::from(!visit.finished);
        self.measures
            .resize_with(measures.len(), Distribution::default);
        for (values, &measure) in self.measures.iter_mut().zip(measures) {
            values.add(visit.value(measure).unwrap_or(0), seed);
        }
        for (kind, totals) in visit.kinds().filter(|(_, totals)| totals.total > 0) {
            self.kinds.entry(kind).or_default().add(totals.total, seed);
        }
    }

    fn report(&self, part: Part, measures: &[Measure]) -> PartReport {
        let visits = self.measures[0].samples();
        let mut figures: Vec<_> = measures
            .iter()
            .copied()
            .zip(self.measures.iter().map(Distribution::spread))
            .collect();
        let kinds = self
            .kinds
            .iter()
            .map(|(&kind, totals)| (Measure::Total(Some(kind)), totals.spread_among(visits)));
        figures.splice(1..1, kinds);
        PartReport {
            part,
            reached: self.reached,
            unfinished: self.unfinished,
            figures,
        }
    }
}

impl Merge for Totals {
    fn merge_from(&mut self, other: Self) {
        self.last_change = self.last_change.max(other.last_change);
        self.reached += other.reached;
        self.unfinished += other.unfinished;
        let count = self.measures.len().max(other.measures.len());
        self.measures.resize_with(count, Distribution::default);
        self.measures
            .iter_mut()
            .zip(other.measures)
            .for_each(|(ours, theirs)| ours.merge_from(theirs));
        self.kinds.merge_from(other.kinds);
    }
}

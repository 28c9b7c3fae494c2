//! Statistics of a level over many seeds.

use std::collections::{BTreeMap, BTreeSet};

use wavesmith::{Kind, Level, Ratio, Signal};

use crate::distribution::{Distribution, Merge};
use crate::visits::{self, Visit};
use crate::{Measure, Part, Player, Progress, Runs, Scenario, Seeds, Spread, parts};

/// Later rounds count toward their segment, but get no figures of their own: a segment that
/// repeats for ever would make the report grow with the length of the run.
pub(crate) const ROUNDS_REPORTED: u32 = 100;

const MEASURES: [Measure; 6] = [
    Measure::Total(None),
    Measure::PeakAlive(None),
    Measure::PeakLoad,
    Measure::TimeAtCap,
    Measure::LongestSilence,
    Measure::Duration,
];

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
    /// Members, members of each kind that came, peak alive, peak load, time at the cap, longest
    /// silence and duration, in that order.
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
        let mut gathered = <(BTreeMap<Part, Totals>, Runs)>::default();
        while let step @ 1.. = seeds.next_step(&gathered.1) {
            let next = gathered.1.played..gathered.1.played + step;
            gathered.merge_from(self.fold_seeds(next, progress, |it, seed| self.measure(seed, it)));
        }
        let (mut all_totals, runs) = gathered;
        let extra = |part: &Part, _: &mut Totals| matches!(*part, Part::Round(_, round) if round > ROUNDS_REPORTED);
        let has_more_rounds = all_totals.extract_if(.., extra).count() > 0;
        let level = self.level();
        let mut parts: Vec<_> = all_totals
            .iter()
            .map(|(&part, totals)| totals.report(part))
            .collect();
        let order = parts::reading_order(level);
        parts.sort_by_key(|report| order(report.part));
        Report {
            level: level.clone(),
            player: self.player(),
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

    fn measure(&self, seed: u64, (all_totals, runs): &mut (BTreeMap<Part, Totals>, Runs)) {
        let (mut playthrough, mut seen) = (self.start(seed), BTreeSet::new());
        // Measure one extra round, to find out whether any are left out.
        let wanted = |part| {
            !matches!(part, Part::Round(_, round) if round > ROUNDS_REPORTED + 1)
                && parts::is_reported(self.level(), part)
        };
        let finished = visits::measure(&mut playthrough, self.length(), wanted, |visit| {
            let totals = all_totals.entry(visit.part).or_default();
            totals.add(visit, seed, seen.insert(visit.part));
        });
        let now = playthrough.director().now();
        let is_cut = !finished && playthrough.is_out_of_work() && now < self.length();
        runs.merge_from(Runs {
            played: 1,
            cut_short: is_cut.into(),
            earliest_cut: is_cut.then_some(now),
            first_unfinished: (!finished).then_some(seed),
            with_ignored_calls: (playthrough.ignored_calls() > 0).into(),
            work: playthrough.work(),
        });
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
    measures: [Distribution; MEASURES.len()],
    kinds: BTreeMap<Kind, Distribution>,
}

impl Totals {
    fn add(&mut self, visit: &Visit, seed: u64, is_first: bool) {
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
        for (values, measure) in self.measures.iter_mut().zip(MEASURES) {
            values.add(visit.value(measure).unwrap_or(0), seed);
        }
        for (&kind, totals) in visit.kinds.iter().filter(|(_, totals)| totals.total > 0) {
            self.kinds.entry(kind).or_default().add(totals.total, seed);
        }
    }

    fn report(&self, part: Part) -> PartReport {
        let visits = self.measures[0].samples();
        let mut figures: Vec<_> = MEASURES
            .into_iter()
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
        self.measures
            .iter_mut()
            .zip(other.measures)
            .for_each(|(ours, theirs)| ours.merge_from(theirs));
        self.kinds.merge_from(other.kinds);
    }
}

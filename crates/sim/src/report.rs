//! What many seeds of a level have in common, and how they differ.

use std::collections::{BTreeMap, BTreeSet};

use wavesmith::{Kind, Level, Ratio, Signal};

use crate::distribution::{Distribution, Merge};
use crate::meter::{self, Stay};
use crate::{Measure, Part, Player, Progress, Scenario, Spread, parts};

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

/// The figures of one part. A part that a run enters several times gives a value for each stay,
/// except for a later stay that the end of the run cut short.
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
        let mut tallies = self.over_seeds(
            seeds,
            progress,
            |tallies: &mut BTreeMap<Part, Tally>, seed| {
                let mut seen = BTreeSet::new();
                // One round too many shows that there are more.
                let wanted =
                    |part| !matches!(part, Part::Round(_, round) if round > ROUNDS_REPORTED + 1);
                meter::measure(self.start(seed), self.length(), wanted, |stay| {
                    tallies
                        .entry(stay.part)
                        .or_default()
                        .add(stay, seed, seen.insert(stay.part));
                });
            },
        );
        let extra = |part: &Part, _: &mut Tally| matches!(*part, Part::Round(_, round) if round > ROUNDS_REPORTED);
        let has_more_rounds = tallies.extract_if(.., extra).count() > 0;
        let level = self.level();
        let mut parts: Vec<_> = tallies
            .iter()
            .map(|(&part, tally)| tally.report(part))
            .collect();
        let order = parts::reading_order(level);
        parts.sort_by_key(|report| order(report.part));
        Report {
            level: level.clone(),
            player: self.player(),
            seeds,
            length: self.length(),
            parts,
            unreached: parts::declared(level)
                .filter(|part| !tallies.contains_key(part))
                .collect(),
            has_more_rounds,
            signals: self.signals().to_vec(),
            stalled: tallies
                .get(&Part::Level)
                .filter(|level| level.unfinished > 0)
                .map(|level| level.last_change)
                .filter(|&tick| tick < self.length() / 2),
        }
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
struct Tally {
    reached: u64,
    unfinished: u64,
    last_change: u64,
    measures: [Distribution; MEASURES.len()],
    kinds: BTreeMap<Kind, Distribution>,
}

impl Tally {
    fn add(&mut self, stay: &Stay, seed: u64, is_first: bool) {
        if !is_first && !stay.finished {
            return;
        }
        self.last_change = self.last_change.max(if stay.finished {
            stay.end
        } else {
            stay.last_change
        });
        self.reached += u64::from(is_first);
        self.unfinished += u64::from(!stay.finished);
        for (values, measure) in self.measures.iter_mut().zip(MEASURES) {
            values.add(stay.value(measure).unwrap_or(0), seed);
        }
        for (&kind, tally) in stay.kinds.iter().filter(|(_, tally)| tally.total > 0) {
            self.kinds.entry(kind).or_default().add(tally.total, seed);
        }
    }

    fn report(&self, part: Part) -> PartReport {
        let stays = self.measures[0].samples();
        let mut figures: Vec<_> = MEASURES
            .into_iter()
            .zip(self.measures.iter().map(Distribution::spread))
            .collect();
        let kinds = self
            .kinds
            .iter()
            .map(|(&kind, totals)| (Measure::Total(Some(kind)), totals.spread_among(stays)));
        figures.splice(1..1, kinds);
        PartReport {
            part,
            reached: self.reached,
            unfinished: self.unfinished,
            figures,
        }
    }
}

impl Merge for Tally {
    fn absorb(&mut self, other: Self) {
        self.last_change = self.last_change.max(other.last_change);
        self.reached += other.reached;
        self.unfinished += other.unfinished;
        self.measures
            .iter_mut()
            .zip(other.measures)
            .for_each(|(ours, theirs)| ours.absorb(theirs));
        self.kinds.absorb(other.kinds);
    }
}

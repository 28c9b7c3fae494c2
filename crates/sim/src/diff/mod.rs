//! Plays two levels on the same seeds, and finds the figures that differ by more than luck explains.

mod change;
mod json;
mod markdown;
mod paired;
mod text;

use std::collections::{BTreeMap, BTreeSet};

use wavesmith::authoring::Unit;

use crate::distribution::Merge;
use crate::part_keys::{PartKey, PartKeys};
use crate::parts;
use crate::report::{self, ROUNDS_REPORTED};
use crate::wording::seeds;
use crate::{Measure, Part, Progress, Runs, Scenario, Seeds, Wording, visits};
pub use change::Change;
use change::Figure;
use paired::{LEAST_SEEDS, Paired};

/// What changed from one level to another.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Diff {
    /// What the old and the new level are called.
    pub titles: [String; 2],
    /// How many seeds both played.
    pub seeds: u32,
    /// The parts that changed: the level first, and then the others by their largest change.
    pub parts: Vec<PartDiff>,
    /// How many more figures differ, by no more than luck explains.
    pub within_chance: usize,
    /// Whether the limit on work stopped a run, or left seeds out.
    pub is_cut_short: bool,
    pub(crate) player: String,
    /// The parts that only the old level reached, and those that only the new one did.
    only_in: [Vec<PartKey>; 2],
}

/// The changes in one part.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PartDiff {
    pub(crate) key: PartKey,
    /// The largest first.
    pub changes: Vec<Change>,
}

/// One seed of one level. Values are in thousandths, and the mean of a part's visits.
type Run = BTreeMap<PartKey, BTreeMap<Figure, i128>>;

type Pairs = BTreeMap<PartKey, PartPairs>;

#[derive(Default)]
struct PartPairs {
    /// In how many seeds only the old level reached it, only the new one, and both.
    reached: [u32; 3],
    /// Over the seeds in which both did.
    figures: BTreeMap<Figure, Paired>,
}

impl Diff {
    /// Plays the old and the new scenario. `progress` is called once for each seed.
    pub fn between(sides: [(&str, &Scenario); 2], seeds: Seeds, progress: Progress<'_>) -> Self {
        let measures = sides.map(|(_, it)| report::measures(it.level()));
        let scenarios = [0, 1].map(|side| sides[side].1.measuring(measures[side].iter().copied()));
        let keys = scenarios.each_ref().map(|it| PartKeys::of(it.level()));
        let mut gathered = <(Pairs, Runs)>::default();
        while let step @ 1.. = seeds.next_step(&gathered.1) {
            let next = gathered.1.played..gathered.1.played + step;
            gathered.merge_from(scenarios[0].fold_seeds(
                next,
                progress,
                |(pairs, runs): &mut (Pairs, Runs), seed| {
                    let [(old, old_run), (new, new_run)] = [0, 1]
                        .map(|side| play(&scenarios[side], &measures[side], &keys[side], seed));
                    add_pair(pairs, [old, new]);
                    runs.merge_from(Runs {
                        cut_short: old_run.cut_short.max(new_run.cut_short),
                        work: old_run.work.max(new_run.work),
                        ..new_run
                    });
                },
            ));
        }
        let (pairs, runs) = gathered;
        let only_in = [0, 1].map(|side| {
            let alone = pairs
                .iter()
                .filter(|(_, it)| it.reached[1 - side] + it.reached[2] == 0);
            alone.map(|(key, _)| key.clone()).collect()
        });
        let (parts, within_chance) = significant(pairs, runs.played, &keys[1]);
        Self {
            titles: sides.map(|(title, _)| title.to_owned()),
            seeds: runs.played,
            parts,
            within_chance,
            is_cut_short: runs.cut_short > 0 || runs.played < seeds.wanted(),
            player: Wording(scenarios[1].level()).player(scenarios[1].player()),
            only_in,
        }
    }

    pub(crate) fn conditions(&self) -> String {
        format!(
            "means of {}, player: {}",
            seeds(self.seeds.into()),
            self.player
        )
    }

    /// What there is to say beside the changes.
    pub(crate) fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        for (side, parts) in ["old", "new"].into_iter().zip(&self.only_in) {
            if !parts.is_empty() {
                remarks.push(format!(
                    "Only the {side} level reaches {}.",
                    PartKey::list(parts)
                ));
            }
        }
        if self.parts.is_empty() && remarks.is_empty() && self.within_chance == 0 {
            remarks.push("No figure changed.".to_owned());
        }
        let other = if self.parts.is_empty() { "" } else { "other " };
        match self.within_chance {
            0 => {}
            1 => remarks.push(format!(
                "1 {other}figure differs by so little that it may be chance."
            )),
            count => remarks.push(format!(
                "{count} {other}figures differ by so little that it may be chance."
            )),
        }
        if self.within_chance > 0 && self.seeds < LEAST_SEEDS {
            remarks.push(format!(
                "With fewer than {LEAST_SEEDS} seeds, even a large change may be taken for chance."
            ));
        }
        if self.is_cut_short {
            remarks.push("Cut short, because a full simulation would take too long. `--no-limit` plays it all.".to_owned());
        }
        remarks
    }
}

fn play(scenario: &Scenario, measures: &[Measure], keys: &PartKeys, seed: u64) -> (Run, Runs) {
    let level = scenario.level();
    let mut sums = BTreeMap::<Part, (i128, BTreeMap<Measure, i128>)>::new();
    let wanted = |part| {
        !matches!(part, Part::Round(_, round) if round > ROUNDS_REPORTED)
            && parts::is_reported(level, part)
    };
    let mut playthrough = scenario.start(seed);
    let finished = visits::measure(&mut playthrough, scenario.length(), wanted, |visit| {
        let (visits, sums) = sums.entry(visit.part).or_default();
        if *visits > 0 && !visit.finished {
            return;
        }
        *visits += 1;
        let kinds = visit.kinds().map(|(kind, _)| Measure::Total(Some(kind)));
        for measure in measures
            .iter()
            .copied()
            .chain(kinds)
            .chain([Measure::Finishes])
        {
            let per = if measure.unit() == Unit::Duration {
                level.tick_rate()
            } else {
                1
            };
            let value = visit.number(measure).unwrap_or_default().to_f64() / f64::from(per);
            *sums.entry(measure).or_default() += (value * 1000.0).round() as i128;
        }
    });
    let mut figures = BTreeMap::new();
    let named = sums.into_iter().map(|(part, (visits, sums))| {
        let means = sums.into_iter().map(|(measure, sum)| {
            let figure = figures
                .entry(measure)
                .or_insert_with(|| Figure::new(level, measure));
            (figure.clone(), sum / visits)
        });
        (keys.get(part), means.collect())
    });
    (
        named.collect(),
        Runs::of_one(&playthrough, scenario, seed, finished),
    )
}

fn add_pair(pairs: &mut Pairs, [old, mut new]: [Run; 2]) {
    for (key, old) in old {
        let new = new.remove(&key);
        let part = pairs.entry(key).or_default();
        part.reached[if new.is_some() { 2 } else { 0 }] += 1;
        let Some(new) = new else { continue };
        for figure in BTreeSet::from_iter(old.keys().chain(new.keys())) {
            // A kind that did not come has no entry.
            let values = [&old, &new].map(|it| it.get(figure).copied().unwrap_or(0));
            match part.figures.get_mut(figure) {
                Some(paired) => paired.add(values, 1),
                None => part
                    .figures
                    .entry(figure.clone())
                    .or_default()
                    .add(values, 1),
            }
        }
    }
    for key in new.into_keys() {
        pairs.entry(key).or_default().reached[1] += 1;
    }
}

/// The changes that luck does not explain, and the number of those that it does.
fn significant(pairs: Pairs, seeds: u32, keys: &PartKeys) -> (Vec<PartDiff>, usize) {
    let mut candidates = Vec::new();
    for (
        key,
        PartPairs {
            reached: [old, new, both],
            mut figures,
        },
    ) in pairs
    {
        // Where every cost is 1, the load only repeats the head count.
        let find = |word| {
            figures
                .iter()
                .find(|(it, _)| it.word == word)
                .map(|(_, paired)| *paired)
        };
        if find("peak_load") == find("peak_alive") {
            figures.retain(|it, _| it.word != "peak_load");
        }
        let mut figures = Vec::from_iter(
            figures
                .into_iter()
                .map(|(figure, paired)| (figure, paired, both)),
        );
        if old + both > 0 && new + both > 0 {
            let mut reached = Paired::default();
            for (values, count) in [([1000, 0], old), ([0, 1000], new), ([1000, 1000], both)] {
                reached.add(values, count);
            }
            figures.push((Figure::reached(), reached, seeds));
        }
        figures.retain(|(_, paired, _)| paired.differs());
        candidates.push((key, figures));
    }
    let count: usize = candidates.iter().map(|(_, figures)| figures.len()).sum();
    let mut parts = Vec::new();
    for (key, figures) in candidates {
        let real = figures
            .into_iter()
            .filter(|(_, paired, _)| paired.is_beyond_chance(count));
        let mut changes = Vec::from_iter(real.map(|(figure, paired, seeds)| {
            let [old, new] = paired.means(seeds).map(|it| it / 1000.0);
            Change { figure, old, new }
        }));
        changes.sort_by(|a, b| b.size().total_cmp(&a.size()));
        parts.extend((!changes.is_empty()).then_some(PartDiff { key, changes }));
    }
    parts.sort_by_key(|it| keys.position(&it.key));
    let size = |it: &PartDiff| {
        if it.key.word == "level" {
            f64::INFINITY
        } else {
            it.changes[0].size()
        }
    };
    parts.sort_by(|a, b| size(b).total_cmp(&size(a)));
    let listed: usize = parts.iter().map(|it| it.changes.len()).sum();
    (parts, count - listed)
}

impl Merge for PartPairs {
    fn merge_from(&mut self, other: Self) {
        (self.reached.iter_mut().zip(other.reached)).for_each(|(ours, theirs)| *ours += theirs);
        self.figures.merge_from(other.figures);
    }
}

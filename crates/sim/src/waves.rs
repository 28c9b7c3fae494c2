//! Chooses the parts of a level that a designer would call its waves.

use std::collections::BTreeSet;

use wavesmith::Segment;

use crate::{Measure, Part, PartReport, Report, Wording};

impl Report {
    /// The rounds, and the segments that are in no round and hold no others. A level with fewer than two of those has
    /// its phases instead. Parts in which nothing spawns, such as rests, are left out.
    pub(crate) fn waves(&self) -> Vec<&PartReport> {
        let blueprint = self.level.blueprint();
        let holders = BTreeSet::from_iter(blueprint.segments.iter().filter_map(|it| it.outer));
        let is_wave = |it: &&PartReport| match it.part {
            Part::Round(..) => true,
            Part::Segment(index) => {
                let segment = Segment::from_index(index as usize);
                blueprint.rounds_of(segment).is_none() && !holders.contains(&segment)
            }
            Part::Level | Part::Phase(_) => false,
        };
        let spawning = self
            .parts
            .iter()
            .filter(|it| it.spread(Measure::Total(None)).max > 0);
        match Vec::from_iter(spawning.clone().filter(is_wave)) {
            waves if waves.len() >= 2 => waves,
            _ => spawning
                .filter(|it| matches!(it.part, Part::Phase(_)))
                .collect(),
        }
    }

    /// A short name for each of the [`waves`](Self::waves). Rounds of the only repeating segment are just numbers.
    pub(crate) fn wave_labels(&self, waves: &[&PartReport]) -> Vec<String> {
        let wording = Wording(&self.level);
        let repeating = BTreeSet::from_iter(waves.iter().filter_map(|it| match it.part {
            Part::Round(segment, _) => Some(segment),
            _ => None,
        }));
        let label = |it: &&PartReport| match it.part {
            Part::Round(_, round) if repeating.len() == 1 => round.to_string(),
            Part::Round(_, round) => format!("{} {round}", wording.name(it.part)),
            _ => wording.name(it.part),
        };
        waves.iter().map(label).collect()
    }
}

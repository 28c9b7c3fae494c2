//! A [`Report`] as text, JSON and CSV.

pub(crate) mod data;
pub(crate) mod table;
mod text;

use crate::report::ROUNDS_REPORTED;
use crate::wording::seeds;
use crate::{Clock, Part, PartReport, Report, Wording};

impl Report {
    /// Describes the player and the number of seeds.
    pub(crate) fn conditions(&self) -> String {
        let wording = Wording(&self.level);
        let signals = self
            .signals
            .iter()
            .map(|&(signal, value)| format!(", {}", wording.signal(signal, value)));
        let start = self.first_segment.map(|(segment, round)| {
            let index = segment.index() as u32;
            let part = if round > 1 {
                Part::Round(index, round)
            } else {
                Part::Segment(index)
            };
            format!(", from {}", wording.part(part))
        });
        format!(
            "{}, player: {}{}{}",
            seeds(self.seeds.into()),
            wording.player(self.player),
            signals.collect::<String>(),
            start.unwrap_or_default()
        )
    }

    /// Says what was left out, if the work was too much.
    pub fn cut_short(&self) -> Option<String> {
        let runs = self.runs.earliest_cut.map(|tick| {
            let (count, time) = (
                self.runs.cut_short.into(),
                Clock::of(&self.level).length(tick),
            );
            format!("{} stopped early, the first at {time}", seeds(count))
        });
        let left_out = (self.seeds < self.seeds_wanted).then(|| {
            format!(
                "only {} of {} were played",
                self.seeds,
                seeds(self.seeds_wanted.into())
            )
        });
        let parts: Vec<_> = runs.into_iter().chain(left_out).collect();
        (!parts.is_empty()).then(|| {
            format!(
                "Cut short, because a full simulation of this level would take too long: {}. `--no-limit` plays it all.",
                parts.join(", and ")
            )
        })
    }

    /// Says that a level has stalled.
    pub(crate) fn stall(&self) -> Option<String> {
        let clock = Clock::of(&self.level);
        let (since, limit) = (clock.length(self.stalled?), clock.length(self.length));
        Some(format!("Nothing happens from {since} to {limit}."))
    }

    /// Why a part's figures may be incomplete.
    pub(crate) fn caveat(&self, part: &PartReport) -> Option<String> {
        let limit = match self.runs.cut_short {
            0 => format!("at {}", Clock::of(&self.level).length(self.length)),
            _ => "when the run stopped".to_owned(),
        };
        let all = u64::from(self.seeds);
        let reached =
            (part.reached < all).then(|| format!("reached in {} of {}", part.reached, seeds(all)));
        let unfinished = match part.unfinished {
            0 => None,
            count if count == all => Some(format!("still going {limit}")),
            count => Some(format!("still going {limit} in {}", seeds(count))),
        };
        let caveats: Vec<_> = [reached, unfinished].into_iter().flatten().collect();
        (!caveats.is_empty()).then(|| caveats.join("; "))
    }

    /// What has no figures, and why.
    pub(crate) fn omissions(&self) -> Vec<String> {
        let names = |parts: &[Part]| {
            parts
                .iter()
                .map(|&part| Wording(&self.level).part(part))
                .collect::<Vec<_>>()
        };
        let unreached = (!self.unreached.is_empty())
            .then(|| format!("No seed reached {}.", names(&self.unreached).join(", ")));
        let rounds = self.has_more_rounds.then(|| {
            format!("Rounds after the {ROUNDS_REPORTED}th count only toward their segment.")
        });
        [unreached, rounds].into_iter().flatten().collect()
    }
}

//! Bounds the work of a simulation. Work is counted and not timed, so the result is the same everywhere.

use crate::distribution::Merge;
use crate::{Playthrough, Scenario};

/// The work that one run may take for each hour that it may last. See [`Playthrough::work`](crate::Playthrough::work).
pub(crate) const RUN_LIMIT: u64 = 10_000_000;

/// The work after which a simulation plays no more seeds, unless their number was asked for.
const TOTAL_LIMIT: u64 = 100_000_000;

/// How many seeds are played before the cost of the rest is judged.
const FIRST_SEEDS: u32 = 4;

/// How many seeds a simulation plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seeds {
    /// So many, unless runs are cut short by the scenario's limit.
    Asked(u32),
    /// So many, or fewer if that is too much work.
    AtMost(u32),
}

/// What the runs of a simulation have in common, apart from their figures.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Runs {
    /// How many were played.
    pub played: u32,
    /// How many were stopped by the limit on work.
    pub cut_short: u32,
    /// The first tick at which one was.
    pub earliest_cut: Option<u64>,
    /// The lowest seed in which the level did not finish.
    pub first_unfinished: Option<u64>,
    /// How many had a call about something that was not alive.
    pub with_ignored_calls: u32,
    pub(crate) work: u64,
}

impl Seeds {
    /// How many there are if none is left out.
    pub fn wanted(self) -> u32 {
        let (Self::Asked(count) | Self::AtMost(count)) = self;
        count
    }

    /// How many to play next, in parallel. The steps grow, so that little is lost by waiting for each.
    pub(crate) fn next_step(self, so_far: &Runs) -> u32 {
        let affordable = match self {
            _ if so_far.played == 0 => u64::MAX,
            // Such runs cost the most, and say the least.
            _ if so_far.cut_short > so_far.played / 2 => 0,
            Self::Asked(_) => u64::MAX,
            Self::AtMost(_) => {
                TOTAL_LIMIT.saturating_sub(so_far.work)
                    / (so_far.work / u64::from(so_far.played) + 1)
            }
        };
        let step = so_far.played.saturating_mul(7).max(FIRST_SEEDS);
        let left = self.wanted() - so_far.played;
        step.min(left)
            .min(affordable.try_into().unwrap_or(u32::MAX))
    }
}

impl Runs {
    /// Describes a run that is over.
    pub(crate) fn of_one(
        playthrough: &Playthrough<'_>,
        scenario: &Scenario,
        seed: u64,
        finished: bool,
    ) -> Self {
        let now = playthrough.now();
        let is_cut = !finished && playthrough.is_out_of_work() && now < scenario.length();
        Self {
            played: 1,
            cut_short: is_cut.into(),
            earliest_cut: is_cut.then_some(now),
            first_unfinished: (!finished).then_some(seed),
            with_ignored_calls: (playthrough.ignored_calls() > 0).into(),
            work: playthrough.work(),
        }
    }
}

impl Merge for Runs {
    fn merge_from(&mut self, other: Self) {
        let least = |a: Option<u64>, b: Option<u64>| a.into_iter().chain(b).min();
        self.played += other.played;
        self.cut_short += other.cut_short;
        self.earliest_cut = least(self.earliest_cut, other.earliest_cut);
        self.first_unfinished = least(self.first_unfinished, other.first_unfinished);
        self.with_ignored_calls += other.with_ignored_calls;
        self.work = self.work.saturating_add(other.work);
    }
}

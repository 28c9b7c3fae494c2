//! What a schedule will do, worked out by the director's own engine, for warnings and for editors.
//! Everything here accepts a schedule that fails its load checks, and does a bounded amount of work.

use alloc::vec::Vec;
use core::ops::Range;

use crate::base::random::PaceStreams;
use crate::base::{MAX_ORDERS_PER_TICK, Ratio, fitting, limit};
use crate::check;
use crate::engine::pace::{Attempt, Host, Pace, PhaseProgress, RunningPhase};
use crate::engine::quiet::QuietTimes;
use crate::engine::{self, placer};
use crate::model::{Cycle, Entry, Line, Lull, Phase, Ramp, RampShape, SpawnLull, Window};

/// Steps of work behind a yes or no, which the compiler asks of every phase.
const QUICK_EFFORT: usize = 256;
/// Steps of work behind a total.
pub const FULL_EFFORT: usize = 100_000;

/// The quiet times of one clock, ready for questions about the phases on it.
#[derive(Debug)]
pub struct Preview {
    tick_rate: u32,
    quiet: QuietTimes,
}

/// What a phase spawns when nothing blocks it and nothing is ever clear. Jitter and lulls are taken
/// at their mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    /// Groups.
    pub spawns: u64,
    /// Members, going by the phase's group size.
    pub members: u64,
    /// The tick of the first spawn.
    pub first: Option<u64>,
    /// The totals are of the ticks before this: the phase's end, unless it is too long to count.
    pub until: u64,
}

impl Preview {
    /// For the top level, pass the schedule's own windows and cycles.
    pub fn new(tick_rate: u32, lulls: &[Window], cycles: &[Cycle]) -> Self {
        Self {
            tick_rate: tick_rate.max(1),
            quiet: QuietTimes::new(lulls, cycles),
        }
    }

    /// The quiet parts of `span`, in order. Neighbours may touch.
    pub fn quiet_spans(&self, span: Range<u64>) -> impl Iterator<Item = Range<u64>> {
        self.stretches(span)
            .filter_map(|(ticks, quiet)| quiet.then_some(ticks))
    }

    /// How many ticks of `span` are quiet; `None` if there are too many quiet times to count.
    pub fn quiet_ticks(&self, span: Range<u64>) -> Option<u64> {
        let mut stretches = self.stretches(span);
        let counted = stretches.by_ref().take(self.steps(FULL_EFFORT));
        let total = counted
            .filter(|(_, quiet)| *quiet)
            .map(|(ticks, _)| ticks.end - ticks.start)
            .sum();
        stretches.next().is_none().then_some(total)
    }

    /// Whether `span` surely has ticks, and only quiet ones.
    pub fn is_wholly_quiet(&self, span: Range<u64>) -> bool {
        let quiet = self
            .stretches(span.clone())
            .take(self.steps(QUICK_EFFORT))
            .take_while(|(_, quiet)| *quiet);
        quiet.last().is_some_and(|(ticks, _)| ticks.end == span.end)
    }

    /// Whether a phase surely ends before it has the charge for one spawn, even with the luckiest
    /// jitter. A faulty phase does not.
    pub fn never_spawns(&self, phase: &Phase) -> bool {
        self.pace(phase).is_some_and(|pace| {
            let head_start =
                pace.jittered_need(0) - pace.jittered_need((-phase.rate_jitter).into());
            let totals = self.play(&pace, head_start, 1, QUICK_EFFORT, phase.end);
            totals.spawns == 0 && totals.until == phase.end
        })
    }

    /// What a phase spawns before the tick `until`; `None` for a faulty phase.
    pub fn totals(&self, phase: &Phase, until: u64) -> Option<Totals> {
        self.totals_within(phase, until, FULL_EFFORT)
    }

    /// As [`totals`](Self::totals), in at most `effort` steps of work.
    pub fn totals_within(&self, phase: &Phase, until: u64, effort: usize) -> Option<Totals> {
        let pace = self.pace(phase)?;
        Some(self.play(&pace, 0, u64::MAX, effort, until.min(phase.end)))
    }

    fn pace(&self, phase: &Phase) -> Option<Pace> {
        let mean = |lull: Lull| Lull::fixed(lull.min.midpoint(lull.max));
        let after_spawns = phase.after_spawns.map(|after| SpawnLull {
            lull: mean(after.lull),
            ..after
        });
        check::has_valid_values(phase).then(|| {
            Pace::new(
                Phase {
                    rate_jitter: 0,
                    after_spawns,
                    ..*phase
                },
                self.tick_rate,
            )
        })
    }

    fn play(&self, pace: &Pace, charge: u64, enough: u64, effort: usize, end: u64) -> Totals {
        let mut running = RunningPhase::new(
            0,
            PhaseProgress {
                charge,
                ..PhaseProgress::default()
            },
        );
        let mut totals = Totals {
            until: pace.phase.start.min(end),
            ..Totals::default()
        };
        let mut streams = PaceStreams::new(0);
        for _ in 0..self.steps(effort) {
            let tick = totals.until;
            if tick >= end || totals.spawns >= enough {
                break;
            }
            running.visit(
                pace,
                tick,
                self.quiet.stretch(tick),
                &mut streams,
                &mut totals,
            );
            totals.until = running.wake.min(end);
        }
        totals
    }

    fn steps(&self, effort: usize) -> usize {
        effort / self.quiet.effort()
    }

    fn stretches(&self, mut span: Range<u64>) -> impl Iterator<Item = (Range<u64>, bool)> {
        core::iter::from_fn(move || {
            let stretch = (!span.is_empty()).then(|| self.quiet.stretch(span.start))?;
            let ticks = span.start..stretch.until.min(span.end);
            span.start = ticks.end;
            Some((ticks, stretch.quiet))
        })
    }
}

impl Host for Totals {
    fn spawn(&mut self, _: u32, pace: &Pace, tick: u64) -> Attempt {
        let members = pace.group(tick);
        self.spawns += 1;
        self.members += u64::from(members);
        self.first.get_or_insert(tick);
        Attempt::Spawned { members }
    }

    fn is_clear(&self) -> bool {
        false
    }
}

/// Why a phase can never pick an entry of its table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exclusion {
    /// Its weight is 0.
    NoWeight,
    /// It has none of the phase's tags.
    Tags,
    /// Its `from` is not before the phase's end.
    TooLate,
    /// Its smallest group does not fit a cap.
    TooCostly {
        /// What that group costs.
        footprint: u64,
    },
}

/// The first reason why `phase` can never pick `entry`, when `cap` is the smallest that binds it.
pub fn exclusion(entry: &Entry, phase: &Phase, cap: u32) -> Option<Exclusion> {
    let footprint = entry.footprint();
    [
        (entry.weight == 0, Exclusion::NoWeight),
        (
            !engine::admits(phase.tag_filter, entry.tags),
            Exclusion::Tags,
        ),
        (entry.from >= phase.end, Exclusion::TooLate),
        (footprint > limit(cap), Exclusion::TooCostly { footprint }),
    ]
    .into_iter()
    .find_map(|(applies, exclusion)| applies.then_some(exclusion))
}

/// Each entry's chance of being what `phase` picks on `tick`, when nothing is alive under `cap`.
pub fn chances<'a>(
    entries: impl Iterator<Item = &'a Entry> + Clone,
    phase: &Phase,
    cap: u32,
    tick: u64,
) -> Vec<Ratio> {
    let weights = entries.map(|entry| {
        let is_eligible = entry.from <= tick && exclusion(entry, phase, cap).is_none();
        i128::from(if is_eligible { entry.weight } else { 0 })
    });
    let total = weights.clone().sum::<i128>().max(1);
    weights
        .map(|weight| Ratio::nearest(weight, total))
        .collect()
}

/// For each size that a group ramp gives: the ticks elapsed when it begins, and the ramp's value then.
pub fn group_steps(ramp: Ramp, length: u64) -> impl Iterator<Item = (u64, i32)> {
    let size = move |elapsed| group_size(ramp.at(elapsed, length));
    let next = move |&from: &u64| {
        // A ramp never turns back, so the first tick with another size can be found by halving.
        let (mut same, mut other) = (from, length);
        while other - same > 1 {
            match same.midpoint(other) {
                middle if size(middle) == size(from) => same = middle,
                middle => other = middle,
            }
        }
        (other < length).then_some(other)
    };
    core::iter::successors((length > 0).then_some(0), next)
        .map(move |elapsed| (elapsed, ramp.at(elapsed, length)))
}

/// The members that a value of a group ramp asks for.
pub fn group_size(value: i32) -> u32 {
    engine::pace::group_size(value.max(0) as u32)
}

/// How many of `wanted` members of one cost come out under `cap`, when nothing else is alive.
pub fn members_within(wanted: u32, cost: u32, cap: u32) -> u32 {
    fitting(wanted, cost.into(), limit(cap))
}

/// The highest rate that a phase can keep up, in 16.16 spawns a minute.
pub fn highest_rate(tick_rate: u32) -> u64 {
    MAX_ORDERS_PER_TICK as u64 * engine::pace::full_need(tick_rate)
}

/// The ticks between spawns at a steady 16.16 `rate`; `None` if it is not above 0.
pub fn gap(rate: i32, tick_rate: u32) -> Option<Ratio> {
    (rate > 0).then(|| Ratio::nearest(engine::pace::full_need(tick_rate).into(), rate.into()))
}

/// For each step of a stepped ramp that some tick falls on: the ticks elapsed when it begins, and
/// its value. Empty for a linear ramp.
pub fn steps(ramp: Ramp, length: u64) -> impl Iterator<Item = (u64, i32)> {
    let steps = match ramp.shape {
        RampShape::Stepped(steps) if steps >= 2 && length > 0 => Some(steps),
        _ => None,
    };
    let next = move |&elapsed: &u64| {
        Some(engine::curve::step_end(elapsed, steps?, length)).filter(|&end| end < length)
    };
    core::iter::successors(steps.map(|_| 0), next)
        .map(move |elapsed| (elapsed, ramp.at(elapsed, length)))
}

/// Where the members of a line stand, before spread, when its spot is the origin.
pub fn line_positions(line: &Line, members: u32) -> Vec<[i32; 3]> {
    let members = members.min(Line::MAX_MEMBERS);
    (0..members)
        .map(|member| placer::line_offset(line, member, members).map(placer::clamp))
        .collect()
}

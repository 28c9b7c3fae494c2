//! A phase with `spend`, whose rate is income.

use super::held_pick;
use crate::api::Reason;
use crate::base::random::PaceStreams;
use crate::base::{MAX_ORDERS_PER_TICK, NEVER, PhaseId, Ratio};
use crate::engine::pace::{Pace, PhaseProgress, full_need};
use crate::format::wire::records;
use crate::play::sources::group::OrderSink;
use crate::play::sources::pick::Choice;
use crate::play::{CompiledLevel, DirectorMut};

/// In the units of a phase's charge, in which a price of 1 is what one spawn needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Savings {
    pub amount: u64,
    /// What one tick adds, at each end of the ramp. It may be more than a plain rate can hold.
    pub income: [i64; 2],
    /// Derived: the first tick whose income is missing from `amount`, while that is building. The income is
    /// then constant, or this is the very next tick.
    since: Option<u64>,
}

records! {
    Savings { 1: amount, 2: income; since }
}

impl Savings {
    /// As they are just before `time` runs.
    pub fn settled(self, time: u64) -> Self {
        let ticks = self.since.map_or(0, |since| time.saturating_sub(since));
        Self {
            amount: self
                .amount
                .saturating_add(ticks.saturating_mul(self.income[0].max(0) as u64)),
            since: None,
            ..self
        }
    }

    fn income_at(&self, pace: &Pace, time: u64) -> u64 {
        let phase = &pace.phase;
        phase.rate.shape.between(
            self.income.map(|end| end.max(0)),
            time - phase.start,
            phase.end - phase.start,
        ) as u64
    }

    /// Why it cannot pay for a group on `time`, if it cannot.
    pub fn shortfall(
        self,
        level: &CompiledLevel,
        phase: PhaseId,
        pace: &Pace,
        time: u64,
        choice: &Choice,
    ) -> Option<Reason> {
        let amount = self.settled(time).amount;
        (amount.saturating_add(self.income_at(pace, time)) < need(level, phase, choice)).then(
            || Reason::Saving {
                entry: level.entry(choice.entry).id,
                saved: Ratio::nearest(amount.into(), full_need(level.def.tick_rate).into()),
                price: price(level, phase, choice),
            },
        )
    }
}

fn price(level: &CompiledLevel, phase: PhaseId, choice: &Choice) -> Ratio {
    level.phases.each[phase]
        .prices
        .as_ref()
        .map_or(Ratio::ZERO, |prices| choice.price(level, prices))
}

fn need(level: &CompiledLevel, phase: PhaseId, choice: &Choice) -> u64 {
    (price(level, phase, choice).to_fixed().max(1) as u64)
        .saturating_mul(60 * u64::from(level.def.tick_rate))
}

/// How a tick's buying ended.
enum Outcome {
    NothingToPick,
    Saving {
        need: u64,
    },
    HeldUp {
        need: u64,
    },
    /// It has bought as many groups as one tick allows.
    Busy {
        need: u64,
    },
    Resting,
}

/// Runs `time`, which is not quiet. Returns the tick on which to wake.
pub(super) fn advance(
    director: &mut DirectorMut<'_>,
    sink: &mut OrderSink<'_>,
    phase: PhaseId,
    pace: &Pace,
    progress: &mut PhaseProgress,
    time: u64,
    streams: &mut PaceStreams,
) -> u64 {
    let clock = director.level.def.phases[phase].segment;
    progress.rest_if_clear(pace, time, streams, || {
        super::is_clear(director.view(), clock)
    });
    if time < progress.resume {
        return progress.resume;
    }
    let mut savings = director.state.phases.extras[phase].savings;
    let (before, income) = (savings.amount, savings.income_at(pace, time));
    savings.amount = before.saturating_add(income);
    let mut count = |members| progress.count_spawn(pace, time, members, streams);
    let (most, wake) = match buy(director, sink, phase, pace, &mut savings.amount, &mut count) {
        Outcome::NothingToPick => (before, NEVER),
        Outcome::HeldUp { need } => (need, NEVER),
        Outcome::Busy { need } => (need, time + 1),
        Outcome::Resting => (u64::MAX, progress.resume),
        Outcome::Saving { need } => {
            savings.since = Some(time + 1);
            let is_steady = savings.income[0] == savings.income[1];
            let wait = if !is_steady {
                1
            } else if income == 0 {
                NEVER
            } else {
                (need - savings.amount).div_ceil(income)
            };
            (need, time.saturating_add(wait))
        }
    };
    savings.amount = savings.amount.min(most);
    director.state.phases.extras[phase].savings = savings;
    wake
}

/// `count` is told of each group's members, and says whether a lull begins.
fn buy(
    director: &mut DirectorMut<'_>,
    sink: &mut OrderSink<'_>,
    phase: PhaseId,
    pace: &Pace,
    amount: &mut u64,
    count: &mut dyn FnMut(u32) -> bool,
) -> Outcome {
    let level = director.level;
    let held = director.state.phases.extras[phase].pick;
    let mut held =
        held.filter(|it| held_pick::is_open(director.view(), &mut sink.planner, phase, it));
    let mut paid = 0;
    for _ in 0..MAX_ORDERS_PER_TICK {
        let planner = &mut sink.planner;
        // A pick is kept while the phase saves. When it can pay, the pick must still be possible.
        let kept = held.take().filter(|it| {
            *amount < need(level, phase, it)
                || held_pick::fit(director.view(), planner, phase, it).is_some()
        });
        let Some(choice) = kept.or_else(|| held_pick::choose(director, planner, phase, pace))
        else {
            return Outcome::NothingToPick;
        };
        let need_of_pick = need(level, phase, &choice);
        if *amount < need_of_pick {
            return Outcome::Saving { need: need_of_pick };
        }
        let Some(given) = held_pick::give(director, sink, phase, pace, choice) else {
            return Outcome::HeldUp { need: need_of_pick };
        };
        paid = need(level, phase, &given);
        *amount = amount.saturating_sub(paid);
        if count(given.members()) || director.state.phases.each[phase].stopped {
            return Outcome::Resting;
        }
    }
    Outcome::Busy { need: paid }
}

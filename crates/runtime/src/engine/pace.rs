//! One running phase: when it spawns and when it rests.
//!
//! A phase is defined tick by tick, but is only visited on the ticks where something can happen.
//! Visiting it on any other tick is harmless, and gives the same result.

use super::curve::Curve;
use super::quiet::Stretch;
use crate::base::random::{PaceStreams, Stream};
use crate::base::{MAX_ORDERS_PER_TICK, NEVER, ONE};
use crate::model::Phase;

/// Keeps the work of catching up on one sleep small, whatever the ramp.
const LONGEST_SLEEP: u64 = 1 << 16;

/// The charge that one spawn takes before jitter.
pub(crate) fn full_need(tick_rate: u32) -> u64 {
    60 * u64::from(tick_rate) * ONE as u64
}

#[inline]
pub(crate) fn group_size(ramp_value: u32) -> u32 {
    (ramp_value >> 16).max(1)
}

/// A checked phase, with its ramps made ready.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pace {
    pub phase: Phase,
    full_need: u64,
    /// It has no jitter, and no lull of its own.
    is_steady: bool,
    rate: Curve,
    group: Curve,
    speed: Curve,
}

impl Pace {
    pub fn new(phase: Phase, tick_rate: u32) -> Self {
        let curve = |ramp| Curve::new(ramp, phase.end - phase.start);
        Self {
            phase,
            full_need: full_need(tick_rate),
            is_steady: phase.rate_jitter == 0
                && phase.on_clear.is_none()
                && phase.after_spawns.is_none(),
            rate: curve(phase.rate),
            group: curve(phase.group),
            speed: curve(phase.speed),
        }
    }

    #[inline]
    pub fn group(&self, tick: u64) -> u32 {
        group_size(self.group.at(tick - self.phase.start))
    }

    #[inline]
    pub fn speed(&self, tick: u64) -> i32 {
        self.speed.at(tick - self.phase.start) as i32
    }

    pub fn jittered_need(&self, shift: i64) -> u64 {
        let scaled = u128::from(self.full_need) * (i64::from(ONE) + shift) as u128;
        ((scaled >> 16) as u64).max(1)
    }

    fn draw_need(&self, jitters: &mut Stream) -> u64 {
        let jitter = i64::from(self.phase.rate_jitter);
        self.jittered_need(jitters.between(-jitter, jitter))
    }

    /// A tick after `tick`, and no later than the one on which `lacking` charge will have built up.
    #[inline]
    fn wake_for(&self, lacking: u64, tick: u64, rate: u64) -> u64 {
        if lacking <= rate {
            return tick + 1;
        }
        let mut fastest = rate;
        if self.rate.rises() {
            let longest = lacking.div_ceil(rate.max(1)).min(LONGEST_SLEEP);
            let last = tick.saturating_add(longest).min(self.phase.end - 1);
            fastest = self.rate.at(last - self.phase.start).into();
        }
        tick.saturating_add(lacking.div_ceil(fastest.max(1)).min(LONGEST_SLEEP))
    }
}

/// What a phase asks of whatever runs it.
pub(crate) trait Host {
    /// Gives one spawn's orders, if it can. `phase` is its index in the level.
    fn spawn(&mut self, phase: u32, pace: &Pace, tick: u64) -> Attempt;

    fn is_clear(&self) -> bool;
}

pub(crate) enum Attempt {
    Spawned {
        members: u32,
    },
    /// Nothing can spawn until a death, a new weight or a late entry.
    Blocked,
}

/// The part of a running phase that a save holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PhaseProgress {
    pub charge: u64,
    /// 0 until it is drawn, and always for a phase without jitter.
    pub need: u64,
    pub resume: u64,
    pub spawned: u32,
    /// It has spawned since it was last clear.
    pub open: bool,
}

impl PhaseProgress {
    /// Begins the lull on clear, if there is one and its time has come.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub fn rest_if_clear(
        &mut self,
        pace: &Pace,
        tick: u64,
        streams: &mut PaceStreams,
        is_clear: impl FnOnce() -> bool,
    ) {
        if let Some(lull) = pace.phase.on_clear
            && self.open
            && is_clear()
        {
            (self.open, self.spawned) = (false, 0);
            self.resume = tick.saturating_add(streams.timing.vary(lull.min, lull.max).into());
        }
    }

    /// Counts a spawn's members, and returns whether they begin a lull.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub fn count_spawn(
        &mut self,
        pace: &Pace,
        tick: u64,
        members: u32,
        streams: &mut PaceStreams,
    ) -> bool {
        self.open = true;
        self.spawned = self.spawned.saturating_add(members);
        let Some(after) = pace
            .phase
            .after_spawns
            .filter(|after| (1..=self.spawned).contains(&after.spawns))
        else {
            return false;
        };
        let lull = streams.timing.vary(after.lull.min, after.lull.max);
        (self.spawned, self.resume) = (0, tick.saturating_add(1 + u64::from(lull)));
        true
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct RunningPhase {
    /// Its index in the level.
    pub phase: u32,
    /// It must also be visited after a death, a new weight or a late entry.
    pub listening: bool,
    /// It must be visited on this tick.
    pub wake: u64,
    /// The first tick whose rate is missing from the charge, or `NEVER` when none is building.
    charging_from: u64,
    progress: PhaseProgress,
}

impl RunningPhase {
    pub fn new(phase: u32, progress: PhaseProgress) -> Self {
        Self {
            phase,
            listening: false,
            wake: 0,
            charging_from: NEVER,
            progress,
        }
    }

    /// Its progress just before `tick` runs.
    #[inline]
    pub fn progress(&self, pace: &Pace, tick: u64) -> PhaseProgress {
        let mut progress = self.progress;
        if self.charging_from < tick {
            let start = pace.phase.start;
            progress.charge = progress
                .charge
                .saturating_add(pace.rate.sum(self.charging_from - start..tick - start));
        }
        progress
    }

    /// Adds up its charge so far, before its rate changes on `tick`.
    pub fn settle(&mut self, pace: &Pace, tick: u64) {
        (self.progress, self.charging_from, self.wake) = (self.progress(pace, tick), NEVER, 0);
    }

    /// As [`visit`](Self::visit), for a phase that keeps its own charge. `advance` returns the tick on which to wake.
    pub fn visit_with(
        &mut self,
        pace: &Pace,
        stretch: Stretch,
        advance: impl FnOnce(&mut PhaseProgress) -> u64,
    ) {
        let wake = if stretch.quiet {
            NEVER
        } else {
            advance(&mut self.progress)
        };
        self.wake = wake.min(stretch.until).min(pace.phase.end);
    }

    /// Runs `tick`, which lies within the phase and within `stretch`.
    #[inline]
    pub fn visit(
        &mut self,
        pace: &Pace,
        tick: u64,
        stretch: Stretch,
        streams: &mut PaceStreams,
        host: &mut impl Host,
    ) {
        self.progress = self.progress(pace, tick);
        self.charging_from = NEVER;
        self.listening = false;
        let wake = if stretch.quiet {
            NEVER
        } else if pace.is_steady && tick >= self.progress.resume {
            self.advance_steadily(pace, tick, streams, host)
        } else {
            self.advance(pace, tick, streams, host)
        };
        self.wake = wake.min(stretch.until).min(pace.phase.end);
    }

    /// [`advance`](Self::advance), cut down to what most visits need: no jitter, no lull, and one
    /// spawn at most.
    #[inline]
    fn advance_steadily(
        &mut self,
        pace: &Pace,
        tick: u64,
        streams: &mut PaceStreams,
        host: &mut impl Host,
    ) -> u64 {
        let (progress, need) = (&mut self.progress, pace.full_need);
        let rate = u64::from(pace.rate.at(tick - pace.phase.start));
        progress.charge = progress.charge.saturating_add(rate);
        if progress.charge >= need {
            let Attempt::Spawned { members } = host.spawn(self.phase, pace, tick) else {
                (progress.charge, self.listening) = (need, true);
                return NEVER;
            };
            progress.charge -= need;
            progress.open = true;
            progress.spawned = progress.spawned.saturating_add(members);
            if progress.charge >= need {
                return self.spend(pace, tick, 1, streams, host);
            }
        }
        self.charging_from = tick + 1;
        pace.wake_for(need - progress.charge, tick, rate)
    }

    /// Returns the tick on which to wake.
    #[inline(never)]
    fn advance(
        &mut self,
        pace: &Pace,
        tick: u64,
        streams: &mut PaceStreams,
        host: &mut impl Host,
    ) -> u64 {
        let progress = &mut self.progress;
        progress.rest_if_clear(pace, tick, streams, || host.is_clear());
        let wake = if tick < progress.resume {
            progress.resume
        } else {
            let rate = pace.rate.at(tick - pace.phase.start);
            progress.charge = progress.charge.saturating_add(rate.into());
            self.spend(pace, tick, 0, streams, host)
        };
        self.listening |= self.progress.open && pace.phase.on_clear.is_some();
        wake
    }

    /// Spends what charge it can, after the `spawns` that this tick has had. Returns the tick on which
    /// to wake.
    #[inline(never)]
    fn spend(
        &mut self,
        pace: &Pace,
        tick: u64,
        mut spawns: usize,
        streams: &mut PaceStreams,
        host: &mut impl Host,
    ) -> u64 {
        let progress = &mut self.progress;
        let jitters = pace.phase.rate_jitter > 0;
        if jitters && progress.need == 0 {
            progress.need = pace.draw_need(&mut streams.jitters);
        }
        let mut need = if jitters {
            progress.need
        } else {
            pace.full_need
        };
        while progress.charge >= need && spawns < MAX_ORDERS_PER_TICK {
            let Attempt::Spawned { members } = host.spawn(self.phase, pace, tick) else {
                progress.charge = need;
                self.listening = true;
                return NEVER;
            };
            spawns += 1;
            progress.charge -= need;
            if jitters {
                need = pace.draw_need(&mut streams.jitters);
                progress.need = need;
            }
            if progress.count_spawn(pace, tick, members, streams) {
                progress.charge = progress.charge.min(need);
                return progress.resume;
            }
        }
        progress.charge = progress.charge.min(need);
        self.charging_from = tick + 1;
        let rate = pace.rate.at(tick - pace.phase.start);
        pace.wake_for(need - progress.charge, tick, rate.into())
    }
}

//! Whether a tick is quiet, remembered until the next boundary of a window or cycle.

use wavesmith::Schedule;

#[derive(Clone, Debug, Default)]
pub(crate) struct QuietCache {
    quiet: bool,
    until: u64,
}

impl QuietCache {
    pub(crate) fn at(&mut self, schedule: &Schedule, tick: u64) -> bool {
        if tick >= self.until {
            *self = Self::work_out(schedule, tick);
        }
        self.quiet
    }

    fn work_out(schedule: &Schedule, tick: u64) -> Self {
        let (mut quiet, mut until) = (false, u64::MAX);
        for window in &schedule.lulls {
            if tick < window.start {
                until = until.min(window.start);
            } else if tick < window.end {
                quiet = true;
                until = until.min(window.end);
            }
        }
        for cycle in &schedule.cycles {
            if tick < cycle.start {
                until = until.min(cycle.start);
            } else if tick < cycle.end {
                let offset = (tick - cycle.start) % cycle.every;
                let inside = offset < cycle.length;
                let left = if inside { cycle.length } else { cycle.every } - offset;
                quiet |= inside;
                until = until.min(tick.saturating_add(left)).min(cycle.end);
            }
        }
        Self { quiet, until }
    }
}

//! Windows and cycles, answered a stretch at a time so that ticks in between cost nothing.

use alloc::vec::Vec;

use crate::base::NEVER;
use crate::base::sorted;
use crate::check;
use crate::model::{Cycle, Window};

#[derive(Debug, Default)]
pub(crate) struct QuietTimes {
    /// In order, with a gap between each and the next.
    windows: Vec<Window>,
    cycles: Vec<Cycle>,
}

/// Ticks that are all quiet, or all not. The next stretch may be the same again.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stretch {
    pub quiet: bool,
    pub until: u64,
}

impl QuietTimes {
    /// Faulty windows and cycles are left out, as previews look at unchecked schedules.
    pub fn new(windows: &[Window], cycles: &[Cycle]) -> Self {
        let spans = sorted(windows.iter().map(|it| (it.start, it.end))).into_iter();
        let spans = spans.filter(|(start, end)| start < end);
        let mut windows: Vec<_> = spans.map(|(start, end)| Window { start, end }).collect();
        windows.dedup_by(|later, earlier| {
            let touch = later.start <= earlier.end;
            if touch {
                earlier.end = earlier.end.max(later.end);
            }
            touch
        });
        let cycles = cycles
            .iter()
            .copied()
            .filter(|it| check::cycle_faults(it).next().is_none());
        Self {
            windows,
            cycles: cycles.collect(),
        }
    }

    /// How many sources one call to `stretch` looks at.
    pub fn effort(&self) -> usize {
        1 + self.cycles.len()
    }

    pub fn stretch(&self, tick: u64) -> Stretch {
        let window = match self
            .windows
            .get(self.windows.partition_point(|window| window.end <= tick))
        {
            Some(window) if window.start <= tick => Stretch {
                quiet: true,
                until: window.end,
            },
            Some(window) => Stretch {
                quiet: false,
                until: window.start,
            },
            None => Stretch {
                quiet: false,
                until: NEVER,
            },
        };
        self.cycles
            .iter()
            .map(|cycle| cycle_stretch(cycle, tick))
            .fold(window, |a, b| match (a.quiet, b.quiet) {
                (true, true) => Stretch {
                    quiet: true,
                    until: a.until.max(b.until),
                },
                (true, false) => a,
                (false, true) => b,
                (false, false) => Stretch {
                    quiet: false,
                    until: a.until.min(b.until),
                },
            })
    }
}

fn cycle_stretch(cycle: &Cycle, tick: u64) -> Stretch {
    if tick >= cycle.end {
        return Stretch {
            quiet: false,
            until: NEVER,
        };
    }
    let Some(elapsed) = tick.checked_sub(cycle.start) else {
        return Stretch {
            quiet: false,
            until: cycle.start,
        };
    };
    let into = elapsed % cycle.every;
    let quiet = into < cycle.length;
    let left = if quiet { cycle.length } else { cycle.every } - into;
    Stretch {
        quiet,
        until: tick.saturating_add(left).min(cycle.end),
    }
}

use crate::Ratio;

/// The level's scroll speed and distance, in lengths as written and ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Odometer {
    /// The tick on which the speed was set.
    pub since: u64,
    /// The distance on that tick.
    pub base: Ratio,
    pub from: Ratio,
    pub to: Ratio,
    /// The ticks that it takes to get from one to the other.
    pub over: u64,
}

impl Odometer {
    /// What `tick` adds to the distance.
    pub fn speed(&self, tick: u64) -> Ratio {
        match self.curve_left(tick) {
            0 => self.to,
            left => self.to - (self.to - self.from) * left.into() / self.over.into(),
        }
    }

    pub fn curve_left(&self, tick: u64) -> u64 {
        self.over.saturating_sub(tick.saturating_sub(self.since))
    }

    /// The sum of the speeds on all ticks before `tick`.
    pub fn distance(&self, tick: u64) -> Ratio {
        let ticks = tick.saturating_sub(self.since);
        let curved = ticks.min(self.over);
        let mut distance = self.base + self.to * (ticks - curved).into();
        if curved > 0 {
            let mean = (self.from + self.speed(self.since + curved - 1)) / 2.into();
            distance = distance + mean * curved.into();
        }
        distance
    }

    pub fn is_still(&self, tick: u64) -> bool {
        self.to == Ratio::ZERO && self.curve_left(tick) == 0
    }
}

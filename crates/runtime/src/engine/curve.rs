//! A [`Ramp`] bound to its phase's length: the same values as [`Ramp::at`] without a division, and
//! their sum over many ticks in one go, which is what lets a phase sleep.

use core::ops::Range;

use crate::model::{Ramp, RampShape};

/// Up to these lengths, fractions of 32 bits are fine enough for [`Slope::short_sum`].
const SHORT_RUN: u64 = 1000;
const SHORT_PHASE: u64 = 1 << 22;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Curve {
    ramp: Ramp,
    length: u64,
    method: Method,
    /// From elapsed ticks to steps, for a stepped ramp.
    step: Slope,
    /// From elapsed ticks, or from steps, to how far the value has moved.
    rise: Slope,
    /// 1 or -1.
    direction: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Method {
    /// Also a flat ramp, whose slope is 0.
    Linear,
    Stepped,
    /// The phase is too long for a [`Slope`].
    Wide,
}

/// `x * top / bottom`, rounded down; exact while `x <= bottom < 2^32`.
#[derive(Clone, Copy, Debug, Default)]
struct Slope {
    whole: u64,
    /// In units of 2^-64, rounded up.
    fraction: u64,
}

impl Slope {
    fn new(top: u32, bottom: u32) -> Self {
        let fraction = (u128::from(top % bottom) << 64).div_ceil(bottom.into());
        Self {
            whole: (top / bottom).into(),
            fraction: fraction as u64,
        }
    }

    #[inline]
    fn times(self, x: u64) -> u64 {
        self.whole * x + ((u128::from(self.fraction) * u128::from(x)) >> 64) as u64
    }

    /// The sum of `times(x)` for `count` values of `x` from `first`.
    ///
    /// That is the sum before rounding, which has a closed form, less the fractions that rounding
    /// takes off. Those need only be added up to within 1, which the processor does several at a time.
    #[inline]
    fn short_sum(self, first: u64, count: u64) -> u64 {
        let start = self.fraction.wrapping_mul(first).div_ceil(1 << 32);
        let step = self.fraction.div_ceil(1 << 32);
        let (mut fraction, mut fractions) = (start as u32, 0);
        for _ in 0..count as u32 {
            fractions += fraction >> 16;
            fraction = fraction.wrapping_add(step as u32);
        }
        let pairs = count * count.saturating_sub(1) / 2;
        let carried = (count * start + pairs * step - (u64::from(fractions) << 16)) >> 32;
        count * self.times(first) + pairs * self.whole + carried
    }
}

impl Curve {
    /// The ramp has passed the load checks, and `length` is above 0.
    pub fn new(ramp: Ramp, length: u64) -> Self {
        let height = ramp.to.abs_diff(ramp.from);
        let level = Slope::default();
        let (method, step, rise) = match (u32::try_from(length), ramp.shape) {
            _ if height == 0 => (Method::Linear, level, level),
            (Err(_), _) => (Method::Wide, level, level),
            (Ok(length), RampShape::Linear) => (Method::Linear, level, Slope::new(height, length)),
            (Ok(length), RampShape::Stepped(steps)) => (
                Method::Stepped,
                Slope::new(steps, length),
                Slope::new(height, steps - 1),
            ),
        };
        Self {
            ramp,
            length,
            method,
            step,
            rise,
            direction: if ramp.to < ramp.from { -1 } else { 1 },
        }
    }

    /// `elapsed` is below the length.
    #[inline]
    pub fn at(&self, elapsed: u64) -> u32 {
        let along = match self.method {
            Method::Linear => elapsed,
            Method::Stepped => self.step.times(elapsed),
            Method::Wide => return self.wide_at(elapsed),
        };
        (self.ramp.from + self.direction * self.rise.times(along) as i32) as u32
    }

    #[cold]
    fn wide_at(&self, elapsed: u64) -> u32 {
        self.ramp.at(elapsed, self.length) as u32
    }

    #[inline]
    pub fn rises(&self) -> bool {
        self.ramp.to > self.ramp.from
    }

    /// The sum of the values on `ticks`, which lie within the phase. It saturates.
    #[inline]
    pub fn sum(&self, ticks: Range<u64>) -> u64 {
        let count = ticks.end - ticks.start;
        if self.method != Method::Linear || count > SHORT_RUN || self.length > SHORT_PHASE {
            return self.wide_sum(ticks);
        }
        let moved = self.rise.short_sum(ticks.start, count) as i64;
        (count as i64 * i64::from(self.ramp.from) + i64::from(self.direction) * moved) as u64
    }

    fn wide_sum(&self, ticks: Range<u64>) -> u64 {
        let count = u128::from(ticks.end - ticks.start);
        let level = count * self.ramp.from as u128;
        let total = match self.ramp.shape {
            _ if self.ramp.from == self.ramp.to => level,
            RampShape::Stepped(steps) => self.sum_steps(ticks, steps),
            RampShape::Linear => {
                let height = u128::from(self.ramp.to.abs_diff(self.ramp.from));
                let moved = floor_sum(
                    count,
                    height,
                    height * u128::from(ticks.start),
                    self.length.into(),
                );
                if self.rises() {
                    level + moved
                } else {
                    level - moved
                }
            }
        };
        total.try_into().unwrap_or(u64::MAX)
    }

    fn sum_steps(&self, mut ticks: Range<u64>, steps: u32) -> u128 {
        let mut total = 0;
        while !ticks.is_empty() {
            let step_end = step_end(ticks.start, steps, self.length).min(ticks.end);
            total += u128::from(step_end - ticks.start) * u128::from(self.at(ticks.start));
            ticks.start = step_end;
        }
        total
    }
}

/// The elapsed ticks on which the step after the one at `elapsed` begins.
pub(crate) fn step_end(elapsed: u64, steps: u32, length: u64) -> u64 {
    let (steps, length) = (u128::from(steps), u128::from(length));
    ((u128::from(elapsed) * steps / length + 1) * length).div_ceil(steps) as u64
}

/// The sum of `(slope * i + offset) / divisor` for `i` below `count`, each rounded down. It counts
/// the lattice points under that line, swapping the axes as Euclid's algorithm does.
fn floor_sum(mut count: u128, mut slope: u128, mut offset: u128, mut divisor: u128) -> u128 {
    let mut total = 0;
    while count > 0 {
        total += slope / divisor * (count * (count - 1) / 2) + offset / divisor * count;
        slope %= divisor;
        let top = slope * count + offset % divisor;
        (count, offset) = (top / divisor, top % divisor);
        (slope, divisor) = (divisor, slope);
    }
    total
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Stream;

    /// Small numbers as often as large ones.
    fn any_below(random: &mut Stream, bits: u64) -> u64 {
        let bits = 1 + random.below(bits);
        random.next() >> (64 - bits)
    }

    #[test]
    fn values_and_sums_are_those_of_the_ramp() {
        let mut random = Stream::new(1);
        for _ in 0..20_000 {
            let (from, to) = (
                any_below(&mut random, 31) as i32,
                any_below(&mut random, 31) as i32,
            );
            let ramp = match random.below(2) {
                0 => Ramp::linear(from, to),
                _ => Ramp::stepped(from, to, any_below(&mut random, 32).max(2) as u32),
            };
            let length = any_below(&mut random, 64).max(1);
            let count = random.below(length.min(40) + 1);
            let start = [0, random.below((length - count).max(1)), length - count]
                [random.below(3) as usize];

            let curve = Curve::new(ramp, length);
            let mut sum = 0;
            for elapsed in start..start + count {
                assert_eq!(
                    curve.at(elapsed),
                    ramp.at(elapsed, length) as u32,
                    "{ramp:?} {elapsed} of {length}"
                );
                sum += u64::from(curve.at(elapsed));
            }
            assert_eq!(
                curve.sum(start..start + count),
                sum,
                "{ramp:?} from {start} of {length}"
            );
        }
    }

    #[test]
    fn short_sums_are_exact_up_to_their_limits() {
        let mut random = Stream::new(2);
        for _ in 0..3000 {
            let length = SHORT_PHASE - any_below(&mut random, 21);
            // A slope just off a whole number keeps the fractions next to where they wrap.
            let height = random.below(500) * length
                + [1, length - 1, random.below(length)][random.below(3) as usize];
            let ramp = Ramp::linear(0, height as i32);
            let count = SHORT_RUN - any_below(&mut random, 9);
            let start = [0, length - count, random.below(length - count)][random.below(3) as usize];
            let sum: u64 = (start..start + count)
                .map(|elapsed| ramp.at(elapsed, length) as u64)
                .sum();
            assert_eq!(
                Curve::new(ramp, length).sum(start..start + count),
                sum,
                "{ramp:?} from {start} of {length}"
            );
        }
    }
}

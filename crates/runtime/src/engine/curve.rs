//! A [`Ramp`] bound to its phase's length: the same values as [`Ramp::at`] without a division, and
//! their sum over many ticks in one go, which is what lets a phase sleep.

use core::ops::Range;

use crate::{Ramp, RampShape};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Curve {
    ramp: Ramp,
    length: u64,
    method: Method,
}

#[derive(Clone, Copy, Debug)]
enum Method {
    Flat,
    Linear {
        rise: Slope,
    },
    Stepped {
        step: Slope,
        rise: Slope,
    },
    /// The phase is too long for a [`Slope`].
    Wide,
}

/// `x * top / bottom`, rounded down; exact while `x <= bottom < 2^32`.
#[derive(Clone, Copy, Debug)]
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
}

impl Curve {
    /// The ramp has passed the load checks, and `length` is above 0.
    pub fn new(ramp: Ramp, length: u64) -> Self {
        let height = ramp.to.abs_diff(ramp.from);
        let method = match (u32::try_from(length), ramp.shape) {
            _ if height == 0 => Method::Flat,
            (Err(_), _) => Method::Wide,
            (Ok(length), RampShape::Linear) => Method::Linear {
                rise: Slope::new(height, length),
            },
            (Ok(length), RampShape::Stepped(steps)) => Method::Stepped {
                step: Slope::new(steps, length),
                rise: Slope::new(height, steps - 1),
            },
        };
        Self {
            ramp,
            length,
            method,
        }
    }

    /// `elapsed` is below the length.
    #[inline]
    pub fn at(&self, elapsed: u64) -> u32 {
        let moved = match self.method {
            Method::Flat => 0,
            Method::Linear { rise } => rise.times(elapsed),
            Method::Stepped { step, rise } => rise.times(step.times(elapsed)),
            Method::Wide => return self.ramp.at(elapsed, self.length) as u32,
        } as u32;
        let from = self.ramp.from as u32;
        if self.rises() {
            from + moved
        } else {
            from - moved
        }
    }

    #[inline]
    pub fn rises(&self) -> bool {
        self.ramp.to > self.ramp.from
    }

    /// The sum of the values on `ticks`, which lie within the phase. It saturates.
    pub fn sum(&self, ticks: Range<u64>) -> u64 {
        let count = u128::from(ticks.end - ticks.start);
        let level = count * self.ramp.from as u128;
        let total = match (self.method, self.ramp.shape) {
            (Method::Flat, _) => level,
            (_, RampShape::Stepped(steps)) => self.sum_steps(ticks, steps),
            (_, RampShape::Linear) => {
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
    use crate::random::Stream;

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
}

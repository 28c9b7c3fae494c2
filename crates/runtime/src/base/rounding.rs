//! From an exact value to what a field holds: draws, and the rounding of each sort of field.

use super::random::Stream;
use super::{ONE, Ratio};

/// The ends of a draw, kept to draw between many times.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Between {
    pub low: Ratio,
    pub high: Ratio,
    pub fine: bool,
}

impl Between {
    pub fn exactly(value: Ratio) -> Self {
        Self {
            low: value,
            high: value,
            fine: true,
        }
    }

    /// Gives `low` if the ends are reversed, or a whole draw has no integer between them.
    #[inline]
    pub fn draw(self, stream: &mut Stream) -> Ratio {
        if self.low == self.high {
            self.low
        } else {
            self.draw_between(stream)
        }
    }

    #[inline(never)]
    fn draw_between(self, stream: &mut Stream) -> Ratio {
        let (first, last) = (self.low.ceil(), self.high.floor());
        if self.low >= self.high || (!self.fine && first > last) {
            self.low
        } else if self.fine {
            let share = Ratio::from_fixed(stream.between(0, ONE.into()) as i32);
            self.low + (self.high - self.low) * share
        } else {
            stream.between(first, last).into()
        }
    }
}

/// Counts and caps are floored.
#[inline]
pub(crate) fn to_count(value: Ratio) -> u32 {
    value.floor().clamp(0, u32::MAX.into()) as u32
}

/// Durations round to the nearest tick.
#[inline]
pub(crate) fn to_ticks(value: Ratio) -> u64 {
    value.round().max(0) as u64
}

/// A value for a ramp or an order's speed.
#[inline]
pub(crate) fn to_fixed(value: Ratio) -> i32 {
    value.to_fixed().clamp(0, i32::MAX.into()) as i32
}

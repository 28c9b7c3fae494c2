//! Fractions, and how ids and counts say that there is none.

use wavesmith::Ratio;

/// An id or a count that is absent, or has no limit.
pub const WAVESMITH_ABSENT: i32 = -1;

/// 1 in the 16.16 fixed point of an order's `speed`.
pub const WAVESMITH_ONE: i32 = 65536;

const _: () = assert!(WAVESMITH_ONE == wavesmith::ONE);
const _: () = assert!(WAVESMITH_ABSENT == wavesmith::NO_SPOT as i32);

/// An exact fraction, in its lowest terms.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WavesmithRatio {
    /// It has the sign.
    pub numerator: i64,
    /// Above 0.
    pub denominator: i64,
}

impl From<Ratio> for WavesmithRatio {
    fn from(ratio: Ratio) -> Self {
        Self {
            numerator: ratio.numerator(),
            denominator: ratio.denominator(),
        }
    }
}

pub(crate) fn id(index: usize) -> i32 {
    index.try_into().unwrap_or(WAVESMITH_ABSENT)
}

pub(crate) fn count_or_absent(count: Option<impl Into<u64>>) -> i64 {
    count.map_or(WAVESMITH_ABSENT.into(), |count| {
        count.into().try_into().unwrap_or(i64::MAX)
    })
}

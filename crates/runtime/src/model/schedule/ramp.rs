/// A value that changes over a phase, in 16.16 fixed point: [`ONE`](crate::ONE) is 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub struct Ramp {
    /// The value on the first tick.
    pub from: i32,
    /// The value that it heads for.
    pub to: i32,
    /// How it gets there.
    #[cfg_attr(
        feature = "serde",
        serde(default, skip_serializing_if = "crate::base::omit::is_default")
    )]
    pub shape: RampShape,
}

/// How a [`Ramp`] moves between its ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case", deny_unknown_fields)
)]
pub enum RampShape {
    /// A little each tick, stopping just short of the end value.
    #[default]
    Linear,
    /// In this many steps of equal length, at least 2; the last is the end value.
    Stepped(u32),
}

impl Ramp {
    /// A value that does not change.
    pub const fn flat(value: i32) -> Self {
        Self::linear(value, value)
    }

    /// A straight line from one value toward another.
    pub const fn linear(from: i32, to: i32) -> Self {
        Self {
            from,
            to,
            shape: RampShape::Linear,
        }
    }

    /// A staircase from one value to another.
    pub const fn stepped(from: i32, to: i32, steps: u32) -> Self {
        Self {
            from,
            to,
            shape: RampShape::Stepped(steps),
        }
    }

    /// The value after `elapsed` ticks of a phase of `length` ticks. Past the end, it is `to`.
    ///
    /// ```
    /// use wavesmith::Ramp;
    ///
    /// assert_eq!(Ramp::linear(0, 100).at(9, 10), 90);
    /// assert_eq!(Ramp::stepped(0, 100, 2).at(9, 10), 100);
    /// ```
    pub fn at(&self, elapsed: u64, length: u64) -> i32 {
        self.shape
            .between([self.from.into(), self.to.into()], elapsed, length) as i32
    }
}

impl RampShape {
    /// As [`Ramp::at`]. Ends that do not fit 32 bits must not be negative.
    pub(crate) fn between(self, [from, to]: [i64; 2], elapsed: u64, length: u64) -> i64 {
        if length == 0 {
            return from;
        }
        let (elapsed, length) = (i128::from(elapsed.min(length)), i128::from(length));
        let (done, whole) = match self {
            Self::Linear => (elapsed, length),
            Self::Stepped(0 | 1) => return from,
            Self::Stepped(steps) => {
                let steps = i128::from(steps);
                ((elapsed * steps / length).min(steps - 1), steps - 1)
            }
        };
        let from = i128::from(from);
        (from + (i128::from(to) - from) * done / whole) as i64
    }
}

//! Signals that the simulated game sets from the state of play.

use wavesmith::authoring::{Expr, Op, Unit};
use wavesmith::{Director, Ratio, Signal};

/// A signal, and the value that it gets before every tick.
#[derive(Clone, Debug)]
pub(crate) struct LiveSignal {
    signal: Signal,
    value: Expr,
    /// Whether its value can change on a tick on which nothing happens.
    reads_clock: bool,
}

impl LiveSignal {
    pub(crate) fn new(signal: Signal, value: Expr) -> Self {
        let reads_clock = value
            .ops
            .iter()
            .any(|op| matches!(op, Op::Time | Op::Distance));
        Self {
            signal,
            value,
            reads_clock,
        }
    }

    pub(crate) fn signal(&self) -> Signal {
        self.signal
    }

    pub(crate) fn ops(&self) -> &[Op] {
        &self.value.ops
    }

    pub(super) fn apply(&self, director: &mut Director) {
        director.set_signal(self.signal, self.value(director));
    }

    /// Whether the next tick must be played for its sake.
    pub(super) fn is_due(&self, director: &Director) -> bool {
        self.reads_clock || director.signal(self.signal) != Some(self.value(director))
    }

    fn value(&self, director: &Director) -> Ratio {
        let value = director.top_level_value_of(&self.value);
        match director.level().blueprint().signals[self.signal].unit {
            Unit::Duration => value.round().into(),
            _ => value,
        }
    }
}

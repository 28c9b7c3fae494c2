//! Reads the level's expressions as they are now, and keeps track of the signals that an answer depends on.

use std::collections::BTreeSet;

use wavesmith::authoring::{Expr, Op, Unit};
use wavesmith::{Activity, Director, Ratio, Signal};

use crate::{Clock, Wording};

/// Where an expression is read, which decides what `time` and `round` mean.
#[derive(Clone, Copy)]
pub(super) enum Frame {
    Activity(Activity),
    TopLevel,
}

pub(super) struct Values<'a> {
    director: &'a Director,
    involved: BTreeSet<Signal>,
    /// Those whose values some label has already given.
    shown: BTreeSet<Signal>,
}

impl<'a> Values<'a> {
    pub(super) fn new(director: &'a Director) -> Self {
        Self {
            director,
            involved: BTreeSet::new(),
            shown: BTreeSet::new(),
        }
    }

    /// Notes the signals of an expression that the answer mentions.
    pub(super) fn involve(&mut self, ops: &[Op]) {
        self.involved.extend(ops.iter().filter_map(|op| match *op {
            Op::Signal(signal) => Some(signal),
            _ => None,
        }));
    }

    /// Notes that a label gives the value of an expression, which matters if that is only a signal.
    pub(super) fn mark_shown(&mut self, ops: &[Op]) {
        if let [Op::Signal(signal)] = *ops {
            self.shown.insert(signal);
        }
    }

    /// The present value, or `None` if it is random.
    pub(super) fn read(&self, ops: &[Op], frame: Frame) -> Option<Ratio> {
        let expr = Some(Expr::from(ops.to_vec())).filter(|expr| !expr.draws())?;
        Some(match frame {
            Frame::Activity(activity) => self.director.value_of(&expr, activity),
            Frame::TopLevel => self.director.top_level_value_of(&expr),
        })
    }

    /// As [`read`](Self::read), in words.
    pub(super) fn text(&self, ops: &[Op], unit: Unit, frame: Frame) -> Option<String> {
        let (value, level) = (self.read(ops, frame)?, self.director.level());
        Some(match ops {
            [Op::Health(_)] => format!("{}%", (value * 100.into()).round()),
            // The clocks are already on the next tick, and `5.02s` would only puzzle someone who asked about 5s.
            [Op::Time | Op::Held(_)] => Clock::of(level).rough_length(value.floor().max(0) as u64),
            _ => Wording(level).amount(value, unit),
        })
    }

    /// Such as "`players` is 3, `alarm` is false"; `None` if no signal is left to mention.
    pub(super) fn signals(&self) -> Option<String> {
        let level = self.director.level();
        let describe = |&signal: &Signal| {
            let unit = level.blueprint().signals[signal].unit;
            let value = self.text(&[Op::Signal(signal)], unit, Frame::TopLevel)?;
            Some(format!("`{}` is {value}", level.signal_name(signal)))
        };
        let all = Vec::from_iter(self.involved.difference(&self.shown).filter_map(describe));
        (!all.is_empty()).then(|| all.join(", "))
    }
}

/// The steps of the operand whose last step is at `last`.
pub(super) fn operand(ops: &[Op], last: usize) -> &[Op] {
    let (mut start, mut missing) = (last, ops[last].arity());
    while missing > 0 {
        start -= 1;
        missing += ops[start].arity();
        missing -= 1;
    }
    &ops[start..=last]
}

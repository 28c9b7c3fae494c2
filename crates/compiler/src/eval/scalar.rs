//! The result of evaluating an expression: a fixed value, or the steps by which the runtime computes one.

use wavesmith::Ratio;
use wavesmith::authoring::{Op, Unit};

use crate::Location;

/// A number, duration, rate or condition. Durations count ticks, and rates things a tick.
#[derive(Clone, Debug)]
pub(crate) struct Scalar {
    pub unit: Unit,
    /// Whether a draw with this as one of its ends may give fractions.
    pub fine: bool,
    pub form: Form,
}

#[derive(Clone, Debug)]
pub(crate) enum Form {
    Fixed(Ratio),
    /// In postfix order, each with the location of the subexpression that it completes.
    Computed(Vec<(Op, Location)>),
}

impl Scalar {
    pub fn fixed(unit: Unit, value: Ratio) -> Self {
        Self {
            unit,
            fine: !value.is_whole(),
            form: Form::Fixed(value),
        }
    }

    pub fn reading(unit: Unit, op: Op, at: Location) -> Self {
        Self {
            unit,
            fine: false,
            form: Form::Computed(vec![(op, at)]),
        }
    }

    pub fn value(&self) -> Option<Ratio> {
        match self.form {
            Form::Fixed(value) => Some(value),
            Form::Computed(_) => None,
        }
    }

    /// How many steps the runtime takes to compute it; none if it is fixed.
    pub fn steps(&self) -> usize {
        self.located_ops().len()
    }

    /// What the runtime does to compute it.
    pub fn ops(&self) -> impl Iterator<Item = Op> {
        self.located_ops().iter().map(|&(op, _)| op)
    }

    /// Where the first step that passes `test` is written.
    pub fn find_step(&self, test: impl Fn(Op) -> bool) -> Option<Location> {
        self.located_ops()
            .iter()
            .find_map(|&(op, at)| test(op).then_some(at))
    }

    fn located_ops(&self) -> &[(Op, Location)] {
        match &self.form {
            Form::Fixed(_) => &[],
            Form::Computed(steps) => steps,
        }
    }

    /// Its step, if it has exactly one.
    pub fn only_op(&self) -> Option<Op> {
        match &self.form {
            Form::Computed(steps) if steps.len() == 1 => Some(steps[0].0),
            _ => None,
        }
    }

    pub fn into_steps(self, at: Location) -> Vec<(Op, Location)> {
        match self.form {
            Form::Fixed(value) => vec![(Op::Number(value), at)],
            Form::Computed(steps) => steps,
        }
    }

    /// Applies an operator that takes one value.
    pub fn apply(self, op: Op, unit: Unit, at: Location) -> Self {
        let fine = self.fine;
        let form = match self.value().and_then(|value| op.apply(value, value)) {
            Some(value) => Form::Fixed(value),
            None => {
                let mut steps = self.into_steps(at);
                steps.push((op, at));
                Form::Computed(steps)
            }
        };
        Self { unit, fine, form }
    }

    /// Applies an operator to two values, each with its location.
    pub fn join(operands: [(Self, Location); 2], op: Op, unit: Unit, at: Location) -> Self {
        let [(left, left_at), (right, right_at)] = operands;
        let mut fine = left.fine || right.fine;
        let both = left.value().zip(right.value());
        let form = match both.and_then(|(left, right)| op.apply(left, right)) {
            Some(value) => {
                fine |= !value.is_whole();
                Form::Fixed(value)
            }
            None => {
                let mut steps = left.into_steps(left_at);
                steps.extend(right.into_steps(right_at));
                steps.push((op, at));
                Form::Computed(steps)
            }
        };
        Self { unit, fine, form }
    }
}

//! From expressions to exact values, with units checked. What is constant is worked out here, and the rest
//! becomes steps for the runtime.
//!
//! Every reader gives `None` for a value that is wrong, once it has been reported, and its callers say no more.

mod amounts;
mod builtins;
mod constants;
mod lengths;
mod literal;
mod mismatch;
mod operators;
mod scalar;

use std::fmt;

use wavesmith::Ratio;
use wavesmith::authoring::{Op, Unit};
use wavesmith_syntax::{Expr, ExprKind, Number, UnaryOp};

use crate::{FileId, Location};

pub(crate) use amounts::Amount;
pub(crate) use builtins::is_builtin_value;
pub(crate) use constants::Binding;
pub(crate) use lengths::AXES;

/// An expression, and where it stands.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Node<'a> {
    pub expr: &'a Expr,
    pub file: FileId,
    /// The name of the constant that led here. It takes the blame, since the constant is sound in itself.
    pub via: Option<Location>,
    pub role: Role<'a>,
}

/// What a message calls the thing that a value is for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Role<'a> {
    Word(&'a str),
    Phrase(&'static str),
}

impl fmt::Display for Role<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Word(word) => write!(f, "`{word}`"),
            Self::Phrase(phrase) => f.write_str(phrase),
        }
    }
}

impl<'a> Node<'a> {
    pub fn new(file: FileId, expr: &'a Expr, role: Role<'a>) -> Self {
        Self {
            expr,
            file,
            via: None,
            role,
        }
    }

    pub fn kind(self) -> &'a ExprKind {
        &self.expr.kind
    }

    /// Where a mistake in its use is shown.
    pub fn at(self) -> Location {
        self.via.unwrap_or(self.written_at())
    }

    pub fn written_at(self) -> Location {
        self.file.at(self.expr.span)
    }

    pub fn child(self, expr: &'a Expr) -> Self {
        Self { expr, ..self }
    }

    pub fn in_role(self, role: Role<'a>) -> Self {
        Self { role, ..self }
    }

    /// The number that it is, apart from a sign.
    pub fn literal(self) -> Option<Number> {
        match self.kind() {
            ExprKind::Number(number) => Some(*number),
            ExprKind::Unary {
                op: UnaryOp::Negate,
                operand,
            } => self.child(operand).literal(),
            _ => None,
        }
    }
}

/// A number, duration, rate or condition. Durations count ticks, and rates things a tick.
#[derive(Clone, Debug)]
pub(crate) struct Scalar {
    pub unit: Unit,
    /// Whether a draw that it bounds may give fractions.
    pub fine: bool,
    pub form: Form,
}

#[derive(Clone, Debug)]
pub(crate) enum Form {
    Fixed(Ratio),
    /// In postfix order, each with the text whose value it gives.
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

    /// How many steps the runtime takes to work it out; none if it is fixed.
    pub fn steps(&self) -> usize {
        match &self.form {
            Form::Fixed(_) => 0,
            Form::Computed(steps) => steps.len(),
        }
    }

    /// What it reads, if it does nothing else.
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

    /// Applies an operator to two values, each with its place.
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

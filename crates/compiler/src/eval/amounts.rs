//! Values for fields: rounded, and checked against the range that the field can hold.

use wavesmith::Ratio;
use wavesmith::authoring::{Op, Unit};
use wavesmith_syntax::ExprKind;

use super::{Evaluator, Form, Node, Scalar};
use crate::report::Reports;
use crate::suggest::did_you_mean;
use crate::words::quantity;
use crate::{Code, Location};

/// The type and range of a field that the runtime may compute.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Amount {
    /// Floored, and at least this.
    Count(u32),
    /// A duration, rounded to ticks.
    Wait,
    /// A duration above 0.
    Period,
    /// A speed, in 16.16 fixed point.
    Factor,
    /// A number that is not negative, kept exact.
    Exact,
    /// Anything of this unit.
    Any(Unit),
}

impl Amount {
    pub const CONDITION: Self = Self::Any(Unit::Condition);

    fn unit(self) -> Unit {
        match self {
            Self::Count(_) | Self::Factor | Self::Exact => Unit::Number,
            Self::Wait | Self::Period => Unit::Duration,
            Self::Any(unit) => unit,
        }
    }
}

impl<'a> Evaluator<'a> {
    /// A value for a field. Its fixed parts are rounded and range-checked here, and the rest by the runtime.
    pub(crate) fn amount(&mut self, node: Node<'a>, amount: Amount) -> Option<Scalar> {
        let mut scalar = self.typed(node, amount.unit())?;
        if let Amount::Count(least) = amount {
            self.record_count(node, least);
        }
        match &mut scalar.form {
            Form::Fixed(value) => *value = self.fit(node, node.at(), *value, amount)?,
            Form::Computed(steps) => {
                if let Some((draw @ (Op::DrawWhole | Op::DrawFine), _)) = steps.last_mut() {
                    match amount {
                        Amount::Count(_) => *draw = Op::DrawWhole,
                        Amount::Factor => *draw = Op::DrawFine,
                        _ => {}
                    }
                }
                if let [(Op::Number(low), low_at), (Op::Number(high), high_at), _] = &mut steps[..]
                {
                    *low = self.fit(node, *low_at, *low, amount)?;
                    *high = self.fit(node, *high_at, *high, amount)?;
                }
            }
        }
        Some(scalar)
    }

    fn fit(&mut self, node: Node<'a>, at: Location, value: Ratio, amount: Amount) -> Option<Ratio> {
        let (fitted, least, most) = match amount {
            Amount::Any(_) => return Some(value),
            Amount::Count(least) => (value.floor().into(), least.into(), u32::MAX.into()),
            Amount::Wait | Amount::Period => (value.round().into(), Ratio::ZERO, i64::MAX.into()),
            Amount::Exact => (value, Ratio::ZERO, u32::MAX.into()),
            Amount::Factor => (value, Ratio::ZERO, Ratio::from_fixed(i32::MAX)),
        };
        let rule = if value < least && least == Ratio::ZERO {
            "cannot be negative".to_owned()
        } else if value < least {
            format!("must be at least {least}")
        } else if amount == Amount::Period && value == Ratio::ZERO {
            "must be at least one tick".to_owned()
        } else if fitted > most && amount == Amount::Factor {
            "must be below 32,768".to_owned()
        } else if fitted > most {
            "must be at most 4,294,967,295".to_owned()
        } else {
            if amount.unit() == Unit::Duration && fitted == Ratio::ZERO && value > Ratio::ZERO {
                self.warn_no_ticks(at);
            }
            return Some(fitted);
        };
        self.out_of_range(node, at, value, amount.unit(), &rule)
    }

    pub(crate) fn out_of_range<T>(
        &mut self,
        node: Node<'a>,
        at: Location,
        value: Ratio,
        unit: Unit,
        rule: &str,
    ) -> Option<T> {
        let mut message = format!("{} {rule}", node.role);
        if node.via.is_some() || (node.literal().is_none() && at == node.at()) {
            message += &format!(
                ", but this is {}",
                quantity(value, unit, self.units.tick_rate)
            );
        }
        self.fail(Code::OutOfRange.error(at, message))
    }

    fn warn_no_ticks(&mut self, at: Location) {
        let message = format!("{} rounds to 0 ticks", self.quote(at));
        let help = format!(
            "at {} ticks a second, the shortest time is `1t`",
            self.units.tick_rate
        );
        self.report(
            Code::RoundsToZero
                .warning(at, message)
                .with_help(help)
                .with_fix("write `1t`", at, "1t"),
        );
    }

    fn fixed_amount(&mut self, node: Node<'a>, amount: Amount) -> Option<u64> {
        let scalar = self.amount(node, amount)?;
        Some(self.require_fixed(node, &scalar)?.floor() as u64)
    }

    /// A fixed count or cap, floored.
    pub(crate) fn count(&mut self, node: Node<'a>) -> Option<u32> {
        Some(self.fixed_amount(node, Amount::Count(0))? as u32)
    }

    /// As [`count`](Self::count), but a literal fraction is an error instead of being floored.
    pub(crate) fn whole(&mut self, node: Node<'a>) -> Option<u32> {
        let written = self.follow_constant(node)?;
        let may_be_fraction = written.literal().is_some() && !written.is_digits();
        if may_be_fraction && !self.fixed(node, Unit::Number)?.is_whole() {
            let (role, text) = (node.role, self.quote(written.written_at()));
            let message = format!("{role} needs a whole number, but {text} is a fraction");
            let mut error = Code::NotWhole.error(node.at(), message);
            if matches!(role, super::Role::Word("weight")) {
                error = error.with_help(
                    "weights are relative to each other, so for 25% and 75%, write 25 and 75",
                );
            }
            return self.fail(error);
        }
        self.count(node)
    }

    /// A fixed duration.
    pub(crate) fn ticks(&mut self, node: Node<'a>) -> Option<u64> {
        self.fixed_amount(node, Amount::Wait)
    }

    /// A fixed `true` or `false`.
    pub(crate) fn switch(&mut self, node: Node<'a>) -> Option<bool> {
        let meant = match self.sources.slice(node.at()) {
            _ if matches!(node.kind(), ExprKind::Name(name) if self.is_value(node.site, name)) => {
                None
            }
            "1" | "yes" | "on" => Some("true"),
            "0" | "no" | "off" => Some("false"),
            _ => None,
        };
        let Some(meant) = meant else {
            return Some(self.fixed(node, Unit::Condition)? != Ratio::ZERO);
        };
        let message = format!(
            "{} is `true` or `false`, not {}",
            node.role,
            self.quote(node.at())
        );
        self.fail(did_you_mean(
            Code::UnknownWord.error(node.at(), message),
            meant,
        ))
    }

    /// A fixed span of time. Without an end, it lasts for ever.
    pub(crate) fn time_span(&mut self, node: Node<'a>) -> Option<(u64, u64)> {
        let node = self.follow_constant(node)?;
        let ExprKind::Range { start, end, .. } = node.kind() else {
            return self.wrong_range_operator(node, "a span such as `10s..1min`", &[".."]);
        };
        let start = node.child(start);
        let Some(end) = end.as_deref().map(|end| node.child(end)) else {
            return Some((self.ticks(start)?, u64::MAX));
        };
        self.ends([start, end], Unit::Duration)?;
        let [start, end] = [start, end].map(|it| self.ticks(it));
        start.zip(end)
    }
}

impl Scalar {
    /// The two ends of a value that is fixed, or is a draw between two that are.
    pub fn bounds(&self) -> Option<(Ratio, Ratio)> {
        match &self.form {
            Form::Fixed(value) => Some((*value, *value)),
            Form::Computed(steps) => match steps[..] {
                [(Op::Number(low), _), (Op::Number(high), _), _] => Some((low, high)),
                _ => None,
            },
        }
    }
}

//! Operators between two values, and the units that they allow.

use wavesmith::Ratio;
use wavesmith::authoring::{Op, Unit};
use wavesmith_syntax::{BinaryOp, Span};

use super::mismatch::hyphenated;
use super::{Form, Node, Role, Scalar};
use crate::Diagnostic;
use crate::lower::{Lowerer, did_you_mean};
use crate::words::unit_noun;

impl<'a> Lowerer<'a> {
    pub(super) fn binary(
        &mut self,
        node: Node<'a>,
        operator: BinaryOp,
        op_span: Span,
        sides: [Node<'a>; 2],
    ) -> Option<Scalar> {
        let role = Role::Word(self.sources.slice(node.file.at(op_span)));
        let sides = sides.map(|side| side.in_role(role));
        let op = runtime_op(operator);
        if let Some(error) = self.misspelt_rate(node, sides).filter(|_| op == Op::Divide) {
            return self.fail(error);
        }
        let (values, unit) = match op {
            Op::And | Op::Or => (self.ends(sides, Unit::Condition)?, Unit::Condition),
            Op::Multiply | Op::Divide => self.product(node, op, sides)?,
            _ => {
                let values = self.alike(node, sides)?;
                let unit = values[0].unit;
                if unit == Unit::Condition && !matches!(op, Op::Equal | Op::NotEqual) {
                    return self.wrong_unit(sides[0], unit, Unit::Number, None);
                }
                self.check_health(sides, &values);
                match op {
                    Op::Add | Op::Subtract | Op::Modulo => (values, unit),
                    _ => (on_whole_ticks(values), Unit::Condition),
                }
            }
        };
        self.check_hyphen(node, &values);
        let [left, right] = values;
        if matches!(op, Op::Divide | Op::Modulo) && right.value() == Some(Ratio::ZERO) {
            let at = sides[1].at();
            return self.fail(
                Diagnostic::error("divide-by-zero", at, "this divides by zero")
                    .with_help(format!("what follows {role} must not be 0")),
            );
        }
        let operands = [(left, sides[0].at()), (right, sides[1].at())];
        Some(Scalar::join(operands, op, unit, node.at()))
    }

    /// Warns of `20-30`, which is -10.
    fn check_hyphen(&mut self, node: Node<'a>, [low, high]: &[Scalar; 2]) {
        let Some([first, second]) = hyphenated(node.expr).filter(|_| low.value() < high.value())
        else {
            return;
        };
        let between = node.file.at(Span::new(first.span.end, second.span.start));
        let [first, second] = [first, second].map(|end| self.sources.slice(node.file.at(end.span)));
        let (joint, purpose) = match node.role {
            Role::Word("near") => ("..", "everything from one up to the other"),
            _ => (" to ", "a random pick between the two"),
        };
        let meant = format!("`{first}{joint}{second}`");
        let message = format!("`{first}-{second}` subtracts {second} from {first}");
        self.report(
            Diagnostic::warning("hyphen-range", node.written_at(), message)
                .with_help(format!("write {meant} for {purpose}"))
                .with_fix(format!("write {meant}"), between, joint),
        );
    }

    /// Warns of `health(x) < 50`, which always holds.
    fn check_health(&mut self, sides: [Node<'a>; 2], values: &[Scalar; 2]) {
        for (health, other) in [(0, 1), (1, 0)] {
            let (at, text) = (sides[other].at(), self.sources.slice(sides[other].at()));
            if matches!(values[health].only_op(), Some(Op::Health(_)))
                && matches!(text.parse::<u32>(), Ok(2..))
            {
                let message =
                    format!("health is a share from 0% to 100%, and `{text}` means {text}00%");
                let warning = Diagnostic::warning("missing-percent", at, message);
                self.report(did_you_mean(warning, &format!("{text}%")));
            }
        }
    }

    fn product(
        &mut self,
        node: Node<'a>,
        op: Op,
        sides: [Node<'a>; 2],
    ) -> Option<([Scalar; 2], Unit)> {
        let [left, right] = sides.map(|side| self.quantity(side));
        let (left, right) = (left?, right?);
        let power = |unit| i8::from(unit == Unit::Duration) - i8::from(unit == Unit::Rate);
        let (sign, verb) = match op {
            Op::Multiply => (1, "multiplied"),
            _ => (-1, "divided"),
        };
        let unit = match power(left.unit) + sign * power(right.unit) {
            0 => Unit::Number,
            1 => Unit::Duration,
            -1 => Unit::Rate,
            _ => {
                let (left, right) = (unit_noun(left.unit), unit_noun(right.unit));
                let message = format!("{left} cannot be {verb} by {right}");
                return self.fail(
                    Diagnostic::error("wrong-unit", node.at(), message)
                        .with_help("make one side a plain number, as in `2 * 30s`"),
                );
            }
        };
        Some(([left, right], unit))
    }

    /// Two values of one unit, whichever it is.
    pub(crate) fn alike(&mut self, node: Node<'a>, sides: [Node<'a>; 2]) -> Option<[Scalar; 2]> {
        let [left, right] = sides.map(|side| self.scalar(side));
        let values = [left?, right?];
        self.same_unit(node, sides, [values[0].unit, values[1].unit])?;
        Some(values)
    }

    pub(super) fn same_unit(
        &mut self,
        node: Node<'a>,
        sides: [Node<'a>; 2],
        units: [Unit; 2],
    ) -> Option<()> {
        if units[0] == units[1] {
            return Some(());
        }
        for (bare, other) in [(0, 1), (1, 0)] {
            if self.lacks_unit(sides[bare], units[other]) {
                return self.wrong_unit(sides[bare], units[bare], units[other], Some(sides[other]));
            }
        }
        let ([left, right], role) = (units.map(unit_noun), sides[0].role);
        let message = format!("{role} needs two values of one unit, but has {left} and {right}");
        let mut error = Diagnostic::error("wrong-unit", node.at(), message)
            .with_label(sides[0].at(), left)
            .with_label(sides[1].at(), right);
        if units.contains(&Unit::Number) && units.contains(&Unit::Duration) {
            error = error.with_help("multiply a number by `1s` to make a duration of it");
        }
        self.fail(error)
    }
}

/// `time` counts whole ticks, so a duration that it is compared with rounds as it does in a field. Otherwise
/// `time == 25ms` would never hold.
fn on_whole_ticks(mut values: [Scalar; 2]) -> [Scalar; 2] {
    for (clock, other) in [(0, 1), (1, 0)] {
        if values[clock].only_op() == Some(Op::Time)
            && let Form::Fixed(ticks) = &mut values[other].form
        {
            *ticks = ticks.round().into();
        }
    }
    values
}

fn runtime_op(operator: BinaryOp) -> Op {
    match operator {
        BinaryOp::Or => Op::Or,
        BinaryOp::And => Op::And,
        BinaryOp::Less => Op::Less,
        BinaryOp::LessOrEqual => Op::LessOrEqual,
        BinaryOp::Equal => Op::Equal,
        BinaryOp::NotEqual => Op::NotEqual,
        BinaryOp::GreaterOrEqual => Op::GreaterOrEqual,
        BinaryOp::Greater => Op::Greater,
        BinaryOp::Add => Op::Add,
        BinaryOp::Subtract => Op::Subtract,
        BinaryOp::Multiply => Op::Multiply,
        BinaryOp::Divide => Op::Divide,
        BinaryOp::Modulo => Op::Modulo,
    }
}

//! Operators between two values, and the units that they allow.

use wavesmith::Ratio;
use wavesmith::authoring::{Op, Unit};
use wavesmith_syntax::{BinaryOp, ExprKind, Span};

use super::mismatch::hyphenated;
use super::unit_advice::{lacks_unit, with_unit_fix};
use super::{Evaluator, Form, Node, Role, Scalar};
use crate::Code;
use crate::report::Reports;
use crate::suggest::did_you_mean;
use crate::words::unit_noun;

impl<'a> Evaluator<'a> {
    /// `a + b - c` is a tree as deep as it is long, so its left operands are followed in a loop, not by recursion.
    pub(super) fn binary(&mut self, node: Node<'a>) -> Option<Scalar> {
        let (mut links, mut first) = (Vec::new(), node);
        while let ExprKind::Binary {
            op,
            op_span,
            left,
            right,
        } = first.kind()
        {
            let role = Role::Word(self.sources.slice(node.site.at(*op_span)));
            let sides = [left, right].map(|side| node.child(side).in_role(role));
            links.push((first, runtime_op(*op), sides));
            first = sides[0];
        }
        self.count_copies_if_named(node, links.len())?;
        let (node, op, sides) = links.pop()?;
        let mut value = self.first_link(node, op, sides);
        for (node, op, sides) in links.into_iter().rev() {
            value = self.link(node, op, sides, value);
        }
        value
    }

    /// Reads an operator's right side, and applies it to the value of its left.
    fn link(
        &mut self,
        node: Node<'a>,
        op: Op,
        sides: [Node<'a>; 2],
        left: Option<Scalar>,
    ) -> Option<Scalar> {
        let left = left.and_then(|left| self.operand(sides[0], op, left));
        if self.is_vector(sides[1]) {
            self.follow_constant(sides[1]);
            return left.and_then(|_| self.vector_operand(node, sides));
        }
        let right = self.scalar_for(sides[1], operand_noun(op))?;
        let right = self.operand(sides[1], op, right)?;
        self.combine(node, op, sides, [left?, right])
    }

    /// Checks one operand's unit, as far as that does not depend on the other operand.
    fn operand(&mut self, node: Node<'a>, op: Op, value: Scalar) -> Option<Scalar> {
        let wanted = match (op, value.unit == Unit::Condition) {
            (Op::And | Op::Or, false) => Unit::Condition,
            (Op::Multiply | Op::Divide, true) => Unit::Number,
            _ => return Some(value),
        };
        self.wrong_unit(node, value.unit, wanted, None)
    }

    fn first_link(&mut self, node: Node<'a>, op: Op, sides: [Node<'a>; 2]) -> Option<Scalar> {
        if let Some(error) = self.misspelt_rate(node, sides).filter(|_| op == Op::Divide) {
            return self.fail(error);
        }
        if self.is_vector(sides[0]) {
            return self.vector_operand(node, sides);
        }
        let left = self.scalar_for(sides[0], operand_noun(op));
        self.link(node, op, sides, left)
    }

    fn combine(
        &mut self,
        node: Node<'a>,
        op: Op,
        sides: [Node<'a>; 2],
        values: [Scalar; 2],
    ) -> Option<Scalar> {
        let (role, units) = (sides[0].role, [values[0].unit, values[1].unit]);
        let (values, unit) = match op {
            Op::And | Op::Or => (values, Unit::Condition),
            Op::Multiply | Op::Divide => (values, self.product_unit(node, op, units)?),
            _ => {
                self.same_unit(node, sides, units)?;
                if units[0] == Unit::Condition && !matches!(op, Op::Equal | Op::NotEqual) {
                    return self.wrong_unit(sides[0], Unit::Condition, Unit::Number, None);
                }
                self.check_health(sides, &values);
                match op {
                    Op::Add | Op::Subtract | Op::Modulo => (values, units[0]),
                    _ => {
                        if values.iter().any(|it| it.value().is_none()) {
                            self.comparisons.insert(node.written_at(), units[0]);
                        }
                        (sides.into_iter().zip(&values))
                            .for_each(|(side, value)| self.record_formula(side, value));
                        (on_whole_ticks(values), Unit::Condition)
                    }
                }
            }
        };
        self.check_hyphen(node, &values);
        let [left, right] = values;
        if matches!(op, Op::Divide | Op::Modulo)
            && right.value() == Some(Ratio::ZERO)
            && !self.is_unread
        {
            let at = sides[1].at();
            return self.fail(
                Code::DivideByZero
                    .error(at, "this divides by zero")
                    .with_help(format!("what follows {role} must not be 0")),
            );
        }
        let operands = [(left, sides[0].at()), (right, sides[1].at())];
        Some(Scalar::join(operands, op, unit, node.at()))
    }

    /// Reports arithmetic on vectors, once for the whole expression.
    fn vector_operand<T>(&mut self, node: Node<'a>, sides: [Node<'a>; 2]) -> Option<T> {
        for side in sides {
            self.follow_constant(side)?;
        }
        self.symbols.lose_uses();
        let message = format!("{} does not work on vectors", sides[0].role);
        let error = Code::WrongType.error(node.at(), message);
        self.fail(error.with_help("work out each axis by itself, as in `(10 + 2, 4 * round)`"))
    }

    /// Warns of `20-30`, which is -10.
    fn check_hyphen(&mut self, node: Node<'a>, [low, high]: &[Scalar; 2]) {
        let Some([first, second]) = hyphenated(node.expr).filter(|_| low.value() < high.value())
        else {
            return;
        };
        let between = node.site.at(Span::new(first.span.end, second.span.start));
        let [first, second] = [first, second].map(|end| self.sources.slice(node.site.at(end.span)));
        let (joint, purpose) = match node.role {
            Role::Word("near") => ("..", "everything from one up to the other"),
            _ => (" to ", "a random pick between the two"),
        };
        let meant = format!("`{first}{joint}{second}`");
        let message = format!("`{first}-{second}` subtracts {second} from {first}");
        self.report(
            Code::HyphenRange
                .warning(node.written_at(), message)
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
                let warning = Code::MissingPercent.warning(at, message);
                self.report(did_you_mean(warning, &format!("{text}%")));
            }
        }
    }

    fn product_unit(&mut self, node: Node<'a>, op: Op, [left, right]: [Unit; 2]) -> Option<Unit> {
        let power = |unit| i8::from(unit == Unit::Duration) - i8::from(unit == Unit::Rate);
        let (sign, verb) = match op {
            Op::Multiply => (1, "multiplied"),
            _ => (-1, "divided"),
        };
        let unit = match power(left) + sign * power(right) {
            0 => Unit::Number,
            1 => Unit::Duration,
            -1 => Unit::Rate,
            _ => {
                let (left, right) = (unit_noun(left), unit_noun(right));
                let message = format!("{left} cannot be {verb} by {right}");
                return self.fail(
                    Code::WrongUnit
                        .error(node.at(), message)
                        .with_help("make one side a plain number, as in `2 * 30s`"),
                );
            }
        };
        Some(unit)
    }

    /// Evaluates two values that must have the same unit.
    pub(crate) fn same_unit_pair(
        &mut self,
        node: Node<'a>,
        sides: [Node<'a>; 2],
    ) -> Option<[Scalar; 2]> {
        let (left, right) = (self.scalar(sides[0]), self.scalar(sides[1]));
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
            if lacks_unit(sides[bare], units[other]) {
                return self.wrong_unit(sides[bare], units[bare], units[other], Some(sides[other]));
            }
        }
        let ([left, right], role) = (units.map(unit_noun), sides[0].role);
        let values = match role {
            Role::Word("nth" | "curve") => "values",
            _ => "two values",
        };
        let message = format!("{role} needs {values} of one unit, but has {left} and {right}");
        let mut error = Code::WrongUnit
            .error(node.at(), message)
            .with_label(sides[0].at(), left)
            .with_label(sides[1].at(), right);
        if units.contains(&Unit::Number)
            && units.contains(&Unit::Duration)
            && self.wanted != Some(Unit::Number)
        {
            let number = sides[usize::from(units[1] == Unit::Number)];
            error = with_unit_fix(
                self.sources,
                error.with_help("multiply a number by `1s` to make a duration of it"),
                number,
                "1s",
            );
        }
        self.fail(error)
    }
}

/// `time` and `held` count whole ticks, so a duration that one is compared with rounds as it does in a field. Otherwise
/// `time == 25ms` would never hold.
fn on_whole_ticks(mut values: [Scalar; 2]) -> [Scalar; 2] {
    for (clock, other) in [(0, 1), (1, 0)] {
        if matches!(values[clock].only_op(), Some(Op::Time | Op::Held(_)))
            && let Form::Fixed(ticks) = &mut values[other].form
        {
            *ticks = ticks.round().into();
        }
    }
    values
}

fn operand_noun(op: Op) -> &'static str {
    match op {
        Op::And | Op::Or => unit_noun(Unit::Condition),
        Op::Multiply | Op::Divide => unit_noun(Unit::Number),
        _ => "a single value",
    }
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

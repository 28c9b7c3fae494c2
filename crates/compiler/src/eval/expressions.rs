//! Expressions that give one value.

use wavesmith::Ratio;
use wavesmith::authoring::{Op, Unit};
use wavesmith_syntax::{ExprKind, UnaryOp};

use super::literal;
use super::{Evaluator, Form, Node, Role, Scalar};
use crate::report::Reports;
use crate::words::unit_noun;
use crate::{Code, Diagnostic, Edit, Location, limits};

impl<'a> Evaluator<'a> {
    /// A value of any unit.
    pub(crate) fn scalar(&mut self, node: Node<'a>) -> Option<Scalar> {
        self.scalar_for(node, "a single value")
    }

    /// A value of one unit.
    pub(crate) fn typed(&mut self, node: Node<'a>, unit: Unit) -> Option<Scalar> {
        self.typed_like(node, unit, None)
    }

    /// A value of one unit that is known before the level plays.
    pub(crate) fn fixed(&mut self, node: Node<'a>, unit: Unit) -> Option<Ratio> {
        let scalar = self.typed(node, unit)?;
        self.require_fixed(node, &scalar)
    }

    /// The two ends of a draw, span or ramp.
    pub(crate) fn ends(&mut self, ends: [Node<'a>; 2], unit: Unit) -> Option<[Scalar; 2]> {
        let first = self.typed_like(ends[0], unit, Some(ends[1]));
        let second = self.typed_like(ends[1], unit, Some(ends[0]));
        Some([first?, second?])
    }

    /// `sibling` is a value whose unit a bare number most likely shares.
    fn typed_like(
        &mut self,
        node: Node<'a>,
        unit: Unit,
        sibling: Option<Node<'a>>,
    ) -> Option<Scalar> {
        if let ExprKind::Draw { low, high } = node.kind()
            && unit != Unit::Condition
        {
            let ends = [node.child(low), node.child(high)];
            let values = self.ends(ends, unit)?;
            return (self.draw(node, ends, values)).inspect(|it| self.record_if_notable(node, it));
        }
        let outer = self.wanted.replace(unit);
        let scalar = self.scalar_for(node, unit_noun(unit));
        self.wanted = outer;
        let scalar = scalar?;
        if scalar.unit == unit {
            Some(scalar)
        } else {
            self.wrong_unit(node, scalar.unit, unit, sibling)
        }
    }

    /// All recursion passes through here, so this bounds the stack. `wanted` describes the value in an error message.
    pub(super) fn scalar_for(&mut self, node: Node<'a>, wanted: &str) -> Option<Scalar> {
        if self.depth == limits::DEPTH {
            return self.too_deep(node.at());
        }
        self.depth += 1;
        let scalar = self.read_scalar(node, wanted);
        self.depth -= 1;
        scalar.inspect(|it| self.record_if_notable(node, it))
    }

    pub(crate) fn too_deep<T>(&mut self, at: Location) -> Option<T> {
        let error = Code::TooComplex.error(at, "this value is nested too deeply");
        self.symbols.lose_uses();
        self.fail(error.with_help("write it with fewer operators inside one another"))
    }

    fn read_scalar(&mut self, node: Node<'a>, wanted: &str) -> Option<Scalar> {
        if let Some(measure) = self.measure(node) {
            return measure;
        }
        let arguments = match node.kind() {
            ExprKind::Call { arguments, .. } => arguments.len(),
            _ => 0,
        };
        self.count_copies_if_named(node, 1 + arguments)?;
        let scalar = match node.kind() {
            ExprKind::Number(number) => {
                literal::value(*number, self.units.tick_rate).or_else(|| self.too_large(node))
            }
            ExprKind::Bool(value) => Some(Scalar::fixed(Unit::Condition, (*value).into())),
            ExprKind::Name(name) => match self.named_scalar(node, name)? {
                Ok(scalar) => Some(scalar),
                Err(meant) => self.scalar_for(meant, wanted),
            },
            ExprKind::Call {
                function,
                arguments,
            } => self.call(node, function, arguments),
            ExprKind::Unary { op, operand } => self.unary(node, *op, node.child(operand)),
            ExprKind::Binary { .. } => self.binary(node),
            ExprKind::Draw { low, high } => {
                let ends = [low, high].map(|end| node.child(end).in_role(Role::Word("to")));
                let values = self.same_unit_pair(node, ends)?;
                self.draw(node, ends, values)
            }
            ExprKind::Range { end: Some(_), .. } if wanted != unit_noun(Unit::Condition) => {
                self.wrong_range_operator(node, wanted, &["to"])
            }
            _ => self.wrong_form(node, wanted),
        }?;
        if scalar.steps() > limits::STEPS {
            return self.too_long(node);
        }
        Some(scalar)
    }

    #[cold]
    fn too_large(&mut self, node: Node<'a>) -> Option<Scalar> {
        let message = format!("{} is too large", self.quote(node.at()));
        self.fail(
            Code::OutOfRange
                .error(node.at(), message)
                .with_help("numbers go up to about 9 followed by 18 zeros"),
        )
    }

    fn too_long<T>(&mut self, node: Node<'a>) -> Option<T> {
        let message = "this value has more than 1,000 parts, counting the constants that it uses";
        let error = Code::TooComplex.error(node.at(), message);
        self.fail(error.with_help("each use of a constant counts as a full copy of it"))
    }

    fn unary(&mut self, node: Node<'a>, op: UnaryOp, operand: Node<'a>) -> Option<Scalar> {
        let (op, value) = match op {
            UnaryOp::Not => {
                let operand = operand.in_role(Role::Word("not"));
                (Op::Not, self.typed(operand, Unit::Condition)?)
            }
            UnaryOp::Negate => (Op::Negate, self.quantity(operand.in_role(Role::Word("-")))?),
        };
        let unit = value.unit;
        Some(value.apply(op, unit, node.at()))
    }

    /// A number, duration or rate.
    pub(super) fn quantity(&mut self, node: Node<'a>) -> Option<Scalar> {
        let scalar = self.scalar_for(node, "a number")?;
        if scalar.unit == Unit::Condition {
            return self.wrong_unit(node, Unit::Condition, Unit::Number, None);
        }
        Some(scalar)
    }

    pub(crate) fn draw(
        &mut self,
        node: Node<'a>,
        ends: [Node<'a>; 2],
        [low, high]: [Scalar; 2],
    ) -> Option<Scalar> {
        let unit = low.unit;
        if unit == Unit::Condition {
            return self.wrong_unit(ends[0], unit, Unit::Number, None);
        }
        if low
            .value()
            .zip(high.value())
            .is_some_and(|(low, high)| low > high)
        {
            return self.fail(self.backwards(node, ends, "draw"));
        }
        self.note_draw(node.at());
        let fine = unit == Unit::Rate || (unit == Unit::Number && (low.fine || high.fine));
        let op = if fine { Op::DrawFine } else { Op::DrawWhole };
        let operands = [(low, ends[0].at()), (high, ends[1].at())];
        Some(Scalar::join(operands, op, unit, node.at()))
    }

    pub(crate) fn backwards(&self, node: Node<'a>, ends: [Node<'a>; 2], noun: &str) -> Diagnostic {
        let message = format!(
            "the {noun} {} runs backwards",
            self.quote(node.written_at())
        );
        let error = Code::BackwardsRange
            .error(node.at(), message)
            .with_help("the smaller value comes first");
        if node.via.is_some() {
            return error;
        }
        let [low, high] = ends.map(Node::written_at);
        let edits =
            [(low, high), (high, low)].map(|(at, other)| Edit::new(at, self.sources.slice(other)));
        error.with_fix_of_edits("swap the two ends", edits)
    }

    pub(crate) fn require_fixed(&mut self, node: Node<'a>, scalar: &Scalar) -> Option<Ratio> {
        let steps = match &scalar.form {
            Form::Fixed(value) => return Some(*value),
            Form::Computed(steps) => steps,
        };
        let varies = |op: Op| op.is_draw() || (op.arity() == 0 && !matches!(op, Op::Number(_)));
        let &(op, at) = steps.iter().find(|(op, _)| varies(*op))?;
        let reason = match op {
            Op::DrawWhole | Op::DrawFine | Op::Chance => "is random",
            _ => "changes as the level plays",
        };
        let (role, text) = (node.role, self.quote(at));
        let message = format!("{role} needs a fixed value, but {text} {reason}");
        let error = Code::NotFixed.error(at, message).with_help(
            "it is worked out when the level is built, so write it with numbers and constants",
        );
        self.fail(self.suggest_live(role, error))
    }
}

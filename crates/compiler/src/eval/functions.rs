//! `if`, `nth`, `curve` and `pow`. With fixed operands they are folded by the runtime's own arithmetic, so a value is
//! the same whether it is worked out here or in play.

use wavesmith::Ratio;
use wavesmith::authoring::{Expr, Op, Unit};
use wavesmith_syntax::ExprKind;

use super::{Evaluator, Form, Node, Role, Scalar};
use crate::report::Reports;
use crate::resolve::Space;
use crate::vocabulary::BUILTINS;
use crate::words::quantity;
use crate::{Code, Location};

/// All of a function's operands wait on the runtime's stack at once.
const MAX_ITEMS: usize = Expr::MAX_DEPTH - 1;
const MAX_POINTS: usize = MAX_ITEMS / 2;

type Operand = (Scalar, Location);

impl<'a> Evaluator<'a> {
    pub(super) fn choose(
        &mut self,
        call: Node<'a>,
        [condition, yes, no]: [Node<'a>; 3],
    ) -> Option<Scalar> {
        let first = self.typed(condition, Unit::Condition);
        self.choice_among(
            call,
            Op::If,
            first.map(|it| (it, condition.at())),
            &[yes, no],
        )
    }

    pub(super) fn nth(&mut self, call: Node<'a>, [index, list]: [Node<'a>; 2]) -> Option<Scalar> {
        let first = self.typed(
            index.in_role(Role::Phrase("the index of `nth`")),
            Unit::Number,
        );
        let items = self.some_items(
            list,
            "`nth` has nothing to choose from",
            "nth(round, [4, 6, 8])",
        )?;
        if items.len() > MAX_ITEMS && first.as_ref()?.value().is_none() {
            let message = format!(
                "`nth` takes at most {MAX_ITEMS} items, but this list has {}",
                items.len()
            );
            return self.fail(Code::TooComplex.error(list.at(), message));
        }
        self.choice_among(
            call,
            Op::Nth(items.len() as u32),
            first.map(|it| (it, index.at())),
            &items,
        )
    }

    fn choice_among(
        &mut self,
        call: Node<'a>,
        op: Op,
        first: Option<Operand>,
        items: &[Node<'a>],
    ) -> Option<Scalar> {
        if items.iter().all(|&item| self.is_no_scalar(item)) {
            return self.cannot_choose(call, items[0]);
        }
        let chosen = first
            .as_ref()
            .and_then(|(first, _)| op.choice(first.value()?));
        let values = (1..).zip(items).map(|(place, &item)| match chosen {
            Some(chosen) if chosen != place => self.unread_scalar(item),
            _ => self.scalar(item),
        });
        let values: Vec<_> = values.collect();
        let mut values: Vec<_> = values.into_iter().collect::<Option<_>>()?;
        let unit = self.shared_unit(call, items, &values)?;
        // Whether a draw gives fractions must not depend on which item is chosen.
        let fine = values.iter().any(|it| it.fine);
        let form = match chosen {
            Some(place) => values.swap_remove(place - 1).form,
            None => {
                let rest = values.into_iter().zip(items.iter().map(|it| it.at()));
                apply(op, [first?].into_iter().chain(rest).collect(), call.at())
            }
        };
        Some(Scalar { unit, fine, form })
    }

    /// Whether it is a word, text, vector, list or span. A word that is nearly a constant's name is taken for a typo.
    fn is_no_scalar(&self, node: Node<'a>) -> bool {
        match node.kind() {
            ExprKind::Name(name) if !self.is_declared(node.site, name, Space::Value) => {
                let values = self.symbols.names(node.site.scope, Space::Value).take(256);
                let known = values.chain(BUILTINS.iter().map(|it| it.name));
                !name.is_missing()
                    && BUILTINS.iter().all(|it| it.name != name.text)
                    && !self.symbols.may_be_declared(&name.text)
                    && self.speller.surely(&name.text, known).is_none()
            }
            _ => self.is_compound(node),
        }
    }

    fn cannot_choose<T>(&mut self, call: Node<'a>, item: Node<'a>) -> Option<T> {
        self.excuse(call.written_at());
        let message = format!(
            "{} chooses among numbers, durations, rates and conditions, but {} is none of those",
            item.role,
            self.quote(item.written_at())
        );
        let help = match item.kind() {
            ExprKind::Vector(_) => "choose each axis on its own, as in `(if(hard, 10, 20), 0)`",
            ExprKind::Range { .. } | ExprKind::Ramp { .. } => {
                "choose each end on its own, as in `10..if(hard, 20, 40)`"
            }
            ExprKind::List(_) => "give each inner list an `nth` of its own",
            _ => {
                "to choose anything else, write the action twice, as in `if hard { … } else { … }`"
            }
        };
        self.fail(Code::WrongType.error(item.at(), message).with_help(help))
    }

    /// A value that is certainly not chosen. It has a unit, but it may divide by zero, as in `if(n > 0, 6 / n, 0)`.
    fn unread_scalar(&mut self, node: Node<'a>) -> Option<Scalar> {
        let before = (
            std::mem::replace(&mut self.is_unread, true),
            self.marks.inputs,
        );
        let value = self.scalar(node);
        (self.is_unread, self.marks.inputs) = before;
        value
    }

    pub(super) fn curve(&mut self, call: Node<'a>, [input, list]: [Node<'a>; 2]) -> Option<Scalar> {
        let x = self.quantity(input);
        let points = self.some_items(
            list,
            "this curve has no points",
            "curve(time, [(0s, 1), (5min, 4)])",
        )?;
        if points.len() > MAX_POINTS {
            let message = format!(
                "a curve has at most {MAX_POINTS} points, but this has {}",
                points.len()
            );
            return self.fail(Code::TooComplex.error(list.at(), message));
        }
        let x = x?;
        let (mut xs, mut y_nodes, mut ys) =
            (Vec::<(Ratio, Location)>::new(), Vec::new(), Vec::new());
        for &point in &points {
            let [x_node, y_node] = self.point(point)?;
            let value = self.fixed(x_node, x.unit)?;
            if let Some(&before) = xs.last().filter(|(before, _)| *before >= value) {
                return self.does_not_rise(before, (value, x_node.written_at()), x.unit);
            }
            xs.push((value, x_node.written_at()));
            ys.push(self.quantity(y_node)?);
            y_nodes.push(y_node);
        }
        let unit = self.shared_unit(call, &y_nodes, &ys)?;
        let mut operands = vec![(x, input.at())];
        for (((x, _), y), point) in xs.into_iter().zip(ys).zip(&points) {
            operands.extend([Scalar::fixed(Unit::Number, x), y].map(|it| (it, point.at())));
        }
        let form = apply(Op::Curve(points.len() as u32), operands, call.at());
        Some(Scalar {
            unit,
            fine: true,
            form,
        })
    }

    fn point(&mut self, point: Node<'a>) -> Option<[Node<'a>; 2]> {
        let point = self.follow_constant(point.in_role(Role::Phrase("a point of a curve")))?;
        match point.kind() {
            ExprKind::Vector(parts) if let [x, y] = &parts[..] => Some([
                point
                    .child(x)
                    .in_role(Role::Phrase("the first value of a point")),
                point.child(y).in_role(Role::Word("curve")),
            ]),
            _ => self.wrong_form(point, "two values in parentheses, such as `(5min, 4)`"),
        }
    }

    fn does_not_rise<T>(
        &mut self,
        before: (Ratio, Location),
        after: (Ratio, Location),
        unit: Unit,
    ) -> Option<T> {
        let [earlier, later] =
            [before.0, after.0].map(|it| quantity(it, unit, self.units.tick_rate));
        let message = format!(
            "the points of a curve must rise in their first value, but {later} follows {earlier}"
        );
        self.fail(
            Code::BadCurve
                .error(after.1, message)
                .with_label(before.1, "the point before")
                .with_help("put the points in order; for a sudden step, use `if(…)`"),
        )
    }

    pub(super) fn power(&mut self, call: Node<'a>, nodes: [Node<'a>; 2]) -> Option<Scalar> {
        let [base, exponent] = nodes.map(|it| self.typed(it, Unit::Number));
        let (base, exponent) = (base?, exponent?);
        if let Some((base, exponent)) = base
            .value()
            .zip(exponent.value())
            .filter(|_| !self.is_unread)
        {
            if base == Ratio::ZERO && exponent < Ratio::ZERO {
                return self.fail(
                    Code::DivideByZero.error(call.at(), "a negative power of 0 divides by zero"),
                );
            }
            if base < Ratio::ZERO && !exponent.is_whole() {
                let message =
                    format!("a negative number has only whole powers, but this is {exponent}");
                return self.fail(Code::OutOfRange.error(nodes[1].at(), message));
            }
        }
        let operands = [(base, nodes[0].at()), (exponent, nodes[1].at())];
        Some(Scalar::join(operands, Op::Pow, Unit::Number, call.at()))
    }

    fn some_items(
        &mut self,
        list: Node<'a>,
        if_empty: &str,
        example: &str,
    ) -> Option<Vec<Node<'a>>> {
        let items = self.items(list)?;
        if items.is_empty() {
            let error = Code::EmptyList.error(list.at(), if_empty);
            return self.fail(error.with_help(format!("write it like `{example}`")));
        }
        Some(items)
    }

    /// Reports the first value whose unit is not that of the first of all.
    fn shared_unit(
        &mut self,
        call: Node<'a>,
        nodes: &[Node<'a>],
        values: &[Scalar],
    ) -> Option<Unit> {
        let unit = values[0].unit;
        for (&node, value) in nodes.iter().zip(values) {
            self.same_unit(call, [nodes[0], node], [unit, value.unit])?;
        }
        Some(unit)
    }
}

fn apply(op: Op, operands: Vec<Operand>, at: Location) -> Form {
    let is_fixed = operands.iter().all(|(it, _)| it.value().is_some());
    let steps = operands
        .into_iter()
        .flat_map(|(it, at)| it.into_steps(at))
        .chain([(op, at)]);
    if is_fixed {
        let expr = Expr::from(Vec::from_iter(steps.map(|(op, _)| op)));
        Form::Fixed(expr.value(|_| Ratio::ZERO))
    } else {
        Form::Computed(steps.collect())
    }
}

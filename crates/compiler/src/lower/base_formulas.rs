//! Cuts a property that uses `base` in two: the values that the director reads as it plays, and a formula over those
//! and the bases, which is worked out when the game asks for the property.

use wavesmith::authoring::{Expr, Formula, Op, PropertyValue};

use super::{Context, formulas};
use crate::eval::{Form, Scalar};
use crate::report::Reports;
use crate::{Code, Location};

/// A step of an expression, with the operand that it completes.
#[derive(Clone, Copy)]
struct Operand {
    /// The position of the operand's first step.
    start: usize,
    has_base: bool,
    /// Whether the operator that takes it has a `base` in some operand.
    is_in_formula: bool,
}

/// Appends the largest parts that have no `base`, and are not constant, to `values`.
pub(super) fn lower_formula(
    cx: &mut Context<'_>,
    scalar: Scalar,
    at: Location,
    values: &mut Vec<Expr>,
) -> Option<Formula> {
    let unit = scalar.unit;
    let steps = scalar.into_steps(at);
    let (mut formula, mut depth) = (Formula::default(), 0);
    for (end, operand) in operands(&steps).into_iter().enumerate() {
        let op = match steps[end] {
            (Op::Base(asked), _) => base(&mut formula, cx.eval.bases.asked(asked)),
            (op, at) if operand.has_base && op.is_draw() => {
                let message = "a draw that uses `base` must be the whole of its property";
                let help =
                    "work out each end instead, as in `hp: base(hp) * 0.9 to base(hp) * 1.1`";
                return cx.fail(Code::MisplacedDraw.error(at, message).with_help(help));
            }
            (op, _) if operand.has_base => op,
            _ if !operand.is_in_formula => continue,
            (number @ Op::Number(_), _) => number,
            (_, at) => {
                let form = Form::Computed(steps[operand.start..=end].to_vec());
                values.push(formulas::encode(
                    cx,
                    Scalar {
                        unit,
                        fine: false,
                        form,
                    },
                    at,
                )?);
                Op::Value(values.len() as u32 - 1)
            }
        };
        depth = depth + 1 - op.arity();
        if depth > Expr::MAX_DEPTH {
            return cx.eval.too_deep(at);
        }
        formula.expr.ops.push(op);
    }
    Some(formula)
}

fn operands(steps: &[(Op, Location)]) -> Vec<Operand> {
    let (mut all, mut waiting) = (Vec::<Operand>::new(), Vec::new());
    for (position, (op, _)) in steps.iter().enumerate() {
        let taken: Vec<usize> = waiting.split_off(waiting.len() - op.arity());
        let has_base = matches!(op, Op::Base(_)) || taken.iter().any(|&it| all[it].has_base);
        taken
            .iter()
            .for_each(|&it| all[it].is_in_formula = has_base);
        let start = taken.first().map_or(position, |&it| all[it].start);
        all.push(Operand {
            start,
            has_base,
            is_in_formula: false,
        });
        waiting.push(position);
    }
    all
}

fn base(formula: &mut Formula, name: &str) -> Op {
    let known = formula.bases.iter().position(|it| it == name);
    let place = known.unwrap_or_else(|| {
        formula.bases.push(name.to_owned());
        formula.bases.len() - 1
    });
    Op::Base(place as u32)
}

/// Fails if a top-level property asks for too many others.
pub(super) fn check_bases(
    cx: &mut Context<'_>,
    value: &PropertyValue,
    key: Location,
) -> Option<()> {
    let mut count = 0;
    let is_over = value.any(&mut |part| {
        count += part.formulas().map(|it| it.bases.len()).sum::<usize>();
        count > Formula::MAX_BASES
    });
    if is_over {
        let message = format!(
            "one property may use `base` at most {} times",
            Formula::MAX_BASES
        );
        return cx.fail(
            Code::TooComplex
                .error(key, message)
                .with_help("within one number, uses of the same property count once"),
        );
    }
    Some(())
}

//! Finds the values of an input at which a formula changes course, so that a chart can cover them and a table list them.

use std::ops::Range;

use wavesmith::Ratio;
use wavesmith::authoring::{Expr, Op};

/// The most operators that are looked at.
const MAX_OPERATORS: usize = 16;

/// The points of each `curve`, the items of each `nth`, and where the sides of a comparison, `min` or `max` meet, for
/// those whose operand is a straight line in the input. `value` works a part of the formula out for a value of the input.
pub(super) fn corners(ops: &[Op], value: &dyn Fn(&Expr, Ratio) -> Ratio) -> Vec<Ratio> {
    let part = |range: &Range<usize>| Expr::from(ops[range.clone()].to_vec());
    let (mut stack, mut found, mut seen) = (Vec::<Range<usize>>::new(), Vec::new(), 0);
    for (place, &op) in ops.iter().enumerate() {
        let operands = stack.split_off(stack.len() - op.arity());
        stack.push(operands.first().map_or(place, |it| it.start)..place + 1);
        if seen == MAX_OPERATORS {
            break;
        }
        let (line, targets): (Expr, Vec<Ratio>) = match op {
            Op::Curve(_) => {
                let xs = operands[1..].iter().step_by(2);
                (
                    part(&operands[0]),
                    xs.filter_map(|it| part(it).as_constant()).collect(),
                )
            }
            Op::Nth(items) => (part(&operands[0]), (1..=items).map(Ratio::from).collect()),
            Op::Min
            | Op::Max
            | Op::Less
            | Op::LessOrEqual
            | Op::GreaterOrEqual
            | Op::Greater
            | Op::Equal
            | Op::NotEqual => {
                let mut gap = part(&(operands[0].start..place));
                gap.ops.push(Op::Subtract);
                (gap, vec![Ratio::ZERO])
            }
            _ => continue,
        };
        seen += 1;
        let [at_zero, at_one, far] = [0_u32, 1, 100_000].map(|x| value(&line, x.into()));
        let slope = at_one - at_zero;
        if slope != Ratio::ZERO && far == at_zero + slope * Ratio::from(100_000_u32) {
            found.extend(targets.into_iter().map(|target| (target - at_zero) / slope));
        }
    }
    found.sort_unstable();
    found.dedup();
    found
}

//! Works out an expression, and for how long it is sure to stay as it is.

use super::{Expr, Op};
use crate::base::random::{Stream, fork};
use crate::base::{Between, NEVER, Ratio};

/// A value, and what each tick adds to it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sample {
    pub value: Ratio,
    pub slope: Ratio,
}

/// Where draws come from.
pub(crate) enum DrawSource<'a> {
    Fresh(&'a mut Stream),
    /// Each draw comes out the same whenever it is made with this salt.
    Fixed(u64),
    /// Each draw gives its low end, and no chance comes up.
    Least,
}

pub(crate) struct Outcome {
    pub value: Ratio,
    /// The value below it, if the ops left two.
    pub below: Ratio,
    /// It stays the same for so many ticks, unless something happens.
    pub lasts: u64,
}

/// `input` gives what the level's own values are; the flag says that one changes unevenly.
#[inline]
pub(crate) fn evaluate(
    ops: &[Op],
    draws: DrawSource<'_>,
    input: impl Fn(Op) -> (Sample, bool),
) -> Outcome {
    // The stack has to be cleared each time, so it is no larger than needed.
    match *ops {
        [Op::Number(value)] => Outcome {
            value,
            below: value,
            lasts: NEVER,
        },
        _ if ops.len() <= 8 => run::<8>(ops, draws, &input),
        _ if ops.len() <= 32 => run::<32>(ops, draws, &input),
        _ => run::<{ Expr::MAX_DEPTH }>(ops, draws, &input),
    }
}

#[inline(never)]
fn run<const DEPTH: usize>(
    ops: &[Op],
    mut draws: DrawSource<'_>,
    input: &dyn Fn(Op) -> (Sample, bool),
) -> Outcome {
    let (mut stack, mut depth, mut lasts) = ([Sample::default(); DEPTH], 0, NEVER);
    let mut has_choice = None;
    for (place, &op) in ops.iter().enumerate() {
        let arity = op.arity();
        if arity == 0 {
            let (sample, uneven) = match op {
                Op::Number(value) => (steady(value), false),
                _ => input(op),
            };
            (stack[depth], depth) = (sample, depth + 1);
            lasts = if uneven { 1 } else { lasts };
            continue;
        }
        depth -= arity;
        let left = stack[depth];
        let right = if arity == 2 {
            stack[depth + 1]
        } else {
            Sample::default()
        };
        stack[depth] = match (op, op.apply(left.value, right.value)) {
            (_, Some(value)) if left.is_steady() && right.is_steady() => steady(value),
            (_, Some(value)) => Sample {
                value,
                slope: slope(op, left, right, &mut lasts),
            },
            (Op::If | Op::Nth(_), _) => {
                let is_past_the_end = matches!(op, Op::Nth(items) if left.value >= items.into())
                    && left.slope > Ratio::ZERO;
                if !left.is_steady() && !is_past_the_end {
                    lasts = 1;
                }
                stack[depth + op.choice(left.value).unwrap_or(0)]
            }
            (Op::Curve(_), _) => curve(left, &stack[depth + 1..depth + arity], &mut lasts),
            // What is left is a draw.
            _ if *has_choice
                .get_or_insert_with(|| ops.iter().any(|op| op.choice(Ratio::ZERO).is_some()))
                && !is_chosen(&ops[place + 1..], &stack[..depth]) =>
            {
                left
            }
            _ => {
                if matches!(draws, DrawSource::Fresh(_)) || !left.is_steady() || !right.is_steady()
                {
                    lasts = 1;
                }
                steady(draws.draw(op, place, left.value, right.value))
            }
        };
        depth += 1;
    }
    let top = stack[depth - 1];
    Outcome {
        value: top.value,
        below: stack[0].value,
        lasts: if top.is_steady() { lasts } else { 1 },
    }
}

/// Whether the value that is about to go on top of `stack` is in the chosen operand of each `if` and `nth`
/// around it. Those come later, among `rest`, but their first operands are on the stack already.
fn is_chosen(rest: &[Op], stack: &[Sample]) -> bool {
    let (mut slot, mut depth) = (stack.len(), stack.len() + 1);
    for op in rest {
        let first = depth - op.arity();
        if first < slot
            && op
                .choice(stack[first].value)
                .is_some_and(|chosen| first + chosen != slot)
        {
            return false;
        }
        (slot, depth) = (slot.min(first), first + 1);
    }
    true
}

/// Straight lines between the points, and flat beyond the ends.
fn curve(x: Sample, coordinates: &[Sample], lasts: &mut u64) -> Sample {
    let (points, _) = coordinates.as_chunks::<2>();
    let next = points.iter().position(|[at, _]| x.value < at.value);
    let has_settled = x.is_steady() || (next.is_none() && x.slope > Ratio::ZERO);
    if !has_settled || !coordinates.iter().all(|it| it.is_steady()) {
        *lasts = 1;
    }
    steady(match next {
        None => points.last().map_or(Ratio::ZERO, |[_, y]| y.value),
        Some(0) => points[0][1].value,
        Some(next) => {
            let [[x0, y0], [x1, y1]] =
                [points[next - 1], points[next]].map(|point| point.map(|it| it.value));
            y0 + (y1 - y0) * ((x.value - x0) / (x1 - x0))
        }
    })
}

pub(crate) fn steady(value: Ratio) -> Sample {
    Sample {
        value,
        slope: Ratio::ZERO,
    }
}

impl Sample {
    fn is_steady(self) -> bool {
        self.slope.numerator() == 0
    }
}

/// The slope of an operator's result. Where that is no straight line, it shortens `lasts`.
fn slope(op: Op, left: Sample, right: Sample, lasts: &mut u64) -> Ratio {
    let holds_for = match op {
        Op::Live => return left.slope,
        Op::Negate => return -left.slope,
        Op::Add => return left.slope + right.slope,
        Op::Subtract => return left.slope - right.slope,
        Op::Multiply if right.is_steady() => return left.slope * right.value,
        Op::Multiply if left.is_steady() => return left.value * right.slope,
        Op::Divide if right.is_steady() => return left.slope / right.value,
        Op::Less
        | Op::LessOrEqual
        | Op::Equal
        | Op::NotEqual
        | Op::GreaterOrEqual
        | Op::Greater => {
            let (gap, closing) = (right.value - left.value, left.slope - right.slope);
            let ticks = gap / closing;
            if closing == Ratio::ZERO || ticks < Ratio::ZERO {
                NEVER
            } else {
                // Halfway there, so that no rounding of a huge fraction can carry it past.
                (ticks.floor() as u64 / 2).max(1)
            }
        }
        _ => 1,
    };
    *lasts = holds_for.min(*lasts);
    Ratio::ZERO
}

impl DrawSource<'_> {
    fn draw(&mut self, op: Op, place: usize, low: Ratio, high: Ratio) -> Ratio {
        let mut fixed;
        let stream = match self {
            Self::Least if op == Op::Chance => return (low >= Ratio::ONE).into(),
            Self::Least => return low,
            Self::Fresh(stream) => &mut **stream,
            Self::Fixed(salt) => {
                fixed = Stream::new(fork(*salt, place as u64));
                &mut fixed
            }
        };
        if op == Op::Chance {
            let roll = stream.below(low.denominator() as u64) as i64;
            (roll < low.numerator()).into()
        } else {
            Between {
                low,
                high,
                fine: op == Op::DrawFine,
            }
            .draw(stream)
        }
    }
}

//! Works out an expression, and for how long it is sure to stay as it is.

use crate::base::random::{Stream, fork};
use crate::base::{Between, NEVER, Ratio};
use crate::model::{Expr, Op};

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
    const SHALLOW: usize = 8;
    match *ops {
        [Op::Number(value)] => Outcome {
            value,
            below: value,
            lasts: NEVER,
        },
        _ if ops.len() < 2 * SHALLOW => run::<SHALLOW>(ops, draws, &input),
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
    for (place, &op) in ops.iter().enumerate() {
        depth -= op.arity();
        let left = stack[depth];
        let right = if op.arity() == 2 {
            stack[depth + 1]
        } else {
            Sample::default()
        };
        stack[depth] = match (op, op.apply(left.value, right.value)) {
            (Op::Number(value), _) => steady(value),
            (_, Some(value)) if left.is_steady() && right.is_steady() => steady(value),
            (_, Some(value)) => Sample {
                value,
                slope: slope(op, left, right, &mut lasts),
            },
            (Op::Chance | Op::DrawWhole | Op::DrawFine, _) => {
                if matches!(draws, DrawSource::Fresh(_)) || !left.is_steady() || !right.is_steady()
                {
                    lasts = 1;
                }
                steady(draws.draw(op, place, left.value, right.value))
            }
            _ => {
                let (sample, uneven) = input(op);
                lasts = if uneven { 1 } else { lasts };
                sample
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

pub(crate) fn steady(value: Ratio) -> Sample {
    Sample {
        value,
        slope: Ratio::ZERO,
    }
}

impl Sample {
    fn is_steady(self) -> bool {
        self.slope == Ratio::ZERO
    }
}

/// The slope of an operator's result. Where that is no straight line, it shortens `lasts`.
fn slope(op: Op, left: Sample, right: Sample, lasts: &mut u64) -> Ratio {
    let holds_for = match op {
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

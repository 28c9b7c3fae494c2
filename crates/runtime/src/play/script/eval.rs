//! Works out an expression, and for how long it is sure to stay as it is.

use crate::authoring::{Expr, Op};
use crate::random::{Stream, fork};
use crate::{NEVER, ONE, Ratio};

/// A value, and what each tick adds to it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sample {
    pub value: Ratio,
    pub slope: Ratio,
}

/// Where draws come from.
pub(crate) enum Luck<'a> {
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

/// The ends of a draw, kept to draw between many times.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Between {
    pub low: Ratio,
    pub high: Ratio,
    pub fine: bool,
}

impl Between {
    pub fn exactly(value: Ratio) -> Self {
        Self {
            low: value,
            high: value,
            fine: true,
        }
    }

    /// Ends that are the wrong way round, or have nothing between them, give the first.
    pub fn draw(self, stream: &mut Stream) -> Ratio {
        let (first, last) = (self.low.ceil(), self.high.floor());
        if self.low >= self.high || (!self.fine && first > last) {
            self.low
        } else if self.fine {
            let share = Ratio::from_fixed(stream.between(0, ONE.into()) as i32);
            self.low + (self.high - self.low) * share
        } else {
            stream.between(first, last).into()
        }
    }
}

/// `input` gives what the level's own values are; the flag says that one changes unevenly.
#[inline]
pub(crate) fn evaluate(
    ops: &[Op],
    luck: Luck<'_>,
    input: impl Fn(Op) -> (Sample, bool),
) -> Outcome {
    const SHALLOW: usize = 8;
    match *ops {
        [Op::Number(value)] => Outcome {
            value,
            below: value,
            lasts: NEVER,
        },
        _ if ops.len() < 2 * SHALLOW => run::<SHALLOW>(ops, luck, &input),
        _ => run::<{ Expr::MAX_DEPTH }>(ops, luck, &input),
    }
}

#[inline(never)]
fn run<const DEPTH: usize>(
    ops: &[Op],
    mut luck: Luck<'_>,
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
                if matches!(luck, Luck::Fresh(_)) || !left.is_steady() || !right.is_steady() {
                    lasts = 1;
                }
                steady(luck.draw(op, place, left.value, right.value))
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

impl Luck<'_> {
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

/// Counts and caps are floored.
pub(crate) fn to_count(value: Ratio) -> u32 {
    value.floor().clamp(0, u32::MAX.into()) as u32
}

/// Durations round to the nearest tick.
pub(crate) fn to_ticks(value: Ratio) -> u64 {
    value.round().max(0) as u64
}

/// A value for a ramp or an order's speed.
pub(crate) fn to_fixed(value: Ratio) -> i32 {
    value.to_fixed().clamp(0, i32::MAX.into()) as i32
}

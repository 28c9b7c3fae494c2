//! Expressions, and how their values are rounded to suit a field.

use wavesmith::Ratio;
use wavesmith::authoring::{Expr, Op};

use super::visit::VisitId;
use super::{completion, subjects};
use crate::reference::random::{self, Draw, Stream, fork};
use crate::reference::world::World;
use crate::reference::{members, places};

/// Where an expression's draws come from.
pub enum Dice<'s> {
    /// One after another, from a stream.
    Stream(&'s mut Stream),
    /// Each from a stream of its own under this seed, so that it is the same on every tick.
    Salted(u64),
    /// Each draw gives its lower end, and each `chance` is false.
    Lowest,
}

/// Reads a field, or a value in an action.
pub fn read(world: &mut World<'_>, visit: VisitId, expr: &Expr) -> Ratio {
    let mut stream = world.streams.fields.clone();
    let value = value(world, visit, &expr.ops, Dice::Stream(&mut stream));
    world.streams.fields = stream;
    value
}

/// Reads a field. If the whole of it is a draw, only its ends are read.
pub fn read_ends(world: &mut World<'_>, visit: VisitId, expr: &Expr) -> Draw {
    let Some((&last @ (Op::DrawWhole | Op::DrawFine), ends)) = expr.ops.split_last() else {
        return Draw::fixed(read(world, visit, expr));
    };
    let mut stream = world.streams.fields.clone();
    let ends = run(world, visit, ends, Dice::Stream(&mut stream));
    world.streams.fields = stream;
    Draw {
        low: ends[0],
        high: ends[1],
        fine: last == Op::DrawFine,
    }
}

/// Tests a `whenever` or a `while`.
pub fn test(world: &mut World<'_>, visit: VisitId, condition: &Expr) -> bool {
    let mut stream = world.streams.tests.clone();
    let value = value(world, visit, &condition.ops, Dice::Stream(&mut stream));
    world.streams.tests = stream;
    value != Ratio::ZERO
}

/// Tests a `when` or an `until`. `label` tells it from the visit's other conditions.
pub fn test_salted(world: &World<'_>, visit: VisitId, condition: &Expr, label: u64) -> bool {
    let seed = fork(world.visits[visit].salt, [label]).seed;
    value(world, visit, &condition.ops, Dice::Salted(seed)) != Ratio::ZERO
}

pub fn value(world: &World<'_>, visit: VisitId, ops: &[Op], dice: Dice<'_>) -> Ratio {
    run(world, visit, ops, dice)[0]
}

/// Every operand is worked out: `and` and `or` do not stop early.
fn run(world: &World<'_>, visit: VisitId, ops: &[Op], mut dice: Dice<'_>) -> Vec<Ratio> {
    let mut stack = Vec::new();
    for (index, &op) in (0..).zip(ops) {
        let operands = stack.split_off(stack.len() - op.arity());
        stack.push(match (op, &operands[..]) {
            (Op::Chance, &[share]) => {
                let hit = dice.roll(index, |stream| random::chance(share, stream).into());
                hit.unwrap_or(Ratio::ZERO)
            }
            (Op::DrawWhole | Op::DrawFine, &[low, high]) => {
                let draw = Draw {
                    low,
                    high,
                    fine: op == Op::DrawFine,
                };
                dice.roll(index, |stream| draw.make(stream)).unwrap_or(low)
            }
            (_, &[operand]) => unary(op, operand),
            (_, &[left, right]) => binary(op, left, right),
            _ => input(world, visit, op),
        });
    }
    stack
}

impl Dice<'_> {
    fn roll(&mut self, index: u64, draw: impl FnOnce(&mut Stream) -> Ratio) -> Option<Ratio> {
        match self {
            Self::Stream(stream) => Some(draw(stream)),
            Self::Salted(seed) => Some(draw(&mut fork(*seed, [index]))),
            Self::Lowest => None,
        }
    }
}

fn input(world: &World<'_>, visit: VisitId, op: Op) -> Ratio {
    let clock = &world.visits[visit];
    match op {
        Op::Number(number) => number,
        Op::Signal(signal) => world.signals[signal],
        Op::Time => (world.now - clock.began).into(),
        Op::Distance => world.scroll.distance - clock.distance_before,
        Op::Round => clock.round.unwrap_or(world.segments.round()).into(),
        Op::Cleared => completion::cleared(world, visit).into(),
        Op::AliveInLevel => members::alive(world, |_| true).into(),
        Op::Alive(subject) => subjects::alive(world, subject).into(),
        Op::Spawned(subject) => subjects::has_spawned(world, visit, subject).into(),
        Op::Dead(subject) => subjects::is_dead(world, visit, subject).into(),
        Op::Health(subject) => subjects::health(world, visit, subject),
        Op::Reached(checkpoint) => world.checkpoints.reached.contains(&checkpoint).into(),
        Op::Inside(set) => {
            let mut boxes = world.level.blueprint.places[set].regions.iter();
            boxes
                .any(|region| places::is_inside(region, world.focus))
                .into()
        }
        _ => unreachable!("{op:?} takes operands"),
    }
}

fn unary(op: Op, operand: Ratio) -> Ratio {
    match op {
        Op::Negate => -operand,
        Op::Not => (operand == Ratio::ZERO).into(),
        Op::Floor => operand.floor().into(),
        Op::Ceil => operand.ceil().into(),
        _ => unreachable!("{op:?} does not take one operand"),
    }
}

fn binary(op: Op, left: Ratio, right: Ratio) -> Ratio {
    match op {
        Op::Add => left + right,
        Op::Subtract => left - right,
        Op::Multiply => left * right,
        Op::Divide => left / right,
        Op::Modulo => left % right,
        Op::Min => left.min(right),
        Op::Max => left.max(right),
        Op::Less => (left < right).into(),
        Op::LessOrEqual => (left <= right).into(),
        Op::Equal => (left == right).into(),
        Op::NotEqual => (left != right).into(),
        Op::GreaterOrEqual => (left >= right).into(),
        Op::Greater => (left > right).into(),
        Op::And => (left != Ratio::ZERO && right != Ratio::ZERO).into(),
        Op::Or => (left != Ratio::ZERO || right != Ratio::ZERO).into(),
        _ => unreachable!("{op:?} does not take two operands"),
    }
}

pub fn to_count(value: Ratio) -> u32 {
    value.floor().clamp(0, u32::MAX.into()) as u32
}

pub fn to_ticks(value: Ratio) -> u64 {
    value.round().max(0) as u64
}

/// A value in 16.16 fixed point that may not be negative.
pub fn to_fixed(value: Ratio) -> i32 {
    value.to_fixed().clamp(0, i32::MAX.into()) as i32
}

pub fn to_length(value: Ratio) -> i32 {
    value.round().clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

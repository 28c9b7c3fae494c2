//! Expressions, and how their values are rounded to suit a field.

use wavesmith::Ratio;
use wavesmith::authoring::{Expr, Op, SpotsRef};

use super::visit::VisitId;
use super::{completion, functions, remaining, subjects, timers};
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

/// The labels under 15.
#[derive(Clone, Copy)]
pub enum GroupField {
    Group = 1,
    Speed,
    Near,
    EntryWith,
    SourceWith,
    SegmentWith,
    LevelWith,
}

impl GroupField {
    /// For one reading of this field for the next group.
    pub fn stream(self, world: &World<'_>) -> Stream {
        fork(
            world.streams.group_seed,
            [world.now, world.next_group.into(), self as u64],
        )
    }
}

/// Reads a value that may hold no draw.
pub fn pure(world: &World<'_>, visit: VisitId, expr: &Expr) -> Ratio {
    value(world, visit, &expr.ops, Dice::Lowest)
}

/// Reads a count that `remaining` looks ahead at.
pub fn look_ahead(world: &World<'_>, visit: VisitId, expr: &Expr) -> Ratio {
    work_out(&expr.ops, Dice::Lowest, &|op| input(world, visit, op, true))[0]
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

fn run(world: &World<'_>, visit: VisitId, ops: &[Op], dice: Dice<'_>) -> Vec<Ratio> {
    work_out(ops, dice, &|op| input(world, visit, op, false))
}

/// The values that some ops leave. `input` gives each op that has no operands.
pub fn work_out(ops: &[Op], mut dice: Dice<'_>, input: &dyn Fn(Op) -> Ratio) -> Vec<Ratio> {
    let mut trees: Vec<Node> = Vec::new();
    for (place, &op) in (0..).zip(ops) {
        let operands = trees.split_off(trees.len() - op.arity());
        trees.push(Node {
            op,
            place,
            operands,
        });
    }
    trees.iter().map(|it| it.value(&mut dice, input)).collect()
}

struct Node {
    op: Op,
    /// In postfix order.
    place: u64,
    operands: Vec<Node>,
}

impl Node {
    /// Only `if` and `nth` leave operands out: `and` and `or` do not stop early.
    fn value(&self, dice: &mut Dice<'_>, input: &dyn Fn(Op) -> Ratio) -> Ratio {
        let op = self.op;
        if let Op::If | Op::Nth(_) = op {
            let first = self.operands[0].value(dice, input);
            let chosen = match op {
                Op::Nth(items) => first.floor().clamp(1, items.into()) as usize,
                _ if first == Ratio::ZERO => 2,
                _ => 1,
            };
            return self.operands[chosen].value(dice, input);
        }
        let operands = Vec::from_iter(self.operands.iter().map(|it| it.value(dice, input)));
        match (op, &operands[..]) {
            (Op::Number(number), _) => number,
            (Op::Chance, &[share]) => {
                let hit = dice.roll(self.place, |stream| random::chance(share, stream).into());
                hit.unwrap_or(Ratio::ZERO)
            }
            (Op::DrawWhole | Op::DrawFine, &[low, high]) => {
                let draw = Draw {
                    low,
                    high,
                    fine: op == Op::DrawFine,
                };
                dice.roll(self.place, |stream| draw.make(stream))
                    .unwrap_or(low)
            }
            (Op::Curve(_), [x, points @ ..]) => functions::curve(*x, points),
            (_, &[operand]) => unary(op, operand),
            (_, &[left, right]) => binary(op, left, right),
            _ => input(op),
        }
    }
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

fn input(world: &World<'_>, visit: VisitId, op: Op, is_looking_ahead: bool) -> Ratio {
    let clock = &world.visits[visit];
    match op {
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
            let own = &world.level.blueprint.places[set];
            let boxes = &places::replacement(world, SpotsRef::Own(set))
                .unwrap_or(own)
                .regions;
            let is_inside = |&focus| boxes.iter().any(|region| places::is_inside(region, focus));
            world.foci.iter().any(is_inside).into()
        }
        Op::Killed(subject) => subjects::killed(world, subject).into(),
        Op::Remaining if is_looking_ahead || world.is_entering => Ratio::ZERO,
        Op::Remaining => remaining::of(world).into(),
        Op::Held(timer) => timers::read(world, visit, timer).map_or_else(
            || {
                let input = |op| input(world, visit, op, is_looking_ahead);
                let condition = &world.level.blueprint.timers[timer].condition;
                work_out(&condition.ops, Dice::Lowest, &input)[0] * input(Op::Time)
            },
            Ratio::from,
        ),
        _ => unreachable!("{op:?} takes operands"),
    }
}

fn unary(op: Op, operand: Ratio) -> Ratio {
    match op {
        Op::Live => operand,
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
        Op::Pow => functions::pow(left, right),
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

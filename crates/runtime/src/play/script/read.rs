//! The ways to read an expression: as a field, as a condition, or only to look at it.

use super::frame::Frame;
use super::inputs;
use super::timers;
use crate::base::random::fork;
use crate::base::random::{Label, Stream};
use crate::base::{Between, Ratio, UNCAPPED, to_count, to_ticks};
use crate::model::eval::{DrawSource, Outcome, evaluate};
use crate::model::{Expr, Op};
use crate::play::{DirectorMut, DirectorRef};

/// How the draws of a condition are made.
#[derive(Clone, Copy)]
pub(crate) enum Draws {
    EachTime,
    /// The same throughout one visit to a scope.
    Once {
        salt: u64,
        condition: u64,
    },
}

impl Draws {
    /// For the condition that ends a segment or stage.
    pub fn of_ending(salt: u64) -> Self {
        Self::Once {
            salt,
            condition: u64::MAX,
        }
    }

    pub fn salt(self) -> Option<u64> {
        match self {
            Self::EachTime => None,
            Self::Once { salt, condition } => Some(fork(salt, condition)),
        }
    }
}

/// A field that is read afresh for each group. Each has a stream of its own for each group.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum GroupField {
    Size = 1,
    Speed = 2,
    Near = 3,
    EntryWith = 4,
    SourceWith = 5,
    SegmentWith = 6,
    LevelWith = 7,
}

impl GroupField {
    pub fn stream(self, director: DirectorRef<'_>, group: u32) -> Stream {
        let labels = [
            Label::GroupFields as u64,
            director.now(),
            group.into(),
            self as u64,
        ];
        Stream::new(labels.into_iter().fold(director.root_seed(), fork))
    }
}

impl DirectorRef<'_> {
    pub fn evaluate(self, ops: &[Op], frame: &Frame, draws: DrawSource<'_>) -> Outcome {
        evaluate(ops, draws, |op| inputs::input(self, op, frame))
    }

    /// A count, with each draw at its low end.
    pub fn least(self, count: &Expr, frame: &Frame) -> Ratio {
        // `remaining` looks ahead through this, so neither may lead back to it.
        let input = |op| match op {
            Op::Remaining => Ratio::ZERO,
            Op::Held(timer) => {
                timers::running(self, timer, frame)
                    .unwrap_or_default()
                    .value
            }
            _ => inputs::input(self, op, frame).0.value,
        };
        count.value(input)
    }
}

impl DirectorMut<'_> {
    /// Reads a field.
    pub fn read(&mut self, expr: &Expr, frame: &Frame) -> Ratio {
        self.read_ops(&expr.ops, frame).value
    }

    pub fn read_count(&mut self, expr: &Expr, frame: &Frame) -> u32 {
        to_count(self.read(expr, frame))
    }

    pub fn read_ticks(&mut self, expr: &Expr, frame: &Frame) -> u64 {
        to_ticks(self.read(expr, frame))
    }

    pub fn read_cap(&mut self, cap: Option<&Expr>, frame: &Frame) -> u32 {
        cap.map_or(UNCAPPED, |cap| self.read_count(cap, frame))
    }

    /// Reads the two ends of a field that is a draw, or else its value.
    pub fn read_between(&mut self, expr: &Expr, frame: &Frame) -> Between {
        match expr.ops.split_last() {
            Some((&last @ (Op::DrawWhole | Op::DrawFine), ends)) => {
                let Outcome { value, below, .. } = self.read_ops(ends, frame);
                Between {
                    low: below,
                    high: value,
                    fine: last == Op::DrawFine,
                }
            }
            _ => Between::exactly(self.read(expr, frame)),
        }
    }

    fn read_ops(&mut self, ops: &[Op], frame: &Frame) -> Outcome {
        let mut fields = self.state.streams.fields;
        let outcome = self
            .view()
            .evaluate(ops, frame, DrawSource::Fresh(&mut fields));
        self.state.streams.fields = fields;
        outcome
    }

    /// Tests a condition, and asks for the first tick on which it could change by itself.
    pub fn watch(&mut self, condition: &Expr, frame: &Frame, draws: Draws) -> bool {
        let mut conditions = self.state.streams.conditions;
        let draws = match draws {
            _ if !condition.draws() => DrawSource::Least,
            Draws::EachTime => DrawSource::Fresh(&mut conditions),
            Draws::Once { salt, condition } => DrawSource::Fixed(fork(salt, condition)),
        };
        let value = self.keep_track_of(condition, frame, draws);
        self.state.streams.conditions = conditions;
        value != Ratio::ZERO
    }

    /// Reads a live value, which draws nothing, and asks for the first tick on which it could change by itself.
    pub fn follow(&mut self, value: &Expr, frame: &Frame) -> Ratio {
        self.keep_track_of(value, frame, DrawSource::Least)
    }

    fn keep_track_of(&mut self, value: &Expr, frame: &Frame, draws: DrawSource<'_>) -> Ratio {
        let outcome = self.view().evaluate(&value.ops, frame, draws);
        self.state.watches_members |= value.ops.iter().any(|op| op.reads_members());
        self.wake_at(self.now().saturating_add(outcome.lasts));
        outcome.value
    }

    /// Tests a `while`.
    pub fn is_paused(&mut self, gate: &Expr, frame: &Frame) -> bool {
        !self.watch(gate, frame, Draws::EachTime)
    }
}

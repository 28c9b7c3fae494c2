//! The surroundings in which an expression is read, and the ways to read one.

use super::eval::{Between, Luck, Outcome, evaluate};
use crate::authoring::{Expr, Op};
use crate::play::{Game, View};
use crate::random::fork;
use crate::{Ratio, Ticket};

/// One stay in a level, segment or stage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Frame {
    /// The tick on which its `time` was 0.
    pub began: u64,
    /// The level's distance on that tick.
    pub odometer: Ratio,
    /// `None` for that of whichever segment is running.
    pub round: Option<u32>,
    pub owner: Owner,
    pub boss: Option<BossRef>,
}

/// Whom a spawn's members count towards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Owner {
    /// `None` for the top level.
    pub segment: Option<u32>,
    /// Numbers the rounds of all segments from 1; 0 for the top level.
    pub visit: u64,
    /// They hold up its `cleared`.
    pub holds: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BossRef {
    pub ticket: Ticket,
    /// An index into the script's bosses.
    pub boss: u32,
    /// `None` before its first stage, and in its `on death`.
    pub stage: Option<u32>,
}

impl Owner {
    pub const LEVEL: Self = Self {
        segment: None,
        visit: 0,
        holds: true,
    };
    /// Of members that nothing waits for.
    pub const NOBODY: Self = Self {
        holds: false,
        ..Self::LEVEL
    };
}

/// How the draws of a condition are made.
#[derive(Clone, Copy)]
pub(crate) enum Draws {
    EachTime,
    /// The same for one stay in a scope.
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

impl View<'_> {
    pub fn level_frame(&self) -> Frame {
        Frame {
            owner: Owner::LEVEL,
            ..Frame::default()
        }
    }

    /// A frame that begins on this tick.
    pub fn new_frame(&self, owner: Owner) -> Frame {
        let began = self.state.now;
        Frame {
            began,
            odometer: self.play.odometer.distance(began),
            owner,
            ..Frame::default()
        }
    }

    pub fn evaluate(&self, ops: &[Op], frame: &Frame, luck: Luck<'_>) -> Outcome {
        evaluate(ops, luck, |op| self.input(op, frame))
    }
}

impl Game<'_> {
    /// Reads a field.
    pub fn read(&mut self, expr: &Expr, frame: &Frame) -> Ratio {
        self.read_ops(&expr.ops, frame).value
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
        let mut fields = self.play.streams.fields;
        let outcome = self.view().evaluate(ops, frame, Luck::Fresh(&mut fields));
        self.play.streams.fields = fields;
        outcome
    }

    /// Tests a condition, and asks for the first tick on which it could change by itself.
    pub fn watch(&mut self, condition: &Expr, frame: &Frame, draws: Draws) -> bool {
        let mut conditions = self.play.streams.conditions;
        let luck = draws
            .salt()
            .map_or(Luck::Fresh(&mut conditions), Luck::Fixed);
        let outcome = self.view().evaluate(&condition.ops, frame, luck);
        self.play.streams.conditions = conditions;
        self.wake_at(self.now().saturating_add(outcome.lasts));
        outcome.value != Ratio::ZERO
    }

    /// Tests a `while`.
    pub fn is_paused(&mut self, gate: Option<&Expr>, frame: &Frame) -> bool {
        gate.is_some_and(|gate| !self.watch(gate, frame, Draws::EachTime))
    }
}

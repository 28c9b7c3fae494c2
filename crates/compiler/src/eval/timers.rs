//! `held(…)`. A constant is evaluated once, but each of its uses needs a timer of its own. So here an [`Op::Held`]
//! only numbers a condition, and lowering makes the timers.

use wavesmith::authoring::{Op, TimerDef, TimerId, Unit};

use super::{Evaluator, Node, Scalar};
use crate::Code;
use crate::report::Reports;
use crate::vocabulary::ReadAt;

#[derive(Debug)]
pub(super) struct Timed {
    condition: Scalar,
    /// How many timers it takes, with those inside it.
    timers: u32,
}

impl<'a> Evaluator<'a> {
    pub(super) fn held(&mut self, call: Node<'a>, condition: Node<'a>) -> Option<Scalar> {
        self.note_input(call, Op::Time);
        let condition = self.typed(condition, Unit::Condition)?;
        self.refuse_draws(&condition, "the condition of `held`", ReadAt::EachTick)?;
        let inner = condition.ops().map(|op| match op {
            Op::Held(inner) => self.timed[inner].timers,
            _ => 0,
        });
        let timers = 1 + inner.sum::<u32>();
        if timers > TimerDef::MAX_NESTED {
            let message = format!(
                "a `held` may have at most {} others inside it",
                TimerDef::MAX_NESTED - 1
            );
            return self.fail(Code::TooComplex.error(call.at(), message));
        }
        if let Some(at) = condition.find_step(|op| matches!(op, Op::Base(_))) {
            let message =
                "`held` is timed for the whole level, segment or stage, so it cannot use `base`";
            return self.fail(Code::MisplacedBase.error(at, message));
        }
        let id = self.timed.push(Timed { condition, timers });
        Some(Scalar::reading(Unit::Duration, Op::Held(id), call.at()))
    }

    /// The condition of an [`Op::Held`] that has not been lowered.
    pub(crate) fn timed_condition(&self, id: TimerId) -> &Scalar {
        &self.timed[id].condition
    }
}

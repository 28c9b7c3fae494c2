//! The reasons of rules, stages and a segment's end.

use alloc::vec;
use alloc::vec::Vec;

use super::{Activity, Reason};
use crate::authoring::{Expr, Op, Trigger};
use crate::play::View;
use crate::play::script::eval::Luck;
use crate::play::script::frame::{Draws, Frame};
use crate::{Bound, Ratio, Segment};

impl View<'_> {
    /// Finds the false parts of a condition, looking inside each `and` and `or`.
    pub(super) fn condition(&self, condition: &Expr, frame: &Frame, draws: Draws) -> Reason {
        let ops = &condition.ops;
        let holds = |last: usize| {
            let luck = draws.salt().map_or(Luck::Least, Luck::Fixed);
            self.evaluate(&ops[..=last], frame, luck).value != Ratio::ZERO
        };
        // Where the operand that ends at each op begins.
        let mut starts = Vec::<usize>::new();
        for (place, op) in ops.iter().enumerate() {
            starts.push((0..op.arity()).fold(place, |start, _| starts[start - 1]));
        }
        let (mut false_parts, mut open) = (Vec::new(), vec![ops.len() - 1]);
        while let Some(last) = open.pop() {
            match ops[last] {
                _ if holds(last) => {}
                Op::And | Op::Or => open.extend([last - 1, starts[last - 1] - 1]),
                _ => false_parts.push(last),
            }
        }
        if false_parts.is_empty() {
            Reason::Ready
        } else {
            Reason::Condition { false_parts }
        }
    }

    pub(super) fn waiting_conditions(&self) -> impl Iterator<Item = (Activity, Reason)> {
        self.waiting_rules()
            .chain(self.waiting_stages())
            .chain(self.segment_end())
    }

    fn waiting_rules(&self) -> impl Iterator<Item = (Activity, Reason)> {
        self.running_rules().flat_map(move |(scope, rules)| {
            let each = self
                .script
                .rules_of(scope)
                .iter()
                .zip(&rules.states)
                .enumerate();
            each.filter_map(move |(index, (rule, state))| {
                let reason = match (state.due, rule.trigger) {
                    (Some(_), _) if state.running && self.must_wait(&rule.actions) => {
                        Reason::Bound(Bound::Spawns)
                    }
                    (Some(due), _) if due > self.state.now => Reason::NotUntil(due),
                    (Some(_), _) => Reason::Ready,
                    (None, _) if state.held => return None,
                    (None, Trigger::At) => return None,
                    (None, Trigger::When) => {
                        self.condition(&rule.head, &rules.frame, rules.draws(index, false))
                    }
                    (None, Trigger::Whenever) => {
                        self.condition(&rule.head, &rules.frame, Draws::EachTime)
                    }
                };
                Some((
                    Activity::Rule {
                        scope,
                        rule: index as u32,
                    },
                    reason,
                ))
            })
        })
    }

    fn waiting_stages(&self) -> impl Iterator<Item = (Activity, Reason)> {
        self.play
            .bosses
            .iter()
            .filter(|boss| !boss.ended)
            .filter_map(|boss| {
                let (rules, it) = (&boss.rules, boss.rules.frame.boss?);
                let next = it.stage.map_or(0, |stage| stage + 1);
                let when = &self.script.bosses[it.boss as usize]
                    .stages
                    .get(next as usize)?
                    .when;
                let stage = self.plan.script.bosses[it.boss as usize].stage(next);
                let reason = when
                    .as_ref()
                    .map(|when| self.condition(when, &rules.frame, Draws::of_ending(rules.salt)));
                Some((
                    Activity::Stage {
                        boss: it.ticket,
                        stage,
                    },
                    reason.unwrap_or(Reason::Ready),
                ))
            })
    }

    /// A segment with both `for` and `until` has a reason for each.
    fn segment_end(&self) -> impl Iterator<Item = (Activity, Reason)> {
        let course = &self.play.course;
        course.current.into_iter().flat_map(move |segment| {
            let frame = &course.rules.frame;
            let until = match &self.script.segments[segment as usize].until {
                Some(until) => {
                    Some(self.condition(until, frame, Draws::of_ending(course.rules.salt)))
                }
                None if course.ends.is_some() => None,
                None if self.is_cleared(frame) => Some(Reason::Ready),
                None => Some(Reason::NotCleared),
            };
            let reasons = course.ends.map(Reason::NotUntil).into_iter().chain(until);
            reasons.map(move |reason| (Activity::SegmentEnd(Segment(segment)), reason))
        })
    }
}

//! What rules, stages and a segment's end are waiting for.

use alloc::vec;
use alloc::vec::Vec;

use super::frame::Frame;
use super::read::Draws;
use super::rules::RuleSet;
use super::{actions, inputs};
use crate::api::{Activity, Bound, Reason, Status};
use crate::base::Ratio;
use crate::model::eval::DrawSource;
use crate::model::{Expr, Op, Trigger};
use crate::play::DirectorRef;

/// Finds the false parts of a condition, looking inside each `and` and `or`.
pub(crate) fn condition(
    director: DirectorRef<'_>,
    condition: &Expr,
    frame: &Frame,
    draws: Draws,
) -> Reason {
    let ops = &condition.ops;
    let holds = |last: usize| {
        let draws = draws.salt().map_or(DrawSource::Least, DrawSource::Fixed);
        director.evaluate(&ops[..=last], frame, draws).value != Ratio::ZERO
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

pub(crate) fn rules(director: DirectorRef<'_>, set: RuleSet) -> impl Iterator<Item = Status> {
    let rules = set.get(director.state);
    set.scope(director.state)
        .into_iter()
        .flat_map(move |scope| {
            let each = director.level.def.rules_of(scope).iter().zip(&rules.states);
            each.enumerate().filter_map(move |(index, (rule, state))| {
                let head = |draws| condition(director, &rule.head, &rules.frame, draws);
                let reason = match (state.due, rule.trigger) {
                    (Some(_), _)
                        if state.running && actions::must_wait(director, &rule.actions) =>
                    {
                        Reason::Bound(Bound::Spawns)
                    }
                    (Some(due), _) if due > director.now() => Reason::NotUntil(due),
                    (Some(_), _) => Reason::Ready,
                    (None, _) if state.held => return None,
                    (None, Trigger::At) => return None,
                    (None, Trigger::When) => head(rules.draws(index, false)),
                    (None, Trigger::Whenever) => head(Draws::EachTime),
                };
                Some(Status {
                    activity: Activity::Rule {
                        scope,
                        rule: index as u32,
                    },
                    reason,
                })
            })
        })
}

pub(crate) fn stages(director: DirectorRef<'_>) -> impl Iterator<Item = Status> {
    let level = director.level;
    director
        .state
        .bosses
        .iter()
        .filter(|boss| !boss.ended)
        .filter_map(move |boss| {
            let (rules, it) = (&boss.rules, boss.rules.frame.boss?);
            let when = level.def.bosses[it.boss]
                .stages
                .get(it.next_stage() as usize)?
                .when
                .as_ref();
            let stage = level.bosses[it.boss].stage(it.next_stage());
            Some(Status {
                activity: Activity::Stage {
                    boss: it.ticket,
                    stage,
                },
                reason: when.map_or(Reason::Ready, |when| {
                    condition(director, when, &rules.frame, Draws::of_ending(rules.salt))
                }),
            })
        })
}

/// A segment with both `for` and `until` has a reason for each.
pub(crate) fn segment_end(director: DirectorRef<'_>) -> impl Iterator<Item = Status> {
    let segments = &director.state.segments;
    segments.current.into_iter().flat_map(move |segment| {
        let frame = &segments.rules.frame;
        let until = match &director.level.def.segments[segment].until {
            Some(until) => Some(condition(
                director,
                until,
                frame,
                Draws::of_ending(segments.rules.salt),
            )),
            None if segments.ends.is_some() => None,
            None if inputs::is_cleared(director, frame) => Some(Reason::Ready),
            None => Some(Reason::NotCleared),
        };
        let reasons = segments.ends.map(Reason::NotUntil).into_iter().chain(until);
        reasons.map(move |reason| Status {
            activity: Activity::SegmentEnd(segment),
            reason,
        })
    })
}

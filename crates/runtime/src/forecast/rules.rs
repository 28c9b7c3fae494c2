//! How often a scope's rules run each of their spawns.

use super::facts::{Assumptions, Context, is_just_cleared};
use super::interval::Interval;
use super::tally::{Tally, UNBOUNDED, divide};
use crate::base::{Ratio, Segment, SpawnId};
use crate::model::{Action, Rule, Trigger};

/// One round of a segment, or the whole life of the top level or a stage.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub context: Context,
    /// In ticks. One that waits for its timed rules is sure to last as long as they need.
    pub length: Tally,
    /// It ends only when all that holds up its `cleared` is gone.
    pub ends_cleared: bool,
}

impl Visit {
    /// Nothing is known of it.
    pub const ANY: Self = Self {
        context: Context::ANY,
        length: Tally::ANY,
        ends_cleared: false,
    };

    pub fn of_segment(assumed: Assumptions<'_>, segment: Segment, round: Interval) -> Self {
        let (def, facts) = (
            &assumed.level.def.segments[segment],
            assumed.facts.segments[segment],
        );
        let at_start = Context {
            round,
            time: Interval::default(),
        };
        let length = (def.length.as_ref()).map_or(Tally::exactly(UNBOUNDED), |it| {
            assumed.interval(it, at_start).ticks()
        });
        // Even `for: 0s` lets its rules run on the next tick.
        let length = length.or(Tally {
            fewest: length.fewest,
            most: 1,
        });
        let waits = def.until.as_ref().is_none_or(is_just_cleared);
        Self {
            context: Context {
                round,
                time: Interval::new(Ratio::ZERO, length.most.into()),
            },
            length: length.sure_if(waits && !facts.has_early_goto),
            ends_cleared: waits && def.length.is_none() && !facts.has_goto,
        }
    }
}

/// How often a rule fires in one visit.
pub(super) fn firings(assumed: Assumptions<'_>, rule: &Rule, visit: Visit) -> Tally {
    let head = assumed.interval(&rule.head, visit.context);
    let (triggers, first) = match (rule.trigger, head.truth()) {
        (Trigger::At, _) => (1, head.ticks()),
        (_, Some(false)) => return Tally::NONE,
        (_, Some(true)) => (1, Tally::NONE),
        (Trigger::When, None) => (1, Tally::ANY),
        // It has to be false for a tick in between.
        (Trigger::Whenever, None) => (divide(visit.length.most, 2).saturating_add(1), Tally::ANY),
    };
    let Some(longest) = visit.length.most.checked_sub(first.fewest) else {
        return Tally::NONE;
    };
    let longest = if visit.length.most == UNBOUNDED {
        UNBOUNDED
    } else {
        longest
    };
    let shortest =
        (visit.length.fewest.checked_sub(first.most)).filter(|_| first.most != UNBOUNDED);
    let Some(repeat) = &rule.repeat else {
        return Tally {
            fewest: shortest.is_some().into(),
            most: triggers,
        };
    };
    let gap = assumed.interval(&repeat.every, visit.context).ticks();
    let times = (repeat.times.as_ref()).map_or(Tally::ANY + Tally::ONE, |it| {
        assumed.interval(it, visit.context).count()
    });
    let fewest = shortest.filter(|_| repeat.until.is_none());
    Tally {
        fewest: fewest.map_or(0, |ticks| {
            (ticks / gap.most.max(1))
                .saturating_add(1)
                .min(times.fewest)
        }),
        most: (divide(longest, gap.fewest.max(1))
            .saturating_add(1)
            .min(times.most))
        .saturating_mul(triggers),
    }
}

/// Adds up what `count` says of each spawn among some actions, and allows for either branch of an `if`.
pub(super) fn through_actions(
    assumed: Assumptions<'_>,
    mut actions: &[Action],
    context: Context,
    count: &dyn Fn(SpawnId) -> Tally,
    depth_left: u32,
) -> Tally {
    let mut total = Tally::NONE;
    while let Some(action) = actions.split_off_first() {
        let mut take = |length: u32| {
            actions
                .split_off(..actions.len().min(length as usize))
                .unwrap_or_default()
        };
        total = match *action {
            Action::Spawn(spawn) => total + count(spawn),
            // Too deep to tell the branches apart, so any of the rest may run.
            Action::If { .. } if depth_left == 0 => {
                let rest: Tally = actions.iter().filter_map(Action::as_spawn).map(count).sum();
                return total + rest.sure_if(false);
            }
            Action::If {
                ref condition,
                length,
            } => {
                let yes = take(length);
                let no = match yes.last() {
                    Some(&Action::Else { length }) => take(length),
                    _ => &[],
                };
                let branch =
                    |actions| through_actions(assumed, actions, context, count, depth_left - 1);
                let truth = assumed.interval(condition, context).truth();
                total
                    + truth.map_or_else(
                        || branch(yes).or(branch(no)),
                        |it| branch(if it { yes } else { no }),
                    )
            }
            _ => total,
        };
    }
    total
}

//! `held(…)`. Each is a timer of the level, a segment or a boss's stage, sampled once a tick.

use alloc::vec::Vec;

use super::frame::{BossRef, Frame};
use super::read::Draws;
use super::rules::{RuleSet, Rules};
use crate::base::{IdVec, Ratio, SortedMap, TimerId};
use crate::model::eval::{DrawSource, Sample, steady};
use crate::model::{Blueprint, Scope};
use crate::play::{DirectorMut, DirectorRef};

#[derive(Debug, Default)]
pub(crate) struct TimersPlan {
    of_scopes: SortedMap<Scope, Vec<TimerId>>,
    /// Each timer's place among its scope's.
    places: IdVec<TimerId, usize>,
}

impl TimersPlan {
    pub fn new(def: &Blueprint) -> Self {
        let mut plan = Self::default();
        for (id, timer) in def.timers.enumerate() {
            let siblings = plan.of_scopes.get_or_insert_with(timer.scope, Vec::new);
            plan.places.push(siblings.len());
            siblings.push(id);
        }
        plan
    }

    pub fn of_scope(&self, scope: Scope) -> &[TimerId] {
        self.of_scopes.get(&scope).map_or(&[], Vec::as_slice)
    }
}

impl BossRef {
    /// The scope of the timers that run while it is in this stage, or before its first.
    pub fn timer_scope(self) -> Scope {
        self.scope().unwrap_or(Scope::Death { boss: self.boss })
    }
}

#[inline]
pub(crate) fn sample(director: &mut DirectorMut<'_>, set: RuleSet) {
    if !director.level.def.timers.is_empty() {
        sample_all(director, set);
    }
}

#[inline(never)]
fn sample_all(director: &mut DirectorMut<'_>, set: RuleSet) {
    let (level, now, frame) = (
        director.level,
        director.now(),
        set.get(director.state).frame,
    );
    let Some(scope) = frame
        .boss
        .map(BossRef::timer_scope)
        .or(set.scope(director.state))
    else {
        return;
    };
    let timers = level.timers.of_scope(scope);
    set.get_mut(director.state)
        .true_since
        .resize(timers.len(), None);
    for (place, &timer) in timers.iter().enumerate() {
        let holds = director.watch(&level.def.timers[timer].condition, &frame, Draws::EachTime);
        let since = &mut set.get_mut(director.state).true_since[place];
        *since = holds.then(|| since.unwrap_or(now));
    }
}

/// `None` if the round or stage that the timer ran in has ended.
pub(super) fn running(director: DirectorRef<'_>, timer: TimerId, frame: &Frame) -> Option<Sample> {
    let state = director.state;
    let rules: &Rules = match director.level.def.timers[timer].scope {
        Scope::Level => &state.rules,
        Scope::Segment(segment) => Some(&state.segments.rules)
            .filter(|_| state.segments.is_current(segment, frame.owner.visit))?,
        scope @ (Scope::Stage { .. } | Scope::Death { .. }) => {
            let it = frame.boss.filter(|it| it.timer_scope() == scope)?;
            let mut bosses = state.bosses.iter();
            &bosses
                .find(|boss| {
                    boss.rules.frame.boss == Some(it) && (it.stage.is_some() || !boss.ended)
                })?
                .rules
        }
    };
    let since = rules
        .true_since
        .get(director.level.timers.places[timer])
        .copied()
        .flatten();
    Some(since.map_or(Sample::default(), |since| ticks_since(director, since)))
}

/// The flag says that it changes unevenly. Without its timer, it counts as having held all along if it holds
/// now, so that a spawn which outlives its segment is not stuck.
pub(super) fn read(director: DirectorRef<'_>, timer: TimerId, frame: &Frame) -> (Sample, bool) {
    if let Some(sample) = running(director, timer, frame) {
        return (sample, false);
    }
    let holds = director.evaluate(
        &director.level.def.timers[timer].condition.ops,
        frame,
        DrawSource::Least,
    );
    let sample = if holds.value == Ratio::ZERO {
        steady(Ratio::ZERO)
    } else {
        ticks_since(director, frame.began)
    };
    (sample, holds.lasts != crate::base::NEVER)
}

fn ticks_since(director: DirectorRef<'_>, tick: u64) -> Sample {
    Sample {
        value: director.now().saturating_sub(tick).into(),
        slope: Ratio::ONE,
    }
}

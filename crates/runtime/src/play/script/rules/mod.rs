//! The rules of one level, segment or stage. Timed rules wait in a heap, and most conditions until something that
//! they read changes, so waiting costs nothing.

mod plan;
mod promises;
mod retests;
mod step;

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

pub(crate) use self::plan::RulesPlan;
pub(crate) use self::promises::promised;
use self::retests::Retests;
pub(crate) use self::step::run;
use super::frame::Frame;
use super::read::Draws;
use crate::base::clone_reusing_memory;
use crate::model::{Op, Scope, Trigger};
use crate::play::changes::Input;
use crate::play::{DirectorMut, DirectorRef, ScriptState};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RuleState {
    /// When it fires next.
    pub due: Option<u64>,
    /// It has been triggered, and has firings left.
    pub running: bool,
    /// How many; `None` for no bound.
    pub left: Option<u32>,
    /// A `when` has been triggered, or a `whenever` held when it was last tested.
    pub held: bool,
    /// When it last fired, if its `every` is live.
    pub last_fired: Option<u64>,
}

#[derive(Debug, Default)]
pub(crate) struct Rules {
    pub frame: Frame,
    /// Fixes the draws of `when` and `until`.
    pub salt: u64,
    pub states: Vec<RuleState>,
    /// For each `held` of its scope, since when its condition has been true. It is empty until they are first sampled.
    pub true_since: Vec<Option<u64>>,
    /// Derived. A timer that is not its rule's `due` is stale.
    timers: BinaryHeap<Reverse<(u64, u32)>>,
    /// Derived: the rules that are due to fire, and those of them that hold up `cleared`.
    pending: u32,
    holding: u32,
    /// Derived: the members that the rules whose counts are constant have promised.
    promised: u128,
    /// Derived.
    retests: Retests,
}

clone_reusing_memory!(Rules {
    frame,
    salt,
    states,
    timers,
    pending,
    holding,
    promised,
    retests,
    true_since
});

impl Rules {
    pub fn restored(frame: Frame, salt: u64, states: &[RuleState], plan: &RulesPlan) -> Self {
        let mut rules = Self::default();
        rules.reset(frame, salt, states.len());
        rules.retests.mark_all(&plan.watchers, states.len());
        for (index, &state) in states.iter().enumerate() {
            rules.set(index, state, plan);
        }
        rules
    }

    pub fn reset(&mut self, frame: Frame, salt: u64, count: usize) {
        (self.frame, self.salt, self.pending, self.holding) = (frame, salt, 0, 0);
        self.promised = 0;
        self.retests.mark_all(&[], 0);
        self.true_since.clear();
        self.states.clear();
        self.states.resize(count, RuleState::default());
        self.timers.clear();
    }

    pub fn holds_cleared(&self) -> bool {
        self.holding > 0
    }

    pub fn rule_holds_cleared(&self, index: usize, plan: &RulesPlan) -> bool {
        plan.holds[index] && self.states[index].due.is_some()
    }

    pub fn has_timers(&self) -> bool {
        self.pending > 0
    }

    pub fn draws(&self, rule: usize, of_until: bool) -> Draws {
        Draws::Once {
            salt: self.salt,
            condition: 2 * rule as u64 + u64::from(of_until),
        }
    }

    fn set(&mut self, index: usize, state: RuleState, plan: &RulesPlan) {
        let old = core::mem::replace(&mut self.states[index], state);
        let (before, after) = (u32::from(old.due.is_some()), u32::from(state.due.is_some()));
        self.pending = self.pending + after - before;
        if plan.holds[index] {
            self.holding = self.holding + after - before;
        }
        if let Some(promise) = plan.promises[index] {
            self.promised =
                self.promised + u128::from(promise.total(state)) - u128::from(promise.total(old));
        }
        if let Some(due) = state.due.filter(|_| state.due != old.due) {
            self.timers.push(Reverse((due, index as u32)));
        }
        // A `whenever` that keeps starting over would otherwise pile stale timers up.
        if self.timers.len() > 2 * self.states.len() {
            self.timers.clear();
            let dues = self.states.iter().zip(0..);
            self.timers
                .extend(dues.filter_map(|(state, index)| Some(Reverse((state.due?, index)))));
        }
    }

    fn next_timer(&self) -> Option<(u64, u32)> {
        self.timers.peek().map(|timer| timer.0)
    }
}

/// One of the sets of rules that are running.
#[derive(Clone, Copy)]
pub(crate) enum RuleSet {
    Level,
    Segment,
    /// An index into the living bosses.
    Boss(usize),
}

impl RuleSet {
    pub fn running(state: &ScriptState) -> impl Iterator<Item = Self> + use<> {
        [Self::Level, Self::Segment]
            .into_iter()
            .chain((0..state.bosses.len()).map(Self::Boss))
    }

    pub fn get(self, state: &ScriptState) -> &Rules {
        match self {
            Self::Level => &state.rules,
            Self::Segment => &state.segments.rules,
            Self::Boss(boss) => &state.bosses[boss].rules,
        }
    }

    pub fn get_mut(self, state: &mut ScriptState) -> &mut Rules {
        match self {
            Self::Level => &mut state.rules,
            Self::Segment => &mut state.segments.rules,
            Self::Boss(boss) => &mut state.bosses[boss].rules,
        }
    }

    /// `None` between segments, and before a boss's first stage.
    pub fn scope(self, state: &ScriptState) -> Option<Scope> {
        match self {
            Self::Level => Some(Scope::Level),
            Self::Segment => state.segments.current.map(Scope::Segment),
            Self::Boss(boss) => state.bosses[boss].rules.frame.boss?.scope(),
        }
    }
}

pub(crate) fn enter(director: &mut DirectorMut<'_>, set: RuleSet, frame: Frame) {
    let (level, salt) = (director.level, director.state.streams.salts.next());
    set.get_mut(director.state).frame = frame;
    let scope = set.scope(director.state);
    let rules = scope.map_or(&[][..], |scope| level.def.rules_of(scope));
    set.get_mut(director.state).reset(frame, salt, rules.len());
    let Some(scope) = scope else { return };
    retest_all(director, set);
    for (index, rule) in rules
        .iter()
        .enumerate()
        .filter(|(_, rule)| rule.trigger == Trigger::At)
    {
        let due = Some(
            frame
                .began
                .saturating_add(director.read_ticks(&rule.head, &frame)),
        );
        let state = RuleState {
            due,
            ..RuleState::default()
        };
        set.get_mut(director.state)
            .set(index, state, level.rules_of(scope));
    }
}

/// Has every condition of a set tested on the next tick that runs.
pub(crate) fn retest_all(director: &mut DirectorMut<'_>, set: RuleSet) {
    if let Some(scope) = set.scope(director.state) {
        let rules = set.get_mut(director.state);
        (rules.retests).mark_all(&director.level.rules_of(scope).watchers, rules.states.len());
    }
}

/// The same, for those that read an input.
#[inline]
pub(crate) fn note_change(director: &mut DirectorMut<'_>, set: RuleSet, input: Input) {
    if let Some(scope) = set.scope(director.state) {
        let (plan, rules) = (director.level.rules_of(scope), set.get_mut(director.state));
        plan.readers
            .of(input)
            .for_each(|rule| rules.retests.mark(rule));
    }
}

/// Whether the top level or the running segment has a `when` or `whenever` that reads `cleared`.
pub(super) fn wait_for_cleared(director: DirectorRef<'_>) -> bool {
    let sets = [RuleSet::Level, RuleSet::Segment].into_iter();
    (sets.filter_map(|set| set.scope(director.state)))
        .flat_map(|scope| director.level.def.rules_of(scope))
        .any(|rule| rule.trigger != Trigger::At && rule.head.ops.contains(&Op::Cleared))
}

//! What a forecast goes by: what the level's own rules can change, and what the game has set.

use alloc::vec::Vec;

use super::interval::Interval;
use super::tally::{Tally, UNBOUNDED};
use crate::base::{EntryIndex, IdVec, Ratio, Segment, Signal, sorted_set};
use crate::model::{Action, Blueprint, Count, Expr, Op, Scope, Subject};
use crate::play::{CompiledLevel, DirectorState};

/// Worked out once for a level.
#[derive(Debug, Default)]
pub(crate) struct Facts {
    /// What its `set` actions can give each signal.
    set_values: IdVec<Signal, Option<Interval>>,
    /// The ids of the entries that a `weight` action changes, sorted.
    reweighted: Vec<u32>,
    /// Sorted.
    dismissed: Vec<Subject>,
    pub(super) segments: IdVec<Segment, SegmentFacts>,
    /// The first segment that a `goto` or `next` can bring round again.
    pub(super) loops_from: Option<Segment>,
    /// A `next` leads back up the file.
    pub(super) is_endless: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SegmentFacts {
    /// It has a `spawn` or a phase, or holds a segment that has.
    pub spawns: bool,
    /// A `goto` can end it.
    pub has_goto: bool,
    /// And not only once it is cleared.
    pub has_early_goto: bool,
}

impl Facts {
    pub fn new(def: &Blueprint) -> Self {
        let mut facts = Self {
            set_values: def.signals.map(|_| None),
            segments: def.segments.map(|_| SegmentFacts::default()),
            ..Self::default()
        };
        let mut has_outside_goto = false;
        for scope in def.scopes() {
            for action in def.actions_of(scope) {
                match (action, scope) {
                    (Action::Set { signal, value }, _) => {
                        let (value, all) = (
                            Interval::of(value, &|_| Interval::ANY),
                            &mut facts.set_values[*signal],
                        );
                        *all = Some(all.map_or(value, |all| all.or(value)));
                    }
                    (&Action::Weight { entry, .. }, _) => facts.reweighted.push(entry),
                    (&Action::Dismiss(subject), _) => facts.dismissed.push(subject),
                    (&Action::Goto(to), Scope::Segment(from)) if to > from => {}
                    (&Action::Goto(to), _) => {
                        has_outside_goto |= !matches!(scope, Scope::Segment(_));
                        facts.add_loop(def, to);
                    }
                    _ => {}
                }
            }
        }
        facts.reweighted = sorted_set(facts.reweighted.into_iter());
        facts.dismissed = sorted_set(facts.dismissed.into_iter());
        def.segments
            .ids()
            .for_each(|segment| facts.add_segment(def, segment, has_outside_goto));
        facts
    }

    fn add_loop(&mut self, def: &Blueprint, to: Segment) {
        let to = def.segments[to].outer.unwrap_or(to);
        self.loops_from = Some(self.loops_from.map_or(to, |first| first.min(to)));
    }

    fn add_segment(&mut self, def: &Blueprint, segment: Segment, has_outside_goto: bool) {
        let it = &def.segments[segment];
        let mut jumps = (it.rules.iter())
            .filter(|rule| rule.actions.iter().any(|it| matches!(it, Action::Goto(_))));
        self.segments[segment] = SegmentFacts {
            spawns: def.phases_of(Some(segment)).len() > 0
                || def
                    .actions_of(Scope::Segment(segment))
                    .any(|it| it.as_spawn().is_some()),
            has_goto: has_outside_goto || jumps.clone().next().is_some(),
            has_early_goto: has_outside_goto || jumps.any(|rule| !is_just_cleared(&rule.head)),
        };
        if let Some(outer) = it.outer {
            self.segments[outer].spawns |= self.segments[segment].spawns;
        }
        if let Some(next) = it.next.filter(|&next| next <= segment) {
            self.is_endless = true;
            self.add_loop(def, next);
        }
    }

    pub(super) fn is_dismissed(&self, subject: Subject) -> bool {
        self.dismissed.binary_search(&subject).is_ok()
    }

    /// Whether any `dismiss` could cancel an announced order.
    pub(super) fn dismisses(&self) -> bool {
        !self.dismissed.is_empty()
    }

    pub(super) fn can_come_again(&self, segment: Segment) -> bool {
        self.loops_from.is_some_and(|first| first <= segment)
    }
}

pub(super) fn is_just_cleared(condition: &Expr) -> bool {
    condition.ops == [Op::Cleared]
}

/// A level, and what is taken to stay as it is while it plays.
#[derive(Clone, Copy)]
pub(crate) struct Assumptions<'a> {
    pub level: &'a CompiledLevel,
    pub facts: &'a Facts,
    /// The game leaves this director's signals and weights alone. Without one, it may set them to anything.
    pub director: Option<&'a DirectorState>,
}

/// The rounds and times at which an expression may be read.
#[derive(Clone, Copy)]
pub(super) struct Context {
    pub round: Interval,
    pub time: Interval,
}

impl Context {
    pub const ANY: Self = Self {
        round: Interval::FROM_ONE,
        time: Interval::FROM_ZERO,
    };
}

impl Assumptions<'_> {
    pub(super) fn interval(self, expr: &Expr, context: Context) -> Interval {
        Interval::of(expr, &|op| match op {
            Op::Signal(signal) => self.signal(signal),
            Op::Round => context.round,
            Op::Time => context.time,
            Op::Distance => Interval::ANY,
            Op::Cleared
            | Op::Spawned(_)
            | Op::Dead(_)
            | Op::Health(_)
            | Op::Reached(_)
            | Op::Inside(_) => Interval::ZERO_TO_ONE,
            _ => Interval::FROM_ZERO,
        })
    }

    fn signal(self, signal: Signal) -> Interval {
        let Some(state) = self.director.and_then(|it| it.script.as_ref()) else {
            return Interval::ANY;
        };
        let present = Interval::exactly(state.signals[signal]);
        self.facts.set_values[signal].map_or(present, |set| set.or(present))
    }

    /// The most cost that a cap allows.
    pub(super) fn cap(self, cap: Option<&Expr>, context: Context) -> u64 {
        cap.map_or(UNBOUNDED, |cap| self.interval(cap, context).count().most)
    }

    /// The rounds of a segment, or of the one that holds it.
    pub(super) fn rounds(self, segment: Segment) -> Tally {
        let rounds = match self.level.def.rounds_of(segment) {
            None => Tally::ONE,
            Some(Count::Endless) => Tally::ANY,
            Some(Count::Exactly(rounds)) => self.interval(rounds, Context::ANY).count(),
        };
        Tally {
            fewest: rounds.fewest.max(1),
            most: rounds.most.max(1),
        }
    }

    /// Whether an entry of a table can have a weight, and a `while` that holds.
    pub(super) fn can_pick(self, entry: EntryIndex, context: Context) -> bool {
        let Some(def) = self.level.entry_def(entry) else {
            return false;
        };
        let has_weight = match (&def.live_weight, self.director) {
            (Some(weight), _) => self.interval(weight, context).high > Ratio::ZERO,
            (None, None) => true,
            (None, Some(director)) => {
                director.engine.ledger.entries()[entry.index()].weight > 0
                    || self.facts.reweighted.binary_search(&def.plain.id).is_ok()
            }
        };
        has_weight
            && (def.gate.as_ref())
                .is_none_or(|gate| self.interval(gate, context).truth() != Some(false))
    }
}

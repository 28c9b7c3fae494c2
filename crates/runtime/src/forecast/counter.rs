//! Adds up the sources of a round, a segment or a level, and the minions of the bosses that they give.

use core::cell::Cell;

use super::facts::{Assumptions, Context};
use super::interval::Interval;
use super::rules::{Visit, firings, through_actions};
use super::sources::Query;
use super::tally::{Tally, UNBOUNDED};
use crate::base::{BossId, Kind, Ratio, Segment, SpawnId, limit};
use crate::model::{Action, Blueprint, Rule};

/// Bosses that spawn one another can be followed along very many paths. Past these limits, anything may come.
const MAX_BOSS_STEPS: u32 = 4096;
const MAX_DEPTH: u32 = 48;

/// What to count the members of.
#[derive(Clone, Copy)]
pub(crate) enum Part {
    Level,
    /// Every round, each time that it comes.
    Segment(Segment),
    Round(Segment, u32),
}

pub(crate) struct Counter<'a> {
    assumed: Assumptions<'a>,
    boss_steps: Cell<u32>,
}

/// The kinds that are being counted, from the innermost outwards.
struct Pending<'a> {
    kind: Option<Kind>,
    /// It turned out to lead to itself.
    is_circular: Cell<bool>,
    depth: u32,
    outer: Option<&'a Self>,
}

impl<'a> Counter<'a> {
    pub fn new(assumed: Assumptions<'a>) -> Self {
        Self {
            assumed,
            boss_steps: Cell::new(0),
        }
    }

    /// How many members of a kind, or of any kind, are ordered.
    pub fn orders(&self, part: Part, kind: Option<Kind>) -> Tally {
        let def = &self.assumed.level.def;
        match part {
            _ if kind.is_some_and(|it| {
                self.assumed
                    .level
                    .tables
                    .of_kinds
                    .get(it)
                    .is_none_or(|it| it.is_empty())
            }) =>
            {
                Tally::NONE
            }
            Part::Segment(segment) | Part::Round(segment, _) if !def.segments.has(segment) => {
                Tally::NONE
            }
            _ => self.with_minions(part, kind, None),
        }
    }

    /// How many of a kind can be alive at once.
    pub fn alive(&self, kind: Kind) -> Tally {
        let (assumed, def) = (self.assumed, &self.assumed.level.def);
        if self.orders(Part::Level, Some(kind)).most == 0 {
            return Tally::NONE;
        }
        let query = Query {
            assumed,
            kind: Some(kind),
            at_once: true,
        };
        // What must be gone before its round ends is never alive with that of another such round.
        let (mut lasting, mut passing) = (top_level(query), Tally::NONE);
        for segment in def.segments.ids() {
            let (visit, visits) = every_round(assumed, segment);
            let cap = query.fitting(assumed.cap(def.segments[segment].cap.as_ref(), visit.context));
            let passes = |spawn: Option<SpawnId>| {
                visit.ends_cleared && spawn.is_none_or(|it| !def.spawns[it].is_support())
            };
            lasting =
                lasting + of_segment(query, segment, visit, visits, &|it| !passes(it)).at_most(cap);
            passing =
                passing.or(of_segment(query, segment, visit, Tally::ONE, &passes).at_most(cap));
        }
        let minions = def
            .bosses
            .enumerate()
            .filter(|&(boss, _)| of_boss(query, boss, Tally::ONE).most > 0);
        let minions =
            minions.map(|(boss, it)| of_boss(query, boss, self.orders(Part::Level, Some(it.kind))));
        let cap = limit(def.cap).min(assumed.cap(def.computed_cap.as_ref(), Context::ANY));
        (lasting + passing + minions.sum()).at_most(query.fitting(cap))
    }

    fn with_minions(&self, part: Part, kind: Option<Kind>, outer: Option<&Pending<'_>>) -> Tally {
        let mut pending = core::iter::successors(outer, |it| it.outer);
        if let Some(earlier) = pending.find(|it| it.kind == kind) {
            earlier.is_circular.set(true);
            return Tally::NONE;
        }
        let this = Pending {
            kind,
            is_circular: Cell::new(false),
            depth: outer.map_or(0, |it| it.depth + 1),
            outer,
        };
        if this.depth > MAX_DEPTH || self.boss_steps.get() > MAX_BOSS_STEPS {
            return Tally::ANY;
        }
        let query = Query {
            assumed: self.assumed,
            kind,
            at_once: false,
        };
        let mut total = without_minions(query, part);
        for (boss, def) in self.assumed.level.def.bosses.enumerate() {
            let each = of_boss(query, boss, Tally::ONE);
            if each.most > 0 {
                self.boss_steps.update(|steps| steps + 1);
                total = total + each * self.with_minions(part, Some(def.kind), Some(&this));
            }
        }
        if this.is_circular.get() && total.most > 0 {
            total.most = UNBOUNDED;
        }
        total
    }
}

fn without_minions(query: Query<'_>, part: Part) -> Tally {
    let (assumed, def) = (query.assumed, &query.assumed.level.def);
    let in_every_round = |segment| {
        let (visit, visits) = every_round(assumed, segment);
        of_segment(query, segment, visit, visits, &|_| true)
    };
    match part {
        Part::Level => top_level(query) + def.segments.ids().map(in_every_round).sum(),
        Part::Segment(segment) => running_parts(def, segment).map(in_every_round).sum(),
        Part::Round(segment, round) => {
            let has_jump =
                |it| def.segments[it].next.is_some() || assumed.facts.segments[it].has_goto;
            let visits = match def.is_outer(segment) && running_parts(def, segment).any(has_jump) {
                false => Tally::ONE,
                true if assumed.facts.can_come_again(segment) => Tally::ANY,
                true => Tally::up_to(1),
            };
            let visit = |it| Visit::of_segment(assumed, it, Interval::exactly(round.max(1)));
            running_parts(def, segment)
                .map(|it| of_segment(query, it, visit(it), visits, &|_| true))
                .sum()
        }
    }
}

/// The segments within a segment, or else itself.
pub(super) fn running_parts(
    def: &Blueprint,
    segment: Segment,
) -> impl Iterator<Item = Segment> + Clone {
    let inner = (segment.0 + 1..).map(Segment);
    let inner = inner.take_while(move |&it| {
        def.segments
            .get(it)
            .is_some_and(|it| it.outer == Some(segment))
    });
    (!def.is_outer(segment))
        .then_some(segment)
        .into_iter()
        .chain(inner)
}

/// A visit that stands for any round of a segment, and how many there can be.
fn every_round(assumed: Assumptions<'_>, segment: Segment) -> (Visit, Tally) {
    let rounds = assumed.rounds(segment).most;
    let visit = Visit::of_segment(assumed, segment, Interval::new(Ratio::ONE, rounds.into()));
    (
        visit,
        Tally::up_to(if assumed.facts.can_come_again(segment) {
            UNBOUNDED
        } else {
            rounds
        }),
    )
}

fn top_level(query: Query<'_>) -> Tally {
    let def = &query.assumed.level.def;
    let phases = def
        .phases_of(None)
        .map(|it| query.phase(it, Visit::ANY, Tally::ONE));
    let camps = def.camps.ids().map(|it| query.camp(it));
    of_rules(query, &def.rules, Visit::ANY, Tally::ONE, &|_| true) + phases.chain(camps).sum()
}

/// `counts` says whether a spawn counts, or, given `None`, whether the phases do.
fn of_segment(
    query: Query<'_>,
    segment: Segment,
    visit: Visit,
    visits: Tally,
    counts: &dyn Fn(Option<SpawnId>) -> bool,
) -> Tally {
    let def = &query.assumed.level.def;
    let phases = def.phases_of(Some(segment)).filter(|_| counts(None));
    of_rules(query, &def.segments[segment].rules, visit, visits, counts)
        + phases.map(|it| query.phase(it, visit, visits)).sum()
}

/// What so many bosses of one kind spawn themselves. None of it is sure: one hit may skip every stage.
fn of_boss(query: Query<'_>, boss: BossId, bosses: Tally) -> Tally {
    let (def, bosses) = (&query.assumed.level.def.bosses[boss], bosses.sure_if(false));
    let stages = def
        .stages
        .iter()
        .map(|it| of_rules(query, &it.rules, Visit::ANY, bosses, &|_| true));
    stages.sum::<Tally>() + of_actions(query, &def.on_death, Visit::ANY, bosses, &|_| true)
}

fn of_rules(
    query: Query<'_>,
    rules: &[Rule],
    visit: Visit,
    visits: Tally,
    counts: &dyn Fn(Option<SpawnId>) -> bool,
) -> Tally {
    let spawning = rules
        .iter()
        .filter(|rule| rule.actions.iter().any(|it| it.as_spawn().is_some()));
    spawning
        .map(|rule| {
            of_actions(
                query,
                &rule.actions,
                visit,
                firings(query.assumed, rule, visit) * visits,
                counts,
            )
        })
        .sum()
}

fn of_actions(
    query: Query<'_>,
    actions: &[Action],
    visit: Visit,
    runs: Tally,
    counts: &dyn Fn(Option<SpawnId>) -> bool,
) -> Tally {
    // Over several runs, each branch of an `if` may be taken. Only without caps does the larger stand for both.
    if query.at_once && runs.most > 1 {
        let spawns = actions
            .iter()
            .filter_map(Action::as_spawn)
            .filter(|&it| counts(Some(it)));
        return spawns.map(|it| query.spawn(it, visit, runs)).sum();
    }
    let count = |spawn| {
        if counts(Some(spawn)) {
            query.spawn(spawn, visit, runs)
        } else {
            Tally::NONE
        }
    };
    through_actions(query.assumed, actions, visit.context, &count, MAX_DEPTH)
}

//! Plays one round of a segment on the real director, with a player who kills everything at once.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use wavesmith::authoring::{
    Action, Blueprint, Cast, Count, Expr, Op, PlacementPart, Scope, SegmentDef,
};
use wavesmith::{Activity, Director, Event, Kind, Level, Segment, Source, Spots};
use wavesmith_compiler::{Compilation, Sources, Span};

use super::salvage::salvage;

/// How many seeds are played of a round that chance has a say in.
const SEEDS: u64 = 8;

/// A level that is rigged so that each round of each segment can be played by itself.
pub(crate) struct Rehearsal {
    level: Level,
    /// Where every round leads. It is empty and never ends, so what the round still owes can come.
    wings: Segment,
    has_draws: bool,
    /// The parts of the root file that it lacks, because they have errors.
    left_out: Vec<Span>,
}

/// What one round spawned.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Round {
    /// The mean over the seeds. Endless spawns are left out.
    pub members: BTreeMap<Kind, f64>,
    /// What its endless spawns gave.
    pub endless: BTreeSet<Kind>,
    /// Whether the seeds disagree.
    pub varies: bool,
    pub outcome: Outcome,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Outcome {
    /// It ended after so many ticks.
    Ended(u64),
    /// Nothing more happens until the game does something.
    #[default]
    Waits,
    /// It goes on, and only so many ticks are counted.
    Cut(u64),
}

/// What counts as a segment's own.
struct Own<'a> {
    blueprint: &'a Blueprint,
    spawns: BTreeSet<u32>,
    phases: Range<u32>,
}

impl Rehearsal {
    /// `None` if the level's errors leave nothing that can be played.
    pub fn new(sources: &Sources, compilation: &Compilation) -> Option<Self> {
        let (mut rigged, left_out) = match compilation.has_errors() {
            true => salvage(sources, compilation)
                .map(|(rest, left_out)| (rest.internal.blueprint, left_out))?,
            false => (compilation.internal.blueprint.clone(), Vec::new()),
        };
        let script = &mut rigged.script;
        let wings = script.segments.len() as u32;
        for segment in &mut script.segments {
            (segment.next, segment.rounds) = (Some(wings), None);
        }
        script.segments.push(SegmentDef {
            until: Some(Expr::constant(0)),
            ..SegmentDef::default()
        });
        // No game is there to move the focus, so nothing may wait for it to come near.
        for spawn in &mut script.spawns {
            spawn.placement.near = None;
            spawn
                .computed
                .retain(|it| !matches!(it.part, PlacementPart::NearMin | PlacementPart::NearMax));
        }
        script
            .entry_extras
            .iter_mut()
            .for_each(|it| it.placement.near = None);
        script
            .table_extras
            .iter_mut()
            .for_each(|it| it.placement.near = None);
        let is_draw = |op: &Op| matches!(op, Op::DrawWhole | Op::DrawFine | Op::Chance);
        let has_draws = script.exprs().any(|expr| expr.ops.iter().any(is_draw));
        Some(Self {
            level: rigged.build().ok()?,
            wings: Segment::from_index(wings as usize),
            has_draws,
            left_out,
        })
    }

    /// The segment of this name, which is written at `span`, if none of it had to be left out.
    pub(super) fn segment(&self, name: &str, span: Span) -> Option<Segment> {
        let is_whole = self
            .left_out
            .iter()
            .all(|it| it.end <= span.start || span.end <= it.start);
        self.level.segment(name).ok().filter(|_| is_whole)
    }

    pub(super) fn kind_name(&self, kind: Kind) -> &str {
        self.level.kind_name(kind)
    }

    /// `effort` bounds the ticks in which something happens and the orders, for each seed. Seeds after the first
    /// are only played while some of it is left.
    pub(super) fn play(&self, segment: Segment, round: u32, effort: usize) -> Round {
        let blueprint = self.level.blueprint();
        let own = Own::of(blueprint, segment.index() as u32);
        let picks =
            |&spawn: &u32| matches!(blueprint.script.spawns[spawn as usize].cast, Cast::Table(_));
        let may_vary = self.has_draws || !own.phases.is_empty() || own.spawns.iter().any(picks);

        let play = |seed, horizon| self.play_seed(&own, (segment, round), seed, effort, horizon);
        let (mut first, mut spent) = play(0, u64::MAX);
        // Where the effort happened to run out means nothing to a reader, and a first minute does.
        let (mut horizon, minute) = (u64::MAX, 60 * u64::from(self.level.tick_rate()));
        if let Outcome::Cut(reached) = first.outcome {
            horizon = reached.min(minute);
            (first, spent) = play(0, horizon);
        }
        let (mut sum, mut played) = (first.clone(), 1);
        while may_vary && played < SEEDS && spent < effort {
            let (next, cost) = play(played, horizon);
            sum.varies |= next.members != first.members;
            for (kind, members) in next.members {
                *sum.members.entry(kind).or_default() += members;
            }
            sum.endless.extend(next.endless);
            (spent, played) = (spent + cost, played + 1);
        }
        sum.varies |= may_vary && played == 1;
        sum.members
            .values_mut()
            .for_each(|members| *members /= played as f64);
        sum
    }

    fn play_seed(
        &self,
        own: &Own<'_>,
        (segment, round): (Segment, u32),
        seed: u64,
        effort: usize,
        horizon: u64,
    ) -> (Round, usize) {
        let (spots, mut orders) = (Spots::default(), Vec::new());
        let mut director = Director::from_level(&self.level, seed);
        director.start_at(segment, round);
        let (mut result, mut spent) = (Round::default(), 0);
        while spent < effort && director.now() < horizon {
            let (tick, had_ended) = (director.now(), result.outcome != Outcome::Waits);
            director.tick(&spots, &mut orders);
            spent += 1 + orders.len();
            for event in director.events() {
                match *event {
                    Event::SegmentEnded { segment: it, .. } if it == segment && !had_ended => {
                        result.outcome = Outcome::Ended(tick);
                    }
                    // A `goto` has led back to it.
                    Event::SegmentStarted { segment: it, .. }
                        if it == segment && result.outcome != Outcome::Waits =>
                    {
                        return (result, spent);
                    }
                    _ => {}
                }
            }
            for order in &orders {
                if own.has(order.source) && own.is_endless(order.source) {
                    result.endless.insert(order.kind);
                } else if own.has(order.source) {
                    *result.members.entry(order.kind).or_default() += f64::from(order.count);
                }
                director.died(order.entry, order.count);
            }
            if result.outcome != Outcome::Waits {
                if !own.owes(&director) {
                    return (result, spent);
                }
                if director.progress().segment != Some(self.wings) {
                    director.start_at(self.wings, 1);
                }
            }
            match director.next_wake() {
                u64::MAX => return (result, spent),
                wake if wake > director.now() => {
                    director.fast_forward(wake - director.now(), &spots)
                }
                _ => {}
            }
        }
        result.outcome = Outcome::Cut(director.now().min(horizon));
        (result, spent)
    }
}

impl<'a> Own<'a> {
    fn of(blueprint: &'a Blueprint, segment: u32) -> Self {
        let script = &blueprint.script;
        let spawns = script
            .actions_of(Scope::Segment(segment))
            .filter_map(|action| match action {
                Action::Spawn(spawn) => Some(*spawn),
                _ => None,
            });
        let earlier = script.segments[..segment as usize]
            .iter()
            .map(|it| it.phases.len());
        let first = (blueprint.schedule.phases.len() + earlier.sum::<usize>()) as u32;
        let phases = first..first + script.segments[segment as usize].phases.len() as u32;
        Self {
            blueprint,
            spawns: spawns.collect(),
            phases,
        }
    }

    /// A boss's minions count, and what the top level and camps spawn does not.
    fn has(&self, source: Source) -> bool {
        match source {
            Source::Phase { phase, .. } => self.phases.contains(&phase),
            Source::Spawn { spawn, boss, .. } => boss.is_some() || self.spawns.contains(&spawn),
            _ => false,
        }
    }

    fn is_endless(&self, source: Source) -> bool {
        let spawns = &self.blueprint.script.spawns;
        matches!(source, Source::Spawn { spawn, .. } if spawns[spawn as usize].count == Count::Endless)
    }

    fn owes(&self, director: &Director) -> bool {
        let statuses = director.why(&Spots::default());
        statuses.iter().any(|it| matches!(it.activity, Activity::Spawn { spawn, .. } if self.spawns.contains(&spawn)))
    }
}

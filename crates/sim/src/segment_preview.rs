//! Plays one round of a segment by itself, so that an editor can show what the segment spawns without playing the
//! level up to it. The player kills everything at once.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use wavesmith::authoring::{
    Action, Blueprint, Cast, Count, Expr, Op, PlacementPart, Scope, SegmentDef, SpawnId,
};
use wavesmith::{Activity, Event, Kind, Level, Segment, Source};

use crate::{Clock, Player, Playthrough, Scenario};

/// How many seeds are played of a round that depends on chance.
const SEEDS: u64 = 8;

/// A copy of a level, changed so that each round of each segment can be played by itself.
#[derive(Clone, Debug)]
pub struct SegmentPreview {
    scenario: Scenario,
    /// An added segment that follows every round. It is empty and never ends, so the round's unfinished spawns can
    /// finish without another segment starting.
    idle_segment: Segment,
    has_draws: bool,
}

/// What one round spawned.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RoundPreview {
    /// The mean number of members over the seeds. Endless spawns are left out.
    pub members: BTreeMap<Kind, f64>,
    /// The kinds that its endless spawns gave.
    pub endless: BTreeSet<Kind>,
    /// Whether the numbers may differ between seeds.
    pub varies: bool,
    /// How the round ended, with the first seed.
    pub end: RoundEnd,
}

/// Why the preview of a round stopped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RoundEnd {
    /// The round ended after this many ticks.
    Ended(u64),
    /// Nothing more happens until the game does something.
    #[default]
    Waits,
    /// The round goes on, and only this many ticks are counted.
    Cut(u64),
}

/// The spawns and phases whose orders count towards one segment.
struct SegmentSources<'a> {
    blueprint: &'a Blueprint,
    spawns: BTreeSet<SpawnId>,
    phases: Range<usize>,
}

impl SegmentPreview {
    /// `None` if the blueprint fails the load checks.
    pub fn new(mut blueprint: Blueprint) -> Option<Self> {
        let idle_segment = Segment::from_index(blueprint.segments.len());
        for segment in blueprint.segments.iter_mut() {
            // One round, but worked out in play, so that `start_at` takes any.
            let rounds = Count::Exactly(vec![Op::Number(1.into()), Op::Floor].into());
            (segment.next, segment.rounds) = (Some(idle_segment), Some(rounds));
        }
        blueprint.segments.push(SegmentDef {
            until: Some(Expr::constant(0)),
            ..SegmentDef::default()
        });
        // No game is there to move the focus, so nothing may wait for it to come near.
        for spawn in blueprint.spawns.iter_mut() {
            spawn.placement.near = None;
            spawn
                .computed
                .retain(|it| !matches!(it.part, PlacementPart::NearMin | PlacementPart::NearMax));
        }
        for table in blueprint.tables.iter_mut() {
            table.placement.near = None;
            for entry in &mut table.entries {
                entry.placement.near = None;
            }
        }
        let is_draw = |op: &Op| matches!(op, Op::DrawWhole | Op::DrawFine | Op::Chance);
        let has_draws = blueprint.exprs().any(|expr| expr.ops.iter().any(is_draw));
        let scenario = Scenario::new(&blueprint.build().ok()?);
        Some(Self {
            scenario: scenario.with_player(Player::Instant).ok()?,
            idle_segment,
            has_draws,
        })
    }

    /// The changed level, in which to look up segments and kinds.
    pub fn level(&self) -> &Level {
        self.scenario.level()
    }

    /// Plays a round, counted from 1, of a segment of [`level`](Self::level).
    ///
    /// `effort` limits the work for each seed: every order, and every tick in which something happens, costs one.
    /// Further seeds are only played while the total is below it.
    pub fn play(&self, segment: Segment, round: u32, effort: usize) -> RoundPreview {
        let blueprint = self.level().blueprint();
        let own = SegmentSources::of(blueprint, segment);
        let picks = |&spawn: &SpawnId| matches!(blueprint.spawns[spawn].cast, Cast::Table(_));
        let may_vary = self.has_draws || !own.phases.is_empty() || own.spawns.iter().any(picks);

        let play = |seed, horizon| self.play_seed(&own, (segment, round), seed, effort, horizon);
        let (mut first, mut spent) = play(0, u64::MAX);
        // The tick at which the effort ran out is arbitrary, so count the first minute instead if play got that far.
        let (mut horizon, minute) = (u64::MAX, Clock::of(self.level()).ticks(60));
        if let RoundEnd::Cut(reached) = first.end {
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

    /// Plays one seed, up to the tick `horizon` at most. Also returns the effort spent.
    fn play_seed(
        &self,
        own: &SegmentSources<'_>,
        (segment, round): (Segment, u32),
        seed: u64,
        effort: usize,
        horizon: u64,
    ) -> (RoundPreview, usize) {
        let mut game = self.scenario.start(seed);
        game.start_at(segment, round);
        let (mut result, mut spent) = (RoundPreview::default(), 0);
        while spent < effort && game.director().next_wake() < horizon {
            let had_ended = result.end != RoundEnd::Waits;
            let step = game.play_next_wake();
            spent += 1 + step.orders.len();
            for event in step.events {
                match *event {
                    Event::SegmentEnded { segment: it, .. } if it == segment && !had_ended => {
                        result.end = RoundEnd::Ended(step.tick);
                    }
                    // A `goto` has led back to it.
                    Event::SegmentStarted { segment: it, .. }
                        if it == segment && result.end != RoundEnd::Waits =>
                    {
                        return (result, spent);
                    }
                    _ => {}
                }
            }
            for order in step.orders.iter().filter(|it| own.contains(it.source)) {
                if own.is_endless(order.source) {
                    result.endless.insert(order.kind);
                } else {
                    *result.members.entry(order.kind).or_default() += f64::from(order.count);
                }
            }
            game.apply_due_kills();
            if result.end != RoundEnd::Waits {
                if !own.has_unfinished_spawn(&game) {
                    return (result, spent);
                }
                if game.director().progress().segment != Some(self.idle_segment) {
                    game.start_at(self.idle_segment, 1);
                }
            }
            if game.director().next_wake() == u64::MAX {
                return (result, spent);
            }
        }
        result.end = RoundEnd::Cut(game.director().next_wake().min(horizon));
        (result, spent)
    }
}

impl<'a> SegmentSources<'a> {
    fn of(blueprint: &'a Blueprint, segment: Segment) -> Self {
        let actions = blueprint.actions_of(Scope::Segment(segment));
        Self {
            blueprint,
            spawns: actions.filter_map(Action::as_spawn).collect(),
            phases: blueprint.phases_of(Some(segment)).indexes(),
        }
    }

    /// A boss's minions count. Orders from the top level and from camps do not.
    fn contains(&self, source: Source) -> bool {
        match source {
            Source::Phase { phase, .. } => self.phases.contains(&(phase as usize)),
            Source::Spawn { spawn, boss, .. } => boss.is_some() || self.has_spawn(spawn),
            _ => false,
        }
    }

    fn has_spawn(&self, spawn: u32) -> bool {
        self.spawns.contains(&SpawnId::from_index(spawn as usize))
    }

    fn is_endless(&self, source: Source) -> bool {
        let spawns = self.blueprint.spawns.as_slice();
        matches!(source, Source::Spawn { spawn, .. } if spawns[spawn as usize].count == Count::Endless)
    }

    fn has_unfinished_spawn(&self, game: &Playthrough<'_>) -> bool {
        let statuses = game.director().why(&game.spots());
        statuses
            .iter()
            .any(|it| matches!(it.activity, Activity::Spawn { spawn, .. } if self.has_spawn(spawn)))
    }
}

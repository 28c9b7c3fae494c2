//! Plays one round of a segment by itself, or one spawn or phase, so that an editor can show what that part spawns
//! without playing the level up to it. The player kills everything at once.

mod rewrite;
mod selection;

use std::collections::{BTreeMap, BTreeSet};

use wavesmith::authoring::{Blueprint, Cast, Count, Expr, PhaseId, SpawnId};
use wavesmith::{Activity, Event, Kind, Level, Segment, Source};

use crate::{Clock, Player, Playthrough, Scenario};

pub use selection::Selection;

/// A copy of a level, changed so that each round of each segment can be played by itself.
#[derive(Clone, Debug)]
pub struct SegmentPreview {
    scenario: Scenario,
    /// See [`rewrite::separate_rounds`].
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
    /// Whether the effort ran out before the round did, and before the selection's horizon.
    pub is_cut_short: bool,
    /// The effort that it took.
    pub work: u64,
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

impl SegmentPreview {
    /// `None` if the blueprint fails the load checks.
    pub fn new(mut blueprint: Blueprint) -> Option<Self> {
        let idle_segment = rewrite::separate_rounds(&mut blueprint);
        rewrite::ignore_places(&mut blueprint);
        rewrite::shrink_camps(&mut blueprint);
        let level = blueprint.build().ok()?;
        let blueprint = level.blueprint();
        Some(Self {
            idle_segment,
            has_draws: blueprint.exprs().any(Expr::draws),
            scenario: Scenario::new(&level).with_player(Player::Instant).ok()?,
        })
    }

    /// A level in which nothing happens but one spawn, whatever starts or pauses it in `blueprint`.
    pub fn of_spawn(mut blueprint: Blueprint, spawn: SpawnId) -> Option<(Self, Selection)> {
        let segment = rewrite::keep_only_spawn(&mut blueprint, spawn)?;
        let mut selection = Selection::within(Some(segment));
        selection.spawns.extend(blueprint.spawns.ids());
        Some((Self::new(blueprint)?, selection))
    }

    /// A level in which nothing happens but one phase.
    pub fn of_phase(mut blueprint: Blueprint, phase: PhaseId) -> Option<(Self, Selection)> {
        rewrite::keep_only_phase(&mut blueprint, phase)?;
        let mut selection = Selection::within(blueprint.phases[phase].segment);
        selection.phases.insert(phase);
        Some((Self::new(blueprint)?, selection))
    }

    /// The changed level, in which to look up segments and kinds.
    pub fn level(&self) -> &Level {
        self.scenario.level()
    }

    /// Plays a round, counted from 1.
    ///
    /// `effort` limits the [work](Playthrough::work) for each seed, though at least one tick is played. Further seeds
    /// are only played while the total is below it.
    pub fn play(&self, selection: &Selection, round: u32, effort: u64) -> RoundPreview {
        let spawns = &self.level().blueprint().spawns;
        let picks = |&spawn: &SpawnId| matches!(spawns[spawn].cast, Cast::Table(_));
        let may_vary =
            self.has_draws || !selection.phases.is_empty() || selection.spawns.iter().any(picks);

        let play = |seed, horizon| self.play_seed(selection, round, seed, effort, horizon);
        let (mut first, mut horizon) = (play(0, selection.horizon), selection.horizon);
        let mut abandoned_work = 0;
        if let (RoundEnd::Cut(reached), true) = (first.end, first.is_cut_short) {
            // The tick at which the effort ran out is arbitrary, so count whole minutes if play got that far.
            let minute = Clock::of(self.level()).ticks(60);
            horizon = match selection.horizon {
                _ if reached < minute => reached,
                u64::MAX => minute,
                _ => reached - reached % minute,
            };
            if horizon < reached {
                abandoned_work = first.work;
                first = play(0, horizon);
                first.is_cut_short = true;
            }
        }
        let (mut sum, mut played) = (first.clone(), 1);
        while may_vary && played < selection.seeds && sum.work < effort {
            let next = play(played, horizon);
            sum.work += next.work;
            // It would pull the mean down.
            if next.is_cut_short {
                break;
            }
            sum.varies |= next.members != first.members;
            for (kind, members) in next.members {
                *sum.members.entry(kind).or_default() += members;
            }
            sum.endless.extend(next.endless);
            played += 1;
        }
        sum.varies |= may_vary && played == 1;
        sum.work += abandoned_work;
        (sum.members.values_mut()).for_each(|members| *members /= played as f64);
        sum
    }

    /// Plays one seed, up to the tick `horizon` at most.
    fn play_seed(
        &self,
        own: &Selection,
        round: u32,
        seed: u64,
        effort: u64,
        horizon: u64,
    ) -> RoundPreview {
        let blueprint = self.level().blueprint();
        let mut game = self.scenario.start(seed);
        game.start_at(own.segment.unwrap_or(self.idle_segment), round);
        let (mut result, mut announced) = (RoundPreview::default(), BTreeSet::new());
        while result.work < effort.max(1) && game.director().next_wake() < horizon {
            let step = game.play_next_wake();
            let mut is_back = false;
            for (position, event) in step.events.iter().enumerate() {
                match *event {
                    Event::SegmentEnded { segment, .. }
                        if own.holds(blueprint, segment) && result.end == RoundEnd::Waits =>
                    {
                        let goes_on = own.segment != Some(segment)
                            && next_started(&step.events[position..])
                                .is_some_and(|it| it > segment && own.holds(blueprint, it));
                        if !goes_on {
                            result.end = RoundEnd::Ended(step.tick);
                        }
                    }
                    // A `goto` has led back to it.
                    Event::SegmentStarted { segment, .. } if own.holds(blueprint, segment) => {
                        is_back |= result.end != RoundEnd::Waits;
                    }
                    _ => {}
                }
            }
            // An order counts once it is announced, since its round may end before it comes.
            let incoming = step.events.iter().filter_map(|event| match event {
                Event::Incoming { order, .. } => Some(order),
                _ => None,
            });
            let mut orders = Vec::from_iter(
                step.orders
                    .iter()
                    .filter(|it| !announced.remove(&it.ticket.number())),
            );
            announced.extend(incoming.clone().map(|it| it.ticket.number()));
            orders.extend(incoming);
            for order in orders
                .into_iter()
                .filter(|it| !is_back && own.counts(it.source))
            {
                if is_endless(blueprint, order.source) {
                    result.endless.insert(order.kind);
                } else {
                    *result.members.entry(order.kind).or_default() += f64::from(order.count);
                }
            }
            result.work = game.work();
            game.apply_due_kills();
            let running = game.director().progress().segment;
            if result.end != RoundEnd::Waits {
                if is_back || !has_unfinished_spawn(own, &game) {
                    return result;
                }
                if running != Some(self.idle_segment) {
                    game.start_at(self.idle_segment, 1);
                }
            }
            if game.director().next_wake() == u64::MAX {
                // An inner segment that waits for the game must not hide the rest of its round.
                let below = running.map(|it| Segment::from_index(it.index() + 1));
                match below.filter(|&it| it < self.idle_segment && own.holds(blueprint, it)) {
                    Some(below) => game.start_at(below, round),
                    None => return result,
                }
            }
        }
        let next_wake = game.director().next_wake();
        result.is_cut_short = next_wake < horizon;
        result.end = RoundEnd::Cut(next_wake.min(horizon));
        result
    }
}

fn next_started(events: &[Event]) -> Option<Segment> {
    events.iter().find_map(|event| match *event {
        Event::SegmentStarted { segment, .. } => Some(segment),
        _ => None,
    })
}

fn is_endless(blueprint: &Blueprint, source: Source) -> bool {
    let spawns = blueprint.spawns.as_slice();
    matches!(source, Source::Spawn { spawn, .. } if spawns[spawn as usize].count == Count::Endless)
}

fn has_unfinished_spawn(own: &Selection, game: &Playthrough<'_>) -> bool {
    let statuses = game.director().why(&game.spots());
    (statuses.iter())
        .any(|it| matches!(it.activity, Activity::Spawn { spawn, .. } if own.has_spawn(spawn)))
}

//! Counts the levels in which each feature really came into play, so that agreement means something.

use std::collections::{BTreeMap, BTreeSet};

use wavesmith::authoring::{Cast, Pacing, Shape, SpawnDef};
use wavesmith::{Fate, Level, NO_SPOT};
use wavesmith_tests::levels::Call;
use wavesmith_tests::reference::{Event, Order, Source};

use super::play::Step;

/// A name, and whether something shows it.
type Feature<T> = (&'static str, fn(&T) -> bool);

const CALLS: &[Feature<Call>] = &[
    ("killed", |it| matches!(it, Call::Report(_, Fate::Killed))),
    ("killed earlier", |it| {
        matches!(it, Call::Report(_, Fate::KilledAt(_)))
    }),
    ("despawned", |it| {
        matches!(it, Call::Report(_, Fate::Despawned))
    }),
    ("not placed", |it| {
        matches!(it, Call::Report(_, Fate::NotPlaced))
    }),
    ("split", |it| {
        matches!(it, Call::Report(_, Fate::Split(2..)))
    }),
    ("died", |it| matches!(it, Call::Died { .. })),
    ("health", |it| matches!(it, Call::Health(..))),
    ("signal", |it| matches!(it, Call::Signal(..))),
    ("focus", |it| matches!(it, Call::Focus(_))),
    ("weight", |it| matches!(it, Call::Weight { .. })),
    ("despawn_all", |it| matches!(it, Call::DespawnAll)),
    ("start_at", |it| matches!(it, Call::StartAt(..))),
];

const EVENTS: &[Feature<Event>] = &[
    (
        "a later segment",
        |it| matches!(it, Event::SegmentStarted { segment, .. } if segment.index() > 0),
    ),
    ("a later round", |it| {
        matches!(it, Event::SegmentEnded { round: 2.., .. })
    }),
    ("a later stage", |it| {
        matches!(it, Event::Stage { stage: 1.., .. })
    }),
    ("checkpoint", |it| matches!(it, Event::Checkpoint(_))),
    ("restart", |it| matches!(it, Event::Restarted(_))),
    ("a scroll curve", |it| {
        matches!(it, Event::Scroll { over: 1.., .. })
    }),
    ("a boss's emit", |it| {
        matches!(it, Event::Emit { boss: Some(_), .. })
    }),
    ("dismiss", |it| matches!(it, Event::Dismiss(_))),
    ("finished", |it| matches!(it, Event::Finished)),
];

const ORDERS: &[Feature<Order>] = &[
    ("a phase's group", |it| {
        matches!(it.source, Source::Phase(_)) && it.members > 1
    }),
    ("a camp's later slot", |it| {
        matches!(it.source, Source::Camp { slot: 1.., .. })
    }),
    ("a minion", |it| {
        matches!(it.source, Source::Spawn { boss: Some(_), .. })
    }),
    ("one order for several", |it| it.count > 1),
    ("a spot set", |it| it.spot_set.is_some()),
    ("near without spots", |it| it.spot == NO_SPOT),
    ("a fractional speed", |it| it.speed % wavesmith::ONE != 0),
];

/// These count only for a spawn that gave an order.
const SPAWNS: &[Feature<SpawnDef>] = &[
    ("from a table", |it| matches!(it.cast, Cast::Table(_))),
    (
        "a squad",
        |it| matches!(&it.cast, Cast::Named(squad) if squad.len() > 1),
    ),
    ("endless", |it| it.count.exact().is_none()),
    ("support", |it| it.support),
    ("every", |it| matches!(it.pacing, Some(Pacing::Every(_)))),
    ("over", |it| matches!(it.pacing, Some(Pacing::Over(_)))),
    ("delay", |it| it.delay.is_some()),
    ("batch", |it| it.batch.is_some()),
    ("a spawn's cap", |it| it.cap.is_some()),
    ("while", |it| it.gate.is_some()),
    ("near with spots", |it| {
        it.placement.near.is_some() && it.placement.spots.is_some()
    }),
    ("spread", |it| it.placement.spread.is_some()),
    ("line", |it| {
        matches!(it.placement.shape, Some(Shape::Line { .. }))
    }),
    ("ring", |it| {
        matches!(it.placement.shape, Some(Shape::Ring { .. }))
    }),
    ("offsets", |it| {
        matches!(it.placement.shape, Some(Shape::Offsets(_)))
    }),
    ("a computed place", |it| !it.computed.is_empty()),
];

const STEPS: &[Feature<Step>] = &[
    ("members to dismiss", |it| !it.output.dismissed.is_empty()),
    ("members after a restart", |it| {
        matches!(it.calls[..], [Call::Restart]) && !it.output.orders.is_empty()
    }),
    ("a full cap", |it| it.is_at_cap),
];

#[derive(Default)]
pub struct Coverage {
    levels: BTreeMap<&'static str, u32>,
}

impl Coverage {
    pub fn count(&mut self, level: &Level, steps: &[Step]) {
        let orders = || steps.iter().flat_map(|it| &it.output.orders);
        let spawns = orders().filter_map(|order| match order.source {
            Source::Spawn { spawn, .. } => Some(spawn as usize),
            _ => None,
        });
        let spawns = BTreeSet::from_iter(spawns).into_iter();
        self.add(
            SPAWNS,
            spawns.map(|it| &level.blueprint().spawns.as_slice()[it]),
        );
        self.add(CALLS, steps.iter().flat_map(|it| &it.calls));
        self.add(EVENTS, steps.iter().flat_map(|it| &it.output.events));
        self.add(ORDERS, orders());
        self.add(STEPS, steps.iter());
    }

    fn add<'a, T: 'a>(&mut self, features: &[Feature<T>], seen: impl Iterator<Item = &'a T>) {
        let seen = Vec::from_iter(seen);
        for &(name, shows) in features {
            *self.levels.entry(name).or_default() += u32::from(seen.iter().any(|it| shows(it)));
        }
    }

    pub fn assert_each_at_least(&self, levels: u32) {
        let rare = Vec::from_iter(self.levels.iter().filter(|it| *it.1 < levels));
        assert!(rare.is_empty(), "too few levels exercised {rare:?}");
    }
}

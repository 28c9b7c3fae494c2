//! Counts the levels in which each feature really came into play, so that agreement means something.

use std::collections::{BTreeMap, BTreeSet};

use wavesmith::authoring::{
    Blueprint, CampDef, Cast, EntryDef, Expr, Pacing, PhaseDef, Pick, PickSpot, SegmentDef, Shape,
    SpawnDef, TableDef,
};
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

fn is_live(field: &Option<Expr>) -> bool {
    field.as_ref().is_some_and(Expr::is_live)
}

// What only dynamic levels have. Each counts only for a source, table or entry that gave an order.

const DYNAMIC_SPAWNS: &[Feature<SpawnDef>] = &[
    ("a budget", |it| it.spend.is_some()),
    ("a spawn's warn", |it| it.warn.is_some()),
    ("a spawn's live cap", |it| is_live(&it.cap)),
    ("a live batch", |it| is_live(&it.batch)),
    ("a live speed", |it| is_live(&it.speed)),
    (
        "a live every",
        |it| matches!(&it.pacing, Some(Pacing::Every(gap)) if gap.is_live()),
    ),
    ("a live near", |it| it.placement.live_near.is_some()),
    ("a live with", |it| it.values.iter().any(Expr::is_live)),
    ("spots in turn", |it| {
        it.placement.pick_spot == Some(PickSpot::InTurn)
    }),
    ("shuffled spots", |it| {
        it.placement.pick_spot == Some(PickSpot::Shuffled)
    }),
    ("vacant spots", |it| {
        it.placement.pick_spot == Some(PickSpot::Vacant)
    }),
];

const DYNAMIC_PHASES: &[Feature<PhaseDef>] = &[
    ("income", |it| it.spend.is_some()),
    ("a phase's warn", |it| it.warn.is_some()),
    ("a phase's with", |it| it.with.is_some()),
    ("a phase's live field", |it| {
        it.computed.iter().any(|it| it.value.is_live())
    }),
];

const DYNAMIC_CAMPS: &[Feature<CampDef>] = &[
    ("a camp's warn", |it| it.warn.is_some()),
    ("a camp's with", |it| it.with.is_some()),
    ("a camp's pick_spot", |it| it.placement.pick_spot.is_some()),
];

const DYNAMIC_TABLES: &[Feature<TableDef>] = &[
    ("a bag", |it| it.pick == Pick::Shuffled),
    ("a turn", |it| it.pick == Pick::InTurn),
    ("a table's live cap", |it| it.live_cap.is_some()),
];

const DYNAMIC_ENTRIES: &[Feature<EntryDef>] = &[
    ("an entry's squad", |it| !it.squad().is_empty()),
    ("an inner table", |it| it.inner_table().is_some()),
    ("an entry's while", |it| it.gate.is_some()),
    ("a live weight", |it| it.live_weight.is_some()),
    ("an entry's live cap", |it| it.live_cap.is_some()),
    ("an entry's with", |it| it.with.is_some()),
];

const DYNAMIC_CALLS: &[Feature<Call>] = &[
    ("several foci", |it| matches!(it, Call::Foci([_, _, ..]))),
    ("no focus", |it| matches!(it, Call::Foci([]))),
    ("a replaced set", |it| {
        matches!(it, Call::SpotSet(_, Some(_)))
    }),
    ("adopt", |it| matches!(it, Call::Adopt(..))),
];

/// A segment that started, with its round.
const DYNAMIC_ROUNDS: &[Feature<(SegmentDef, u32)>] = &[
    ("a later round of an inner segment", |(it, round)| {
        it.outer.is_some() && *round > 1
    }),
    ("a segment's with", |(it, _)| it.with.is_some()),
];

/// How many levels had each feature.
#[derive(Default)]
struct Counts(BTreeMap<&'static str, u32>);

#[derive(Default)]
pub struct Coverage {
    common: Counts,
    dynamic: Counts,
}

impl Coverage {
    pub fn count(&mut self, level: &Level, steps: &[Step]) {
        let (def, common) = (level.blueprint(), &mut self.common);
        let orders = || steps.iter().flat_map(|it| &it.output.orders);
        let spawns = Vec::from_iter(orders().filter_map(|order| match order.source {
            Source::Spawn { spawn, .. } => Some(&def.spawns.as_slice()[spawn as usize]),
            _ => None,
        }));
        common.add(SPAWNS, spawns.iter().copied());
        common.add(CALLS, steps.iter().flat_map(|it| &it.calls));
        common.add(EVENTS, steps.iter().flat_map(|it| &it.output.events));
        common.add(ORDERS, orders());
        common.add(STEPS, steps.iter());
        self.dynamic.add(DYNAMIC_SPAWNS, spawns.into_iter());
        self.count_dynamic(def, steps);
    }

    fn count_dynamic(&mut self, def: &Blueprint, steps: &[Step]) {
        let (mut phases, mut camps, mut rounds) = (Vec::new(), Vec::new(), Vec::new());
        for order in steps.iter().flat_map(|it| &it.output.orders) {
            match order.source {
                Source::Phase(phase) => phases.push(&def.phases.as_slice()[phase as usize]),
                Source::Camp { camp, .. } => camps.push(&def.camps.as_slice()[camp as usize]),
                Source::Spawn { .. } => {}
            }
        }
        for event in steps.iter().flat_map(|it| &it.output.events) {
            if let &Event::SegmentStarted { segment, round } = event {
                rounds.push((def.segments[segment].clone(), round));
            }
        }
        let ids = BTreeSet::from_iter(steps.iter().flat_map(|it| &it.living_entries));
        let gave = |entry: &&EntryDef| ids.contains(&entry.plain.id);
        let tables = def
            .tables
            .iter()
            .filter(|it| it.entries.iter().any(|it| gave(&it)));
        self.dynamic
            .add(DYNAMIC_CALLS, steps.iter().flat_map(|it| &it.calls));
        self.dynamic.add(DYNAMIC_PHASES, phases.into_iter());
        self.dynamic.add(DYNAMIC_CAMPS, camps.into_iter());
        self.dynamic.add(DYNAMIC_TABLES, tables);
        self.dynamic
            .add(DYNAMIC_ENTRIES, def.entries().filter(gave));
        self.dynamic.add(DYNAMIC_ROUNDS, rounds.iter());
    }

    pub fn assert_each_at_least(&self, levels: u32) {
        self.common.assert_each_at_least(levels);
    }

    pub fn assert_dynamic_at_least(&self, levels: u32) {
        self.dynamic.assert_each_at_least(levels);
    }
}

impl Counts {
    fn add<'a, T: 'a>(&mut self, features: &[Feature<T>], seen: impl Iterator<Item = &'a T>) {
        let seen = Vec::from_iter(seen);
        for &(name, shows) in features {
            *self.0.entry(name).or_default() += u32::from(seen.iter().any(|it| shows(it)));
        }
    }

    fn assert_each_at_least(&self, levels: u32) {
        let rare = Vec::from_iter(self.0.iter().filter(|it| *it.1 < levels));
        assert!(rare.is_empty(), "too few levels exercised {rare:?}");
    }
}

//! Says where a preview starts, and whose members it counts.

use std::collections::BTreeSet;

use wavesmith::authoring::{Action, Blueprint, PhaseId, Scope, SpawnId};
use wavesmith::{Segment, Source};

/// The part of a level to preview.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Selection {
    /// The segment to play, or `None` for the top level alone.
    pub segment: Option<Segment>,
    /// The spawns whose members count.
    pub spawns: BTreeSet<SpawnId>,
    /// The phases whose members count.
    pub phases: BTreeSet<PhaseId>,
    /// Whether all that a boss spawns counts too.
    pub with_minions: bool,
    /// The tick at which to stop counting.
    pub horizon: u64,
    /// How many seeds to play of what depends on chance, if the effort allows.
    pub seeds: u64,
}

impl Selection {
    /// Plays `segment`, and counts nothing yet.
    pub fn within(segment: Option<Segment>) -> Self {
        Self {
            segment,
            spawns: BTreeSet::new(),
            phases: BTreeSet::new(),
            with_minions: false,
            horizon: u64::MAX,
            seeds: 8,
        }
    }

    /// A segment with the segments in it, and its bosses' minions. Orders from the top level and from camps do not count.
    pub fn segment(blueprint: &Blueprint, segment: Segment) -> Self {
        let mut all = Self::within(Some(segment));
        all.with_minions = true;
        for it in all.segments(blueprint) {
            let actions = blueprint.actions_of(Scope::Segment(it));
            all.spawns.extend(actions.filter_map(Action::as_spawn));
            all.phases.extend(blueprint.phases_of(Some(it)));
        }
        all
    }

    /// The selected segment, and those in it.
    pub(super) fn segments<'a>(
        &self,
        blueprint: &'a Blueprint,
    ) -> impl Iterator<Item = Segment> + use<'a> {
        self.segment.into_iter().flat_map(move |own| {
            let below = (own.index() + 1..blueprint.segments.len()).map(Segment::from_index);
            [own]
                .into_iter()
                .chain(below.take_while(move |&it| blueprint.segments[it].outer == Some(own)))
        })
    }

    pub(super) fn counts(&self, source: Source) -> bool {
        match source {
            Source::Phase { phase, .. } => {
                self.phases.contains(&PhaseId::from_index(phase as usize))
            }
            Source::Spawn { spawn, boss, .. } => {
                (self.with_minions && boss.is_some()) || self.has_spawn(spawn)
            }
            _ => false,
        }
    }

    pub(super) fn has_spawn(&self, spawn: u32) -> bool {
        self.spawns.contains(&SpawnId::from_index(spawn as usize))
    }

    /// Whether it is the selected segment, or in it.
    pub(super) fn holds(&self, blueprint: &Blueprint, segment: Segment) -> bool {
        self.segment
            .is_some_and(|own| own == segment || blueprint.segments[segment].outer == Some(own))
    }
}

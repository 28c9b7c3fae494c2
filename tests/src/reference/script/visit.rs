//! One stay in the level, a round of a segment, or a stage.

use std::collections::BTreeMap;

use wavesmith::authoring::{Scope, TimerId};
use wavesmith::{Ratio, Segment};

use super::rules::{self, RuleState};
use crate::reference::members::Owner;
use crate::reference::sources::spawns;
use crate::reference::world::World;

/// An index into [`World::visits`].
pub type VisitId = usize;

/// The visit of the top level.
pub const LEVEL: VisitId = 0;

#[derive(Clone)]
pub struct Visit {
    /// A boss that has not reached its first stage is in [`Scope::Death`], which has no rules.
    pub scope: Scope,
    /// In a `boss` block, an index into [`World::bosses`].
    pub boss: Option<usize>,
    /// Only a segment has a round of its own.
    pub round: Option<u32>,
    pub began: u64,
    pub distance_before: Ratio,
    /// Fixes the draws in its `when` and `until` conditions.
    pub salt: u64,
    pub rules: Vec<RuleState>,
    /// For each `held` whose condition holds, the tick on which it began to.
    pub held_since: BTreeMap<TimerId, u64>,
    pub has_ended: bool,
}

impl Visit {
    pub fn blank(scope: Scope) -> Self {
        Self {
            scope,
            boss: None,
            round: None,
            began: 0,
            distance_before: Ratio::ZERO,
            salt: 0,
            rules: Vec::new(),
            held_since: BTreeMap::new(),
            has_ended: false,
        }
    }

    pub fn segment(&self) -> Option<Segment> {
        match self.scope {
            Scope::Segment(segment) => Some(segment),
            _ => None,
        }
    }
}

/// Starts a clock at 0, with a new salt. Its rules are not set up yet.
pub fn begin(world: &mut World<'_>, scope: Scope, boss: Option<usize>) -> VisitId {
    world.visits.push(Visit {
        boss,
        began: world.now,
        distance_before: world.scroll.distance,
        salt: world.streams.salts.next(),
        ..Visit::blank(scope)
    });
    world.visits.len() - 1
}

/// Stops a visit's rules and its support.
pub fn end(world: &mut World<'_>, visit: VisitId) {
    world.visits[visit].has_ended = true;
    rules::stop_all(world, visit);
    spawns::stop(world, |world, run| {
        world.runs[run].stops_with == Some(visit)
    });
}

/// The owner of what is spawned in a visit. A boss passes its own on.
pub fn owner(world: &World<'_>, visit: VisitId) -> Owner {
    match world.visits[visit].boss {
        Some(boss) => world.bosses[boss].owner,
        None => Owner {
            visit,
            is_support: false,
        },
    }
}

//! `pick_spot`, where it is not `random`.

use std::collections::{BTreeMap, BTreeSet};

use wavesmith::authoring::{PickSpot, SpotsRef};

use super::Candidate;
use super::site::SpotOwner;
use crate::reference::members::{Origin, Record};
use crate::reference::random::{Stream, fork, one_of};
use crate::reference::world::World;

#[derive(Clone)]
pub struct SpotTurns {
    turns: BTreeMap<(SpotOwner, Option<SpotsRef>), Turn>,
    shuffled: Stream,
    vacant: Stream,
}

/// These are places in the set as it is written.
#[derive(Clone, Default)]
struct Turn {
    next: usize,
    used: BTreeSet<usize>,
}

impl SpotTurns {
    pub fn new(seed: u64) -> Self {
        Self {
            turns: BTreeMap::new(),
            shuffled: fork(seed, [2, 17]),
            vacant: fork(seed, [2, 18]),
        }
    }

    /// There is at least one candidate.
    pub(super) fn choose(
        &mut self,
        (pick, owner): (PickSpot, SpotOwner),
        set: Option<SpotsRef>,
        candidates: &[Candidate],
    ) -> Option<Candidate> {
        let turn = self.turns.entry((owner, set)).or_default();
        match pick {
            PickSpot::InTurn => {
                let later = candidates.iter().find(|it| it.place >= turn.next);
                let chosen = *later.unwrap_or(&candidates[0]);
                turn.next = chosen.place + 1;
                Some(chosen)
            }
            PickSpot::Shuffled => {
                if candidates.iter().all(|it| turn.used.contains(&it.place)) {
                    turn.used.clear();
                }
                let mut unused = candidates.to_vec();
                unused.retain(|it| !turn.used.contains(&it.place));
                one_of(&unused, &mut self.shuffled).inspect(|it| _ = turn.used.insert(it.place))
            }
            PickSpot::Vacant => one_of(candidates, &mut self.vacant),
            PickSpot::Random => unreachable!("`random` keeps no turn"),
        }
    }
}

/// Whether a living or announced member of the owner is at a spot.
pub fn is_held(world: &World<'_>, owner: SpotOwner, spot: (Option<SpotsRef>, u32)) -> bool {
    let level = world.level;
    let is_own = |record: &Record| match (owner, record.origin) {
        (SpotOwner::Spawn(spawn), Origin::Run(run)) => world.runs[run].spawn == spawn,
        (SpotOwner::Camp(own), Origin::Camp { camp, .. }) => own == camp,
        (SpotOwner::Table(table), _) => record.member.is_from(level, table),
        (SpotOwner::Entry(entry), _) => {
            (level.entries[entry].table).is_some_and(|it| record.member.is_from(level, it))
        }
        _ => false,
    };
    let mut records = world.records.iter();
    records.any(|record| record.alive > 0 && record.spot == spot && is_own(record))
}

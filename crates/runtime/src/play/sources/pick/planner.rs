//! What working out a pick needs beside the director: the game's spots, and memory to use again on each tick.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::Choice;
use crate::api::Reason;
use crate::base::random::Stream;
use crate::base::{EntryIndex, IdVec, NEVER, RunSlot, TableId};
use crate::model::Spots;
use crate::places::Site;
use crate::play::DirectorRef;
use crate::play::members::roster::Origin;
use crate::play::sources::layout;
use crate::play::sources::room::{CapUsage, Caps};
use crate::play::sources::spots;
use crate::play::sources::tables::Deals;

/// Nothing in it outlives a tick, so a copy of a director does not take it along.
#[derive(Debug, Default)]
pub(crate) struct Scratch(Option<Box<Buffers>>);

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {}
}

#[derive(Debug, Default)]
pub(in crate::play::sources) struct Buffers {
    /// The picks of the batch that was planned last.
    pub choices: Vec<Choice>,
    /// The bags and turns as they would be after it.
    pub(super) deals: Deals,
    /// The cost that it adds under each cap.
    pub(super) entry_loads: IdVec<EntryIndex, u64>,
    pub(super) table_loads: IdVec<TableId, u64>,
    pub(super) weights: Vec<u64>,
    pub held_spots: Vec<bool>,
    /// What kept an open entry from being picked.
    pub(super) obstacle: Option<Obstacle>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Obstacle {
    /// Its smallest group does not fit.
    Room(Choice),
    Spot,
}

pub(crate) struct Planner<'a> {
    /// What the game passed. Without them, there is taken to be a spot for everything.
    pub spots: Option<&'a Spots<'a>>,
    pub scratch: Scratch,
    /// For how many ticks all that it has read is sure to stay as it is.
    pub lasts: u64,
}

impl<'a> Planner<'a> {
    pub fn new(spots: Option<&'a Spots<'a>>, scratch: Scratch) -> Self {
        Self {
            spots,
            scratch,
            lasts: NEVER,
        }
    }

    pub(in crate::play::sources) fn buffers(&mut self) -> &mut Buffers {
        self.scratch.0.get_or_insert_default()
    }

    /// Whether a group could be placed, without a draw.
    pub(in crate::play::sources) fn has_spot(
        &mut self,
        director: DirectorRef<'_>,
        site: Site,
    ) -> bool {
        let Some(spots) = self.spots.filter(|_| !director.always_has_spot(site)) else {
            return true;
        };
        if site.depends_on_the_game() {
            self.lasts = 1;
        }
        spots::has_candidate(director, spots, site, &mut self.buffers().held_spots)
    }

    /// Whether a position could be found. It draws from a copy of the stream.
    pub(in crate::play::sources) fn could_locate(
        &mut self,
        director: DirectorRef<'_>,
        site: Site,
        positions: &mut Stream,
    ) -> bool {
        match site.rule {
            None => self
                .spots
                .is_none_or(|spots| director.locator(spots).locate(&site, positions).is_some()),
            Some(_) => self.has_spot(director, site),
        }
    }

    /// Whether any entry of a table that is not scripted could be placed for a source.
    pub(in crate::play::sources) fn table_has_spot(
        &mut self,
        director: DirectorRef<'_>,
        table: TableId,
        origin: Origin,
    ) -> bool {
        let (own, mut positions) = (
            layout::of_source(director.level, director, origin),
            director.engine.group_streams.positions,
        );
        let mut sites = director.level.entries_of(table).map(|entry| {
            layout::of_pick(director, own, &[], entry, director.engine.next_group).site
        });
        sites.any(|site| self.could_locate(director, site, &mut positions))
    }

    /// Why the last scripted pick found nothing. `own` is the asker's cap, if it is a spawn.
    pub(in crate::play::sources) fn why_nothing(
        &mut self,
        director: DirectorRef<'_>,
        caps: Caps,
        own: Option<(RunSlot, CapUsage)>,
    ) -> Reason {
        match self.buffers().obstacle {
            None => Reason::NothingEligible,
            Some(Obstacle::Spot) => Reason::NoSpot,
            Some(Obstacle::Room(choice)) => {
                let need = choice.cost(director.level);
                let inner = choice
                    .path()
                    .flat_map(|entry| CapUsage::along_path(director, entry));
                let full = own
                    .map(|it| it.1)
                    .into_iter()
                    .chain(inner)
                    .find(|usage| usage.room() < need);
                (full.map(|usage| usage.blame(need)))
                    .or_else(|| caps.obstacle(director, need, own.map(|it| it.0)))
                    .unwrap_or(Reason::NothingEligible)
            }
        }
    }
}

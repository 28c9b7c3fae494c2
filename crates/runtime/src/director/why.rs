//! Why each thing in a level is or is not spawning, for `wave why` and debug overlays.

use alloc::vec::Vec;

use super::Director;
use crate::api::{CapOwner, Filler, Status};
use crate::base::{EntryIndex, SortedMap, sort_by};
use crate::model::Spots;
use crate::play::DirectorRef;
use crate::play::members::roster::Origin;
use crate::play::sources::pick::{Planner, Scratch};
use crate::play::sources::{camps, phases, spawns};

impl Director {
    /// What each phase, unfinished spawn, camp, waiting rule, boss and the running segment would do
    /// on the next tick, given these spots. It changes nothing, and allocates: it is for tools and
    /// debug overlays.
    ///
    #[doc = crate::base::example!()]
    /// use wavesmith::{Director, Spots};
    ///
    /// let mut director = Director::from_level(&compile("spawn 2 tank { every: 5s }"), 42);
    /// director.tick(&Spots::EMPTY, &mut Vec::new());
    ///
    /// let statuses = director.why(&Spots::EMPTY);
    /// assert_eq!(director.describe(&statuses[0]), "spawn tank: waits 5.0s");
    /// ```
    pub fn why(&self, spots: &Spots<'_>) -> Vec<Status> {
        let inspection = self.inspect(spots);
        let waits = inspection.waits().iter();
        waits.map(|wait| wait.status.clone()).collect()
    }

    /// Whether some phase, spawn or camp that would spawn is held back by a cap. It allocates nothing, unless one of them has
    /// `spend`, or a table with more than constant weights and caps.
    #[inline]
    pub fn is_held_by_cap(&self) -> bool {
        match self.view() {
            Some(view) => is_any_source_held(view),
            None => {
                self.live.engine.root.listening
                    && phases::plain_is_held_by_cap(self.level.plan(), &self.live.engine)
            }
        }
    }

    /// What is alive under a cap, the costliest kind first.
    pub fn fillers(&self, owner: CapOwner) -> Vec<Filler> {
        let (level, plan, mut kinds) = (
            self.level.compiled(),
            self.level.plan(),
            SortedMap::default(),
        );
        let mut add = |entry: usize, alive: u32| {
            let entry = level.entry(EntryIndex::from_index(entry));
            let (kind, cost) = (entry.kind, u64::from(entry.cost));
            let filler = kinds.get_or_insert_with(kind, || Filler {
                kind,
                alive: 0,
                load: 0,
            });
            filler.alive += u64::from(alive);
            filler.load = filler.load.saturating_add(cost * u64::from(alive));
        };
        for (index, (entry, count)) in plan
            .entries
            .iter()
            .zip(self.live.engine.ledger.entries())
            .enumerate()
        {
            if [
                CapOwner::Level,
                CapOwner::Table(entry.table),
                CapOwner::Entry(entry.id),
            ]
            .contains(&owner)
            {
                add(index, count.alive);
            }
        }
        for (view, record) in self
            .view()
            .iter()
            .flat_map(|view| view.state.roster.records.iter().map(move |it| (view, it)))
        {
            let counts = match (owner, record.origin) {
                (CapOwner::Level, Origin::Adopted { .. }) => true,
                (CapOwner::Segment(segment), origin) => {
                    origin.owner(*view).segment == Some(segment)
                }
                (CapOwner::Spawn(spawn), Origin::Run { slot, .. }) => {
                    view.state.spawns[slot].spawn.0 == spawn
                }
                (CapOwner::Table(table), _) => view
                    .state
                    .details
                    .via(record)
                    .iter()
                    .any(|&it| view.level.entry(it).table == table),
                (CapOwner::Entry(id), _) => view
                    .state
                    .details
                    .via(record)
                    .iter()
                    .any(|&it| view.level.entry(it).id == id),
                _ => false,
            };
            add(record.entry.index(), if counts { record.count } else { 0 });
        }
        let mut fillers: Vec<_> = kinds
            .iter()
            .map(|&(_, filler)| filler)
            .filter(|filler| filler.alive > 0)
            .collect();
        sort_by(&mut fillers, |a, b| (b.load, a.kind).cmp(&(a.load, b.kind)));
        fillers
    }
}

fn is_any_source_held(director: DirectorRef<'_>) -> bool {
    let planner = &mut Planner::new(None, Scratch::default());
    spawns::is_held_by_cap(director, planner)
        || phases::is_held_by_cap(director, planner)
        || camps::is_held_by_cap(director, planner)
}

//! Why each thing in a level is or is not spawning, for `wave why` and debug overlays.

mod conditions;
mod describe;
mod sources;
mod status;

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

pub(crate) use self::describe::{scope_name, spawn_name};
pub use self::status::{Activity, CapOwner, Filler, Reason, Status};
use crate::play::members::roster::Origin;
use crate::play::{Play, View};
use crate::{Director, Spots};

impl Director {
    /// What each phase, unfinished spawn, camp, waiting rule, boss and the running segment would do
    /// on the next tick, given these spots. It changes nothing, and allocates: it is for tools and
    /// debug overlays.
    ///
    #[doc = crate::example::example!()]
    /// use wavesmith::{Director, Spots};
    ///
    /// let mut director = Director::from_level(&compile("spawn 2 tank { every: 5s }"), 42);
    /// director.tick(&Spots::EMPTY, &mut Vec::new());
    ///
    /// let statuses = director.why(&Spots::EMPTY);
    /// assert_eq!(director.describe(&statuses[0]), "spawn tank: waits 5.0s");
    /// ```
    pub fn why(&self, spots: &Spots<'_>) -> Vec<Status> {
        let mut state = self.live.state.clone();
        let mut play = (self.live.play.as_deref().cloned())
            .unwrap_or_else(|| Play::joining(&self.level, &state));
        crate::play::Game::new(&self.level, &mut state, &mut play).look_ahead();
        let view = View::new(&self.level, &state, &play);
        let phases = view
            .clocks()
            .flat_map(|clock| view.plan.timeline(clock).phases());
        let phases = phases.map(|phase| {
            (
                Activity::Phase(phase as u32),
                view.phase_reason(phase as u32),
            )
        });
        let spawns = play.runs.active.iter().map(|&slot| {
            let run = &play.runs.slots[slot as usize];
            (
                Activity::Spawn {
                    spawn: run.spawn,
                    left: run.left,
                },
                view.run_reason(slot),
            )
        });
        let camps = self
            .level
            .camps()
            .map(|camp| (Activity::Camp(camp), view.camp_reason(camp.0)));
        let sources = spawns
            .chain(phases)
            .chain(camps)
            .map(|(activity, reason)| match reason {
                Reason::Ready if view.lacks_spot(activity, spots) => (activity, Reason::NoSpot),
                _ => (activity, reason),
            });
        (sources.chain(view.waiting_conditions()))
            .map(|(activity, reason)| Status { activity, reason })
            .collect()
    }

    /// Whether some phase, spawn or camp that would spawn is held back by a cap. It allocates nothing.
    pub fn is_held_by_cap(&self) -> bool {
        match self.view() {
            Some(view) => view.is_held_by_cap(),
            None => sources::plain_is_held_by_cap(self.level.plan(), &self.live.state),
        }
    }

    /// What is alive under a cap, the costliest kind first.
    pub fn fillers(&self, owner: CapOwner) -> Vec<Filler> {
        let (plan, mut kinds) = (self.level.plan(), BTreeMap::new());
        let mut add = |entry: usize, alive: u32| {
            let (kind, cost) = (
                plan.entries[entry].kind,
                u64::from(plan.entries[entry].cost),
            );
            let filler = kinds.entry(kind).or_insert(Filler {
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
            .zip(self.live.state.ledger.entries())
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
            .flat_map(|view| view.play.roster.records.iter().map(move |it| (view, it)))
        {
            let counts = match (owner, record.origin) {
                (CapOwner::Segment(segment), origin) => {
                    view.owner_of(origin).segment == Some(segment.0)
                }
                (CapOwner::Spawn(spawn), Origin::Run { slot, .. }) => {
                    view.play.runs.slots[slot as usize].spawn == spawn
                }
                _ => false,
            };
            add(record.entry as usize, if counts { record.count } else { 0 });
        }
        let mut fillers: Vec<_> = kinds
            .into_values()
            .filter(|filler| filler.alive > 0)
            .collect();
        fillers.sort_by_key(|filler| core::cmp::Reverse(filler.load));
        fillers
    }
}

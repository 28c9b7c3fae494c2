//! Why each thing in a level is or is not spawning, for `wave why` and debug overlays.

mod conditions;
mod describe;
mod sources;

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

pub(crate) use self::describe::spawn_name;
use crate::authoring::Scope;
use crate::play::members::roster::Origin;
use crate::play::{Play, View};
use crate::{Bound, Camp, Director, Kind, Segment, Spots, Stage, Ticket};

/// What one thing will do on the next tick, as matters stand. [`Director::describe`] puts it in words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Status {
    /// Which thing.
    pub activity: Activity,
    /// What it is waiting for, if anything.
    pub reason: Reason,
}

/// Something in a level that spawns, or that leads to spawns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Activity {
    /// A phase of the top level or of the running segment, numbered as in [`Source`](crate::Source).
    Phase(u32),
    /// A `spawn` that has started and has not finished.
    Spawn {
        /// Numbered as in [`Source`](crate::Source).
        spawn: u32,
        /// The members or squads that it has left; `None` if it is endless.
        left: Option<u32>,
    },
    /// A camp.
    Camp(Camp),
    /// A rule that may still fire.
    Rule {
        /// Where it stands.
        #[doc(hidden)]
        scope: Scope,
        /// Its place among the rules there.
        rule: u32,
    },
    /// The end of the running segment.
    SegmentEnd(Segment),
    /// The next stage of a boss.
    Stage {
        /// The ticket of its order.
        boss: Ticket,
        /// Which stage.
        stage: Stage,
    },
}

/// Ticks are the level's, as [`Director::now`] counts them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// Nothing holds it back.
    Ready,
    /// Its start, delay, gap, respawn timer or `for` runs until this tick.
    NotUntil(u64),
    /// A phase is building up to its next spawn at its rate.
    Charging,
    /// A phase lies in a `lull` span or a cycle's quiet time, until this tick at least.
    Quiet(u64),
    /// A phase is in its own lull, after spawns or on clear, until this tick.
    Resting(u64),
    /// Its `while`, `when` or `until` does not hold.
    Condition {
        /// Where each false part of it ends, among the steps of the compiled condition.
        #[doc(hidden)]
        false_parts: Vec<usize>,
    },
    /// A segment has no `for` or `until`, and is not cleared.
    NotCleared,
    /// It does not fit a cap. [`Director::fillers`] says who fills it.
    Cap {
        /// Whose cap.
        owner: CapOwner,
        /// The cap.
        cap: u32,
        /// The cost that is alive under it.
        load: u64,
        /// The least room that it needs.
        need: u64,
    },
    /// There is room, but it is kept for the next batch of this spawn.
    Reserved(u32),
    /// Every entry that it could pick has no weight, has not opened, or is at its own cap.
    NothingEligible,
    /// No spot lies within its `near`.
    NoSpot,
    /// One of the runtime's bounds is reached.
    Bound(Bound),
    /// Every slot of a camp is filled.
    Full,
    /// It has ended, or was dismissed.
    Ended,
}

/// What a cap is written on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CapOwner {
    /// The top level.
    Level,
    /// A segment.
    Segment(Segment),
    /// The table with this index.
    Table(u32),
    /// The entry with this id.
    Entry(u32),
    /// A spawn, numbered as in [`Source`](crate::Source).
    Spawn(u32),
}

/// The members of one kind that count towards a cap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Filler {
    /// Which kind.
    pub kind: Kind,
    /// How many are alive.
    pub alive: u64,
    /// What they cost together.
    pub load: u64,
}

impl Director {
    /// What each phase, unfinished spawn, camp, waiting rule, boss and the running segment would do
    /// on the next tick, given these spots. It changes nothing, and allocates: it is for tools and
    /// debug overlays.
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

//! A stand-in for the game around a director.

use std::num::NonZeroU64;

use wavesmith::{Director, Region, SpawnOrder, Spots};

use crate::calls::{Call, Calls, TimedCall};
use crate::lifetimes::Lifetimes;

/// Drives a director one tick at a time. By itself it offers no spots and kills nothing.
#[derive(Clone, Debug)]
pub struct Playthrough<'calls> {
    director: Director,
    calls_left: &'calls [TimedCall],
    lifetimes: Option<Lifetimes>,
    points: &'calls [[i32; 3]],
    regions: Vec<Region>,
    alive: u64,
    saves: Vec<Vec<u8>>,
    orders: Vec<SpawnOrder>,
}

/// What one tick of a [`Playthrough`] gave.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Step<'a> {
    /// The tick that ran.
    pub tick: u64,
    /// Whether it lay in a lull or a cycle's quiet time.
    pub quiet: bool,
    /// How many members were alive as it began, after its deaths and before its orders.
    pub alive: u64,
    /// The saves that calls asked for just before it.
    pub saves: &'a [Vec<u8>],
    /// Its orders.
    pub orders: &'a [SpawnOrder],
}

impl<'calls> Playthrough<'calls> {
    /// Starts with a director that has nothing alive.
    pub fn new(director: Director) -> Self {
        Self {
            director,
            calls_left: &[],
            lifetimes: None,
            points: &[],
            regions: Vec::new(),
            alive: 0,
            saves: Vec::new(),
            orders: Vec::new(),
        }
    }

    /// Replays these calls, each just before its tick runs.
    #[must_use]
    pub fn with_calls(self, calls: &'calls Calls) -> Self {
        Self {
            calls_left: &calls.0,
            ..self
        }
    }

    /// Kills each member this many ticks after it spawned, and never sooner than one. These deaths
    /// come before the tick's calls. A member that a call has killed does not die twice.
    #[must_use]
    pub fn with_lifetime(self, ticks: u64) -> Self {
        let ticks = NonZeroU64::new(ticks).unwrap_or(NonZeroU64::MIN);
        Self {
            lifetimes: Some(Lifetimes::new(ticks)),
            ..self
        }
    }

    /// The director, for its queries.
    pub fn director(&self) -> &Director {
        &self.director
    }

    /// Applies what is due, then runs one tick.
    pub fn step(&mut self) -> Step<'_> {
        let tick = self.director.now();
        self.saves.clear();
        while let Some((entry, count)) = self.lifetimes.as_mut().and_then(|all| all.next_due(tick))
        {
            self.kill(entry, count);
        }
        while let [next, later @ ..] = self.calls_left
            && next.tick <= tick
        {
            self.calls_left = later;
            self.apply(&next.call);
        }

        let (quiet, alive) = (self.director.is_quiet(), self.alive);
        self.director.tick(
            &Spots {
                points: self.points,
                regions: &self.regions,
            },
            &mut self.orders,
        );
        for order in &self.orders {
            self.alive += u64::from(order.count);
            if let Some(lifetimes) = &mut self.lifetimes {
                lifetimes.spawned(tick, order);
            }
        }
        Step {
            tick,
            quiet,
            alive,
            saves: &self.saves,
            orders: &self.orders,
        }
    }

    fn apply(&mut self, call: &'calls Call) {
        match *call {
            Call::Spots {
                ref points,
                ref regions,
            } => {
                self.points = points;
                self.regions = regions
                    .iter()
                    .map(|region| Region::new(region.min, region.max))
                    .collect();
            }
            Call::Died { entry, count } => {
                let removed = self.kill(entry, count);
                if let Some(lifetimes) = &mut self.lifetimes {
                    lifetimes.died_early(entry, removed);
                }
            }
            Call::SetWeight { entry, weight } => {
                self.director.set_weight(entry, weight);
            }
            Call::Save(true) => self.saves.push(self.director.save()),
            Call::Save(false) => {}
        }
    }

    fn kill(&mut self, entry: u32, count: u32) -> u32 {
        let removed = self.director.died(entry, count);
        self.alive = self.alive.saturating_sub(removed.into());
        removed
    }
}

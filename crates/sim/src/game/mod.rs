//! A stand-in for the game around a director.

mod fighter;
mod roster;

use wavesmith::{Director, Ratio, Region, SpawnOrder, Spots};

use crate::calls::{Call, TimedCall};
use crate::{Boundary, Part, Scenario, parts};
use fighter::Fighter;
use roster::Roster;

/// One run of a [`Scenario`].
#[derive(Clone, Debug)]
pub struct Playthrough<'a> {
    director: Director,
    calls_left: &'a [TimedCall],
    fighter: Fighter,
    roster: Roster,
    /// Whether anything can die. If not, the roster need not grow with the run.
    mortal: bool,
    points: &'a [[i32; 3]],
    regions: Vec<Region>,
    timetable: Vec<(u64, Boundary)>,
    boundaries: Vec<Boundary>,
    quiet: bool,
    /// The tick at which the level finished.
    finished: Option<u64>,
    saves: Vec<Vec<u8>>,
    orders: Vec<SpawnOrder>,
}

/// What one tick of a [`Playthrough`] gave, and how it left things.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Step<'a> {
    /// The tick that ran.
    pub tick: u64,
    /// The director, for its queries.
    pub director: &'a Director,
    /// The saves that calls asked for just before it.
    pub saves: &'a [Vec<u8>],
    /// The parts that ended and began, in order.
    pub boundaries: &'a [Boundary],
    /// Its orders.
    pub orders: &'a [SpawnOrder],
    /// How many members are alive, those just ordered included.
    pub alive: u64,
    /// The same, by the index of each kind.
    pub alive_by_kind: &'a [u64],
    /// Their summed cost.
    pub load: u64,
    /// Whether a spawn is waiting for room under a cap.
    pub held_by_a_cap: bool,
    /// Whether the tick lay in a lull or a cycle's quiet time.
    pub quiet: bool,
    /// Whether the level has finished.
    pub finished: bool,
}

impl Step<'_> {
    /// The overall cap in force.
    pub fn cap(&self) -> Option<u32> {
        Some(self.director.schedule().cap).filter(|&cap| cap != wavesmith::UNCAPPED)
    }

    /// The index of the phase that gave an order, if a phase did.
    pub fn phase_of(&self, _order: &SpawnOrder) -> Option<u32> {
        let phases = &self.director.schedule().phases;
        phases
            .iter()
            .position(|phase| (phase.start..phase.end).contains(&self.tick))
            .map(|index| index as u32)
    }
}

impl<'a> Playthrough<'a> {
    pub(crate) fn new(scenario: &'a Scenario, seed: u64) -> Self {
        let level = scenario.level();
        let fighter = Fighter::new(scenario.player(), level.tick_rate());
        Self {
            director: Director::from_level(level, seed),
            calls_left: &scenario.calls.0,
            mortal: !fighter.is_idle() || scenario.calls.report_deaths(),
            fighter,
            roster: Roster::new(level.kinds().len()),
            points: &[],
            regions: Vec::new(),
            timetable: parts::timetable(level),
            boundaries: Vec::new(),
            quiet: false,
            finished: None,
            saves: Vec::new(),
            orders: Vec::new(),
        }
    }

    /// The director, for its queries.
    pub fn director(&self) -> &Director {
        &self.director
    }

    /// How many ticks it has played, or how many the level took if that is all of them but the one
    /// that found it finished.
    pub fn length(&self) -> u64 {
        self.director.now()
            - u64::from(
                self.finished
                    .is_some_and(|tick| tick + 1 == self.director.now()),
            )
    }

    /// Plays up to the next tick in which anything changes, and gives that tick. Gives `None` once
    /// `limit` ticks have been played.
    pub fn next_change(&mut self, limit: u64) -> Option<Step<'_>> {
        while self.director.now() < limit {
            let tick = self.director.now();
            if self.play(tick) {
                return Some(Step {
                    tick,
                    director: &self.director,
                    saves: &self.saves,
                    boundaries: &self.boundaries,
                    orders: &self.orders,
                    alive: self.roster.alive,
                    alive_by_kind: &self.roster.alive_by_kind,
                    load: self.director.load(),
                    held_by_a_cap: self.director.load() >= self.director.schedule().cap.into(),
                    quiet: self.quiet,
                    finished: self.finished.is_some(),
                });
            }
        }
        None
    }

    fn play(&mut self, tick: u64) -> bool {
        self.saves.clear();
        self.boundaries.clear();
        let mut changed = self.fighter.next_kill(&self.roster) <= tick
            && self
                .fighter
                .fight(tick, &mut self.roster, &mut self.director);
        while let [next, later @ ..] = self.calls_left
            && next.tick <= tick
        {
            self.calls_left = later;
            self.apply(&next.call);
            changed = true;
        }
        changed |= std::mem::replace(&mut self.quiet, self.director.is_quiet()) != self.quiet;
        self.director.tick(
            &Spots {
                points: self.points,
                regions: &self.regions,
            },
            &mut self.orders,
        );
        for order in &self.orders {
            self.roster.count(order);
            if self.mortal {
                self.roster.enlist(order, tick, Ratio::ONE);
            }
        }
        while let Some((_, boundary)) = self.timetable.pop_if(|(at, _)| *at <= tick) {
            if boundary == Boundary::Ended(Part::Level) {
                self.finished = Some(tick);
            }
            self.boundaries.push(boundary);
        }
        changed || !self.orders.is_empty() || !self.boundaries.is_empty()
    }

    fn apply(&mut self, call: &'a Call) {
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
            Call::Died { entry, count } => self
                .roster
                .remove_of_entry(entry, self.director.died(entry, count)),
            Call::SetWeight { entry, weight } => {
                self.director.set_weight(entry, weight);
            }
            Call::Save(true) => self.saves.push(self.director.save()),
            Call::Save(false) => {}
        }
    }
}

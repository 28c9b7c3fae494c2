//! A stand-in for the game around a director.

mod fighter;
mod replay;
mod roster;
mod step;
mod tracker;

use wavesmith::{Director, Fate, Region, SpawnOrder, Spots};

use crate::Scenario;
use crate::calls::TimedCall;
use fighter::Fighter;
use roster::Roster;
pub use step::Step;
pub use tracker::Boundary;
use tracker::Tracker;

/// One run of a [`Scenario`].
#[derive(Clone, Debug)]
pub struct Playthrough<'a> {
    director: Director,
    calls_left: &'a [TimedCall],
    ignored_calls: usize,
    fighter: Fighter<'a>,
    roster: Roster,
    /// Whether anything can die. If not, the roster need not grow with the run.
    mortal: bool,
    points: &'a [[i32; 3]],
    regions: Vec<Region>,
    parts: Tracker,
    /// `None` unless lulls are watched.
    quiet: Option<bool>,
    held: bool,
    /// The tick at which the level finished.
    finished: Option<u64>,
    saves: Vec<Vec<u8>>,
    orders: Vec<SpawnOrder>,
}

impl<'a> Playthrough<'a> {
    pub(crate) fn new(scenario: &'a Scenario, seed: u64) -> Self {
        let (level, calls) = (scenario.level(), scenario.calls());
        let mut director = Director::from_level(level, seed);
        for &(signal, value) in scenario.signals() {
            director.set_signal(signal, value);
        }
        let fighter = Fighter::new(scenario);
        Self {
            director,
            calls_left: &calls.0,
            ignored_calls: 0,
            mortal: !fighter.is_idle()
                || !calls.0.is_empty()
                || !level.blueprint().script.is_empty(),
            fighter,
            roster: Roster::new(level.kinds().len()),
            points: &[],
            regions: Vec::new(),
            parts: Tracker::new(level),
            quiet: None,
            held: false,
            finished: None,
            saves: Vec::new(),
            orders: Vec::new(),
        }
    }

    /// Counts the start and the end of a lull as changes.
    #[must_use]
    pub fn watching_lulls(self) -> Self {
        Self {
            quiet: Some(false),
            ..self
        }
    }

    /// The director, for its queries.
    pub fn director(&self) -> &Director {
        &self.director
    }

    /// How many ticks it has played. The one that found the level finished counts only if more came.
    pub fn length(&self) -> u64 {
        let now = self.director.now();
        now - u64::from(self.finished.is_some_and(|tick| tick + 1 == now))
    }

    /// How many calls so far were about a ticket or a name of which nothing was alive.
    pub fn ignored_calls(&self) -> usize {
        self.ignored_calls
    }

    /// The spots that the simulated game offers at present.
    pub fn spots(&self) -> Spots<'_> {
        Spots {
            points: self.points,
            regions: &self.regions,
        }
    }

    /// Plays up to the next tick on which anything may have changed, and gives that tick. Gives
    /// `None` once `limit` ticks have been played.
    pub fn next_change(&mut self, limit: u64) -> Option<Step<'_>> {
        self.pass_idle_ticks(limit);
        let tick = Some(self.director.now()).filter(|&tick| tick < limit)?;
        self.play(tick);
        Some(Step {
            tick,
            director: &self.director,
            saves: &self.saves,
            boundaries: &self.parts.boundaries,
            events: self.director.events(),
            orders: &self.orders,
            alive: self.director.head_count(),
            alive_by_kind: &self.roster.alive_by_kind,
            load: self.director.load(),
            held_by_a_cap: self.held,
            quiet: self.quiet == Some(true),
            finished: self.finished.is_some(),
            parts: &self.parts,
        })
    }

    fn pass_idle_ticks(&mut self, limit: u64) {
        let next_call = self.calls_left.first().map_or(u64::MAX, |call| call.tick);
        let due = [
            self.director.next_wake(),
            self.fighter.next_due(&self.roster),
            self.parts.next_due(),
            next_call,
        ];
        let mut until = due.into_iter().fold(limit, u64::min);
        // A lull lets go of whatever a cap was holding, though the director may sleep through it.
        if self.quiet.is_some() || self.held {
            if self
                .quiet
                .is_some_and(|quiet| quiet != self.director.is_quiet())
            {
                return;
            }
            until = until.min(self.director.next_quiet_change());
        }
        self.director.sleep_until(until);
    }

    fn play(&mut self, tick: u64) {
        self.saves.clear();
        for place in 0..self.director.dismissed().len() {
            let ticket = self.director.dismissed()[place];
            while self.report(ticket.number(), Fate::Despawned) {}
        }
        self.fighter
            .fight(tick, &mut self.roster, &mut self.director);
        self.apply_calls(tick);
        self.quiet = self.quiet.map(|_| self.director.is_quiet());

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
                self.roster
                    .enlist(order, tick, self.fighter.hp_of(order, &self.director));
            }
        }
        self.parts.follow(&self.director, tick);
        self.held = self.director.is_held_by_cap();
        if self.finished.is_none() && self.director.is_finished() {
            self.finished = Some(tick);
        }
    }

    /// Reports one member of the order with this ticket number; false if it has none left.
    fn report(&mut self, ticket: u64, fate: Fate) -> bool {
        let Some((serial, cohort)) = self.roster.find(ticket) else {
            return false;
        };
        self.director.report(cohort.ticket, fate);
        match fate {
            Fate::Split(children @ 1..) => self.roster.multiply(serial, children - 1),
            _ => drop(self.roster.remove(serial, 1)),
        }
        true
    }
}

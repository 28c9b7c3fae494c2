//! A director for scripted levels that follows `docs/director.md` step by step.
//!
//! It runs every tick in full, keeps no running totals, and finds each count by scanning a list.
//! It shares only plain data types and `Ratio` arithmetic with the runtime, so it serves as an
//! oracle. Keep it that way: a new feature is written here from the manual, never from the runtime.
//!
//! It leaves out saves, `reload`, `why`, forecasts, the three bounds that give `Event::Waiting`, and what
//! happens when a counter reaches the end of its type.

mod adoption;
mod caps;
mod members;
mod model;
mod output;
mod places;
mod properties;
mod queries;
mod random;
mod reports;
mod script;
mod sources;
mod with;
mod world;

use wavesmith::Spots;

pub use self::model::Model;
pub use self::output::{Event, Order, Output, Source};
pub use self::properties::{Properties, Value};
pub use self::queries::{Progress, Queries};
pub use self::reports::Reports;
use self::script::visit::LEVEL;
use self::script::{bosses, completion, rules, segments};
use self::sources::{announced, camps, owed, phases, spawns};
use self::world::World;

/// The reference director. Its methods mean what those of [`wavesmith::Director`] do.
pub struct ReferenceDirector<'a> {
    world: World<'a>,
    /// The end of the tick that passed the last checkpoint.
    checkpoint: Option<World<'a>>,
}

impl<'a> ReferenceDirector<'a> {
    /// A director at tick 0.
    pub fn new(level: &'a Model, seed: u64) -> Self {
        Self {
            world: World::new(level, seed),
            checkpoint: None,
        }
    }

    /// Runs one tick. The numbers are those of "One tick of a level" in the manual.
    pub fn tick(&mut self, spots: &Spots<'_>) -> Output {
        let world = &mut self.world;
        // 1
        reports::apply_deaths_by_entry(world);
        if script::checkpoints::announce_restart(world) {
            owed::give_all(world, spots);
        }
        // 2
        if world.now == 0 {
            segments::begin_level(world);
        }
        rules::run_top_level(world);
        if world.now == 0 {
            segments::enter_first(world);
            adoption::join_first_segment(world);
        }
        // 3, 4, 5
        rules::run_segment(world);
        let awaited_on_death = completion::awaits_on_death(world, segments::innermost(world));
        bosses::step_all(world);
        if awaited_on_death && completion::cleared(world, LEVEL) && rules::wait_for_cleared(world) {
            rules::run(world, LEVEL);
            if let Some(running) = world.segments.running {
                rules::run(world, running.visit);
            }
        }
        segments::advance(world);
        // 6
        caps::read_live(world);
        spawns::test_and_read(world);
        phases::begin_and_test(world);
        camps::test_gates(world);
        // 7
        announced::give_due(world);
        owed::give_all(world, spots);
        spawns::give_all(world, spots);
        phases::give_all(world, spots);
        camps::give_all(world, spots);
        // 8
        completion::finish_if_done(world);
        world.scroll.advance(world.now);
        world.now += 1;

        let output = std::mem::take(&mut world.output);
        let is_checkpoint = |event: &Event| matches!(event, Event::Checkpoint(_));
        if output.events.iter().any(is_checkpoint) {
            self.checkpoint = Some(world.clone());
        }
        output
    }

    /// Goes back to the last checkpoint, if one has been passed.
    pub fn restart_at_checkpoint(&mut self) -> bool {
        let Some(checkpoint) = &self.checkpoint else {
            return false;
        };
        self.world = script::checkpoints::restart(checkpoint, &self.world);
        true
    }

    /// What the game may say between ticks.
    pub fn reports(&mut self) -> Reports<'_, 'a> {
        Reports(&mut self.world)
    }

    /// What the game may ask between ticks.
    pub fn queries(&self) -> Queries<'_> {
        Queries(&self.world)
    }
}

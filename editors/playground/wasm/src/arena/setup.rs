//! What stays the same during a run.

use wavesmith::{Level, Source};
use wavesmith_compiler::{CompileOutput, Location};
use wavesmith_sim::Scenario;
use wavesmith_sim::why::item_of_source;

use super::scene::Scene;
use crate::project::{Compiled, Game};

pub(super) struct Setup {
    pub(super) output: CompileOutput,
    pub(super) scenario: Scenario,
    pub(super) scene: Scene,
    pub(super) seed: u64,
}

impl Setup {
    pub(super) fn new(Compiled { level, output }: Compiled, game: &Game) -> Result<Self, String> {
        Ok(Self {
            output,
            scenario: game.scenario(&level)?.interactive(),
            scene: Scene::of(&level),
            seed: game.seed,
        })
    }

    pub(super) fn level(&self) -> &Level {
        self.scenario.level()
    }

    /// The head of the phase, spawn or camp that gave an order.
    pub(super) fn location_of(&self, source: Source) -> Option<Location> {
        Some(
            self.output
                .compilation
                .internal
                .map
                .get(item_of_source(source)?)?
                .head,
        )
    }
}

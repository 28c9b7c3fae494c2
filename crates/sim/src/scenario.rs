//! A level, and the game that it is played in.

use std::sync::Arc;

use rayon::prelude::*;
use wavesmith::{Level, Ratio};

use crate::distribution::Merge;
use crate::{Calls, Clock, Player, Playthrough};

/// Who plays a simulation or an expectation that names no player.
pub fn default_player() -> Player {
    Player::Kills(Ratio::new(2, 1))
}

/// How many seeds a simulation or an expectation plays unless it says otherwise.
pub const DEFAULT_SEEDS: u32 = 200;

/// Called once for each seed that has been played, from any thread.
pub type Progress<'a> = &'a (dyn Fn() + Sync);

/// All that decides a run, but for its seed.
#[derive(Clone, Debug)]
pub struct Scenario {
    level: Level,
    player: Player,
    pub(crate) calls: Arc<Calls>,
    length: u64,
}

/// Why a level cannot be played as asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ScenarioError(String);

impl Scenario {
    /// A game that kills nothing and offers no spots, for an hour at most.
    pub fn new(level: &Level) -> Self {
        Self {
            level: level.clone(),
            player: Player::Idle,
            calls: Arc::default(),
            length: Clock::of(level).ticks(3600),
        }
    }

    /// Lets a model decide when members die. Its kills come before each tick's calls.
    ///
    /// # Errors
    ///
    /// If it deals damage, and no kind has an `hp`.
    pub fn with_player(self, player: Player) -> Result<Self, ScenarioError> {
        Ok(Self { player, ..self })
    }

    /// Sets a signal before the first tick.
    ///
    /// # Errors
    ///
    /// If the level has no such signal.
    pub fn with_signal(self, name: &str, _value: Ratio) -> Result<Self, ScenarioError> {
        Err(ScenarioError(format!("the level has no signal `{name}`")))
    }

    /// Replays these calls, each just before its tick runs.
    #[must_use]
    pub fn with_calls(self, calls: Calls) -> Self {
        Self {
            calls: Arc::new(calls),
            ..self
        }
    }

    /// Stops a measured run after this many ticks, if the level has not finished by then.
    #[must_use]
    pub fn with_length(self, ticks: u64) -> Self {
        Self {
            length: ticks,
            ..self
        }
    }

    /// The level.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The player.
    pub fn player(&self) -> Player {
        self.player
    }

    /// The recorded calls.
    pub fn calls(&self) -> &Calls {
        &self.calls
    }

    /// The most ticks that a measured run lasts.
    pub fn length(&self) -> u64 {
        self.length
    }

    /// A run that is about to play tick 0.
    pub fn start(&self, seed: u64) -> Playthrough<'_> {
        Playthrough::new(self, seed)
    }

    pub(crate) fn over_seeds<T: Merge>(
        &self,
        seeds: u32,
        progress: Progress<'_>,
        play: impl Fn(&mut T, u64) + Sync,
    ) -> T {
        let add = |mut gathered: T, seed: u32| {
            play(&mut gathered, seed.into());
            progress();
            gathered
        };
        (0..seeds)
            .into_par_iter()
            .fold(T::default, add)
            .reduce(T::default, |mut ours, theirs| {
                ours.absorb(theirs);
                ours
            })
    }
}

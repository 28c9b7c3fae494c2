//! Recorded games, beside what the simulation expects.

mod fit;
mod render;

use rayon::prelude::*;

use crate::{Report, Scenario};
use fit::{Fit, Observed};

/// The recorded games of one level, and the player models that are most like them.
#[derive(Clone, Debug, Default)]
pub struct Playtests {
    pub(crate) games: Vec<Playtest>,
    /// The best of each sort of model, over all games, the closest first.
    fits: Vec<Fit>,
}

#[derive(Clone, Debug)]
pub(crate) struct Playtest {
    pub(crate) name: String,
    pub(crate) scenario: Scenario,
    /// Of its one seed.
    pub(crate) report: Report,
    /// `None` if it begins in the middle of a game, where no model can start.
    fit: Option<Fit>,
}

impl Playtests {
    /// Replays scenarios whose calls are recordings, each with its name, and fits the models to them.
    pub fn new(recordings: Vec<(String, Scenario)>) -> Self {
        let replay = |(name, scenario): (String, Scenario)| {
            let observed = Observed::of(&scenario);
            let fit = fit::best(&Vec::from_iter(&observed)).first().copied();
            let report = scenario.simulate(1, &|| ());
            (
                Playtest {
                    name,
                    scenario,
                    report,
                    fit,
                },
                observed,
            )
        };
        let (mut games, observed): (Vec<_>, Vec<_>) =
            recordings.into_par_iter().map(replay).unzip();
        games.retain(|it| !it.report.parts.is_empty());
        Self {
            games,
            fits: fit::best(&Vec::from_iter(observed.iter().flatten())),
        }
    }
}

//! `wave why`: what each phase, spawn and camp is waiting for at one moment.

use std::io::Write;

use clap::{Args, ValueEnum};
use wavesmith_sim::why::{Query, SpawnHistory};
use wavesmith_sim::{Player, Wording};

use crate::failure::Outcome;
use crate::setup::{self, Setup};
use crate::terminal;

/// Say why each phase, spawn and camp is or is not spawning at one moment
#[derive(Args)]
#[command(after_help = "\
It asks about the run that `wave run` plays with the same options. So nothing dies unless --player, \
--lifetime or --calls says so.

Examples:
  wave why arena.wave --at 1min32s --seed 7 --lifetime 6s")]
pub(crate) struct Arguments {
    #[command(flatten)]
    setup: Setup,

    /// The moment to ask about, such as 1min32s
    #[arg(
        long,
        value_name = "TIME",
        allow_hyphen_values = true,
        display_order = 0
    )]
    at: String,

    /// The number that decides every random choice
    #[arg(long, value_name = "N", default_value_t = 0, display_order = 1)]
    seed: u64,

    /// How to print the answers
    #[arg(long, value_enum, default_value = "human", display_order = 30)]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// Sentences, with their places in the source
    Human,
    /// One JSON object a line
    Json,
}

impl Arguments {
    pub(crate) fn run(self) -> Outcome {
        let (loaded, scenario) = self.setup.load(Player::Idle)?;
        let tick = setup::duration("--at", &self.at, &loaded.level)?;
        let (mut playthrough, mut history) = (scenario.start(self.seed), SpawnHistory::default());
        while let Some(step) = playthrough.next_change(tick.saturating_add(1)) {
            history.record(step.tick, step.orders);
        }
        let query = Query {
            director: playthrough.director(),
            tick,
            spots: &playthrough.spots(),
            history: &history,
            source: loaded.level_source(),
        };
        let explanation = query.explain();
        let text = match self.format {
            Format::Json => explanation.to_json_lines(),
            Format::Human => {
                let player = Wording(&loaded.level).player(scenario.player());
                let run = format!("seed {}, player: {player}", self.seed);
                explanation.to_text(Some(&run), true)
            }
        };
        // This stream removes the styles where colour is off.
        let mut out = terminal::styled_output();
        out.write_all(text.as_bytes())?;
        Ok(out.flush()?)
    }
}

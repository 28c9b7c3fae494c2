//! `wave why`: what each phase, spawn and camp is waiting for at one moment.

use std::io::Write;

use clap::{Args, ValueEnum};
use wavesmith_sim::why::{Query, SpawnHistory};
use wavesmith_sim::{Clock, Player, Wording};

use crate::failure::{Failure, Outcome};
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

    /// The random seed; the same seed gives the same run [default: 0, or the recording's]
    #[arg(long, value_name = "N", display_order = 1)]
    seed: Option<u64>,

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
        let (seed, recording) = (
            setup::seed(self.seed, &scenario)?,
            scenario.calls().recording(),
        );
        let clock = Clock::of(&loaded.level);
        if let Some(it) = recording.filter(|it| !(it.start..it.end).contains(&tick)) {
            let (start, last) = (
                clock.length(it.start),
                clock.length(it.end.saturating_sub(1).max(it.start)),
            );
            return Err(Failure::Use(format!(
                "cannot use `{}` for --at: the recording runs from {start} to {last}",
                self.at
            )));
        }
        let (mut playthrough, mut history) = (scenario.start(seed), SpawnHistory::default());
        while let Some(step) = playthrough.next_change(tick.saturating_add(1)) {
            history.record(step.director.now() - 1, step.orders);
            history.record_refusals(step.director.now() - 1, step.refused);
        }
        let level_tick = playthrough.director().now().saturating_sub(1);
        let query = Query {
            director: playthrough.director(),
            tick: level_tick,
            spots: &playthrough.spots(),
            history: &history,
            source: loaded.level_source(),
        };
        let explanation = query.explain();
        let text = match self.format {
            Format::Json => explanation.to_json_lines(),
            Format::Human => {
                let player = Wording(&loaded.level).player(scenario.player());
                let mut run = match recording {
                    Some(_) => format!("seed {seed}, recorded"),
                    None => format!("seed {seed}, player: {player}"),
                };
                if level_tick != tick {
                    run = format!(
                        "on the level's clock, {} into the game; {run}",
                        clock.length(tick)
                    );
                }
                explanation.to_text(Some(&run), true)
            }
        };
        // This stream removes the styles where colour is off.
        let mut out = terminal::styled_output();
        out.write_all(text.as_bytes())?;
        Ok(out.flush()?)
    }
}

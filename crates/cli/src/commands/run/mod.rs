//! `wave run`: plays one seed and prints what happens.

mod human;
mod jsonl;
mod uses;

use std::io;

use clap::{Args, ValueEnum};
use wavesmith_sim::{Clock, Player, Playthrough, Scenario, Step};

use crate::failure::Outcome;
use crate::levels::Loaded;
use crate::setup::{self, Length, Setup};
use crate::terminal::{self, counted};

/// Play a level once, and show what spawns when
#[derive(Args)]
#[command(after_help = "\
Nothing dies unless you give --player, --lifetime or --calls.

Examples:
  wave run arena.wave --lifetime 6s
  wave run arena.wave --seed 7 --for 90s --player \"kills 2/s\"
  wave run arena.wavec --calls game.jsonl --format jsonl")]
pub(crate) struct Arguments {
    #[command(flatten)]
    setup: Setup,

    /// The random seed; the same seed gives the same run [default: 0, or the recording's]
    #[arg(long, value_name = "N", display_order = 1)]
    seed: Option<u64>,

    #[command(flatten)]
    length: Length,

    /// How to print it
    #[arg(long, value_enum, default_value = "human", display_order = 30)]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// A timeline, and totals
    Human,
    /// One JSON object for each order, event and save
    Jsonl,
}

trait Printer {
    fn step(&mut self, step: &Step<'_>) -> io::Result<()>;
    fn finish(&mut self, playthrough: &Playthrough<'_>) -> io::Result<()>;
}

impl Arguments {
    pub(crate) fn run(self) -> Outcome {
        let (loaded, scenario) = self.setup.load(Player::Idle)?;
        let level = &loaded.level;
        let (seed, recording) = (
            setup::seed(self.seed, &scenario)?,
            scenario.calls().recording(),
        );
        let exact_length = self.length.ticks(level)?.or(recording.map(|it| it.end));
        let mut printer: Box<dyn Printer> = match self.format {
            Format::Human => Box::new(human::Timeline::new(level, loaded.level_source())?),
            Format::Jsonl => Box::new(jsonl::Lines::new(level)),
        };
        let mut playthrough = scenario.start(seed);
        if self.format == Format::Human {
            playthrough = playthrough.watching_lulls();
        }
        let mut first_held = None;
        while let Some(step) = playthrough.next_change(exact_length.unwrap_or(scenario.length())) {
            printer.step(&step)?;
            first_held = first_held.or(step.held_by_a_cap.then_some(step.tick));
            if step.finished && exact_length.is_none() {
                break;
            }
        }
        printer.finish(&playthrough)?;
        if playthrough.finish_recording() == Some(false) {
            terminal::note(
                "the replay did not end as the game did: the file was edited, or the game has another release of Wavesmith",
            );
        }
        if self.format == Format::Human && recording.is_none() {
            self.advise(&loaded, &scenario, &playthrough, first_held);
        }
        Ok(())
    }

    /// Says why a run may have shown less than its user hoped for.
    fn advise(
        &self,
        loaded: &Loaded,
        scenario: &Scenario,
        playthrough: &Playthrough<'_>,
        first_held: Option<u64>,
    ) {
        let nothing_died = !self.setup.names_a_player() && !scenario.calls().report_deaths();
        let director = playthrough.director();
        let is_stuck = !director.is_finished() && playthrough.now() == scenario.length();
        match first_held {
            Some(tick) if nothing_died => terminal::note(&format!(
                "nothing dies in this run, so a cap held spawns back from {}; try `--lifetime 5s`",
                Clock::of(scenario.level()).stamp(tick)
            )),
            _ if is_stuck && nothing_died && director.head_count() > 0 => {
                terminal::note(
                    "the level is still going after an hour, and nothing dies in this run; try `--lifetime 5s`",
                );
            }
            _ if is_stuck => terminal::note(&format!(
                "the level is still going after an hour; to see what it waits for: {}",
                (self.setup.replay(loaded, scenario))
                    .why(self.seed.unwrap_or(0), scenario.length())
            )),
            _ => {}
        }
        if playthrough.ignored_calls() > 0 {
            terminal::note(&format!(
                "{} had no effect, because the member in question was not alive",
                counted(playthrough.ignored_calls(), "call")
            ));
        }
        let unused = scenario.calls().count_from(playthrough.now());
        if unused > 0 {
            terminal::note(&format!(
                "the run ended before the last {}",
                counted(unused, "call")
            ));
        }
    }
}

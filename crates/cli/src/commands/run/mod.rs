//! `wave run`: plays one seed and prints what happens.

mod human;
mod jsonl;

use std::io;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use wavesmith::{Director, Level};
use wavesmith_sim::{Calls, Playthrough, Step};

use crate::failure::{Failure, Outcome};
use crate::input;

/// Play a level once, and show what spawns when
#[derive(Args)]
pub(crate) struct Arguments {
    /// A .wave, .wavec or .json level; `-` is standard input
    file: PathBuf,

    /// The number that decides every random choice
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Run exactly this many ticks
    #[arg(long, value_name = "N")]
    ticks: u64,

    /// Replay a game's calls, one JSON object a line
    #[arg(long, value_name = "FILE")]
    calls: Option<PathBuf>,

    /// How to print it
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// A timeline, and totals
    Human,
    /// One JSON object for each order, event and save
    Jsonl,
}

trait Printer {
    fn step(&mut self, step: &Step<'_>) -> io::Result<()>;
    fn finish(&mut self, director: &Director) -> io::Result<()>;
}

impl Arguments {
    pub(crate) fn run(self) -> Outcome {
        let level = Level::from_bytes(&input::bytes(&self.file)?)
            .map_err(|error| Failure::Input(error.to_string()))?;
        let calls = match &self.calls {
            Some(path) => Calls::parse(&input::text(path)?)
                .map_err(|error| input::located(path, error.line, error.column, &error.cause))?,
            None => Calls::default(),
        };
        let mut game = Playthrough::new(Director::from_level(&level, self.seed)).with_calls(&calls);
        let mut printer: Box<dyn Printer> = match self.format {
            Format::Human => Box::new(human::Timeline::new(&level)?),
            Format::Jsonl => Box::new(jsonl::Lines::new(&level)),
        };
        for _ in 0..self.ticks {
            printer.step(&game.step())?;
        }
        Ok(printer.finish(game.director())?)
    }
}

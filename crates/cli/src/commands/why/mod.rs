//! `wave why`: what each phase, spawn and camp is waiting for at one moment.

mod answer;
mod idle;
mod reasons;

use std::collections::HashSet;
use std::io::Write;

use clap::{Args, ValueEnum};
use wavesmith::authoring::Item;
use wavesmith::{Director, Source};
use wavesmith_compiler::CompileOutput;
use wavesmith_compiler::Location;
use wavesmith_compiler::internal::Mapped;
use wavesmith_sim::{Clock, Part, Player, Playthrough, Scenario, Wording};

use crate::failure::Outcome;
use crate::setup::{self, Setup};
use crate::terminal::{self, BOLD, printable};
use answer::Answer;

/// The most of a line of source that is quoted.
const LONGEST_QUOTE: usize = 70;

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

/// A run that has just played the tick in question.
struct Moment<'a> {
    tick: u64,
    director: &'a Director,
    source: Option<&'a CompileOutput>,
    clock: Clock,
    /// What gave orders on this very tick.
    spawning: HashSet<Item>,
    /// What has given orders so far.
    seen: HashSet<Item>,
}

impl Arguments {
    pub(crate) fn run(self) -> Outcome {
        let (loaded, scenario) = self.setup.load(Player::Idle)?;
        let tick = setup::duration("--at", &self.at, &loaded.level)?;
        let mut game = scenario.start(self.seed);
        let (spawning, seen) = play_through(&mut game, tick);
        let moment = Moment {
            tick,
            director: game.director(),
            source: loaded.source.as_ref(),
            clock: Clock::of(&loaded.level),
            spawning,
            seen,
        };

        let statuses = game.why();
        let mut answers: Vec<_> = statuses
            .iter()
            .map(|status| moment.answer(status))
            .collect();
        answers.sort_by_key(|answer| answer.place);
        let idle = moment.idle(&statuses);
        let sources = moment.source.map(|compiled| &compiled.sources);
        let mut out = terminal::styled_output();
        match self.format {
            Format::Json => answers
                .iter()
                .chain(&idle)
                .try_for_each(|answer| answer.write_json(&mut out, sources))?,
            Format::Human => {
                writeln!(out, "{}", moment.heading(self.seed, &scenario))?;
                answers
                    .iter()
                    .try_for_each(|answer| answer.write(&mut out, sources))?;
                if !idle.is_empty() {
                    writeln!(out, "\n{BOLD}Not running{BOLD:#}")?;
                }
                idle.iter()
                    .try_for_each(|answer| answer.write_on_one_line(&mut out, sources))?;
            }
        }
        Ok(out.flush()?)
    }
}

/// Gives what spawned on the last tick, and what spawned at all.
fn play_through(game: &mut Playthrough<'_>, tick: u64) -> (HashSet<Item>, HashSet<Item>) {
    let (mut last, mut all) = (HashSet::new(), HashSet::new());
    while let Some(step) = game.next_change(tick.saturating_add(1)) {
        let items = step.orders.iter().filter_map(|order| match order.source {
            Source::Phase { phase, .. } => Some(Item::Phase(phase as usize)),
            Source::Spawn { spawn, .. } => Some(Item::Spawn(spawn as usize)),
            Source::Camp { camp, .. } => Some(Item::Camp(camp.index())),
            _ => None,
        });
        all.extend(items.clone());
        last.extend(items.filter(|_| step.tick == tick));
    }
    (last, all)
}

impl Moment<'_> {
    fn wording(&self) -> Wording<'_> {
        Wording(self.director.level())
    }

    fn mapped(&self, item: Item) -> Option<&Mapped> {
        self.source?.compilation.internal.map.get(item)
    }

    /// The start of the text at a place.
    fn quote(&self, place: Location) -> String {
        let text = self
            .source
            .map_or("", |compiled| compiled.sources.slice(place));
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        match text.char_indices().nth(LONGEST_QUOTE) {
            Some((cut, _)) => format!("{}…", &text[..cut]),
            None => text,
        }
    }

    fn heading(&self, seed: u64, scenario: &Scenario) -> String {
        let progress = self.director.progress();
        let place = match progress.segment.map(|segment| segment.index() as u32) {
            _ if progress.finished => "The level has finished. ".to_owned(),
            Some(segment) if progress.rounds == Some(1) => {
                format!("In {}. ", self.wording().part(Part::Segment(segment)))
            }
            Some(segment) => format!(
                "In {}. ",
                self.wording().part(Part::Round(segment, progress.round))
            ),
            None => String::new(),
        };
        let alive = match self.director.head_count() {
            0 => "Nothing is alive.".to_owned(),
            _ => format!("Alive: {}.", self.fillers(wavesmith::CapOwner::Level)),
        };
        let (time, player) = (
            self.clock.length(self.tick),
            self.wording().player(scenario.player()),
        );
        format!(
            "{BOLD}At {time}{BOLD:#} (seed {seed}, player: {player})\n{}",
            printable(&(place + &alive))
        )
    }
}

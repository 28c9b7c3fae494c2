//! `wave diff`: plays two levels on the same seeds, and lists what changed.

use std::path::{Path, PathBuf};

use clap::{ArgMatches, Args, FromArgMatches, ValueEnum};
use wavesmith_sim::{Diff, Scenario, default_player};

use crate::failure::{Failure, Outcome};
use crate::levels::{Loaded, Reader};
use crate::pages::PageOutput;
use crate::setup::{Effort, Game};
use crate::{input, terminal};

/// Play two levels on the same seeds, and list the figures that changed
#[derive(Args)]
#[command(after_help = "\
Each --set applies to the file before it. If there is only one file, it is compared with and without --set.

Examples:
  wave diff old.wave new.wave
  wave diff arena.wave --set pace=3/s --html changes.html
  git show main:arena.wave | wave diff - arena.wave --format markdown")]
pub(crate) struct Arguments {
    #[command(flatten)]
    sides: Sides,

    #[command(flatten)]
    game: Game,

    #[command(flatten)]
    effort: Effort,

    /// How to print the changes
    #[arg(long, value_enum, default_value = "human", display_order = 30)]
    format: Format,

    #[command(flatten)]
    page: PageOutput,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// A table
    Human,
    /// One JSON object
    Json,
    /// A table for a pull request
    Markdown,
}

#[derive(Args)]
struct Files {
    /// The level as it was: a .wave, .wavec or .json file; `-` is standard input
    old: PathBuf,

    /// The level as it is now
    new: Option<PathBuf>,

    #[command(flatten)]
    reader: Reader,
}

/// [`Files`], and where on the command line each `--set` stood, which clap's derive does not keep.
struct Sides {
    files: Files,
    /// How many stood before the second file.
    old_constants: usize,
}

impl FromArgMatches for Sides {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let second_file = matches.index_of("new").unwrap_or(0);
        let constants = matches.indices_of("constants").into_iter().flatten();
        Ok(Self {
            files: Files::from_arg_matches(matches)?,
            old_constants: constants.filter(|&index| index < second_file).count(),
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|new| *self = new)
    }
}

impl Args for Sides {
    fn augment_args(command: clap::Command) -> clap::Command {
        Files::augment_args(command)
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Files::augment_args_for_update(command)
    }
}

impl Sides {
    /// The old level and the new one, each with the constants that were set in its name.
    fn load(&self) -> Outcome<[Loaded; 2]> {
        let Files { old, new, reader } = &self.files;
        if new.is_none() && reader.constants.is_empty() {
            return Err(Failure::Use(
                "give a second file to compare with, or a --set".to_owned(),
            ));
        }
        let new = new.as_ref().unwrap_or(old);
        if input::is_stdin(old) && input::is_stdin(new) {
            return Err(Failure::Use(
                "only one of the two levels can come from standard input".to_owned(),
            ));
        }
        let load = |path: &Path, other: &Path, constants: &[(String, String)]| {
            let mut reader = reader.clone();
            reader.constants = constants.to_vec();
            // Standard input is nearly always another version of the other file, and has the same imports.
            let stands_in = input::is_stdin(path) && reader.stdin_path.is_none();
            if stands_in {
                reader.stdin_path = Some(other.with_file_name(input::name(path)));
            }
            let mut loaded = reader.load(path)?;
            loaded.name.extend(
                constants
                    .iter()
                    .map(|(name, value)| format!(" --set {name}={value}")),
            );
            Ok::<_, Failure>(loaded)
        };
        let (of_old, of_new) = reader.constants.split_at(self.old_constants);
        let mut both = [load(old, new, of_old)?, load(new, old, of_new)?];
        if both[0].name == both[1].name && (input::is_stdin(old) || input::is_stdin(new)) {
            both[0].name += " (old)";
            both[1].name += " (new)";
        }
        Ok(both)
    }
}

impl Arguments {
    pub(crate) fn run(self) -> Outcome {
        self.page.spare_levels()?;
        self.game.refuse_calls_from_stdin()?;
        let [old, new] = self.sides.load()?;
        let scenario = |loaded: &Loaded| -> Outcome<Scenario> {
            self.effort.limit(
                self.game
                    .scenario(loaded, default_player())
                    .map_err(|it| it.about(&loaded.name))?,
            )
        };
        let (old_scenario, new_scenario) = (scenario(&old)?, scenario(&new)?);
        let sides = [
            (old.name.as_str(), &old_scenario),
            (new.name.as_str(), &new_scenario),
        ];
        let seeds = self.effort.seeds(&new_scenario);
        let diff = terminal::with_progress(seeds.wanted().into(), |progress| {
            Diff::between(sides, seeds, progress)
        });
        self.page.write(|| {
            // A report and a band for each side.
            terminal::with_progress(4 * u64::from(diff.seeds), |progress| {
                diff.to_html([&old_scenario, &new_scenario], progress)
            })
        })?;
        match self.format {
            _ if self.page.is_printed() => {}
            Format::Human => terminal::styled(&diff.to_text())?,
            Format::Json => terminal::output(diff.to_json().as_bytes())?,
            Format::Markdown => terminal::output(diff.to_markdown().as_bytes())?,
        }
        Ok(())
    }
}

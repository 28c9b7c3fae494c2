//! `wave sim`: plays many seeds and reports how they spread.

mod campaign;
mod playtests;

use std::io::Write;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use wavesmith_sim::{Clock, Page, Playtests, Report, Scenario, default_player, locate};

use crate::failure::{Failure, Outcome, Worst};
use crate::levels::Loaded;
use crate::pages::PageOutput;
use crate::setup::{Effort, Setup};
use crate::terminal::{self, counted, printable};

/// Play a level many times with different seeds, and report its balance
#[derive(Args)]
#[command(after_help = "\
The player is \"kills 2/s\", unless --player, --lifetime or deaths in --calls say otherwise.
FILE may be a folder, for the difficulty curve of a campaign.

Examples:
  wave sim arena.wave
  wave sim arena.wave --player \"damage 60/s\" --seeds 1000 --html arena.html
  wave sim levels --html campaign.html")]
pub(crate) struct Arguments {
    #[command(flatten)]
    setup: Setup,

    #[command(flatten)]
    effort: Effort,

    /// Compare with the recorded games in this folder, and say which simulated player matches them best
    #[arg(long, value_name = "FOLDER", display_order = 25)]
    playtests: Option<PathBuf>,

    /// How to print the figures
    #[arg(long, value_enum, default_value = "human", display_order = 30)]
    format: Format,

    #[command(flatten)]
    page: PageOutput,

    /// The seed that the --html page shows first
    #[arg(long, value_name = "N", requires = "html", display_order = 32)]
    seed: Option<u64>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// A table
    Human,
    /// One JSON object
    Json,
    /// A row for each figure
    Csv,
}

impl Arguments {
    pub(crate) fn run(self) -> Outcome {
        self.page.spare_levels()?;
        if self.setup.file.is_dir() {
            return match self.playtests {
                Some(_) => Err(Failure::Use(
                    "--playtests needs one level, and not a folder of them".to_owned(),
                )),
                None => campaign::run(&self),
            };
        }
        let (loaded, scenario) = self.setup.load(default_player())?;
        let mut worst = Worst::default();
        let playtests = self
            .playtests
            .as_ref()
            .map(|it| playtests::read(it, &loaded.level, &mut worst))
            .transpose()?;
        let (seeds, scenario) = (self.effort.seeds(&scenario), self.effort.limit(scenario)?);
        let report = terminal::with_progress(seeds.wanted().into(), |progress| {
            scenario.simulate_up_to(seeds, progress)
        });
        note_misfit_calls(&report, &scenario);
        let no_playtests = Playtests::default();
        let page = Page {
            title: &loaded.name,
            scenario: &scenario,
            report: &report,
            playtests: playtests.as_ref().unwrap_or(&no_playtests),
            seed: self.seed.unwrap_or(0),
            locate: &|subject| {
                let source = loaded.source.as_ref()?;
                locate(&source.sources, &source.compilation, subject)
            },
        };
        self.page.write(|| {
            terminal::with_progress(report.seeds.into(), |progress| page.to_html(progress))
        })?;
        if !self.page.is_printed() {
            worst.note(self.print(&report, playtests.as_ref(), &loaded, &scenario));
        }
        worst.outcome()
    }

    fn print(
        &self,
        report: &Report,
        playtests: Option<&Playtests>,
        loaded: &Loaded,
        scenario: &Scenario,
    ) -> Outcome {
        match self.format {
            Format::Json | Format::Csv => {
                report
                    .cut_short()
                    .iter()
                    .for_each(|it| terminal::message(&format!("{it}\n")));
                let data = match (self.format, playtests) {
                    (Format::Json, Some(playtests)) => playtests.to_json(report),
                    (Format::Json, None) => report.to_json(),
                    _ => {
                        playtests
                            .iter()
                            .for_each(|it| terminal::note(&it.suggestion(report)));
                        report.to_csv()
                    }
                };
                terminal::output(data.as_bytes())?;
            }
            Format::Human => {
                let mut out = terminal::styled_output();
                let mut replay = self.setup.replay(loaded, scenario);
                writeln!(
                    out,
                    "{}",
                    report.to_text(&loaded.name, loaded.level_source())
                )?;
                if let Some(playtests) = playtests {
                    writeln!(out, "{}", playtests.to_text(report))?;
                }
                if let Some(seed) = report.stalled.and(report.runs.first_unfinished) {
                    let command = replay.why(seed, report.length);
                    writeln!(out, "To see what it waits for: {}", printable(&command))?;
                }
                if let Some(ticks) = self.effort.length.ticks(&loaded.level)? {
                    replay = replay.with("--for", &Clock::of(&loaded.level).exact_length(ticks));
                }
                let seed = scenario
                    .calls()
                    .recording()
                    .map_or("N".to_owned(), |it| it.seed.to_string());
                writeln!(out, "To watch a seed: {}", printable(&replay.run(seed)))?;
                out.flush()?;
            }
        }
        Ok(())
    }
}

/// A seed may lack a member that a call is about, or have one that no call kills.
fn note_misfit_calls(report: &Report, scenario: &Scenario) {
    const CAUSE: &str = "deaths that were recorded from one seed do not fit the others";
    let may_lack_deaths = scenario.calls().report_deaths() && report.seeds > 1;
    if report.runs.with_ignored_calls > 0 {
        terminal::note(&format!(
            "in {} of {}, some calls had no effect, because the member in question was not alive; {CAUSE}",
            report.runs.with_ignored_calls,
            counted(report.seeds as usize, "seed")
        ));
    } else if let Some(seed) = report.runs.first_unfinished.filter(|_| may_lack_deaths) {
        terminal::note(&format!(
            "seed {seed} did not finish, perhaps because {CAUSE}"
        ));
    }
}

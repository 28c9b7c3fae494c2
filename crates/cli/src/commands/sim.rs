//! `wave sim`: plays many seeds and reports how they spread.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum, value_parser};
use wavesmith_build::internal::write_atomically;
use wavesmith_compiler::CompileOutput;
use wavesmith_compiler::FileId;
use wavesmith_compiler::internal::SymbolKind;
use wavesmith_sim::{
    Clock, DEFAULT_SEEDS, Location, Page, Report, Scenario, Seeds, Subject, default_player,
    item_of_part,
};

use crate::failure::{Failure, Outcome};
use crate::input;
use crate::levels::Loaded;
use crate::setup::{Length, Setup};
use crate::terminal::{self, counted, printable};

/// Play many seeds, and report what a player would face
#[derive(Args)]
#[command(after_help = "\
The player is \"kills 2/s\", unless --player, --lifetime or deaths in --calls say otherwise.

Examples:
  wave sim arena.wave
  wave sim arena.wave --player \"damage 60/s\" --seeds 1000 --html arena.html")]
pub(crate) struct Arguments {
    #[command(flatten)]
    setup: Setup,

    /// How many seeds to play, from 0 up [default: 200, or fewer of a very busy level]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..), display_order = 1)]
    seeds: Option<u32>,

    /// Never cut the work short, however long it takes
    #[arg(long, display_order = 12)]
    no_limit: bool,

    #[command(flatten)]
    length: Length,

    /// How to print the figures
    #[arg(long, value_enum, default_value = "human", display_order = 30)]
    format: Format,

    /// Also draw them as a web page; with `-`, print the page and nothing else
    #[arg(long, value_name = "OUT", display_order = 31)]
    html: Option<PathBuf>,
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
        self.html.as_deref().map_or(Ok(()), spare_levels)?;
        let (loaded, mut scenario) = self.setup.load(default_player())?;
        if let Some(ticks) = self.length.ticks(&loaded.level)? {
            scenario = scenario.with_length(ticks);
        }
        if !self.no_limit {
            scenario = scenario.with_bounded_work();
        }
        let seeds = match self.seeds {
            _ if scenario.calls().recording().is_some() => Seeds::Asked(1),
            None if !self.no_limit => Seeds::AtMost(DEFAULT_SEEDS),
            count => Seeds::Asked(count.unwrap_or(DEFAULT_SEEDS)),
        };
        let passes = if self.html.is_some() { 2 } else { 1 };
        let (report, page) =
            terminal::with_progress(passes * u64::from(seeds.wanted()), |progress| {
                let report = scenario.simulate_up_to(seeds, progress);
                let locate = |subject| locate(loaded.source.as_ref()?, &loaded, subject);
                let page = Page {
                    title: &loaded.name,
                    scenario: &scenario,
                    report: &report,
                    locate: &locate,
                };
                let page = self.html.as_ref().map(|out| (out, page.to_html(progress)));
                (report, page)
            });
        note_misfit_calls(&report, &scenario);
        match page {
            Some((out, html)) if input::is_stdin(out) => {
                return Ok(terminal::output(html.as_bytes())?);
            }
            Some((out, html)) => {
                write_atomically(out, html.as_bytes())?;
                terminal::message(&format!(
                    "Wrote the page to {}.\n",
                    printable(&out.to_string_lossy())
                ));
            }
            None => {}
        }
        self.print(&report, &loaded, &scenario)
    }

    fn print(&self, report: &Report, loaded: &Loaded, scenario: &Scenario) -> Outcome {
        match self.format {
            Format::Json | Format::Csv => {
                report
                    .cut_short()
                    .iter()
                    .for_each(|it| terminal::message(&format!("{it}\n")));
                let is_json = matches!(self.format, Format::Json);
                let data = if is_json {
                    report.to_json()
                } else {
                    report.to_csv()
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
                if let Some(seed) = report.stalled.and(report.runs.first_unfinished) {
                    let command = replay.why(seed, report.length);
                    writeln!(out, "To see what it waits for: {}", printable(&command))?;
                }
                if let Some(ticks) = self.length.ticks(&loaded.level)? {
                    replay = replay.with("--for", &Clock::of(&loaded.level).exact_length(ticks));
                }
                writeln!(
                    out,
                    "To watch a seed: {}",
                    printable(
                        &replay.run(
                            scenario
                                .calls()
                                .recording()
                                .map_or("N".to_owned(), |it| it.seed.to_string())
                        )
                    )
                )?;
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
            "in {} of {}, some calls had no effect, being about something that was not alive; {CAUSE}",
            report.runs.with_ignored_calls,
            counted(report.seeds as usize, "seed")
        ));
    } else if let Some(seed) = report.runs.first_unfinished.filter(|_| may_lack_deaths) {
        terminal::note(&format!(
            "seed {seed} did not finish, perhaps because {CAUSE}"
        ));
    }
}

/// `wave sim --html a.wave b.wave` is an easy slip, and must not cost a level.
fn spare_levels(out: &Path) -> Outcome {
    let target = std::fs::canonicalize(out).unwrap_or_else(|_| out.to_owned());
    let extension = target.extension().unwrap_or_default();
    match ["wave", "wavec", "json", "jsonl"]
        .iter()
        .any(|taken| extension.eq_ignore_ascii_case(taken))
    {
        true => Err(Failure::Use(format!(
            "will not write a page to `{}`; give --html a name that ends in .html",
            out.display()
        ))),
        false => Ok(()),
    }
}

fn locate(compiled: &CompileOutput, loaded: &Loaded, subject: Subject) -> Option<Location> {
    let CompileOutput {
        sources,
        compilation,
        ..
    } = compiled;
    let map = &compilation.internal.map;
    let mapped = |part| map.get(item_of_part(part)?);
    let place = match subject {
        Subject::Part(part) => Some(mapped(part)?.head),
        Subject::UseOf(part) => map.uses_around(mapped(part)?).last().map(|it| it.at),
        Subject::Kind(kind) => {
            let mut kinds = compilation
                .internal
                .names
                .symbols()
                .map(|(_, symbol)| symbol)
                .filter(|it| it.kind == SymbolKind::Kind);
            kinds
                .find(|symbol| symbol.name == loaded.level.kind_name(kind))
                .map(|symbol| symbol.definition)
        }
    }?;
    let start = sources.position(place.file, place.span.start);
    let file = (place.file != FileId::ROOT).then(|| sources.name(place.file).to_owned());
    Some(Location {
        file,
        line: start.line,
        column: start.column,
    })
}

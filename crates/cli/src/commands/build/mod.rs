//! `wave build`: compiles sources to assets.

mod depfile;
mod watch;

use std::env;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use etcetera::BaseStrategy;
use wavesmith_build::internal::{
    AssetFormat, Builder, Built, Error, Findings, Inputs, SourceFile, find_sources, plan_outputs,
    write_atomically,
};

use crate::diagnostics::{Reporter, Style};
use crate::failure::{Failure, Outcome, Worst};
use crate::input;
use crate::levels::{Reader, refuse_asset, report_volumes};
use crate::terminal::{self, counted, printable};

/// A source, and where its asset goes.
type Job = (PathBuf, PathBuf);

/// What `--watch` needs to know about a build.
#[derive(Default)]
struct Record {
    /// What each job read, and whether it succeeded.
    results: Vec<(Inputs, bool)>,
    unwritten_assets: Vec<Job>,
    depfile_failed: bool,
}

/// Compile .wave files to assets that a game loads
#[derive(Args)]
#[command(
    after_help = "Examples:\n  wave build arena.wave -o arena.wavec\n  wave build levels -o assets/levels --watch"
)]
pub(crate) struct Arguments {
    /// Files, or folders to search for .wave files; `-` is standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// The asset for one input file, otherwise a folder; `-` is standard output
    #[arg(short, long, value_name = "OUT")]
    out: PathBuf,

    /// The form of the assets [default: json if OUT ends in .json, otherwise bin]
    #[arg(long, value_enum)]
    format: Option<Format>,

    /// Keep running, and build again whenever a level, an import or a mesh is saved
    #[arg(short, long)]
    watch: bool,

    /// Also write what each asset depends on, for make or ninja
    #[arg(long, value_name = "FILE")]
    depfile: Option<PathBuf>,

    /// Compile every file, even if it is up to date, and do not use the build cache
    #[arg(long)]
    no_cache: bool,

    #[command(flatten)]
    reader: Reader,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// The compact .wavec asset
    Bin,
    /// The same level as JSON
    Json,
}

impl Arguments {
    pub(crate) fn run(self) -> Outcome {
        let is_piped = (self.paths.iter().chain([&self.out])).any(|path| input::is_stdin(path));
        if is_piped && (self.watch || self.depfile.is_some()) {
            return Err(Failure::Use(
                "`--watch` and `--depfile` need files, not `-`".to_owned(),
            ));
        }
        if self.watch {
            return watch::run(&self);
        }
        match &self.jobs()?[..] {
            [(source, output)] if is_piped => self.build_piped(source, output),
            jobs => self.build(jobs, &mut Record::default()),
        }
    }

    fn format(&self) -> AssetFormat {
        match self.format {
            Some(Format::Bin) => AssetFormat::Binary,
            Some(Format::Json) => AssetFormat::Json,
            None => AssetFormat::of_path(&self.out).unwrap_or_default(),
        }
    }

    fn jobs(&self) -> Outcome<Vec<Job>> {
        let one_file = matches!(&self.paths[..], [path] if !path.is_dir());
        if !one_file
            && self
                .paths
                .iter()
                .chain([&self.out])
                .any(|path| input::is_stdin(path))
        {
            return Err(Failure::Use(
                "`-` works only when there is one file to build".to_owned(),
            ));
        }
        if input::is_stdin(&self.out)
            && self.format() == AssetFormat::Binary
            && io::stdout().is_terminal()
        {
            return Err(Failure::Use(
                "will not write a .wavec to the terminal; give -o a file, or add `--format json`"
                    .to_owned(),
            ));
        }
        let sources = match input::is_stdin(&self.paths[0]) {
            true => vec![SourceFile::new("-", "stdin")],
            false => find_sources(&self.paths)?,
        };
        sources
            .iter()
            .try_for_each(|source| refuse_asset(&source.path))?;
        let outputs = match input::is_stdin(&self.out) {
            true => vec![self.out.clone()],
            false => plan_outputs(&sources, one_file, &self.out, self.format())?,
        };
        Ok(sources
            .into_iter()
            .map(|source| source.path)
            .zip(outputs)
            .collect())
    }

    fn builder(&self) -> Builder {
        let cache = cache_folder().filter(|_| !self.no_cache);
        Builder::new(self.format(), cache, self.reader.overrides())
    }

    /// Builds files to files.
    fn build(&self, jobs: &[Job], record: &mut Record) -> Outcome {
        let (mut worst, mut reporter) = (Worst::default(), Reporter::new(Style::Human));
        let (mut sound, mut compiled, mut results) = (0, 0, Vec::new());
        let finish = |job: &Job, built: Built| {
            if let Some(Error::Write { .. }) = built.error {
                record.unwritten_assets.push(job.clone());
            }
            let succeeded = built.succeeded();
            sound += usize::from(succeeded);
            if let Some(findings) = &built.compiled {
                compiled += usize::from(succeeded);
                worst.note(report(findings, &mut reporter));
            }
            worst.note(built.error.map_or(Ok(()), |error| Err(error.into())));
            results.push((built.inputs, succeeded));
        };
        terminal::with_bar(|show| self.builder().build(jobs, show, finish));
        if let Some(path) = &self.depfile {
            record.depfile_failed = worst.note(depfile::write(path, jobs, &results)).is_none();
        }
        record.results = results;
        terminal::message(&self.summary(jobs, sound, compiled));
        worst.outcome()
    }

    /// `sound` counts the assets that match their source, and `compiled` those of them that were not up to date.
    fn summary(&self, jobs: &[Job], sound: usize, compiled: usize) -> String {
        let all = counted(jobs.len(), "level");
        let place = match jobs {
            [(_, output)] => output,
            _ => &self.out,
        };
        let place = place.to_string_lossy();
        let (place, built) = (printable(&place), counted(compiled, "level"));
        match (compiled, sound - compiled) {
            _ if sound < jobs.len() => format!("Built {sound} of {all}.\n"),
            (0, 1) => format!("{place} is up to date.\n"),
            (0, _) => format!("{all} in {place} are up to date.\n"),
            (_, 0) => format!("Built {built} to {place}.\n"),
            (_, 1) => format!("Built {built} to {place}; 1 was up to date.\n"),
            (_, kept) => format!("Built {built} to {place}; {kept} were up to date.\n"),
        }
    }

    fn build_piped(&self, source: &Path, output: &Path) -> Outcome {
        let batch = self.reader.batch(&[]);
        let compiled = terminal::with_bar(|show| self.reader.compile(&batch, source, show))?;
        let level = compiled.compilation.level.clone();
        report(&compiled.into(), &mut Reporter::new(Style::Human))?;
        let level = level.ok_or(Failure::Reported)?;
        let asset = self.format().encode(&level);
        match input::is_stdin(output) {
            true => Ok(terminal::output(&asset)?),
            false => Ok(write_atomically(output, &asset)?),
        }
    }
}

fn report(findings: &Findings, reporter: &mut Reporter) -> Outcome {
    reporter.show(&findings.diagnostics, &findings.sources)?;
    report_volumes(&findings.volumes, &findings.sources);
    findings.has_level.then_some(()).ok_or(Failure::Reported)
}

/// Away from the assets, so that their folder holds only what a game ships.
fn cache_folder() -> Option<PathBuf> {
    match env::var_os("WAVE_CACHE_DIR").filter(|folder| !folder.is_empty()) {
        Some(folder) => Some(folder.into()),
        None => Some(
            etcetera::choose_base_strategy()
                .ok()?
                .cache_dir()
                .join("wavesmith/builds"),
        ),
    }
}

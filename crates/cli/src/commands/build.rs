//! `wave build`: compiles sources to assets.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use wavesmith_build::{AssetFormat, SourceFile, find_sources, plan_outputs, write_atomically};

use crate::diagnostics::{Reporter, Style};
use crate::failure::{Failure, Outcome, Worst};
use crate::input;
use crate::levels::{Reader, report_volumes};
use crate::terminal::{self, counted, printable};

/// Compile .wave files to assets that a game loads
#[derive(Args)]
#[command(
    after_help = "Examples:\n  wave build arena.wave -o arena.wavec\n  wave build levels -o assets/levels"
)]
pub(crate) struct Arguments {
    /// Files, or folders to search for .wave files; `-` is standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// The asset for one input file, otherwise a folder; `-` is standard output
    #[arg(short, long, alias = "output", value_name = "OUT")]
    out: PathBuf,

    /// The form of the assets [default: json if OUT ends in .json, otherwise bin]
    #[arg(long, value_enum)]
    format: Option<Format>,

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
        let jobs = self.jobs()?;
        let (mut worst, mut reporter) = (Worst::default(), Reporter::new(Style::Human));
        let built = jobs
            .iter()
            .filter_map(|(source, output)| worst.note(self.build(source, output, &mut reporter)))
            .count();
        let place = if let [(_, output)] = &jobs[..] {
            output
        } else {
            &self.out
        };
        if built < jobs.len() {
            terminal::message(&format!(
                "Built {built} of {}.\n",
                counted(jobs.len(), "level")
            ));
        } else if !input::is_stdin(place) {
            terminal::message(&format!(
                "Built {} to {}.\n",
                counted(built, "level"),
                printable(&place.to_string_lossy())
            ));
        }
        worst.outcome()
    }

    fn format(&self) -> AssetFormat {
        match self.format {
            Some(Format::Bin) => AssetFormat::Binary,
            Some(Format::Json) => AssetFormat::Json,
            None => AssetFormat::of_path(&self.out).unwrap_or_default(),
        }
    }

    /// Each source, and where its asset goes.
    fn jobs(&self) -> Outcome<Vec<(PathBuf, PathBuf)>> {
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

    fn build(&self, source: &Path, output: &Path, reporter: &mut Reporter) -> Outcome {
        let compiled = self.reader.compile(source)?;
        reporter.show(&compiled.compilation.diagnostics, &compiled.sources)?;
        report_volumes(&compiled);
        let level = compiled.compilation.level.ok_or(Failure::Reported)?;
        let asset = match self.format() {
            AssetFormat::Json => level.to_json().into_bytes(),
            _ => level.to_bytes(),
        };
        if input::is_stdin(output) {
            Ok(terminal::output(&asset)?)
        } else {
            Ok(write_atomically(output, &asset)?)
        }
    }
}

//! `wave check`: compiles, and keeps only the diagnostics.

use std::path::PathBuf;

use clap::Args;
use wavesmith_build::internal::{Findings, in_parallel};

use crate::diagnostics::{Reporter, Style};
use crate::failure::{Failure, Outcome, Worst};
use crate::levels::{Reader, report_volumes, source_paths};
use crate::terminal::{self, BAD, GOOD, counted};

/// Find every mistake in .wave files
#[derive(Args)]
#[command(
    after_help = "Examples:\n  wave check levels\n  wave check arena.wave --deny-warnings --format short"
)]
pub(crate) struct Arguments {
    /// Files, or folders to search for .wave files; `-` is standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// How to show mistakes
    #[arg(long, value_enum, default_value = "human")]
    format: Style,

    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,

    #[command(flatten)]
    reader: Reader,
}

impl Arguments {
    pub(crate) fn run(self) -> Outcome {
        let (mut worst, mut reporter) = (Worst::default(), Reporter::new(self.format));
        let (mut checked, mut first_code) = (0, None);
        let paths = source_paths(&self.paths, &mut worst);
        let batch = self.reader.batch(&paths);
        let show = |_: &PathBuf, compiled: Outcome<Findings>| {
            let Some(found) = worst.note(compiled) else {
                return;
            };
            worst.note(
                reporter
                    .show(&found.diagnostics, &found.sources)
                    .map_err(Failure::from),
            );
            if self.format == Style::Human {
                report_volumes(&found.volumes, &found.sources);
            }
            first_code = first_code.or(found.diagnostics.first().map(|it| it.code));
            checked += 1;
        };
        terminal::with_bar(|bar| {
            in_parallel(
                &paths,
                bar,
                |path, progress| {
                    self.reader
                        .compile(&batch, path, progress)
                        .map(Findings::from)
                },
                show,
            );
        });
        let failed = reporter.errors > 0 || (self.deny_warnings && reporter.warnings > 0);
        if self.format == Style::Human && checked > 0 {
            let style = if failed { BAD } else { GOOD };
            let more = first_code
                .map(|code| format!(" For more, try `wave explain {code}`."))
                .unwrap_or_default();
            terminal::message(&format!(
                "Checked {}: {style}{}{style:#}.{more}\n",
                counted(checked, "file"),
                reporter.tally()
            ));
        }
        worst.outcome().and(if failed {
            Err(Failure::Reported)
        } else {
            Ok(())
        })
    }
}

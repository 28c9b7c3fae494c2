//! `wave fmt`: rewrites files in the standard style.

use std::path::{Path, PathBuf};

use clap::Args;
use wavesmith_build::internal::rewrite_source;
use wavesmith_compiler::Sources;

use crate::diagnostics::{Reporter, Style};
use crate::encoding::Encoding;
use crate::failure::{Failure, Outcome, Worst};
use crate::input;
use crate::levels::source_paths;
use crate::terminal::{self, counted, printable};

/// Format .wave files in the standard style
#[derive(Args)]
#[command(
    after_help = "Examples:\n  wave fmt levels\n  wave fmt --check levels\n  wave fmt - < arena.wave"
)]
pub(crate) struct Arguments {
    /// Files, or folders to search for .wave files; `-` formats standard input to standard output
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Change nothing: list the files that would change, and fail if there are any
    #[arg(long)]
    check: bool,
}

impl Arguments {
    pub(crate) fn run(self) -> Outcome {
        let mut worst = Worst::default();
        let paths = source_paths(&self.paths, &mut worst);
        let changes: Vec<bool> = paths
            .iter()
            .filter_map(|path| worst.note(self.format(path)))
            .collect();
        let changed = changes.iter().filter(|&&changed| changed).count();
        if !changes.is_empty() && !paths.iter().any(|path| input::is_stdin(path)) {
            let verb = if self.check {
                "would change"
            } else {
                "changed"
            };
            terminal::message(&format!(
                "{changed} of {} {verb}.\n",
                counted(changes.len(), "file")
            ));
        }
        worst.outcome().and(if self.check && changed > 0 {
            Err(Failure::Reported)
        } else {
            Ok(())
        })
    }

    /// Gives whether the standard style differs from what was there.
    fn format(&self, path: &Path) -> Outcome<bool> {
        let old = input::bytes(path)?;
        let text = input::decode(path, &old)?;
        let formatted = match wavesmith_syntax::format(&text) {
            Ok(formatted) => formatted,
            Err(errors) => {
                Reporter::new(Style::Human)
                    .show(&errors, &Sources::new(input::name(path), text))?;
                return Err(Failure::Input(format!(
                    "`{}` has syntax errors, so it was left as it is",
                    input::name(path)
                )));
            }
        };
        let new = Encoding::of(&old, &text).encode(&formatted);
        let changed = new != old;
        if self.check {
            if changed {
                // A reader that has gone away must not turn the verdict into a success.
                let _ = terminal::output(format!("{}\n", printable(&input::name(path))).as_bytes());
            }
        } else if input::is_stdin(path) {
            terminal::output(&new)?;
        } else if changed {
            input::refuse_read_only(path)?;
            rewrite_source(path, &new)?;
        }
        Ok(changed)
    }
}

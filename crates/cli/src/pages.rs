//! The `--html` option.

use std::path::{Path, PathBuf};

use clap::Args;
use wavesmith_build::internal::write_atomically;

use crate::failure::{Failure, Outcome};
use crate::input;
use crate::terminal::{self, printable};

#[derive(Args)]
pub(crate) struct PageOutput {
    /// Also write the report as a web page with charts; with `-`, print the page and nothing else
    #[arg(long, value_name = "OUT", display_order = 31)]
    html: Option<PathBuf>,
}

impl PageOutput {
    /// Whether the page takes the place of all other output.
    pub(crate) fn is_printed(&self) -> bool {
        self.html.as_deref().is_some_and(input::is_stdin)
    }

    /// `wave sim --html a.wave b.wave` is an easy slip, and must not cost a level.
    pub(crate) fn spare_levels(&self) -> Outcome {
        match self.html.as_deref().filter(|out| is_named_like_input(out)) {
            Some(out) => Err(Failure::Use(format!(
                "will not write a page to `{}`; give --html a name that ends in .html",
                out.display()
            ))),
            None => Ok(()),
        }
    }

    /// Draws and writes the page, if one is wanted.
    pub(crate) fn write(&self, draw: impl FnOnce() -> String) -> Outcome {
        match &self.html {
            None => {}
            Some(_) if self.is_printed() => terminal::output(draw().as_bytes())?,
            Some(out) => {
                write_atomically(out, draw().as_bytes())?;
                terminal::message(&format!(
                    "Wrote the page to {}.\n",
                    printable(&out.to_string_lossy())
                ));
            }
        }
        Ok(())
    }
}

fn is_named_like_input(out: &Path) -> bool {
    let target = std::fs::canonicalize(out).unwrap_or_else(|_| out.to_owned());
    let extension = target.extension().unwrap_or_default();
    ["wave", "wavec", "json", "jsonl", "calls"]
        .iter()
        .any(|taken| extension.eq_ignore_ascii_case(taken))
}

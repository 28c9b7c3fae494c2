//! `wave new`: a level to start from.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf, is_separator};

use clap::Args;

use crate::failure::{Failure, Outcome};
use crate::input;
use crate::terminal::{self, printable};

const STARTER: &str = include_str!("starter.wave");
const DEFAULT_NAME: &str = "level.wave";

/// Start a level from a small, commented example
#[derive(Args)]
#[command(after_help = "Examples:\n  wave new\n  wave new levels/cave")]
pub(crate) struct Arguments {
    /// The file to make, with or without `.wave`; `-` is standard output
    #[arg(default_value = DEFAULT_NAME, value_name = "PATH")]
    path: PathBuf,
}

impl Arguments {
    pub(crate) fn run(self) -> Outcome {
        if input::is_stdin(&self.path) {
            return Ok(terminal::output(STARTER.as_bytes())?);
        }
        let path = file_for(self.path);
        if fs::symlink_metadata(&path).is_ok() {
            return Err(Failure::Use(format!(
                "`{}` is already there; give the level another name",
                path.display()
            )));
        }
        let name = printable(&path.to_string_lossy()).to_string();
        create(&path).map_err(|source| wavesmith_build::internal::Error::Write { path, source })?;
        let quote = if name.contains(' ') { "\"" } else { "" };
        terminal::message(&format!(
            "Made {name}. To see it play: wave run {quote}{name}{quote} --lifetime 4s\n"
        ));
        Ok(())
    }
}

fn file_for(path: PathBuf) -> PathBuf {
    if path.is_dir() || path.to_string_lossy().ends_with(is_separator) {
        path.join(DEFAULT_NAME)
    } else if (path.extension()).is_some_and(|extension| extension.eq_ignore_ascii_case("wave")) {
        path
    } else {
        path.with_added_extension("wave")
    }
}

fn create(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    File::create_new(path)?.write_all(STARTER.as_bytes())
}

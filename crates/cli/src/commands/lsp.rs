//! `wave lsp`: the language server.

use std::io::{self, IsTerminal};

use clap::Args;
use wavesmith_lsp::{Error, serve};

use crate::failure::{Failure, Outcome};
use crate::terminal;

/// Run the language server; editors start this themselves
#[derive(Args)]
pub(crate) struct Arguments {
    /// Many clients pass this, and it is the only way that the server talks
    #[arg(long, hide = true)]
    stdio: bool,
}

impl Arguments {
    pub(crate) fn run(self) -> Outcome {
        if io::stdin().is_terminal() {
            terminal::note("waiting for an editor on standard input; press Ctrl+C to stop");
        }
        serve(io::stdin(), io::stdout().lock()).map_err(|error| match error {
            Error::Write(error) => error.into(),
            other => Failure::Input(other.to_string()),
        })
    }
}

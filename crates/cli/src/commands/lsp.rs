//! `wave lsp`: the language server.

use std::io::{self, IsTerminal};

use clap::{ArgAction, Args};
use wavesmith_lsp::{Error, serve};

use crate::failure::{Failure, Outcome};
use crate::terminal;

/// Run the language server; editors start this themselves
#[derive(Args)]
pub(crate) struct Arguments {
    /// Accepted because many editors pass it; the server always uses standard input and output
    #[arg(long, hide = true)]
    stdio: bool,

    /// The protocol has editors pass this. The server ends with its input, so it need not watch the process
    #[arg(long = "clientProcessId", value_name = "ID", hide = true)]
    client_process_id: Option<String>,

    /// The protocol's other channels, which are known only so that the refusal can say what to use
    #[arg(long, aliases = ["pipe", "port", "node-ipc"], num_args = 0..=1, action = ArgAction::Append, hide = true)]
    socket: Option<Vec<String>>,
}

impl Arguments {
    pub(crate) fn run(self) -> Outcome {
        if self.socket.is_some() {
            let message = "the language server talks only over standard input and output; set the editor's transport to stdio";
            return Err(Failure::Use(message.to_owned()));
        }
        if io::stdin().is_terminal() {
            terminal::note("waiting for an editor on standard input; press Ctrl+C to stop");
        }
        serve(io::stdin(), io::stdout().lock()).map_err(|error| match error {
            Error::Write(error) => error.into(),
            other => Failure::Input(other.to_string()),
        })
    }
}

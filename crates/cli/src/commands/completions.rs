//! `wave completions`: the script that teaches a shell the command.

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::failure::Outcome;
use crate::terminal;

/// Print a script that adds tab completion for `wave` to a shell
#[derive(Args)]
#[command(
    after_help = "Examples:\n  source <(wave completions bash)\n  wave completions fish > ~/.config/fish/completions/wave.fish"
)]
pub(crate) struct Arguments {
    /// The shell to print the script for
    shell: Shell,
}

impl Arguments {
    pub(crate) fn run(self) -> Outcome {
        let mut script = Vec::new();
        clap_complete::generate(
            self.shell,
            &mut crate::Arguments::command(),
            "wave",
            &mut script,
        );
        Ok(terminal::output(&script)?)
    }
}

//! One module for each command.

mod build;
mod check;
mod completions;
mod diff;
mod explain;
mod fmt;
mod lsp;
mod new;
mod run;
mod sim;
mod test;
mod tune;
mod why;

use clap::Subcommand;

use crate::failure::Outcome;

#[derive(Subcommand)]
pub(crate) enum Command {
    New(new::Arguments),
    Check(check::Arguments),
    Run(run::Arguments),
    Sim(sim::Arguments),
    Why(why::Arguments),
    Test(test::Arguments),
    Tune(tune::Arguments),
    Diff(diff::Arguments),
    Build(build::Arguments),
    Fmt(fmt::Arguments),
    Explain(explain::Arguments),
    Lsp(lsp::Arguments),
    Completions(completions::Arguments),
}

impl Command {
    pub(crate) fn run(self) -> Outcome {
        match self {
            Self::New(arguments) => arguments.run(),
            Self::Completions(arguments) => arguments.run(),
            Self::Check(arguments) => arguments.run(),
            Self::Run(arguments) => arguments.run(),
            Self::Why(arguments) => arguments.run(),
            Self::Test(arguments) => arguments.run(),
            Self::Tune(arguments) => arguments.run(),
            Self::Diff(arguments) => arguments.run(),
            Self::Sim(arguments) => arguments.run(),
            Self::Build(arguments) => arguments.run(),
            Self::Fmt(arguments) => arguments.run(),
            Self::Explain(arguments) => arguments.run(),
            Self::Lsp(arguments) => arguments.run(),
        }
    }
}

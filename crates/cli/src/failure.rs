//! How a command ends when it does not succeed.

use std::io;
use std::process::ExitCode;

use crate::terminal;

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub(crate) enum Failure {
    /// The input has errors, or a check failed, and the command has said so. Status 1.
    Reported,
    /// The input has this error. Status 1.
    Input(String),
    /// Wrong use, or a file that cannot be read or written. Status 2.
    Use(String),
    /// As `Use`, and the command has said so.
    UseReported,
    /// Whoever read the output has stopped, as `head` does. That is not an error.
    ClosedPipe,
}

impl Failure {
    /// Prints the message, if there is one, and gives the exit status.
    pub(crate) fn report(self) -> ExitCode {
        match self.reported() {
            Self::ClosedPipe => ExitCode::SUCCESS,
            Self::Reported | Self::Input(_) => ExitCode::from(1),
            Self::UseReported | Self::Use(_) => ExitCode::from(2),
        }
    }

    /// Says which of several levels a wrong option is wrong for.
    pub(crate) fn about(self, name: &str) -> Self {
        match self {
            Self::Use(message) => Self::Use(format!("{name}: {message}")),
            other => other,
        }
    }

    fn reported(self) -> Self {
        let (message, said) = match self {
            Self::Input(message) => (message, Self::Reported),
            Self::Use(message) => (message, Self::UseReported),
            said => return said,
        };
        terminal::error(&message);
        said
    }
}

/// The worst failure of a command that goes on to its next file after one.
#[derive(Default)]
pub(crate) struct Worst(Option<Failure>);

impl Worst {
    /// Prints a failure at once, and remembers it.
    pub(crate) fn note<T>(&mut self, outcome: Outcome<T>) -> Option<T> {
        match outcome.map_err(Failure::reported) {
            Ok(value) => return Some(value),
            Err(Failure::ClosedPipe) => {}
            Err(Failure::Reported) if self.0.is_some() => {}
            Err(failure) => self.0 = Some(failure),
        }
        None
    }

    pub(crate) fn outcome(self) -> Outcome {
        self.0.map_or(Ok(()), Err)
    }
}

/// Files have errors of their own, so a bare I/O error comes from the output.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Use(format!("cannot write the output: {error}")),
        }
    }
}

impl From<wavesmith_build::internal::Error> for Failure {
    fn from(error: wavesmith_build::internal::Error) -> Self {
        Self::Use(error.to_string())
    }
}

impl From<wavesmith_sim::ScenarioError> for Failure {
    fn from(error: wavesmith_sim::ScenarioError) -> Self {
        Self::Use(error.to_string())
    }
}

//! The `wave run` command that plays one seed of a scenario again.

use wavesmith_compiler::Sources;
use wavesmith_compiler::internal::overridden;
use wavesmith_sim::{Scenario, Wording};

pub(crate) struct Replay {
    file: String,
    options: Vec<String>,
}

impl Replay {
    pub(crate) fn new(file: &str, scenario: &Scenario) -> Self {
        // A name that starts with a dash would pass for an option.
        let file = quoted(&if file.starts_with('-') {
            format!("./{file}")
        } else {
            file.to_owned()
        });
        let wording = Wording(scenario.level());
        let replay = Self {
            file,
            options: Vec::new(),
        }
        .with("--player", &wording.player(scenario.player()));
        let signals = scenario
            .signals()
            .iter()
            .map(|&(signal, value)| wording.signal(signal, value));
        signals.fold(replay, |replay, setting| replay.with("--signal", &setting))
    }

    #[must_use]
    pub(crate) fn with(mut self, option: &str, value: &str) -> Self {
        self.options.push(format!("{option} {}", quoted(value)));
        self
    }

    /// Adds the constants that were set in a level.
    #[must_use]
    pub(crate) fn with_constants(self, sources: &Sources) -> Self {
        overridden(sources).fold(self, |replay, (name, value)| {
            replay.with("--set", &format!("{name}={value}"))
        })
    }

    pub(crate) fn command(&self, seed: impl std::fmt::Display) -> String {
        format!(
            "wave run {} --seed {seed} {}",
            self.file,
            self.options.join(" ")
        )
    }
}

/// As one word of a command line. Double quotes work in every shell, so they come first.
fn quoted(word: &str) -> String {
    let is_plain = |it: char| {
        it.is_alphanumeric() || "_-./=:+".contains(it) || it == std::path::MAIN_SEPARATOR
    };
    if word.chars().all(is_plain) {
        word.to_owned()
    } else if word
        .chars()
        .all(|it| is_plain(it) || " %,()<>".contains(it))
    {
        format!("\"{word}\"")
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

//! The command lines that play one seed of a scenario again.

use wavesmith_compiler::Sources;
use wavesmith_compiler::internal::overridden;

use crate::{Clock, Scenario, Wording};

/// A level's file and the options that describe a scenario.
#[derive(Clone, Debug)]
pub struct Replay {
    file: String,
    options: Vec<String>,
    clock: Clock,
}

impl Replay {
    /// Starts with the scenario's player, first segment and signals.
    pub fn new(file: &str, scenario: &Scenario) -> Self {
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
            clock: Clock::of(scenario.level()),
        }
        .with("--player", &wording.player(scenario.player()));
        let replay = match scenario.first_segment() {
            Some((segment, round)) => {
                let replay = replay.with("--segment", scenario.level().segment_name(segment));
                if round > 1 {
                    replay.with("--round", &round.to_string())
                } else {
                    replay
                }
            }
            None => replay,
        };
        let signals = scenario
            .signals()
            .iter()
            .map(|&(signal, value)| wording.signal(signal, value));
        signals.fold(replay, |replay, setting| replay.with("--signal", &setting))
    }

    /// Adds an option.
    #[must_use]
    pub fn with(mut self, option: &str, value: &str) -> Self {
        self.options.push(format!("{option} {}", quoted(value)));
        self
    }

    /// Adds the constants that were set in a level.
    #[must_use]
    pub fn with_constants(self, sources: &Sources) -> Self {
        overridden(sources).fold(self, |replay, (name, value)| {
            replay.with("--set", &format!("{name}={value}"))
        })
    }

    /// The `wave run` command.
    pub fn run(&self, seed: impl std::fmt::Display) -> String {
        let Self { file, options, .. } = self;
        format!("wave run {file} --seed {seed} {}", options.join(" "))
    }

    /// The `wave why` command that asks about a tick.
    pub fn why(&self, seed: u64, tick: u64) -> String {
        let Self {
            file,
            options,
            clock,
        } = self;
        let time = clock.exact_length(tick);
        format!(
            "wave why {file} --at {time} --seed {seed} {}",
            options.join(" ")
        )
    }
}

/// As one word of a command line. Double quotes work in every shell, so they come first.
fn quoted(word: &str) -> String {
    let is_plain = |it: char| {
        it.is_alphanumeric() || "_-./=:+".contains(it) || it == std::path::MAIN_SEPARATOR
    };
    // Windows' command prompt has no single quotes, so there they are the last resort.
    let is_safe_in_quotes = |it: char| {
        is_plain(it) || " %,()<>".contains(it) || (cfg!(windows) && "'[]{}#&~@;".contains(it))
    };
    if word.chars().all(is_plain) {
        word.to_owned()
    } else if word.chars().all(is_safe_in_quotes) {
        format!("\"{word}\"")
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

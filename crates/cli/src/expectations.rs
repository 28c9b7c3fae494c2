//! Choosing among a file's `expect` blocks, and setting up what each plays.

use std::path::Path;

use clap::Args;
use unicode_normalization::UnicodeNormalization;
use wavesmith_build::internal::read_file;
use wavesmith_compiler::internal::MappedExpectation;
use wavesmith_compiler::{CompileOutput, FileId};
use wavesmith_sim::{Calls, Expectation};

use crate::failure::{Failure, Outcome};
use crate::levels::Loaded;
use crate::{input, setup};

#[derive(Args)]
pub(crate) struct Filter {
    /// Use only the expectation with this title, or else those whose titles contain it
    #[arg(long, value_name = "TEXT")]
    name: Option<String>,

    /// Use only the expectation that starts on this line
    #[arg(long, value_name = "N")]
    line: Option<usize>,
}

impl Filter {
    pub(crate) fn chosen<'a>(
        &self,
        compiled: &'a CompileOutput,
    ) -> Vec<(&'a Expectation, &'a MappedExpectation)> {
        let model = &compiled.compilation.internal;
        let all = model.expectations.iter().zip(model.map.expectations());
        let mut chosen: Vec<_> = all
            .filter(|(it, _)| self.line.is_none_or(|line| line == line_of(it, compiled)))
            .collect();
        if let Some(name) = &self.name {
            let name: String = name.nfc().collect();
            let title = |it: &Expectation| it.title.nfc().collect::<String>();
            let is_a_title = chosen.iter().any(|(it, _)| title(it) == name);
            chosen.retain(|(it, _)| match is_a_title {
                true => title(it) == name,
                false => title(it).contains(&name),
            });
        }
        chosen
    }

    /// For when nothing was chosen: fails if the options asked for something.
    pub(crate) fn refuse_no_match(&self) -> Outcome {
        match (&self.name, self.line) {
            (_, Some(line)) => Err(Failure::Use(format!(
                "no matching expectation starts on line {line}"
            ))),
            (Some(name), _) => Err(Failure::Use(format!(
                "no expectation has `{name}` in its title"
            ))),
            (None, None) => Ok(()),
        }
    }
}

fn line_of(expectation: &Expectation, compiled: &CompileOutput) -> usize {
    compiled
        .sources
        .position(FileId::ROOT, expectation.span.start)
        .line
}

/// The expectation that `--expect` names.
pub(crate) fn find<'a>(loaded: &'a Loaded, title_or_line: &str) -> Outcome<&'a Expectation> {
    let refuse = |cause| setup::invalid("--expect", title_or_line, cause);
    let compiled = loaded.source.as_ref().ok_or_else(|| {
        refuse("a compiled level has no expectations; give its .wave source instead")
    })?;
    first_called(compiled, title_or_line)
        .ok_or_else(|| refuse("no expectation has that title, or starts on that line"))
}

fn first_called<'a>(compiled: &'a CompileOutput, title_or_line: &str) -> Option<&'a Expectation> {
    let mut all = compiled.compilation.internal.expectations.iter();
    let by_title = all
        .clone()
        .find(|it| it.title.nfc().eq(title_or_line.nfc()));
    by_title.or_else(|| all.find(|it| title_or_line.parse() == Ok(line_of(it, compiled))))
}

/// What to give `--expect` to play as this expectation does. A template may give several the same title.
pub(crate) fn title_or_line(expectation: &Expectation, compiled: &CompileOutput) -> String {
    let is_enough =
        first_called(compiled, &expectation.title).is_some_and(|it| it.plays_like(expectation));
    match is_enough && !expectation.title.starts_with('-') && !expectation.title.is_empty() {
        true => expectation.title.clone(),
        false => line_of(expectation, compiled).to_string(),
    }
}

/// Reads the calls that an expectation replays. The error is a sentence for the user.
pub(crate) fn calls_of(expectation: &Expectation) -> Result<Calls, String> {
    let Some(path) = expectation.calls.as_ref().map(Path::new) else {
        return Ok(Calls::default());
    };
    // Not `input::bytes`: here, `-` is only a file's name.
    let bytes = read_file(path).map_err(|error| error.to_string())?;
    let calls = input::decode_json(path, &bytes)
        .and_then(|text| Calls::parse(&text).map_err(|error| setup::in_calls(path, &error)));
    calls.map_err(|failure| match failure {
        Failure::Input(message) | Failure::Use(message) => message,
        _ => format!("cannot read `{}`", path.display()),
    })
}

/// The text of a check, which may be written over several lines.
pub(crate) fn on_one_line(source: &str) -> String {
    source.split_whitespace().collect::<Vec<_>>().join(" ")
}

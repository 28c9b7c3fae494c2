//! A check that failed, as a diagnostic.

use wavesmith_compiler::{CompileOutput, Diagnostic, FileId, Location};
use wavesmith_sim::{CheckResult, Clock, Expectation, Replay, Scenario};

use super::CODE;
use crate::expectations::title_or_line;

pub(super) fn diagnostic(
    check: Location,
    result: &CheckResult,
    expectation: &Expectation,
    scenario: &Scenario,
    compiled: &CompileOutput,
) -> Diagnostic {
    let (sources, level) = (&compiled.sources, scenario.level());
    let error = Diagnostic::error(CODE, check, result.describe_failure(level));
    let Some(failure) = &result.worst else {
        return error;
    };

    let mut replay = Replay::new(sources.name(FileId::ROOT), scenario).with_constants(sources);
    if scenario.has_live_signals() || expectation.calls.is_some() {
        replay = replay.with("--expect", &title_or_line(expectation, compiled));
    }
    if let Some(ticks) = expectation.length {
        replay = replay.with("--for", &Clock::of(level).exact_length(ticks));
    }
    let spreads = result.describe_spreads(level).map(|it| it + "; ");
    error.with_help(format!(
        "{}to watch that seed: {}",
        spreads.collect::<String>(),
        replay.run(failure.seed)
    ))
}

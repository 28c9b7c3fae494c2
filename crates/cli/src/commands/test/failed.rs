//! A check that failed, as a diagnostic.

use wavesmith::Ratio;
use wavesmith_compiler::{CompileOutput, Diagnostic, FileId, Location};
use wavesmith_sim::{
    CheckFailure, CheckResult, Clock, Expectation, Measure, Part, Replay, Scenario, Wording,
};

use super::CODE;
use crate::expectations::title_or_line;
use crate::terminal::counted;

pub(super) fn diagnostic(
    check: Location,
    result: &CheckResult,
    expectation: &Expectation,
    scenario: &Scenario,
    compiled: &CompileOutput,
) -> Diagnostic {
    let sources = &compiled.sources;
    let (wording, clock) = (Wording(scenario.level()), Clock::of(scenario.level()));
    let CheckResult {
        held,
        needed,
        seeds,
        ..
    } = *result;
    let needed = if needed == seeds {
        "all".to_owned()
    } else {
        needed.to_string()
    };
    let tally = format!(
        "this holds in {held} of {}, and must in {needed}",
        counted(seeds as usize, "seed")
    );
    let Some(failure) = &result.worst else {
        return Diagnostic::error(CODE, check, tally);
    };

    let message = format!(
        "in seed {}, {}; {tally}",
        failure.seed,
        what_happened(failure, scenario)
    );
    let mut replay = Replay::new(sources.name(FileId::ROOT), scenario).with_constants(sources);
    if scenario.has_live_signals() || expectation.calls.is_some() {
        replay = replay.with("--expect", &title_or_line(expectation, compiled));
    }
    if let Some(ticks) = expectation.length {
        replay = replay.with("--for", &clock.exact_length(ticks));
    }
    let varied = result
        .spreads
        .iter()
        .filter(|(measure, spread)| spread.min != spread.max && *measure != Measure::Finishes);
    let spreads = varied.map(|&(measure, spread)| {
        let [min, median, max] = [spread.min, spread.median, spread.max]
            .map(|value| wording.amount(value, measure.unit()));
        format!(
            "`{}` runs from {min} to {max}, with a median of {median}; ",
            wording.measure(measure)
        )
    });
    Diagnostic::error(CODE, check, message).with_help(format!(
        "{}to watch that seed: {}",
        spreads.collect::<String>(),
        replay.run(failure.seed)
    ))
}

fn what_happened(failure: &CheckFailure, scenario: &Scenario) -> String {
    let part = failure.part;
    let (wording, clock) = (Wording(scenario.level()), Clock::of(scenario.level()));
    let Some(ticks) = &failure.ticks else {
        return format!("{} never begins", wording.part(part));
    };
    let value = |&(measure, value): &(Measure, Option<Ratio>)| match (measure, value) {
        (Measure::Finishes, Some(Ratio::ZERO)) => {
            format!("it is still going at {}", clock.length(ticks.end))
        }
        (Measure::Finishes, _) => format!("it finishes at {}", clock.length(ticks.end)),
        (_, Some(value)) => format!(
            "`{}` is {}",
            wording.measure(measure),
            wording.amount(value, measure.unit())
        ),
        (_, None) => format!("`{}` never comes", wording.measure(measure)),
    };
    let values = failure
        .values
        .iter()
        .map(value)
        .collect::<Vec<_>>()
        .join(" and ");
    match part {
        Part::Level => values,
        _ => format!(
            "{values} ({}, from {})",
            wording.part(part),
            clock.length(ticks.start)
        ),
    }
}

//! Says by how much a check passed, or how it failed.

use wavesmith::{Level, Ratio};

use crate::{CheckFailure, CheckResult, Clock, Measure, Part, Wording, wording};

impl CheckResult {
    /// For a check that passed: its value and its margin, as in `102 at worst, with 2 to spare`.
    pub fn describe_margin(&self, level: &Level) -> String {
        let CheckResult {
            held,
            needed,
            seeds,
            margin,
            ..
        } = *self;
        let wording = Wording(level);
        let tally = match held < seeds {
            true => format!("; it passes in {held} of {seeds} seeds"),
            false => String::new(),
        };
        let Some(comparison) = margin.comparison else {
            return format!("true{tally}");
        };
        let is_steady = self.spreads.iter().all(|(_, it)| it.min == it.max);
        let seeds = match needed < seeds {
            _ if is_steady => String::new(),
            true => format!(" at worst in {needed} of {seeds} seeds"),
            false => " at worst".to_owned(),
        };
        let (value, gap) = match comparison.measured {
            Some((measure, value)) => {
                let [value, gap] =
                    [value, comparison.gap].map(|it| wording.amount(it, measure.unit()));
                match self.spreads.len() {
                    1 => (value, gap),
                    _ => (format!("{} is {value}", wording.measure(measure)), gap),
                }
            }
            None => ("true".to_owned(), format!("{:.1}%", margin.slack * 100.0)),
        };
        let spare = if margin.slack == 0.0 { "nothing" } else { &gap };
        format!("{value}{seeds}, with {spare} to spare{tally}")
    }

    /// For a check that failed: what happened in the worst seed, and in how many it held.
    pub fn describe_failure(&self, level: &Level) -> String {
        let needed = match self.needed == self.seeds {
            true => "all".to_owned(),
            false => self.needed.to_string(),
        };
        let (held, seeds) = (self.held, wording::seeds(self.seeds.into()));
        let tally = format!("this passes in {held} of {seeds}, and must pass in {needed}");
        match &self.worst {
            Some(worst) => format!(
                "in seed {}, {}; {tally}",
                worst.seed,
                what_happened(worst, level)
            ),
            None => tally,
        }
    }

    /// A clause for each of its measures that differs from seed to seed.
    pub fn describe_spreads(&self, level: &Level) -> impl Iterator<Item = String> {
        let wording = Wording(level);
        let varied = (self.spreads.iter())
            .filter(|(measure, spread)| spread.min != spread.max && *measure != Measure::Finishes);
        varied.map(move |&(measure, spread)| {
            let [min, median, max] = [spread.min, spread.median, spread.max]
                .map(|value| wording.amount(value, measure.unit()));
            format!(
                "`{}` runs from {min} to {max}, with a median of {median}",
                wording.measure(measure)
            )
        })
    }
}

fn what_happened(failure: &CheckFailure, level: &Level) -> String {
    let part = failure.part;
    let (wording, clock) = (Wording(level), Clock::of(level));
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

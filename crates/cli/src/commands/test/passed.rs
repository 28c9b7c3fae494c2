//! A check that passed, and by how much.

use wavesmith::Level;
use wavesmith_sim::{CheckResult, Wording};

use crate::expectations::on_one_line;

/// `source` is the text of its condition.
pub(super) fn line(source: &str, result: &CheckResult, level: &Level) -> String {
    let CheckResult {
        held,
        needed,
        seeds,
        margin,
        ..
    } = *result;
    let (source, wording) = (on_one_line(source), Wording(level));
    let tally = match held < seeds {
        true => format!("; it holds in {held} of {seeds} seeds"),
        false => String::new(),
    };
    let Some(comparison) = margin.comparison else {
        return format!("{source}: true{tally}");
    };
    let is_steady = result.spreads.iter().all(|(_, it)| it.min == it.max);
    let seeds = match needed < seeds {
        _ if is_steady => String::new(),
        true => format!(" at worst in {needed} of {seeds} seeds"),
        false => " at worst".to_owned(),
    };
    let (value, gap) = match comparison.measured {
        Some((measure, value)) => {
            let [value, gap] = [value, comparison.gap].map(|it| wording.amount(it, measure.unit()));
            match result.spreads.len() {
                1 => (value, gap),
                _ => (format!("{} is {value}", wording.measure(measure)), gap),
            }
        }
        None => ("true".to_owned(), format!("{:.1}%", margin.slack * 100.0)),
    };
    let spare = if margin.slack == 0.0 { "nothing" } else { &gap };
    format!("{source}: {value}{seeds}, with {spare} to spare{tally}")
}

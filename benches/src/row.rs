use std::fmt;

use crate::case::Timing;

/// One line of the table.
pub struct Row {
    what: String,
    /// The measurements behind the figure.
    detail: String,
    figure: f64,
    show: fn(f64) -> String,
    goal: Option<Goal>,
}

enum Goal {
    AtLeast(f64),
    AtMost(f64),
}

impl Row {
    /// The table's first two lines.
    pub const HEADER: &str = "| Case | Measured | Figure | Goal | Met |\n|---|---|---|---|---|";

    /// One time in seconds, divided by another.
    pub(crate) fn ratio(what: impl Into<String>, above: f64, below: f64) -> Self {
        let detail = format!("{} / {}", time(above), time(below));
        Self::new(what, above / below, times).detail(detail)
    }

    /// One mean tick divided by another, with the worst tick of each.
    pub(crate) fn ticks(what: impl Into<String>, above: Timing, below: Timing) -> Self {
        let show = |it: Timing| match it.worst_tick {
            Some(worst) => format!("{} ({})", time(it.mean), time(worst)),
            None => time(it.mean),
        };
        let detail = format!("{} / {}", show(above), show(below));
        Self::new(what, above.mean / below.mean, times).detail(detail)
    }

    pub(crate) fn new(what: impl Into<String>, figure: f64, show: fn(f64) -> String) -> Self {
        Self {
            what: what.into(),
            detail: String::new(),
            figure,
            show,
            goal: None,
        }
    }

    pub(crate) fn detail(self, detail: String) -> Self {
        Self { detail, ..self }
    }

    pub(crate) fn at_least(self, goal: f64) -> Self {
        Self {
            goal: Some(Goal::AtLeast(goal)),
            ..self
        }
    }

    pub(crate) fn at_most(self, goal: f64) -> Self {
        Self {
            goal: Some(Goal::AtMost(goal)),
            ..self
        }
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            what,
            detail,
            figure,
            show,
            ..
        } = self;
        write!(f, "| {what} | {detail} | {} |", show(*figure))?;
        let (sign, goal, is_met) = match self.goal {
            Some(Goal::AtLeast(goal)) => ('≥', goal, *figure >= goal),
            Some(Goal::AtMost(goal)) => ('≤', goal, *figure <= goal),
            None => return write!(f, " | |"),
        };
        write!(
            f,
            " {sign} {} | {} |",
            show(goal),
            if is_met { "yes" } else { "**no**" }
        )
    }
}

pub(crate) fn times(ratio: f64) -> String {
    format!("{}×", three_digits(ratio))
}

pub(crate) fn time(seconds: f64) -> String {
    let (factor, unit) = match seconds {
        1.0.. => (1.0, "s"),
        1e-3.. => (1e3, "ms"),
        1e-6.. => (1e6, "µs"),
        _ => (1e9, "ns"),
    };
    format!("{} {unit}", three_digits(seconds * factor))
}

pub(crate) fn bytes(bytes: f64) -> String {
    match bytes {
        1_048_576.0.. => format!("{} MiB", three_digits(bytes / 1_048_576.0)),
        10_240.0.. => format!("{} KiB", three_digits(bytes / 1024.0)),
        _ => format!("{} B", bytes.round()),
    }
}

fn three_digits(value: f64) -> f64 {
    let factor = match value {
        100.0.. => 1.0,
        10.0.. => 10.0,
        _ => 100.0,
    };
    (value * factor).round() / factor
}

#[cfg(test)]
mod tests {
    use super::Row;

    #[test]
    fn a_row_says_whether_its_goal_is_met() {
        let row = || Row::ratio("Busy", 7.5e-6, 4.1e-7);
        let start = "| Busy | 7.5 µs / 410 ns | 18.3× |";
        assert_eq!(row().to_string(), format!("{start} | |"));
        assert_eq!(
            row().at_least(15.0).to_string(),
            format!("{start} ≥ 15× | yes |")
        );
        assert_eq!(
            row().at_most(15.0).to_string(),
            format!("{start} ≤ 15× | **no** |")
        );
    }
}

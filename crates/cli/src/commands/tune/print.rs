//! The result of a search, for people and for programs.

use serde_json::{Value, json};
use wavesmith_compiler::internal::MappedExpectation;
use wavesmith_compiler::{CompileOutput, Location};
use wavesmith_sim::tune::{Answer, Conflict, ConflictingCheck, Tuning, Variable};
use wavesmith_sim::{DEFAULT_SEEDS, Expectation};

use super::constants::Constant;
use crate::expectations::on_one_line;
use crate::terminal::{BAD, BOLD, FAINT, GOOD, counted, printable, printable_json};

pub(super) struct Findings<'a> {
    pub(super) tuning: &'a Tuning,
    pub(super) variables: &'a [Variable],
    pub(super) constants: &'a [Constant<'a>],
    pub(super) compiled: &'a CompileOutput,
    pub(super) chosen: &'a [(&'a Expectation, &'a MappedExpectation)],
    /// Whether an answer goes into the source.
    pub(super) is_written: bool,
}

impl Findings<'_> {
    /// With ANSI styles.
    pub(super) fn to_text(&self) -> String {
        let unchanged = if self.is_written {
            "Nothing was changed.\n"
        } else {
            ""
        };
        match self.tuning {
            Tuning::Found(answer) => self.values(answer) + &self.confirmation(answer),
            Tuning::Unconfirmed(answer, checks) => format!(
                "{BAD}No answer was confirmed.{BAD:#} This passes on the seeds that `wave test` plays:\n\n{}\
                 But that is luck, since on other seeds this fails:\n\n{}\n\
                 Loosen it, or end it with `in 95% of seeds`.\n{unchanged}",
                self.values(answer),
                String::from_iter(checks.iter().map(|&it| self.check_line(it))),
            ),
            Tuning::Conflict(conflict) => self.conflict(conflict) + unchanged,
        }
    }

    fn values(&self, answer: &Answer) -> String {
        let all = answer.values.iter().zip(self.constants).zip(self.variables);
        let lines = all.map(|((tuned, constant), variable)| {
            let ([low, high], ends) = (&tuned.band, variable.ends());
            let band = match (*low == ends[0], *high == ends[1]) {
                _ if low == high => "no neighbouring value was found that passes".to_owned(),
                (true, true) => format!("it passes over the whole range, from {low} to {high}"),
                (true, false) => format!("it passes from {low}, where the range begins, to {high}"),
                (false, true) => format!("it passes from {low} to {high}, where the range ends"),
                (false, false) => format!("it passes from {low} to {high}"),
            };
            format!(
                "{GOOD}{}: {}{GOOD:#}\n  {band}\n  {FAINT}{} {} {}{FAINT:#}\n\n",
                printable(constant.name),
                tuned.value,
                printable(&self.place(constant.at)),
                if self.is_written && matches!(self.tuning, Tuning::Found(_)) {
                    "had"
                } else {
                    "has"
                },
                printable(&on_one_line(constant.text)),
            )
        });
        lines.collect()
    }

    fn confirmation(&self, answer: &Answer) -> String {
        let seeds = self
            .chosen
            .iter()
            .map(|(it, _)| it.seeds.unwrap_or(DEFAULT_SEEDS) as usize);
        let (least, most) = (seeds.clone().min().unwrap_or(0), seeds.max().unwrap_or(0));
        let up_to = if least < most { "up to " } else { "" };
        let checks = self.checks().count();
        let several = self.variables.len() > 1;
        format!(
            "{} {} on the {up_to}{} that the search played, and on {up_to}{most} more that the search did not use.\n{}{}\n",
            counted(checks, "check"),
            if checks == 1 { "passes" } else { "pass" },
            counted(most * answer.seed_blocks as usize, "seed"),
            if several {
                "Each range assumes that the other constants have their new values.\n"
            } else {
                ""
            },
            match (self.is_written, several) {
                (true, false) => "Wrote the new value.",
                (true, true) => "Wrote the new values.",
                (false, false) => "To put it in the source, add --write.",
                (false, true) => "To put them in the source, add --write.",
            }
        )
    }

    fn conflict(&self, conflict: &Conflict) -> String {
        let ranges = self
            .variables
            .iter()
            .map(|it| format!("{} from {}", it.name(), it.ends().join(" to ")));
        let ranges = ranges.collect::<Vec<_>>().join(" and ");
        let heading = match &conflict.checks[..] {
            [] => "The level has errors with every value that was tried",
            [_] => "This check never passes",
            [first, ..] if first.held.is_none() => "These checks never pass",
            _ => "These checks never pass together",
        };
        let line = |check: &ConflictingCheck| {
            let held = match check.held.as_deref() {
                Some([[low, high]]) if low == high => format!("    passed at {low}\n"),
                Some([[low, high]]) => format!("    passes from about {low} to {high}\n"),
                _ => String::new(),
            };
            self.check_line(check.number) + &held
        };
        let nearest = self
            .variables
            .iter()
            .zip(&conflict.nearest)
            .map(|(it, value)| format!(" --set {}={value}", it.name()));
        let nearest = (!conflict.nearest.is_empty()).then(|| {
            format!(
                "To see the nearest miss, run `wave test` with{}\n",
                printable(&String::from_iter(nearest))
            )
        });
        format!(
            "{BAD}No answer{BAD:#} with {}. {heading}:\n\n{}\n{}",
            printable(&ranges),
            String::from_iter(conflict.checks.iter().map(line)),
            nearest.unwrap_or_default()
        )
    }

    /// The title of each check's expectation, and the place of its condition.
    fn checks(&self) -> impl Iterator<Item = (&str, Location)> {
        self.chosen.iter().flat_map(|(it, mapped)| {
            mapped
                .checks
                .iter()
                .map(|check| (it.title.as_str(), check.whole))
        })
    }

    fn check_line(&self, number: usize) -> String {
        let line = self.checks().nth(number).map(|(title, at)| {
            format!(
                "  {}: {BOLD}{}{BOLD:#} {FAINT}({}){FAINT:#}\n",
                printable(&self.place(at)),
                printable(&on_one_line(self.compiled.sources.slice(at))),
                printable(title)
            )
        });
        line.unwrap_or_default()
    }

    fn place(&self, at: Location) -> String {
        let sources = &self.compiled.sources;
        let start = sources.position(at.file, at.span.start);
        format!("{}:{}:{}", sources.name(at.file), start.line, start.column)
    }

    /// One object, on one line.
    pub(super) fn to_json(&self) -> String {
        let (result, answer, checks) = match self.tuning {
            Tuning::Found(answer) => ("found", Some(answer), Vec::new()),
            Tuning::Unconfirmed(answer, checks) => ("unconfirmed", Some(answer), checks.clone()),
            Tuning::Conflict(it) => (
                "conflict",
                None,
                it.checks.iter().map(|it| it.number).collect(),
            ),
        };
        let values = answer.iter().flat_map(|it| &it.values).zip(self.constants).map(|(tuned, constant)| {
            let [low, high] = &tuned.band;
            let object = json!({ "name": constant.name, "value": tuned.value, "low": low, "high": high, "old": constant.text });
            self.with_place(object, constant.at)
        });
        let checks = checks
            .into_iter()
            .filter_map(|it| self.checks().nth(it))
            .map(|(title, at)| {
                self.with_place(
                    json!({ "expectation": title, "check": self.compiled.sources.slice(at) }),
                    at,
                )
            });
        let document = json!({
            "result": result,
            "written": self.is_written && result == "found",
            "values": Vec::from_iter(values),
            "checks": Vec::from_iter(checks),
        });
        format!("{}\n", printable_json(&document.to_string()))
    }

    fn with_place(&self, mut object: Value, at: Location) -> Value {
        let sources = &self.compiled.sources;
        let [start, end] = [at.span.start, at.span.end].map(|it| sources.position(at.file, it));
        object["file"] = sources.name(at.file).into();
        for (key, number) in [
            ("line", start.line),
            ("column", start.column),
            ("end_line", end.line),
            ("end_column", end.column),
        ] {
            object[key] = number.into();
        }
        object
    }
}

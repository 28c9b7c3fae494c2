//! One answer, and how it is printed.

use std::io::{self, Write};

use serde_json::json;
use wavesmith_compiler::{Location, Sources};

use crate::terminal::{BOLD, FAINT, printable, printable_json};

/// What one thing is doing.
pub(super) struct Answer {
    pub(super) subject: String,
    pub(super) place: Option<Location>,
    /// One word for programs.
    pub(super) reason: &'static str,
    pub(super) message: String,
    /// Other places that bear on it, and what each has to do with it.
    pub(super) labels: Vec<(Location, String)>,
}

impl Answer {
    pub(super) fn write(&self, out: &mut impl Write, sources: Option<&Sources>) -> io::Result<()> {
        writeln!(
            out,
            "\n{}{BOLD}{}{BOLD:#}",
            margin(self.place, sources),
            printable(&self.subject)
        )?;
        writeln!(out, "  {}", printable(&self.message))?;
        self.labels.iter().try_for_each(|(place, text)| {
            writeln!(
                out,
                "  {}{}",
                margin(Some(*place), sources),
                printable(text)
            )
        })
    }

    pub(super) fn write_on_one_line(
        &self,
        out: &mut impl Write,
        sources: Option<&Sources>,
    ) -> io::Result<()> {
        let (subject, message) = (printable(&self.subject), printable(&self.message));
        writeln!(out, "  {}{subject}: {message}", margin(self.place, sources))
    }

    pub(super) fn write_json(
        &self,
        out: &mut impl Write,
        sources: Option<&Sources>,
    ) -> io::Result<()> {
        let located = |place: Option<Location>, message: &str| {
            let Some((place, sources)) = place.zip(sources) else {
                return json!({ "message": message });
            };
            let [start, end] = [place.span.start, place.span.end]
                .map(|offset| sources.position(place.file, offset));
            json!({
                "file": sources.name(place.file), "line": start.line, "column": start.column,
                "end_line": end.line, "end_column": end.column, "message": message,
            })
        };
        let mut line = located(self.place, &self.message);
        line["subject"] = self.subject.as_str().into();
        line["reason"] = self.reason.into();
        line["labels"] = self
            .labels
            .iter()
            .map(|(place, text)| located(Some(*place), text))
            .collect();
        writeln!(out, "{}", printable_json(&line.to_string()))
    }
}

/// A place as editors and terminals link it, and a space; nothing for a level without source.
fn margin(place: Option<Location>, sources: Option<&Sources>) -> String {
    let Some((place, sources)) = place.zip(sources) else {
        return String::new();
    };
    let start = sources.position(place.file, place.span.start);
    format!(
        "{FAINT}{}:{}:{}:{FAINT:#} ",
        printable(sources.name(place.file)),
        start.line,
        start.column
    )
}

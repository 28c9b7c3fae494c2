//! Renders an explanation as text or JSON.

use anstyle::Style;
use serde_json::{Value, json};

use super::{Answer, Explanation, Label, Place};
use crate::{printable, printable_json};

impl Explanation {
    /// The text that `wave why` prints, with ANSI styles if `colour` is set. `run` describes the run
    /// in the heading, such as "seed 0, player: idle".
    pub fn to_text(&self, run: Option<&str>, colour: bool) -> String {
        let [bold, faint] = match colour {
            true => [Style::new().bold(), Style::new().dimmed()],
            false => [Style::new(); 2],
        };
        let prefix = |place: &Option<Place>| match place {
            Some(place) => format!("{faint}{}:{faint:#} ", printable(&place.to_string())),
            None => String::new(),
        };

        let run = run.map_or(String::new(), |run| format!(" ({})", printable(run)));
        let summary = printable(&self.summary);
        let mut text = format!("{bold}At {}{bold:#}{run}\n{summary}\n", self.time);
        for answer in &self.running {
            let (subject, message) = (printable(&answer.subject), printable(&answer.message));
            let within = (answer.in_use.as_ref())
                .map_or(String::new(), |it| format!(" (in {})", printable(&it.name)));
            text += &format!(
                "\n{}{bold}{subject}{bold:#}{within}\n  {message}\n",
                prefix(&answer.place)
            );
            for label in &answer.labels {
                text += &format!("  {}{}\n", prefix(&label.place), printable(&label.message));
            }
            for Label { place, message } in answer.in_use.iter().flat_map(|it| &it.statements) {
                text += &format!(
                    "  {}it comes from `{}`\n",
                    prefix(place),
                    printable(message)
                );
            }
        }
        if !self.not_running.is_empty() {
            text += &format!("\n{bold}Not running{bold:#}\n");
        }
        for answer in &self.not_running {
            let (subject, message) = (printable(&answer.subject), printable(&answer.message));
            let within = answer.in_use.as_ref().map_or(String::new(), |it| {
                let used = it.outermost().map(|place| format!(", used at {place}"));
                format!(" (in {}{})", it.name, used.unwrap_or_default())
            });
            let within = printable(&within);
            text += &format!("  {}{subject}{within}: {message}\n", prefix(&answer.place));
        }
        text
    }

    /// One line of JSON for each answer, as `wave why --format json` prints.
    pub fn to_json_lines(&self) -> String {
        let mut text = String::new();
        for answer in self.running.iter().chain(&self.not_running) {
            text += &printable_json(&answer_json(answer).to_string());
            text.push('\n');
        }
        text
    }
}

fn answer_json(answer: &Answer) -> Value {
    let mut object = message_json(answer.place.as_ref(), &answer.message);
    object["subject"] = answer.subject.as_str().into();
    object["reason"] = answer.reason.into();
    object["labels"] = labels_json(&answer.labels);
    if let Some(in_use) = &answer.in_use {
        object["use"] = in_use.name.as_str().into();
        object["used_at"] = labels_json(&in_use.statements);
    }
    object
}

fn labels_json(labels: &[Label]) -> Value {
    let json = |label: &Label| message_json(label.place.as_ref(), &label.message);
    labels.iter().map(json).collect()
}

fn message_json(place: Option<&Place>, message: &str) -> Value {
    match place {
        Some(Place {
            file, start, end, ..
        }) => json!({
            "file": file, "line": start.line, "column": start.column,
            "end_line": end.line, "end_column": end.column, "message": message,
        }),
        None => json!({ "message": message }),
    }
}

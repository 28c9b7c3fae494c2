//! Renders an explanation as text or JSON.

use anstyle::Style;
use serde_json::{Value, json};

use super::{Answer, Explanation, Place};
use crate::{printable, printable_json};

impl Explanation {
    /// The text that `wave why` prints, with ANSI styles if `colour` is set. `run` describes the run
    /// in the heading, such as "seed 0, player: idle".
    pub fn to_text(&self, run: Option<&str>, colour: bool) -> String {
        let [bold, faint] = match colour {
            true => [Style::new().bold(), Style::new().dimmed()],
            false => [Style::new(); 2],
        };
        // `file:line:column` is the form that editors and terminals turn into a link.
        let prefix = |place: &Option<Place>| match place {
            Some(Place { file, start, .. }) => {
                let (file, line, column) = (printable(file), start.line, start.column);
                format!("{faint}{file}:{line}:{column}:{faint:#} ")
            }
            None => String::new(),
        };

        let run = run.map_or(String::new(), |run| format!(" ({})", printable(run)));
        let summary = printable(&self.summary);
        let mut text = format!("{bold}At {}{bold:#}{run}\n{summary}\n", self.time);
        for answer in &self.running {
            let (subject, message) = (printable(&answer.subject), printable(&answer.message));
            text += &format!(
                "\n{}{bold}{subject}{bold:#}\n  {message}\n",
                prefix(&answer.place)
            );
            for label in &answer.labels {
                text += &format!("  {}{}\n", prefix(&label.place), printable(&label.message));
            }
        }
        if !self.not_running.is_empty() {
            text += &format!("\n{bold}Not running{bold:#}\n");
        }
        for answer in &self.not_running {
            let (subject, message) = (printable(&answer.subject), printable(&answer.message));
            text += &format!("  {}{subject}: {message}\n", prefix(&answer.place));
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
    object["labels"] = answer
        .labels
        .iter()
        .map(|label| message_json(label.place.as_ref(), &label.message))
        .collect();
    object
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

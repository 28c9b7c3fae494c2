use serde::Serialize;
use wavesmith::authoring::text::printable_json;

use crate::{Diagnostic, Location, Sources};

#[derive(Serialize)]
struct Report<'a> {
    file: &'a str,
    severity: &'a str,
    code: &'a str,
    message: &'a str,
    #[serde(flatten)]
    range: Range,
    labels: Vec<Label<'a>>,
    help: Option<&'a str>,
    fixes: Vec<Fix<'a>>,
}

#[derive(Serialize)]
struct Range {
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
}

#[derive(Serialize)]
struct Label<'a> {
    file: &'a str,
    message: &'a str,
    #[serde(flatten)]
    range: Range,
}

#[derive(Serialize)]
struct Fix<'a> {
    title: &'a str,
    edits: Vec<Edit<'a>>,
}

#[derive(Serialize)]
struct Edit<'a> {
    file: &'a str,
    #[serde(flatten)]
    range: Range,
    text: &'a str,
}

pub(super) fn render(diagnostic: &Diagnostic, sources: &Sources) -> String {
    let range = |Location { file, span }| {
        let [start, end] = [span.start, span.end].map(|offset| sources.position(file, offset));
        Range {
            line: start.line,
            column: start.column,
            end_line: end.line,
            end_column: end.column,
        }
    };
    let labels = diagnostic.labels.iter().map(|label| Label {
        file: sources.name(label.location.file),
        message: &label.message,
        range: range(label.location),
    });
    let fixes = diagnostic.fixes.iter().map(|fix| Fix {
        title: &fix.title,
        edits: Vec::from_iter(fix.edits.iter().map(|edit| Edit {
            file: sources.name(edit.location.file),
            range: range(edit.location),
            text: &edit.text,
        })),
    });
    let report = Report {
        file: sources.name(diagnostic.location.file),
        severity: diagnostic.severity.name(),
        code: diagnostic.code,
        message: &diagnostic.message,
        range: range(diagnostic.location),
        labels: labels.collect(),
        help: diagnostic.help.as_deref(),
        fixes: fixes.collect(),
    };
    let json = serde_json::to_string(&report).expect("strings and integers always serialize");
    printable_json(&json).into_owned() + "\n"
}

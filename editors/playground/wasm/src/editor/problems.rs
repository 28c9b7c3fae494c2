//! Diagnostics with their fixes.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use wavesmith_ide::{Analysis, Diagnostic};

use crate::spans::Places;

/// Errors come first. What an import and its level both report is listed once.
pub(super) fn of<'a>(analyses: impl Iterator<Item = &'a Analysis>) -> Value {
    let mut problems = BTreeMap::new();
    for analysis in analyses {
        let mut places = Places::new(analysis.sources());
        for it in analysis.diagnostics() {
            let key = (it.severity, places.of(it.location), &it.message);
            problems
                .entry(key)
                .or_insert_with(|| problem(it, &mut places));
        }
    }
    problems.into_values().collect()
}

fn problem(diagnostic: &Diagnostic, places: &mut Places<'_>) -> Value {
    let labels = (diagnostic.labels.iter())
        .map(|it| json!({ "place": places.of(it.location), "message": it.message }));
    let labels = Value::from_iter(labels);
    let fixes = diagnostic.fixes.iter().map(|fix| {
        let edits = (fix.edits.iter())
            .map(|it| json!({ "place": places.of(it.location), "text": it.text }));
        json!({ "title": fix.title, "edits": Value::from_iter(edits) })
    });
    let fixes = Value::from_iter(fixes);
    json!({
        "place": places.of(diagnostic.location),
        "severity": diagnostic.severity.name(),
        "code": diagnostic.code,
        "message": diagnostic.message,
        "help": diagnostic.help,
        "labels": labels,
        "fixes": fixes,
    })
}

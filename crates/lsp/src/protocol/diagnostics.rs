//! The compiler's diagnostics and their quick fixes, in the protocol's shape.

use std::fmt::Write;

use lsp_types::{
    CodeAction, CodeActionKind, CodeActionOrCommand, Command, DiagnosticRelatedInformation,
    DiagnosticSeverity, NumberOrString, Uri,
};
use serde_json::json;
use wavesmith_ide::{Diagnostic, QuickFix, Severity};

use super::edits;
use crate::client::{Client, Fixes};
use crate::snapshot::Snapshot;
use crate::uri;

const SOURCE: &str = "wave";

/// The command that stands for a quick fix. Its argument is the parameters of `workspace/applyEdit`.
pub(crate) const APPLY_FIX: &str = "wavesmith.applyFix";

/// Each with the file that it is in, which may be an import.
pub(crate) fn all(snapshot: &Snapshot, client: Client) -> Vec<(Uri, lsp_types::Diagnostic)> {
    let diagnostics = snapshot.analysis.diagnostics().iter();
    diagnostics
        .map(|it| convert(snapshot, client, it))
        .collect()
}

pub(crate) fn code_actions(
    snapshot: &Snapshot,
    client: Client,
    fixes: Vec<QuickFix<'_>>,
) -> Vec<CodeActionOrCommand> {
    let actions = fixes.into_iter().filter_map(|fix| {
        let changes = fix.edits.iter();
        let edit = edits::across_files(
            changes.map(|edit| (snapshot.location(edit.location), edit.text.clone())),
        );
        Some(match client.fixes {
            Fixes::Actions => CodeActionOrCommand::CodeAction(CodeAction {
                title: fix.title,
                kind: Some(CodeActionKind::QUICKFIX),
                diagnostics: Some(vec![convert(snapshot, client, fix.diagnostic).1]),
                edit: Some(edit),
                is_preferred: client.preferred_fixes.then_some(fix.is_preferred),
                ..Default::default()
            }),
            Fixes::Commands => CodeActionOrCommand::Command(Command {
                arguments: Some(vec![json!({ "label": fix.title, "edit": edit })]),
                title: fix.title,
                command: APPLY_FIX.to_owned(),
            }),
            Fixes::Unsupported => return None,
        })
    });
    actions.collect()
}

fn convert(
    snapshot: &Snapshot,
    client: Client,
    diagnostic: &Diagnostic,
) -> (Uri, lsp_types::Diagnostic) {
    let mut message = diagnostic.message.clone();
    let mut related = Vec::new();
    for label in &diagnostic.labels {
        let location = snapshot.location(label.location);
        if client.related_information {
            let message = label.message.clone();
            related.push(DiagnosticRelatedInformation { location, message });
        } else {
            let path = uri::key(&location.uri);
            let file = path.file_name().unwrap_or_default().display();
            let line = location.range.start.line + 1;
            let _ = write!(message, "\n{file}:{line}: {}", label.message);
        }
    }
    if let Some(help) = &diagnostic.help {
        let _ = write!(message, "\nhelp: {help}");
    }
    let location = snapshot.location(diagnostic.location);
    let converted = lsp_types::Diagnostic {
        range: location.range,
        severity: Some(match diagnostic.severity {
            Severity::Error => DiagnosticSeverity::ERROR,
            _ => DiagnosticSeverity::WARNING,
        }),
        code: Some(NumberOrString::String(diagnostic.code.to_owned())),
        source: Some(SOURCE.to_owned()),
        message,
        related_information: Some(related).filter(|it| !it.is_empty()),
        ..Default::default()
    };
    (location.uri, converted)
}

/// Stands in for the diagnostics of a text that made the compiler panic.
pub(crate) fn crash() -> lsp_types::Diagnostic {
    lsp_types::Diagnostic {
        severity: Some(DiagnosticSeverity::ERROR),
        source: Some(SOURCE.to_owned()),
        message:
            "a bug in Wavesmith kept this file from being checked; the server's log has the details"
                .to_owned(),
        ..Default::default()
    }
}

//! The compiler's diagnostics and their quick fixes, in the protocol's shape.

use lsp_types::{
    CodeAction, CodeActionKind, DiagnosticRelatedInformation, DiagnosticSeverity, NumberOrString,
    Uri,
};
use wavesmith_compiler::{Diagnostic, Label, Severity};
use wavesmith_ide::QuickFix;

use super::edits;
use crate::snapshot::Snapshot;

const SOURCE: &str = "wave";

/// Each with the file that it is in, which may be an import.
pub(crate) fn all(snapshot: &Snapshot) -> Vec<(Uri, lsp_types::Diagnostic)> {
    let diagnostics = snapshot.analysis.diagnostics().iter();
    diagnostics.map(|it| convert(snapshot, it)).collect()
}

pub(crate) fn code_actions(snapshot: &Snapshot, fixes: Vec<QuickFix<'_>>) -> Vec<CodeAction> {
    let actions = fixes.into_iter().map(|fix| {
        let changes = fix
            .edits
            .iter()
            .map(|edit| (snapshot.location(edit.location), edit.text.clone()));
        CodeAction {
            title: fix.title,
            kind: Some(CodeActionKind::QUICKFIX),
            diagnostics: Some(vec![convert(snapshot, fix.diagnostic).1]),
            edit: Some(edits::across_files(changes)),
            is_preferred: Some(fix.is_preferred),
            ..Default::default()
        }
    });
    actions.collect()
}

fn convert(snapshot: &Snapshot, diagnostic: &Diagnostic) -> (Uri, lsp_types::Diagnostic) {
    let related = |label: &Label| DiagnosticRelatedInformation {
        location: snapshot.location(label.location),
        message: label.message.clone(),
    };
    let labels = &diagnostic.labels;
    let location = snapshot.location(diagnostic.location);
    let converted = lsp_types::Diagnostic {
        range: location.range,
        severity: Some(match diagnostic.severity {
            Severity::Error => DiagnosticSeverity::ERROR,
            _ => DiagnosticSeverity::WARNING,
        }),
        code: Some(NumberOrString::String(diagnostic.code.to_owned())),
        source: Some(SOURCE.to_owned()),
        message: match &diagnostic.help {
            Some(help) => format!("{}\nhelp: {help}", diagnostic.message),
            None => diagnostic.message.clone(),
        },
        related_information: (!labels.is_empty()).then(|| labels.iter().map(related).collect()),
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

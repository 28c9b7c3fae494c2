//! The compiler's diagnostics, in the protocol's shape.

use lsp_types::{DiagnosticRelatedInformation, DiagnosticSeverity, NumberOrString, Uri};
use wavesmith_compiler::{Diagnostic, Label, Severity};

use crate::analysis::Analysis;

const SOURCE: &str = "wave";

/// Each with the file that it is in, which may be an import.
pub(crate) fn all(analysis: &Analysis) -> Vec<(Uri, lsp_types::Diagnostic)> {
    let diagnostics = analysis.diagnostics().iter();
    diagnostics.map(|it| convert(analysis, it)).collect()
}

pub(crate) fn convert(
    analysis: &Analysis,
    diagnostic: &Diagnostic,
) -> (Uri, lsp_types::Diagnostic) {
    let related = |label: &Label| DiagnosticRelatedInformation {
        location: analysis.location(label.location),
        message: label.message.clone(),
    };
    let labels = &diagnostic.labels;
    let location = analysis.location(diagnostic.location);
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

//! The fixes that travel with diagnostics.

use lsp_types::{CodeAction, CodeActionKind, CodeActionParams, TextEdit};
use wavesmith_compiler::{Diagnostic, FileId, Span};

use super::diagnostics;
use super::edits::Edits;
use crate::analysis::Analysis;

/// The fixes for the mistakes on the lines of a range, those that it touches first. Nobody should have to put
/// the cursor on the very character.
pub(crate) fn at(analysis: &Analysis, params: &CodeActionParams) -> Vec<CodeAction> {
    let is_quick_fix = |kind: &CodeActionKind| ["", "quickfix"].contains(&kind.as_str());
    if params
        .context
        .only
        .as_ref()
        .is_some_and(|only| !only.iter().any(is_quick_fix))
    {
        return Vec::new();
    }
    let asked = analysis.span(params.range);
    let line = |offset| {
        analysis
            .lines()
            .span(analysis.text(), analysis.lines().line(offset))
    };
    let lines = line(asked.start).to(line(asked.end));
    let meets = |it: &Diagnostic, span: Span| {
        it.location.span.start <= span.end && span.start <= it.location.span.end
    };
    let own = analysis
        .diagnostics()
        .iter()
        .filter(|it| it.location.file == FileId::ROOT);
    let mut near: Vec<_> = own.filter(|it| meets(it, lines)).collect();
    near.sort_by_key(|it| !meets(it, asked));
    near.into_iter()
        .flat_map(|it| actions(analysis, it))
        .collect()
}

fn actions<'a>(
    analysis: &'a Analysis,
    diagnostic: &'a Diagnostic,
) -> impl Iterator<Item = CodeAction> + 'a {
    diagnostic
        .fixes
        .iter()
        .enumerate()
        .map(move |(index, fix)| {
            let mut edits = Edits::default();
            for edit in &fix.edits {
                let location = analysis.location(edit.location);
                edits.add(
                    location.uri,
                    TextEdit::new(location.range, edit.text.clone()),
                );
            }
            CodeAction {
                title: crate::card::capitalised(&fix.title),
                kind: Some(CodeActionKind::QUICKFIX),
                diagnostics: Some(vec![diagnostics::convert(analysis, diagnostic).1]),
                edit: Some(edits.into()),
                is_preferred: Some(index == 0),
                ..Default::default()
            }
        })
}

//! Offers the fixes that the compiler attaches to diagnostics. It looks at whole lines, so that the user need not put
//! the cursor on the exact character.

use wavesmith_compiler::{Diagnostic, Edit, FileId, Span};

use crate::analysis::Analysis;
use crate::markup::capitalised;

/// One way to fix a diagnostic.
#[derive(Clone, Debug)]
pub struct QuickFix<'a> {
    /// What it does, for a menu.
    pub title: String,
    /// What it fixes.
    pub diagnostic: &'a Diagnostic,
    /// The edits, which may be in imported files.
    pub edits: &'a [Edit],
    /// Whether it is the diagnostic's best fix.
    pub is_preferred: bool,
}

/// The fixes for the diagnostics on the lines of `asked`. Those for diagnostics that it touches come first.
pub fn quick_fixes(analysis: &Analysis, asked: Span) -> Vec<QuickFix<'_>> {
    let asked = analysis.clamp_span(asked);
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
    near.into_iter().flat_map(fixes_of).collect()
}

fn fixes_of(diagnostic: &Diagnostic) -> impl Iterator<Item = QuickFix<'_>> {
    let fixes = diagnostic.fixes.iter().enumerate();
    fixes.map(move |(index, fix)| QuickFix {
        title: capitalised(&fix.title),
        diagnostic,
        edits: &fix.edits,
        is_preferred: index == 0,
    })
}

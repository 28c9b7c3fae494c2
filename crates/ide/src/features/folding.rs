//! Finds the blocks, lists and runs of comments that span lines, so that an editor can collapse them.

use wavesmith_compiler::FileId;
use wavesmith_compiler::internal::parsed;
use wavesmith_syntax::{Block, Expr, ExprKind};

use crate::analysis::Analysis;
use crate::tree;

/// Lines that can be collapsed. They are counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fold {
    /// The first line, which stays visible.
    pub start_line: u32,
    /// The last line that is hidden.
    pub end_line: u32,
    /// Whether it is a run of comments, and not a block or a list.
    pub is_comment: bool,
}

/// The folds of the root file, in order of their first lines.
pub fn folds(analysis: &Analysis) -> Vec<Fold> {
    let mut folds = Folds {
        analysis,
        found: Vec::new(),
    };
    folds.block(analysis.tree());
    folds.comments();
    folds.found.sort_by_key(|fold| fold.start_line);
    folds.found
}

struct Folds<'a> {
    analysis: &'a Analysis,
    found: Vec<Fold>,
}

impl Folds<'_> {
    fn block(&mut self, block: &Block) {
        for item in &block.items {
            tree::values(item)
                .into_iter()
                .for_each(|value| self.value(value));
            if let Some(inner) = item.block() {
                self.bracketed(item.span().start, inner.span.end, inner.closed);
                self.block(inner);
            }
        }
    }

    fn value(&mut self, value: &Expr) {
        match value.kind {
            ExprKind::List(_) => self.bracketed(value.span.start, value.span.end, true),
            _ => value.children().for_each(|child| self.value(child)),
        }
    }

    /// A closing bracket on a line of its own stays visible.
    fn bracketed(&mut self, start: usize, end: usize, closed: bool) {
        let text = self.analysis.text();
        let inside = &text[..text.floor_char_boundary(end.saturating_sub(closed.into()))];
        let lines = self.analysis.lines();
        self.add(
            lines.line(start),
            lines.line(inside.trim_end().len()),
            false,
        );
    }

    fn comments(&mut self) {
        let (text, lines) = (self.analysis.text(), self.analysis.lines());
        let comments = parsed(&self.analysis.sources, FileId::ROOT).comments.iter();
        let alone = comments.filter_map(|comment| {
            let line = lines.line(comment.start);
            text[lines.span(text, line).start..comment.start]
                .trim()
                .is_empty()
                .then_some(line)
        });
        for run in alone
            .collect::<Vec<_>>()
            .chunk_by(|above, below| above + 1 == *below)
        {
            self.add(run[0], run[run.len() - 1], true);
        }
    }

    fn add(&mut self, start_line: u32, end_line: u32, is_comment: bool) {
        if start_line < end_line {
            self.found.push(Fold {
                start_line,
                end_line,
                is_comment,
            });
        }
    }
}

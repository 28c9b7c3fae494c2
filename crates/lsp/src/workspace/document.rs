//! A text that is open in the editor.

use std::path::PathBuf;
use std::sync::Arc;

use lsp_types::{TextDocumentContentChangeEvent, Uri};

use super::oven::Oven;
use crate::analysis::Analysis;
use crate::positions::{Encoding, Lines};

pub(crate) struct Document {
    /// As the editor spells it.
    pub uri: Uri,
    pub version: i32,
    pub text: String,
    /// Where its imports start from.
    pub path: PathBuf,
    /// Its [`identity`](crate::uri::identity).
    pub identity: PathBuf,
    /// `None` when it is out of date.
    pub(super) analysis: Option<Arc<Analysis>>,
    pub(super) shown: Shown,
    pub(super) oven: Option<Oven>,
}

/// How much the editor has been told of a document's diagnostics.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shown {
    /// Nothing since it was edited.
    Nothing,
    /// What was true before an import changed, or before the bake.
    Outdated,
    AllButBake,
    All,
}

impl Document {
    pub(super) fn edit(&mut self, change: TextDocumentContentChangeEvent, encoding: Encoding) {
        match change.range {
            Some(range) => {
                let span = Lines::new(&self.text, encoding).offsets(&self.text, range);
                self.text.replace_range(span.range(), &change.text);
            }
            None => self.text = change.text,
        }
    }

    pub(super) fn forget_analysis(&mut self) {
        self.analysis = None;
        if self.shown != Shown::Nothing {
            self.shown = Shown::Outdated;
        }
        if let Some(oven) = &self.oven {
            oven.stop();
        }
    }
}

//! A text that is open in the editor.

use std::path::PathBuf;
use std::sync::Arc;

use lsp_types::{TextDocumentContentChangeEvent, Uri};

use super::bake_worker::BakeWorker;
use crate::positions::{Encoding, Positions};
use crate::snapshot::Snapshot;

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
    pub(super) snapshot: Option<Arc<Snapshot>>,
    pub(super) published: Published,
    pub(super) bake_worker: Option<BakeWorker>,
}

/// How much the editor has been sent of a document's diagnostics.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Published {
    /// Nothing since it was edited.
    Nothing,
    /// What was true before an import changed, or before the bake and the search for softlocks.
    Outdated,
    AllButSlowChecks,
    All,
}

impl Document {
    pub(super) fn edit(&mut self, change: TextDocumentContentChangeEvent, encoding: Encoding) {
        match change.range {
            Some(range) => {
                let span = Positions::new(&self.text, encoding).offsets(&self.text, range);
                self.text.replace_range(span.range(), &change.text);
            }
            None => self.text = change.text,
        }
    }

    pub(super) fn invalidate(&mut self) {
        self.snapshot = None;
        if self.published != Published::Nothing {
            self.published = Published::Outdated;
        }
        if let Some(bake_worker) = &self.bake_worker {
            bake_worker.stop();
        }
    }
}

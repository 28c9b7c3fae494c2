//! Edits to several files.

use std::collections::BTreeMap;
use std::path::PathBuf;

use lsp_types::{TextEdit, Uri, WorkspaceEdit};

use crate::uri;

#[derive(Default)]
pub(super) struct Edits(BTreeMap<PathBuf, (Uri, Vec<TextEdit>)>);

impl Edits {
    pub fn add(&mut self, uri: Uri, edit: TextEdit) {
        let file = self.0.entry(uri::key(&uri));
        file.or_insert((uri, Vec::new())).1.push(edit);
    }
}

impl From<Edits> for WorkspaceEdit {
    fn from(edits: Edits) -> Self {
        Self::new(edits.0.into_values().collect())
    }
}

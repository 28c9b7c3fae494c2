//! Edits, in the protocol's shape.

use std::collections::BTreeMap;

use lsp_types::{Location, TextEdit, WorkspaceEdit};
use wavesmith_ide as ide;

use crate::snapshot::Snapshot;
use crate::uri;

/// For edits that are all in the root file.
pub(crate) fn in_root(snapshot: &Snapshot, edits: Vec<ide::TextEdit>) -> Vec<TextEdit> {
    let convert = |edit: ide::TextEdit| TextEdit::new(snapshot.range(edit.span), edit.text);
    edits.into_iter().map(convert).collect()
}

/// Groups replacements by file, however its URI is spelt.
pub(crate) fn across_files(changes: impl Iterator<Item = (Location, String)>) -> WorkspaceEdit {
    let mut files = BTreeMap::new();
    for (Location { uri, range }, text) in changes {
        let (_, edits) = files.entry(uri::key(&uri)).or_insert((uri, Vec::new()));
        edits.push(TextEdit::new(range, text));
    }
    WorkspaceEdit::new(files.into_values().collect())
}

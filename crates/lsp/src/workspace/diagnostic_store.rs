//! Gathers the diagnostics of a file from every compilation that includes it, and tells the editor what changed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use lsp_types::{Diagnostic, PublishDiagnosticsParams, Uri};

use crate::uri;

/// The diagnostics of one compilation, by the [`key`](uri::key) of the file that they are in.
type DiagnosticsByFile = BTreeMap<PathBuf, (Uri, Vec<Diagnostic>)>;

#[derive(Default)]
pub(super) struct DiagnosticStore {
    by_root: BTreeMap<PathBuf, DiagnosticsByFile>,
    /// What the editor shows. A file without diagnostics is left out.
    published: DiagnosticsByFile,
}

impl DiagnosticStore {
    /// Replaces what the compilation of `root` found. The editor is told of `always` even if nothing changed.
    pub fn update(
        &mut self,
        root: &Path,
        found: Vec<(Uri, Diagnostic)>,
        always: Option<&Uri>,
    ) -> Vec<PublishDiagnosticsParams> {
        let mut by_file = DiagnosticsByFile::new();
        for (uri, diagnostic) in found {
            let file = by_file.entry(uri::key(&uri));
            file.or_insert((uri, Vec::new())).1.push(diagnostic);
        }
        let old = self.by_root.remove(root).unwrap_or_default();
        let files = old.iter().chain(&by_file);
        let mut touched: BTreeMap<_, _> = files
            .map(|(key, (uri, _))| (key.clone(), uri.clone()))
            .collect();
        touched.extend(always.map(|uri| (uri::key(uri), uri.clone())));
        if !by_file.is_empty() {
            self.by_root.insert(root.to_owned(), by_file);
        }
        let updates = touched.into_iter().filter_map(|(key, uri)| {
            let diagnostics = self.gather(&key);
            let before = self
                .published
                .remove(&key)
                .map(|(_, it)| it)
                .unwrap_or_default();
            if !diagnostics.is_empty() {
                self.published
                    .insert(key, (uri.clone(), diagnostics.clone()));
            }
            (diagnostics != before || always == Some(&uri))
                .then(|| PublishDiagnosticsParams::new(uri, diagnostics, None))
        });
        updates.collect()
    }

    /// Drops every compilation's diagnostics for a file whose text has changed, since their positions are out of date.
    pub fn invalidate(&mut self, key: &Path) {
        for by_file in self.by_root.values_mut() {
            if let Some((_, diagnostics)) = by_file.get_mut(key) {
                diagnostics.clear();
            }
        }
    }

    fn gather(&self, key: &Path) -> Vec<Diagnostic> {
        let mut gathered: Vec<Diagnostic> = Vec::new();
        for (_, found) in self.by_root.values().filter_map(|by_file| by_file.get(key)) {
            let earlier = gathered.len();
            for diagnostic in found {
                let is_same =
                    |it: &Diagnostic| it.range == diagnostic.range && it.code == diagnostic.code;
                if !gathered[..earlier].iter().any(is_same) {
                    gathered.push(diagnostic.clone());
                }
            }
        }
        gathered
    }
}

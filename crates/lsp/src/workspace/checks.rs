//! Keeps diagnostics up to date, one file at a time, so that requests can come in between.
//!
//! The open documents are checked, and after them the files that import one of them.

use std::collections::BTreeMap;
use std::mem;
use std::path::{Path, PathBuf};
use std::thread;

use lsp_types::{Diagnostic, PublishDiagnosticsParams, Uri};

use super::Workspace;
use super::diagnostic_store::DiagnosticStore;
use super::document::{Document, Published};
use crate::event::Event;
use crate::inputs::Inputs;
use crate::project::Project;
use crate::protocol::diagnostics;
use crate::uri;

#[derive(Default)]
pub(super) struct Checks {
    pub store: DiagnosticStore,
    /// The files that are not open, by path. One without inputs is out of date.
    importers: BTreeMap<PathBuf, Option<Inputs>>,
    updates: Vec<PublishDiagnosticsParams>,
    /// The document that is being checked, in case that fails.
    current: Option<Uri>,
    pub is_scanning: bool,
    wants_scan: bool,
}

impl Checks {
    pub fn invalidate_importers(&mut self, is_outdated: impl Fn(&Inputs) -> bool) {
        for inputs in self.importers.values_mut() {
            inputs.take_if(|inputs| is_outdated(inputs));
        }
    }
}

fn is_due(document: &Document) -> bool {
    matches!(document.published, Published::Nothing | Published::Outdated)
}

impl Workspace {
    pub fn has_work(&self) -> bool {
        self.documents.values().any(is_due) || self.checks.importers.values().any(Option::is_none)
    }

    pub fn has_unchecked_edit(&self) -> bool {
        self.documents
            .values()
            .any(|it| it.published == Published::Nothing)
    }

    /// Whether another thread has yet to report.
    pub fn is_waiting(&self) -> bool {
        self.checks.is_scanning
            || self
                .documents
                .values()
                .any(|it| it.published == Published::AllButSlowChecks)
    }

    /// Checks one file. Returns true if the editor must be told to ask for hints again, which is when the file
    /// is open but was not itself edited.
    pub fn work(&mut self) -> bool {
        let due = self.documents.values_mut().filter(|it| is_due(it));
        let Some(document) = due.min_by_key(|it| it.published != Published::Nothing) else {
            self.check_importer();
            return false;
        };
        let was_edited =
            mem::replace(&mut document.published, Published::All) == Published::Nothing;
        let uri = document.uri.clone();
        self.checks.current = Some(uri.clone());
        if let Some(snapshot) = self.snapshot(&uri) {
            let published = if snapshot.analysis.has_checks_to_come() {
                Published::AllButSlowChecks
            } else {
                Published::All
            };
            self.publish(
                &uri,
                diagnostics::all(&snapshot, self.client),
                published,
                was_edited,
            );
        }
        self.checks.current = None;
        !was_edited
    }

    /// After a panic in [`work`](Self::work): replaces the stale diagnostics with one that reports the bug.
    pub fn abandon_work(&mut self) {
        if let Some(uri) = self.checks.current.take() {
            self.publish(
                &uri,
                vec![(uri.clone(), diagnostics::crash())],
                Published::All,
                true,
            );
        }
    }

    pub fn take_updates(&mut self) -> Vec<PublishDiagnosticsParams> {
        mem::take(&mut self.checks.updates)
    }

    pub fn finish_bakes(&mut self) {
        for document in self.documents.values_mut() {
            let is_done = document
                .snapshot
                .as_ref()
                .is_some_and(|it| !it.analysis.has_checks_to_come());
            if document.published == Published::AllButSlowChecks && is_done {
                document.published = Published::Outdated;
            }
        }
    }

    /// Searches the folders on another thread, one search at a time.
    pub fn request_scan(&mut self) {
        let folders = self.searched_folders();
        self.checks.wants_scan = self.checks.is_scanning;
        if self.checks.is_scanning || folders.is_empty() {
            return;
        }
        self.checks.is_scanning = true;
        let (known, events) = (self.project.clone(), self.events.clone());
        thread::spawn(move || events.send(Event::Scanned(known.rescan(&folders))).is_ok());
    }

    pub fn finish_scan(&mut self, project: Project) {
        self.project = project;
        self.checks.is_scanning = false;
        self.choose_importers();
        if self.checks.wants_scan {
            self.request_scan();
        }
    }

    pub(super) fn choose_importers(&mut self) {
        let open = self.documents.values().map(|it| &*it.identity);
        let found = self.project.importers(open).into_iter();
        let found = found.filter(|it| self.buffer(&it.identity).is_none());
        let found: Vec<_> = found.map(|it| it.path.clone()).collect();
        let mut old = mem::take(&mut self.checks.importers);
        for path in found {
            let inputs = old.remove(&path).flatten();
            self.checks.importers.insert(path, inputs);
        }
        for path in old.keys() {
            self.clear_diagnostics(path, None);
        }
    }

    /// Removes the diagnostics that the compilation of `root` found.
    pub(super) fn clear_diagnostics(&mut self, root: &Path, always: Option<&Uri>) {
        self.update(root, Vec::new(), always);
    }

    fn check_importer(&mut self) {
        let mut importers = self.checks.importers.iter_mut();
        let Some((path, inputs)) = importers.find(|(_, inputs)| inputs.is_none()) else {
            return;
        };
        // If it cannot be read, or the compiler panics, it is not checked again until it changes.
        inputs
            .insert(Inputs::default())
            .add_from_disk(&uri::identity(path));
        let path = path.clone();
        let snapshot = self.snapshot_of_saved(&path);
        let found = snapshot
            .as_ref()
            .map(|it| diagnostics::all(it, self.client));
        self.update(&path, found.unwrap_or_default(), None);
        if let Some(snapshot) = snapshot {
            self.checks.importers.insert(path, Some(snapshot.inputs));
        }
    }

    fn publish(
        &mut self,
        uri: &Uri,
        found: Vec<(Uri, Diagnostic)>,
        published: Published,
        always: bool,
    ) {
        let key = uri::key(uri);
        self.update(&key, found, always.then_some(uri));
        if let Some(document) = self.documents.get_mut(&key) {
            document.published = published;
        }
    }

    fn update(&mut self, root: &Path, found: Vec<(Uri, Diagnostic)>, always: Option<&Uri>) {
        for mut update in self.checks.store.update(root, found, always) {
            if let Some(document) = self.document(&update.uri) {
                // Its own check is still to come, and will publish all its diagnostics.
                if document.published == Published::Nothing {
                    continue;
                }
                (update.uri, update.version) = (document.uri.clone(), Some(document.version));
            }
            self.checks.updates.push(update);
        }
    }
}

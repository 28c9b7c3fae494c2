//! Keeps diagnostics up to date, one file at a time, so that requests can come in between.
//!
//! The open documents are checked, and after them the files that import one of them.

use std::collections::BTreeMap;
use std::mem;
use std::path::{Path, PathBuf};
use std::thread;

use lsp_types::{Diagnostic, PublishDiagnosticsParams, Uri};

use super::board::Board;
use super::document::{Document, Shown};
use super::{Inputs, Project, Workspace};
use crate::event::Event;
use crate::features::diagnostics;
use crate::uri;

#[derive(Default)]
pub(super) struct Checks {
    pub board: Board,
    /// The files that are not open, by path. One without inputs is out of date.
    importers: BTreeMap<PathBuf, Option<Inputs>>,
    updates: Vec<PublishDiagnosticsParams>,
    /// The document that is being checked, in case that fails.
    current: Option<Uri>,
    pub is_scanning: bool,
    wants_scan: bool,
}

impl Checks {
    pub fn outdate_importers(&mut self, is_outdated: impl Fn(&Inputs) -> bool) {
        for inputs in self.importers.values_mut() {
            inputs.take_if(|inputs| is_outdated(inputs));
        }
    }
}

fn is_due(document: &Document) -> bool {
    matches!(document.shown, Shown::Nothing | Shown::Outdated)
}

impl Workspace {
    pub fn has_work(&self) -> bool {
        self.documents.values().any(is_due) || self.checks.importers.values().any(Option::is_none)
    }

    pub fn has_unchecked_edit(&self) -> bool {
        self.documents.values().any(|it| it.shown == Shown::Nothing)
    }

    /// Whether another thread has yet to report.
    pub fn is_waiting(&self) -> bool {
        self.checks.is_scanning
            || self
                .documents
                .values()
                .any(|it| it.shown == Shown::AllButBake)
    }

    /// Checks one file. True if it is an open document that was not itself edited, so that the editor has no
    /// reason of its own to ask for its hints again.
    pub fn work(&mut self) -> bool {
        let due = self.documents.values_mut().filter(|it| is_due(it));
        let Some(document) = due.min_by_key(|it| it.shown != Shown::Nothing) else {
            self.check_importer();
            return false;
        };
        let was_edited = mem::replace(&mut document.shown, Shown::All) == Shown::Nothing;
        let uri = document.uri.clone();
        self.checks.current = Some(uri.clone());
        if let Some(analysis) = self.analysis(&uri) {
            let shown = if analysis.needs_bake() {
                Shown::AllButBake
            } else {
                Shown::All
            };
            self.show(&uri, diagnostics::all(&analysis), shown, was_edited);
        }
        self.checks.current = None;
        !was_edited
    }

    /// After a panic in [`work`](Self::work): says so in place of the diagnostics, which would be stale.
    pub fn abandon_work(&mut self) {
        if let Some(uri) = self.checks.current.take() {
            self.show(
                &uri,
                vec![(uri.clone(), diagnostics::crash())],
                Shown::All,
                true,
            );
        }
    }

    pub fn take_updates(&mut self) -> Vec<PublishDiagnosticsParams> {
        mem::take(&mut self.checks.updates)
    }

    pub fn note_bakes(&mut self) {
        for document in self.documents.values_mut() {
            let is_baked = document
                .analysis
                .as_ref()
                .is_some_and(|it| !it.needs_bake());
            if document.shown == Shown::AllButBake && is_baked {
                document.shown = Shown::Outdated;
            }
        }
    }

    /// Searches the folders on another thread, one search at a time.
    pub fn want_scan(&mut self) {
        let folders = self.searched_folders();
        self.checks.wants_scan = self.checks.is_scanning;
        if self.checks.is_scanning || folders.is_empty() {
            return;
        }
        self.checks.is_scanning = true;
        let (known, events) = (self.project.clone(), self.events.clone());
        thread::spawn(move || events.send(Event::Scanned(known.rescan(&folders))).is_ok());
    }

    pub fn note_scan(&mut self, project: Project) {
        self.project = project;
        self.checks.is_scanning = false;
        self.choose_importers();
        if self.checks.wants_scan {
            self.want_scan();
        }
    }

    pub(super) fn choose_importers(&mut self) {
        let mut found = self
            .project
            .importers(self.documents.values().map(|it| &*it.identity));
        found.retain(|identity, _| self.buffer(identity).is_none());
        let mut old = mem::take(&mut self.checks.importers);
        for path in found.into_values() {
            let inputs = old.remove(&path).flatten();
            self.checks.importers.insert(path, inputs);
        }
        for path in old.keys() {
            self.withdraw(path, None);
        }
    }

    /// Takes back what the compilation of `root` found.
    pub(super) fn withdraw(&mut self, root: &Path, always: Option<&Uri>) {
        self.post(root, Vec::new(), always);
    }

    fn check_importer(&mut self) {
        let mut importers = self.checks.importers.iter_mut();
        let Some((path, inputs)) = importers.find(|(_, inputs)| inputs.is_none()) else {
            return;
        };
        // Should it be unreadable, or the compiler panic, it is left alone until it changes.
        inputs
            .insert(Inputs::default())
            .add_from_disk(&uri::identity(path));
        let path = path.clone();
        let analysis = self.analyse_saved(&path);
        let found = analysis.as_ref().map(diagnostics::all);
        self.post(&path, found.unwrap_or_default(), None);
        if let Some(analysis) = analysis {
            self.checks.importers.insert(path, Some(analysis.inputs));
        }
    }

    fn show(&mut self, uri: &Uri, found: Vec<(Uri, Diagnostic)>, shown: Shown, always: bool) {
        let key = uri::key(uri);
        self.post(&key, found, always.then_some(uri));
        if let Some(document) = self.documents.get_mut(&key) {
            document.shown = shown;
        }
    }

    fn post(&mut self, root: &Path, found: Vec<(Uri, Diagnostic)>, always: Option<&Uri>) {
        for mut update in self.checks.board.post(root, found, always) {
            if let Some(document) = self.document(&update.uri) {
                // Its own check is still to come, and tells all.
                if document.shown == Shown::Nothing {
                    continue;
                }
                (update.uri, update.version) = (document.uri.clone(), Some(document.version));
            }
            self.checks.updates.push(update);
        }
    }
}

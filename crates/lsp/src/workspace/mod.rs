//! The open documents, the files around them, and which results are out of date.

mod analyse;
mod bake_worker;
mod checks;
mod diagnostic_store;
mod document;
mod related;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Sender;

use lsp_types::{DidChangeTextDocumentParams, TextDocumentItem, Uri};
use wavesmith_compiler::internal::ImportCache;

use self::bake_worker::BakeWorker;
use self::checks::Checks;
use self::document::{Document, Published};
use self::related::RelatedLevels;
use crate::client::Client;
use crate::disk::read_text;
use crate::event::Event;
use crate::inputs::Inputs;
use crate::positions::Positions;
use crate::project::{Folder, Project, SavedFile};
use crate::snapshot::Snapshot;
use crate::uri;

/// How deep to search around a file that is in none of the editor's folders. It may lie in a home folder.
const LOOSE_DEPTH: usize = 3;

pub(crate) struct Workspace {
    pub client: Client,
    pub folders: Vec<PathBuf>,
    /// By [`key`](uri::key).
    documents: BTreeMap<PathBuf, Document>,
    /// The open documents whose imports or meshes have changed on disk, until the editor is told.
    pub changed_on_disk: Vec<Uri>,
    project: Project,
    imports: ImportCache,
    checks: Checks,
    events: Sender<Event>,
}

impl Workspace {
    pub fn new(events: Sender<Event>) -> Self {
        Self {
            client: Client::default(),
            folders: Vec::new(),
            documents: BTreeMap::new(),
            changed_on_disk: Vec::new(),
            project: Project::default(),
            imports: ImportCache::default(),
            checks: Checks::default(),
            events,
        }
    }

    pub fn open(&mut self, item: TextDocumentItem) {
        let key = uri::key(&item.uri);
        let identity = uri::identity(&key);
        let path = uri::to_path(&item.uri).unwrap_or_else(|| {
            let folder = self.folders.first().cloned().unwrap_or_default();
            folder.join("untitled")
        });
        let document = Document {
            uri: item.uri,
            version: item.version,
            text: item.text,
            path,
            identity: identity.clone(),
            snapshot: None,
            published: Published::Nothing,
            bake_worker: None,
        };
        self.checks.store.invalidate(&key);
        self.documents.insert(key, document);
        self.changed(&identity);
        self.choose_importers();
        self.request_scan();
    }

    pub fn edit(&mut self, params: DidChangeTextDocumentParams) {
        let key = uri::key(&params.text_document.uri);
        let Some(document) = self.documents.get_mut(&key) else {
            return;
        };
        for change in params.content_changes {
            document.edit(change, self.client.encoding);
        }
        document.version = params.text_document.version;
        document.published = Published::Nothing;
        let identity = document.identity.clone();
        self.checks.store.invalidate(&key);
        self.changed(&identity);
    }

    pub fn close(&mut self, uri: &Uri) {
        let key = uri::key(uri);
        if let Some(document) = self.documents.remove(&key) {
            self.checks.store.invalidate(&key);
            self.clear_diagnostics(&key, Some(&document.uri));
            self.changed(&document.identity);
            self.choose_importers();
        }
    }

    /// Marks all that depends on a file as out of date.
    pub fn changed(&mut self, identity: &Path) {
        for document in self.documents.values_mut() {
            let snapshot = document.snapshot.as_ref();
            if snapshot.is_some_and(|it| it.inputs.contains(identity)) {
                document.invalidate();
            }
        }
        self.checks
            .invalidate_importers(|inputs| inputs.contains(identity));
    }

    /// Notices changes on disk that the editor did not report.
    pub fn poll_disk(&mut self) {
        for document in self.documents.values_mut() {
            if document
                .snapshot
                .as_ref()
                .is_some_and(|it| it.has_stale_inputs())
            {
                self.changed_on_disk.push(document.uri.clone());
                document.invalidate();
            }
        }
        self.checks.invalidate_importers(Inputs::have_changed);
    }

    pub fn document(&self, uri: &Uri) -> Option<&Document> {
        self.documents.get(&uri::key(uri))
    }

    /// An up-to-date snapshot of a document, or of a file that is not open.
    pub fn snapshot(&mut self, uri: &Uri) -> Option<Arc<Snapshot>> {
        let key = uri::key(uri);
        let Some(document) = self.documents.get_mut(&key) else {
            return self.snapshot_of_saved(&uri::to_path(uri)?).map(Arc::new);
        };
        match &document.snapshot {
            Some(snapshot) if !snapshot.has_stale_inputs() => return Some(Arc::clone(snapshot)),
            Some(_) => self.changed_on_disk.push(document.uri.clone()),
            None => {}
        }
        document.invalidate();
        let snapshot = Arc::new(self.snapshot_of_open(&self.documents[&key]));
        let document = self.documents.get_mut(&key)?;
        if snapshot.analysis.has_checks_to_come() {
            let spawn = || BakeWorker::new(self.events.clone());
            document
                .bake_worker
                .get_or_insert_with(spawn)
                .start(&snapshot);
        }
        Some(Arc::clone(document.snapshot.insert(snapshot)))
    }

    /// The levels that may share a file with `snapshot`.
    pub fn related(&mut self, snapshot: &Snapshot) -> RelatedLevels<'_> {
        let files = snapshot.files.iter();
        let files: Vec<_> = files.map(|it| snapshot.analysis.identity(it.id)).collect();
        let users = self.users_of(&files);
        RelatedLevels::new(self, users)
    }

    /// The open documents, and then the other levels that may import the file of `snapshot`. Each is compiled as it is reached.
    pub fn importers(&mut self, snapshot: &Snapshot) -> impl Iterator<Item = Arc<Snapshot>> {
        let users = self.users_of(&[snapshot.analysis.identity(wavesmith_ide::FileId::ROOT)]);
        users.into_iter().filter_map(|uri| self.snapshot(&uri))
    }

    /// Every open document, and every other file that is or imports one of `files`, as the disk is now.
    fn users_of(&mut self, files: &[&Path]) -> Vec<Uri> {
        self.project = self.project.rescan(&self.searched_folders());
        let open = self.documents.values();
        // An import that is not saved yet leads from an open document, so the importers of those count too.
        let starts = open
            .clone()
            .map(|it| &*it.identity)
            .chain(files.iter().copied());
        let mut saved = self.project.importers(starts);
        saved.extend((self.project.files()).filter(|it| files.contains(&&*it.identity)));
        saved.retain(|it| self.buffer(&it.identity).is_none());
        let paths: BTreeSet<_> = saved.iter().map(|it| &it.path).collect();
        let saved = paths.into_iter().map(|path| uri::from_path(path));
        open.map(|it| it.uri.clone()).chain(saved).collect()
    }

    /// Every open document and every file in the folders, each with its text.
    pub fn texts(&mut self) -> impl Iterator<Item = (Uri, String, Positions)> {
        if self.checks.is_scanning {
            self.project = self.project.rescan(&self.searched_folders());
        }
        self.known_texts()
    }

    fn known_texts(&self) -> impl Iterator<Item = (Uri, String, Positions)> {
        let open = self.documents.values();
        let open = open.map(|it| {
            (
                it.uri.clone(),
                it.text.clone(),
                Positions::new(&it.text, self.client.encoding),
            )
        });
        let saved = self
            .project
            .files()
            .filter(|it| self.buffer(&it.identity).is_none());
        open.chain(saved.filter_map(|SavedFile { path, .. }| {
            let text = read_text(path)?;
            let positions = Positions::for_saved_text(&text, self.client.encoding);
            Some((uri::from_path(path), text, positions))
        }))
    }

    fn buffer(&self, identity: &Path) -> Option<&Document> {
        self.documents.values().find(|it| it.identity == identity)
    }

    fn searched_folders(&self) -> Vec<Folder> {
        let paths = self
            .documents
            .values()
            .filter_map(|it| uri::to_path(&it.uri));
        let loose = paths.filter(|path| !self.folders.iter().any(|it| path.starts_with(it)));
        let loose = loose.filter_map(|path| Some((path.parent()?.to_owned(), LOOSE_DEPTH)));
        let mut folders: Vec<_> = self
            .folders
            .iter()
            .map(|it| (it.clone(), usize::MAX))
            .chain(loose)
            .collect();
        folders.sort();
        folders.dedup();
        folders
    }
}

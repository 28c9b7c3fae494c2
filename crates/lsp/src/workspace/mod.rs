//! The open documents, the files around them, and which results are out of date.

mod analyse;
mod board;
mod checks;
mod document;
mod inputs;
#[path = "bake_worker.rs"]
mod oven;
mod project;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Sender;

use lsp_types::{DidChangeTextDocumentParams, TextDocumentItem, Uri};

use self::checks::Checks;
use self::document::{Document, Shown};
use self::oven::Oven;
use self::project::{Folder, read_text};
use crate::analysis::Analysis;
use crate::event::Event;
use crate::positions::{Encoding, Lines};
use crate::uri;

pub(crate) use inputs::Inputs;
pub(crate) use project::Project;

/// How deep to search around a file that is in none of the editor's folders. It may lie in a home folder.
const LOOSE_DEPTH: usize = 3;

pub(crate) struct Workspace {
    pub encoding: Encoding,
    pub folders: Vec<PathBuf>,
    /// By [`key`](uri::key).
    documents: BTreeMap<PathBuf, Document>,
    project: Project,
    checks: Checks,
    events: Sender<Event>,
}

impl Workspace {
    pub fn new(events: Sender<Event>) -> Self {
        Self {
            encoding: Encoding::default(),
            folders: Vec::new(),
            documents: BTreeMap::new(),
            project: Project::default(),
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
            analysis: None,
            shown: Shown::Nothing,
            oven: None,
        };
        self.checks.board.outdate(&key);
        self.documents.insert(key, document);
        self.changed(&identity);
        self.choose_importers();
        self.want_scan();
    }

    pub fn edit(&mut self, params: DidChangeTextDocumentParams) {
        let key = uri::key(&params.text_document.uri);
        let Some(document) = self.documents.get_mut(&key) else {
            return;
        };
        for change in params.content_changes {
            document.edit(change, self.encoding);
        }
        document.version = params.text_document.version;
        document.shown = Shown::Nothing;
        let identity = document.identity.clone();
        self.checks.board.outdate(&key);
        self.changed(&identity);
    }

    pub fn close(&mut self, uri: &Uri) {
        let key = uri::key(uri);
        if let Some(document) = self.documents.remove(&key) {
            self.checks.board.outdate(&key);
            self.withdraw(&key, Some(&document.uri));
            self.changed(&document.identity);
            self.choose_importers();
        }
    }

    /// Marks all that depends on a file as out of date.
    pub fn changed(&mut self, identity: &Path) {
        for document in self.documents.values_mut() {
            let analysis = document.analysis.as_ref();
            if analysis.is_some_and(|it| it.inputs.contains(identity)) {
                document.forget_analysis();
            }
        }
        self.checks
            .outdate_importers(|inputs| inputs.contains(identity));
    }

    /// Notices changes on disk that the editor did not report.
    pub fn look_at_disk(&mut self) {
        for document in self.documents.values_mut() {
            if document
                .analysis
                .as_ref()
                .is_some_and(|it| it.is_behind_disk())
            {
                document.forget_analysis();
            }
        }
        self.checks.outdate_importers(Inputs::have_changed);
    }

    pub fn document(&self, uri: &Uri) -> Option<&Document> {
        self.documents.get(&uri::key(uri))
    }

    /// An up-to-date analysis of a document, or of a file that is not open.
    pub fn analysis(&mut self, uri: &Uri) -> Option<Arc<Analysis>> {
        let key = uri::key(uri);
        let Some(document) = self.documents.get_mut(&key) else {
            return self.analyse_saved(&uri::to_path(uri)?).map(Arc::new);
        };
        match &document.analysis {
            Some(analysis) if !analysis.is_behind_disk() => return Some(Arc::clone(analysis)),
            _ => document.forget_analysis(),
        }
        let analysis = Arc::new(self.analyse_open(&self.documents[&key]));
        let document = self.documents.get_mut(&key)?;
        if analysis.needs_bake() {
            let light = || Oven::new(self.events.clone());
            document.oven.get_or_insert_with(light).start(&analysis);
        }
        Some(Arc::clone(document.analysis.insert(analysis)))
    }

    /// Every open document, and every other file that is or imports one of `files`, as the disk is now.
    pub fn users_of(&mut self, files: &[&Path]) -> Vec<Uri> {
        self.project = self.project.rescan(&self.searched_folders());
        let open = self.documents.values();
        // An import that is not saved yet leads from an open document, so the importers of those count too.
        let starts = open
            .clone()
            .map(|it| &*it.identity)
            .chain(files.iter().copied());
        let mut saved = self.project.importers(starts);
        let own = self.project.files().filter(|(it, _)| files.contains(it));
        saved.extend(own.map(|(identity, path)| (identity.to_owned(), path.to_owned())));
        saved.retain(|identity, _| self.buffer(identity).is_none());
        let saved = saved.values().map(|path| uri::from_path(path));
        open.map(|it| it.uri.clone()).chain(saved).collect()
    }

    /// Every open document and every file in the folders, each with its text.
    pub fn texts(&mut self) -> impl Iterator<Item = (Uri, String, Lines)> {
        if self.checks.is_scanning {
            self.project = self.project.rescan(&self.searched_folders());
        }
        self.known_texts()
    }

    fn known_texts(&self) -> impl Iterator<Item = (Uri, String, Lines)> {
        let open = self.documents.values();
        let open = open.map(|it| {
            (
                it.uri.clone(),
                it.text.clone(),
                Lines::new(&it.text, self.encoding),
            )
        });
        let saved = self
            .project
            .files()
            .filter(|(it, _)| self.buffer(it).is_none());
        open.chain(saved.filter_map(|(_, path)| {
            let text = read_text(path)?;
            let lines = Lines::of_saved(&text, self.encoding);
            Some((uri::from_path(path), text, lines))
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

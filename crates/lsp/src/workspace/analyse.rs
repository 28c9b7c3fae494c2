//! Compiles one file, with the editor's buffers in place of the disk.

use std::path::Path;
use std::sync::Mutex;

use wavesmith_build::internal::load_sources;
use wavesmith_ide::{Analysis, FileId};

use super::Workspace;
use super::document::Document;
use crate::disk::read_text;
use crate::inputs::Inputs;
use crate::snapshot::{File, Snapshot};
use crate::uri;

#[derive(Clone, Copy)]
enum Purpose {
    Any,
    Search,
}

impl Workspace {
    pub(super) fn snapshot_of_saved(&self, path: &Path) -> Option<Snapshot> {
        self.analyse_saved(path, Purpose::Any)
    }

    /// A snapshot of a saved file that is only searched for names.
    pub(super) fn snapshot_for_search(&self, path: &Path) -> Option<Snapshot> {
        self.analyse_saved(path, Purpose::Search)
    }

    fn analyse_saved(&self, path: &Path, purpose: Purpose) -> Option<Snapshot> {
        let mut inputs = Inputs::default();
        inputs.add_from_disk(&uri::identity(path));
        Some(self.analyse(path, read_text(path)?, None, inputs, purpose))
    }

    pub(super) fn snapshot_of_open(&self, document: &Document) -> Snapshot {
        let mut inputs = Inputs::default();
        inputs.add_from_buffer(&document.identity);
        self.analyse(
            &document.path,
            document.text.clone(),
            Some(document),
            inputs,
            Purpose::Any,
        )
    }

    fn analyse(
        &self,
        path: &Path,
        text: String,
        root: Option<&Document>,
        mut inputs: Inputs,
        purpose: Purpose,
    ) -> Snapshot {
        let sources = load_sources(path, text, &self.imports, |file| {
            let identity = uri::identity(file);
            let buffer = self.buffer(&identity);
            match buffer {
                Some(_) => inputs.add_from_buffer(&identity),
                None => inputs.add_from_disk(&identity),
            }
            buffer.map(|document| document.text.clone())
        });
        let mut buffers = Vec::new();
        let identify = |id: FileId, name: &str| {
            let identity = uri::identity(Path::new(name));
            let buffer = if id == FileId::ROOT {
                root
            } else {
                self.buffer(&identity)
            };
            buffers.push((id, buffer));
            buffer.map_or(identity, |document| document.identity.clone())
        };
        let analysis = match purpose {
            Purpose::Any => Analysis::new(sources, identify),
            Purpose::Search => Analysis::for_search(sources, identify),
        };
        let sources = analysis.sources();
        let files = buffers.into_iter().map(|(id, buffer)| {
            let uri = match buffer {
                Some(document) => document.uri.clone(),
                None => uri::from_path(Path::new(sources.name(id))),
            };
            File::new(id, uri, buffer.is_some(), self.client.encoding)
        });
        Snapshot {
            files: files.collect(),
            analysis,
            inputs,
            meshes: Mutex::default(),
        }
    }
}

//! Compiles one file, with the editor's buffers in place of the disk.

use std::path::Path;
use std::sync::OnceLock;

use wavesmith_build::internal::load_sources;
use wavesmith_compiler::{FileId, compile};

use super::document::Document;
use super::project::read_text;
use super::{Inputs, Workspace};
use crate::analysis::{Analysis, File};
use crate::positions::Lines;
use crate::uri;

impl Workspace {
    pub(super) fn analyse_saved(&self, path: &Path) -> Option<Analysis> {
        let mut inputs = Inputs::default();
        inputs.add_from_disk(&uri::identity(path));
        Some(self.analyse(path, read_text(path)?, None, inputs))
    }

    pub(super) fn analyse_open(&self, document: &Document) -> Analysis {
        let mut inputs = Inputs::default();
        inputs.add_from_buffer(&document.identity);
        self.analyse(
            &document.path,
            document.text.clone(),
            Some(document),
            inputs,
        )
    }

    fn analyse(
        &self,
        path: &Path,
        text: String,
        root: Option<&Document>,
        mut inputs: Inputs,
    ) -> Analysis {
        let sources = load_sources(path, text, |file| {
            let identity = uri::identity(file);
            let buffer = self.buffer(&identity);
            match buffer {
                Some(_) => inputs.add_from_buffer(&identity),
                None => inputs.add_from_disk(&identity),
            }
            buffer.map(|document| document.text.clone())
        });
        let files = sources.files().map(|id| {
            let (path, text) = (Path::new(sources.name(id)), sources.text(id));
            let identity = uri::identity(path);
            let buffer = if id == FileId::ROOT {
                root
            } else {
                self.buffer(&identity)
            };
            match buffer {
                Some(document) => File {
                    id,
                    uri: document.uri.clone(),
                    identity: document.identity.clone(),
                    lines: Lines::new(text, self.encoding),
                },
                None => File {
                    id,
                    uri: uri::from_path(path),
                    identity,
                    lines: Lines::of_saved(text, self.encoding),
                },
            }
        });
        Analysis {
            files: files.collect(),
            compilation: compile(&sources),
            sources,
            inputs,
            bake: OnceLock::new(),
            rehearsal: OnceLock::new(),
        }
    }
}

//! An [`Analysis`] with what only the server needs: the URIs and positions of its files, and what it read from disk.

use std::sync::{Mutex, OnceLock};

use lsp_types::{Position, Range, Uri};
use wavesmith_ide::{Analysis, FileId, Location, Span};

use crate::disk::Disk;
use crate::inputs::Inputs;
use crate::positions::{Encoding, Positions};

pub(crate) struct Snapshot {
    pub analysis: Analysis,
    /// One for each file of the analysis, in order.
    pub files: Vec<File>,
    /// The sources that it read or looked for.
    pub inputs: Inputs,
    /// The files that its bake read, which happens on another thread.
    pub meshes: Mutex<Inputs>,
}

pub(crate) struct File {
    pub id: FileId,
    pub uri: Uri,
    is_open: bool,
    encoding: Encoding,
    /// Worked out on demand, since most keystrokes need no position in an import.
    positions: OnceLock<Positions>,
}

impl File {
    pub fn new(id: FileId, uri: Uri, is_open: bool, encoding: Encoding) -> Self {
        Self {
            id,
            uri,
            is_open,
            encoding,
            positions: OnceLock::new(),
        }
    }

    fn positions(&self, text: &str) -> &Positions {
        self.positions.get_or_init(|| match self.is_open {
            true => Positions::new(text, self.encoding),
            false => Positions::for_saved_text(text, self.encoding),
        })
    }
}

impl Snapshot {
    pub fn host(&self) -> Disk<'_> {
        Disk {
            reads: &self.meshes,
        }
    }

    /// The offset of a position in the root file.
    pub fn offset(&self, position: Position) -> usize {
        let text = self.analysis.text();
        self.files[0].positions(text).offset(text, position)
    }

    /// The span of a range in the root file.
    pub fn span(&self, range: Range) -> Span {
        let text = self.analysis.text();
        self.files[0].positions(text).offsets(text, range)
    }

    /// The range of a span in the root file.
    pub fn range(&self, span: Span) -> Range {
        let text = self.analysis.text();
        self.files[0].positions(text).range(text, span)
    }

    pub fn location(&self, location: Location) -> lsp_types::Location {
        let file = &self.files[self.files.partition_point(|it| it.id < location.file)];
        let text = self.analysis.sources().text(location.file);
        lsp_types::Location::new(
            file.uri.clone(),
            file.positions(text).range(text, location.span),
        )
    }

    /// Whether a file that it read from disk, or did not find there, has changed since.
    pub fn has_stale_inputs(&self) -> bool {
        let meshes_changed = || self.meshes.lock().is_ok_and(|it| it.have_changed());
        self.inputs.have_changed() || (!self.analysis.needs_bake() && meshes_changed())
    }
}

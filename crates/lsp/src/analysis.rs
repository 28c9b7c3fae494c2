//! One compilation of one file with its imports: all that a feature looks at.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use lsp_types::{Position, Range, Uri};
use wavesmith::Level;
use wavesmith_build::VolumeReport;
use wavesmith_compiler::{Compilation, Diagnostic, FileId, Location, Sources, Span};
use wavesmith_sim::Clock;
use wavesmith_syntax::Block;

use crate::positions::Lines;
use crate::workspace::Inputs;

pub(crate) struct Analysis {
    pub sources: Sources,
    pub compilation: Compilation,
    /// One for each file of `sources`, in order.
    pub files: Vec<File>,
    /// The files that it read or looked for.
    pub inputs: Inputs,
    /// Set by another thread, if the level has volumes.
    pub bake: OnceLock<Bake>,
}

pub(crate) struct File {
    pub id: FileId,
    pub uri: Uri,
    /// Its [`identity`](crate::uri::identity).
    pub identity: PathBuf,
    pub lines: Lines,
}

/// What baking the volumes added.
pub(crate) struct Bake {
    /// The compiler's and the bake's together.
    pub diagnostics: Vec<Diagnostic>,
    pub reports: Vec<VolumeReport>,
    pub level: Option<Level>,
    pub meshes: Inputs,
}

impl Analysis {
    pub fn text(&self) -> &str {
        self.sources.text(FileId::ROOT)
    }

    pub fn tree(&self) -> &Block {
        &self.sources.parse(FileId::ROOT).tree
    }

    pub fn lines(&self) -> &Lines {
        &self.files[0].lines
    }

    pub fn file(&self, id: FileId) -> &File {
        &self.files[self.files.partition_point(|file| file.id < id)]
    }

    pub fn find_file(&self, identity: &Path) -> Option<FileId> {
        let file = self.files.iter().find(|file| file.identity == identity);
        file.map(|file| file.id)
    }

    pub fn offset(&self, position: Position) -> usize {
        self.lines().offset(self.text(), position)
    }

    pub fn span(&self, range: Range) -> Span {
        self.lines().offsets(self.text(), range)
    }

    /// Of a span of the root file.
    pub fn range(&self, span: Span) -> Range {
        self.lines().range(self.text(), span)
    }

    pub fn location(&self, location: Location) -> lsp_types::Location {
        let (file, text) = (self.file(location.file), self.sources.text(location.file));
        lsp_types::Location::new(file.uri.clone(), file.lines.range(text, location.span))
    }

    pub fn diagnostics(&self) -> &[Diagnostic] {
        let baked = self.bake.get().map(|bake| &bake.diagnostics);
        baked.unwrap_or(&self.compilation.diagnostics)
    }

    pub fn tick_rate(&self) -> u32 {
        self.compilation.blueprint.schedule.tick_rate.max(1)
    }

    pub fn clock(&self) -> Clock {
        Clock::new(self.tick_rate())
    }

    pub fn needs_bake(&self) -> bool {
        !self.compilation.volumes.is_empty() && self.bake.get().is_none()
    }

    /// Whether a file that it read from disk, or did not find there, is no longer as it was.
    pub fn is_behind_disk(&self) -> bool {
        self.inputs.have_changed() || self.bake.get().is_some_and(|it| it.meshes.have_changed())
    }
}

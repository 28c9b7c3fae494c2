//! One compilation of one file with its imports: all that a feature looks at.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use lsp_types::{Position, Range, Uri};

use wavesmith::authoring::Blueprint;
use wavesmith_build::internal::VolumeReport;
use wavesmith_compiler::internal::{NameIndex, SourceMap, parsed};
use wavesmith_compiler::{Compilation, Diagnostic, FileId, Location, Sources, Span};
use wavesmith_sim::Clock;
use wavesmith_syntax::{Block, Item, Statement};

use crate::positions::Lines;
use crate::previews::Rehearsal;
use crate::tree::{self, Enclosure};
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
    /// Made when a segment is first previewed.
    pub rehearsal: OnceLock<Option<Rehearsal>>,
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
    pub meshes: Inputs,
}

impl Analysis {
    pub fn text(&self) -> &str {
        self.sources.text(FileId::ROOT)
    }

    pub fn tree(&self) -> &Block {
        &parsed(&self.sources, FileId::ROOT).tree
    }

    /// Whether the text is past a limit, so that no feature should read it.
    pub fn is_refused(&self) -> bool {
        parsed(&self.sources, FileId::ROOT).is_refused
    }

    pub fn blueprint(&self) -> &Blueprint {
        &self.compilation.internal.blueprint
    }

    pub fn map(&self) -> &SourceMap {
        &self.compilation.internal.map
    }

    pub fn names(&self) -> &NameIndex {
        &self.compilation.internal.names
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

    /// The last part of a file's path.
    pub fn file_name(&self, id: FileId) -> String {
        let name = Path::new(self.sources.name(id)).file_name();
        name.unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The statement whose head holds a name.
    pub fn statement_at(&self, name: Location) -> Option<&Statement> {
        let (tree, offset) = (&parsed(&self.sources, name.file).tree, name.span.start);
        let within = Enclosure::at(tree, self.sources.text(name.file), offset);
        match tree::item_from(within.block, offset)? {
            Item::Statement(statement) if statement.head_span.touches(offset) => Some(statement),
            _ => None,
        }
    }

    pub fn diagnostics(&self) -> &[Diagnostic] {
        let baked = self.bake.get().map(|bake| &bake.diagnostics);
        baked.unwrap_or(&self.compilation.diagnostics)
    }

    pub fn tick_rate(&self) -> u32 {
        self.blueprint().schedule.tick_rate.max(1)
    }

    pub fn clock(&self) -> Clock {
        Clock::new(self.tick_rate())
    }

    pub fn rehearsal(&self) -> Option<&Rehearsal> {
        let rig = || Rehearsal::new(&self.sources, &self.compilation);
        self.rehearsal.get_or_init(rig).as_ref()
    }

    pub fn needs_bake(&self) -> bool {
        !self.compilation.internal.volumes.is_empty() && self.bake.get().is_none()
    }

    /// Whether a file that it read from disk, or did not find there, is no longer as it was.
    pub fn is_behind_disk(&self) -> bool {
        self.inputs.have_changed() || self.bake.get().is_some_and(|it| it.meshes.have_changed())
    }
}

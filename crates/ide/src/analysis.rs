//! One compilation of a file with its imports. Every feature reads from it, so a host compiles once for each edit
//! however many questions it asks.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use wavesmith::Level;
use wavesmith::authoring::Blueprint;
use wavesmith_compiler::internal::baking::Baker;
use wavesmith_compiler::internal::{
    ImportCache, NameIndex, SourceMap, TemplateUse, UseId, compile_for_editor, parsed,
};
use wavesmith_compiler::{Compilation, Diagnostic, FileId, Location, Sources, Span, VolumeReport};
use wavesmith_sim::{Clock, add_softlocks, has_something_to_play, may_have_softlock};
use wavesmith_syntax::{Block, Item, Statement};

use crate::host::Host;
use crate::lines::Lines;
use crate::playable::PlayableLevel;
use crate::tree::{self, EnclosingBlock};
use crate::uses::UseIndex;

/// A compiled root file and its imports. After an edit, make a new one.
///
/// Volumes can take seconds, so they wait for [`bake`](Self::bake), and the search for softlocks waits for
/// [`play`](Self::play). All features work before then.
pub struct Analysis {
    pub(crate) sources: Sources,
    pub(crate) compilation: Compilation,
    /// One for each file of `sources`, in order.
    identities: Vec<(FileId, PathBuf)>,
    baked: OnceLock<Baked>,
    /// All the diagnostics, once the level has been played.
    played: OnceLock<Vec<Diagnostic>>,
    lines: OnceLock<Lines>,
    uses: OnceLock<UseIndex>,
    /// Made when a part is first played.
    playable: OnceLock<Option<PlayableLevel>>,
}

/// The results of baking the volumes.
struct Baked {
    /// The compiler's and the bake's together.
    diagnostics: Vec<Diagnostic>,
    reports: Vec<VolumeReport>,
    /// With its points, unless the bake failed.
    level: Option<Level>,
}

impl Analysis {
    /// Compiles `text` as the file at `path`, with its imports from `host`. An import that cannot be read is a
    /// diagnostic.
    pub fn load(host: &mut dyn Host, path: &str, text: impl Into<String>) -> Self {
        Self::new(
            host.load_sources(path, text.into(), &ImportCache::default()),
            |_, name| name.into(),
        )
    }

    /// Compiles sources that the caller has gathered, for a host in which one file can have several names.
    ///
    /// `identify` gets each file and its name, and returns a path that is the same for that file in every analysis.
    /// References and renames use it to follow a name from one level to another.
    pub fn new(sources: Sources, identify: impl FnMut(FileId, &str) -> PathBuf) -> Self {
        Self::of(compile_for_editor(&sources), sources, identify)
    }

    /// As [`new`](Self::new) and quicker, for a search for names. A hover would not say what a formula comes to.
    pub fn for_search(sources: Sources, identify: impl FnMut(FileId, &str) -> PathBuf) -> Self {
        Self::of(wavesmith_compiler::compile(&sources), sources, identify)
    }

    fn of(
        compilation: Compilation,
        sources: Sources,
        mut identify: impl FnMut(FileId, &str) -> PathBuf,
    ) -> Self {
        let files = sources.files();
        Self {
            identities: files
                .map(|id| (id, identify(id, sources.name(id))))
                .collect(),
            compilation,
            sources,
            baked: OnceLock::new(),
            played: OnceLock::new(),
            lines: OnceLock::new(),
            uses: OnceLock::new(),
            playable: OnceLock::new(),
        }
    }

    /// The names and texts of its files.
    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// The text of the root file.
    pub fn text(&self) -> &str {
        self.sources.text(FileId::ROOT)
    }

    /// The path by which every analysis knows a file.
    pub fn identity(&self, file: FileId) -> &Path {
        &self.identities[self.identities.partition_point(|(id, _)| *id < file)].1
    }

    /// The errors and warnings of all its files. Those of the bake and of playing are included once each is done.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        let baked = self.baked.get().map(|baked| &baked.diagnostics);
        (self.played.get().or(baked)).unwrap_or(&self.compilation.diagnostics)
    }

    /// Whether the root file has something to play. One that has not is only there to be imported.
    pub fn is_level(&self) -> bool {
        has_something_to_play(self.blueprint())
    }

    /// Whether the level has volumes that have not been baked yet.
    pub fn needs_bake(&self) -> bool {
        !self.compilation.internal.volumes.is_empty() && self.baked.get().is_none()
    }

    /// Bakes the volumes, with meshes from `host`, and returns when that is done. It may be called on another thread
    /// while features read the analysis.
    ///
    /// Keep one `baker` for a file that is being edited, so that only changed volumes are baked again. The work stops
    /// once `is_wanted` returns false, and then [`needs_bake`](Self::needs_bake) stays true.
    pub fn bake(
        &self,
        baker: &mut Baker,
        host: &mut dyn Host,
        is_wanted: &(dyn Fn() -> bool + Sync),
    ) {
        if !self.needs_bake() {
            return;
        }
        let mut compilation = self.compilation.clone();
        let progress = |_, _| match is_wanted() {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        };
        let read = |path: &Path| host.read_mesh(path);
        if let Some(reports) = baker.bake(&self.sources, &mut compilation, read, &progress) {
            self.baked.get_or_init(|| Baked {
                diagnostics: compilation.diagnostics,
                reports,
                level: compilation.level,
            });
        }
    }

    /// Whether [`bake`](Self::bake) or [`play`](Self::play) may yet add diagnostics.
    pub fn has_checks_to_come(&self) -> bool {
        self.needs_bake() || (self.played.get().is_none() && may_have_softlock(&self.compilation))
    }

    /// Plays the level in search of softlocks, unless it still needs its bake. That usually takes about as long as
    /// compiling, but can take far longer, so show the other diagnostics first. It may be called on another thread.
    pub fn play(&self) {
        if self.needs_bake() || !self.has_checks_to_come() {
            return;
        }
        let level = self
            .baked
            .get()
            .map_or(&self.compilation.level, |it| &it.level);
        let mut diagnostics = self.diagnostics().to_vec();
        if let Some(level) = level {
            add_softlocks(level, &self.sources, &self.compilation, &mut diagnostics);
        }
        self.played.get_or_init(|| diagnostics);
    }

    /// Gives up on the bake and on playing, so that the volumes are not shown as baking for ever.
    pub fn skip_bake(&self) {
        self.baked.get_or_init(|| Baked {
            diagnostics: self.compilation.diagnostics.clone(),
            reports: Vec::new(),
            level: None,
        });
        let diagnostics = self.diagnostics().to_vec();
        self.played.get_or_init(|| diagnostics);
    }

    /// Empty until the bake is done.
    pub(crate) fn volume_reports(&self) -> &[VolumeReport] {
        self.baked.get().map_or(&[], |baked| &baked.reports)
    }

    /// The nearest valid offset in the root file at or before `offset`.
    pub(crate) fn clamp(&self, offset: usize) -> usize {
        self.text().floor_char_boundary(offset)
    }

    pub(crate) fn clamp_span(&self, span: Span) -> Span {
        Span::at(self.clamp(span.start)).to(Span::at(self.clamp(span.end)))
    }

    pub(crate) fn tree(&self) -> &Block {
        &parsed(&self.sources, FileId::ROOT).tree
    }

    /// Whether the text is too large or too deeply nested to parse. No feature should read such a text.
    pub(crate) fn exceeds_limits(&self) -> bool {
        parsed(&self.sources, FileId::ROOT).is_refused
    }

    pub(crate) fn blueprint(&self) -> &Blueprint {
        &self.compilation.internal.blueprint
    }

    pub(crate) fn map(&self) -> &SourceMap {
        &self.compilation.internal.map
    }

    pub(crate) fn names(&self) -> &NameIndex {
        &self.compilation.internal.names
    }

    pub(crate) fn uses(&self) -> &UseIndex {
        self.uses
            .get_or_init(|| UseIndex::new(&self.compilation.internal))
    }

    pub(crate) fn template_use(&self, id: UseId) -> &TemplateUse {
        &self.map().uses()[id.index()]
    }

    /// The lines of the root file.
    pub(crate) fn lines(&self) -> &Lines {
        self.lines
            .get_or_init(|| Lines::skipping_byte_order_mark(self.text()))
    }

    pub(crate) fn find_file(&self, identity: &Path) -> Option<FileId> {
        let file = self.identities.iter().find(|(_, it)| it == identity);
        file.map(|(id, _)| *id)
    }

    /// The last part of a file's path.
    pub(crate) fn file_name(&self, id: FileId) -> String {
        let name = Path::new(self.sources.name(id)).file_name();
        name.unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The statement whose head contains a name.
    pub(crate) fn statement_at(&self, name: Location) -> Option<&Statement> {
        let (tree, offset) = (&parsed(&self.sources, name.file).tree, name.span.start);
        let within = EnclosingBlock::at(tree, self.sources.text(name.file), offset);
        match tree::item_from(within.block, offset)? {
            Item::Statement(statement) if statement.head_span.touches(offset) => Some(statement),
            _ => None,
        }
    }

    pub(crate) fn tick_rate(&self) -> u32 {
        self.blueprint().tick_rate.max(1)
    }

    pub(crate) fn clock(&self) -> Clock {
        Clock::new(self.tick_rate())
    }

    pub(crate) fn playable(&self) -> Option<&PlayableLevel> {
        let make = || PlayableLevel::new(&self.sources, &self.compilation);
        self.playable.get_or_init(make).as_ref()
    }
}

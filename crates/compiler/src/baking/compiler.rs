//! The whole pipeline in one call: decode, load the imports, compile and bake.

use std::fmt;
use std::ops::ControlFlow;
use std::path::Path;

use super::baker::{Baker, PointFilter};
use super::text::{TextError, decode_text};
use super::{Files, VolumeReport};
use crate::internal::{ImportCache, Overrides, refused};
use crate::{Code, Compilation, FileId, Sources, Span, compile};

/// Compiles a level and bakes its volumes, with imports and meshes supplied by [`Files`].
///
/// It needs the `bake` feature, and a volume with a `geometry` needs the `mesh` feature. It uses no
/// disk and no clock. Bakes run on rayon's thread pool, or on the calling thread where there are no
/// threads, as on wasm32. The level is the same as `wave build` makes from the same files.
///
/// ```
/// use wavesmith_compiler::{Compiler, MemoryFiles};
///
/// let mut files = MemoryFiles::new();
/// files.insert("levels/ponds.wave", "volume pond { box: (0, 0)..(40, 40), spacing: 5 }");
///
/// let text = "import \"ponds.wave\"\nspawn 3 frog { spots: pond }";
/// let output = Compiler::new().compile("levels/marsh.wave", text, &mut files);
/// assert!(output.compilation.level.is_some());
/// assert_eq!(output.volumes[0].to_string(), "kept all 64 points");
/// ```
///
/// A compiler caches the meshes and points of the last level that it compiled, and the imports of the
/// last few. Keep one for a level that is being edited, and only the volumes that changed are baked
/// again. Keep one for a campaign, and a shared import is parsed once.
#[derive(Default)]
pub struct Compiler {
    baker: Baker,
    imports: ImportCache,
    overrides: Overrides,
}

/// The result of [`Compiler::compile`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CompileOutput {
    /// The root file and its imports, which the diagnostics point into.
    pub sources: Sources,
    /// The level and the diagnostics. There is a level unless there is an error.
    pub compilation: Compilation,
    /// A report for each volume that was baked without an error.
    pub volumes: Vec<VolumeReport>,
}

impl Compiler {
    /// Creates a compiler with an empty cache.
    pub fn new() -> Self {
        Self::default()
    }

    /// Creates a compiler that shares its imports with others, such as those on other threads.
    #[doc(hidden)]
    pub fn sharing(imports: ImportCache, overrides: Overrides) -> Self {
        Self {
            baker: Baker::default(),
            imports,
            overrides,
        }
    }

    /// Replaces the value of a top-level constant in every level that it compiles from now on: see
    /// [`Sources::set_constant`].
    ///
    /// ```
    /// use wavesmith_compiler::{Compiler, MemoryFiles};
    ///
    /// let mut compiler = Compiler::new();
    /// compiler.set_constant("gap", 5);
    /// let output = compiler.compile("cave.wave", "const gap: 2s", &mut MemoryFiles::new());
    /// assert_eq!(output.compilation.diagnostics[0].message, "`gap` is a duration, but `5` is a number");
    /// ```
    pub fn set_constant(&mut self, name: &str, value: impl fmt::Display) {
        self.overrides.set(name, &value.to_string());
    }

    /// Compiles `source` as the file at `path`, and bakes its volumes.
    ///
    /// `path` names the file in diagnostics, and its folder is where the paths that it writes start
    /// from. `files` need not contain it. Source files may be UTF-8 or UTF-16, with or without a
    /// byte-order mark. Every failure is a diagnostic, including a file that is missing or damaged.
    #[must_use]
    pub fn compile(
        &mut self,
        path: &str,
        source: impl AsRef<[u8]>,
        files: &mut dyn Files,
    ) -> CompileOutput {
        self.compile_with(path, source.as_ref(), files, None, &|_, _| ())
    }

    /// As [`compile`](Self::compile), with a filter for baked points. `progress` receives the number
    /// of cells baked so far and the total.
    #[doc(hidden)]
    pub fn compile_with(
        &mut self,
        path: &str,
        source: &[u8],
        files: &mut dyn Files,
        filter: Option<PointFilter<'_>>,
        progress: &(dyn Fn(u64, u64) + Sync),
    ) -> CompileOutput {
        let mut sources = match decode_text(source) {
            Ok(text) => files.load_sources(path, text, &self.imports),
            Err(error) => return not_text(path, error),
        };
        self.overrides.apply(&mut sources);
        let mut compilation = compile(&sources);
        let volumes = self.baker.bake_filtered(
            &sources,
            &mut compilation,
            &mut |path: &Path| files.read_mesh(path),
            filter,
            &|done, total| {
                progress(done, total);
                ControlFlow::Continue(())
            },
        );
        CompileOutput {
            sources,
            compilation,
            volumes: volumes.unwrap_or_default(),
        }
    }
}

impl fmt::Debug for Compiler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Compiler").finish_non_exhaustive()
    }
}

/// Uses the text before the invalid byte as the source, so that the diagnostic has a place to point at.
fn not_text(path: &str, error: TextError) -> CompileOutput {
    let text = format!("{}{}", error.valid_prefix, char::REPLACEMENT_CHARACTER);
    let location = FileId::ROOT.at(Span::new(error.valid_prefix.len(), text.len()));
    CompileOutput {
        sources: Sources::new(path, text),
        compilation: refused(Code::NotText.error(location, error.cause)),
        volumes: Vec::new(),
    }
}

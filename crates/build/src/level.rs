//! Compiles one file to a level, with all diagnostics rendered as one error.

use std::fmt;
use std::path::Path;

use wavesmith::Level;
use wavesmith_compiler::internal::baking::PointFilter;
use wavesmith_compiler::{Compiler, Format, render_all};

use crate::Options;
use crate::compile::DiskFiles;
use crate::internal::Inputs;

/// Why a file gave no level: it cannot be read, or it has errors. It displays as `wave check`
/// prints it, without colour.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("{text}")]
pub struct CompileError {
    text: String,
}

/// `unwrap`, and a `main` that returns this error, show the report and not one line of escapes.
impl fmt::Debug for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{}", self.text)
    }
}

/// Compiles the `.wave` file at `path`, with its imports, and bakes its volumes. Warnings are not
/// reported.
///
/// ```
/// let error = wavesmith_build::compile_file("levels/gone.wave").unwrap_err();
/// assert!(error.to_string().contains("there is no such file"));
/// ```
///
/// # Errors
///
/// If the file cannot be read, or has errors.
pub fn compile_file(path: impl AsRef<Path>) -> Result<Level, CompileError> {
    Options::new().compile_file(path)
}

/// As [`compile_file`], but its volumes keep only the points that `keeps` accepts.
///
/// `keeps` gets a volume's name and a point in the game's units, once the point has passed every other
/// test. It is called from several threads and in no set order, so its answer must depend on those
/// two alone.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("lake.wave");
/// std::fs::write(&path, "volume lake { box: (0, 0)..(30, 10), spacing: 10 }")?;
/// let level = wavesmith_build::compile_file_keeping(&path, |_volume, [x, _, _]| x < 20)?;
///
/// let lake = level.spots(level.spot_set("lake")?).unwrap();
/// assert_eq!(lake.points, [[5, 5, 0], [15, 5, 0]]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the file cannot be read or has errors, or a volume is left with no point.
pub fn compile_file_keeping(
    path: impl AsRef<Path>,
    keeps: impl Fn(&str, [i32; 3]) -> bool + Sync,
) -> Result<Level, CompileError> {
    Options::new().compile_file_keeping(path, keeps)
}

/// Adds every file that it asks for to `inputs`.
pub(crate) fn compile_level(
    path: &Path,
    compiler: &mut Compiler,
    filter: Option<PointFilter<'_>>,
    inputs: &mut Inputs,
) -> Result<Level, CompileError> {
    let bytes = inputs.read_source(path).map_err(|error| CompileError {
        text: error.rendered(),
    })?;
    let compiled = DiskFiles::new(path, inputs).compile(compiler, &bytes, filter, &|_, _| ());
    let (diagnostics, plain) = (
        compiled.compilation.diagnostics,
        Format::Human { colour: false },
    );
    compiled.compilation.level.ok_or_else(|| CompileError {
        text: render_all(&diagnostics, &compiled.sources, plain),
    })
}

//! The crate's entry points, with settings.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use wavesmith::Level;
use wavesmith_compiler::Compiler;
use wavesmith_compiler::internal::{ImportCache, Overrides};

use crate::internal::Inputs;
use crate::level::compile_level;
use crate::{CompileError, LiveLevel, script};

/// Compiles with other values for some constants, as `--set` does. So one set of files gives every difficulty:
///
/// ```no_run
/// // In the `main` of build.rs:
/// use wavesmith_build::Options;
///
/// for (module, toughness) in [("easy", 0.75), ("normal", 1.0), ("hard", 1.5)] {
///     Options::new().set_constant("toughness", toughness).module(module).compile_folder("levels");
/// }
/// ```
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(crate) overrides: Overrides,
    pub(crate) module: Option<String>,
}

impl Options {
    /// Options that change nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces the value of a top-level constant, imported or not. `value` is written as in a file, such as `1.5` or
    /// `"2s"`, and must have the same unit as the value that it replaces.
    ///
    /// It is an error if a file has no such constant, or if no file of a folder has.
    #[must_use]
    pub fn set_constant(mut self, name: &str, value: impl Display) -> Self {
        self.overrides.set(name, &value.to_string());
        self
    }

    /// Makes [`compile_folder`](Self::compile_folder) write `NAME.rs`, in place of a file named after the folder.
    #[must_use]
    pub fn module(mut self, name: impl Into<String>) -> Self {
        self.module = Some(name.into());
        self
    }

    /// As [`compile_folder`](crate::compile_folder).
    pub fn compile_folder(&self, folder: impl AsRef<Path>) {
        script::run(folder.as_ref(), self);
    }

    /// As [`compile_file`](crate::compile_file).
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("arena.wave");
    /// std::fs::write(&path, "const limit: 20, cap: limit, spawn 50 grunt")?;
    /// let level = wavesmith_build::Options::new().set_constant("limit", 35).compile_file(&path)?;
    /// assert_eq!(level.schedule().cap, 35);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or has errors.
    pub fn compile_file(&self, path: impl AsRef<Path>) -> Result<Level, CompileError> {
        compile_level(
            path.as_ref(),
            &mut self.compiler(),
            None,
            &mut Inputs::default(),
        )
    }

    /// As [`compile_file_keeping`](crate::compile_file_keeping).
    ///
    /// # Errors
    ///
    /// If the file cannot be read or has errors, or a volume is left with no point.
    pub fn compile_file_keeping(
        &self,
        path: impl AsRef<Path>,
        keeps: impl Fn(&str, [i32; 3]) -> bool + Sync,
    ) -> Result<Level, CompileError> {
        compile_level(
            path.as_ref(),
            &mut self.compiler(),
            Some(&keeps),
            &mut Inputs::default(),
        )
    }

    /// As [`LiveLevel::new`].
    pub fn live_level(&self, path: impl Into<PathBuf>) -> LiveLevel {
        LiveLevel::with_compiler(path.into(), self.compiler())
    }

    fn compiler(&self) -> Compiler {
        Compiler::sharing(ImportCache::default(), self.overrides.clone())
    }
}

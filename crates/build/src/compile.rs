//! Runs the compiler with the disk as its source of files.

use std::path::Path;

use wavesmith_compiler::internal::baking::{PointFilter, decode_import};
use wavesmith_compiler::internal::{ImportCache, check_letter_case};
use wavesmith_compiler::{CompileOutput, Compiler, Files, Sources};

use crate::imports::load_sources_with;
use crate::internal::{Batch, Inputs, with_capitals_on_disk};

/// Compiles `bytes` as if they were the file at `path`, which need not exist. An import that
/// cannot be read is one of its diagnostics.
pub fn compile_bytes(path: &Path, bytes: &[u8]) -> CompileOutput {
    Batch::default().compile(path, bytes, &|_, _| ())
}

/// The files of one level on disk. Every file that is asked for is added to `inputs`.
pub(crate) struct DiskFiles<'a> {
    /// Kept as a path because the compiler's name for it loses any bytes that are not UTF-8.
    root: &'a Path,
    inputs: &'a mut Inputs,
}

impl<'a> DiskFiles<'a> {
    pub(crate) fn new(root: &'a Path, inputs: &'a mut Inputs) -> Self {
        Self { root, inputs }
    }

    /// As [`compile`](Self::compile), and also plays the level in search of softlocks. It is for callers that
    /// show warnings.
    pub(crate) fn check(
        self,
        compiler: &mut Compiler,
        source: &[u8],
        progress: &(dyn Fn(u64, u64) + Sync),
    ) -> CompileOutput {
        let mut output = self.compile(compiler, source, None, progress);
        wavesmith_sim::check_softlocks(&output.sources, &mut output.compilation);
        output
    }

    /// Compiles `source` as the root file.
    pub(crate) fn compile(
        mut self,
        compiler: &mut Compiler,
        source: &[u8],
        filter: Option<PointFilter<'_>>,
        progress: &(dyn Fn(u64, u64) + Sync),
    ) -> CompileOutput {
        let name = self.root.display().to_string();
        let mut output = compiler.compile_with(&name, source, &mut self, filter, progress);
        let sources = &output.sources;
        check_letter_case(sources, &mut output.compilation, |file, written| {
            with_capitals_on_disk(sources.name(file).as_ref(), written)
        });
        output
    }
}

impl Files for DiskFiles<'_> {
    fn read(&mut self, path: &str) -> Result<Vec<u8>, String> {
        self.inputs.read(path.as_ref())
    }

    fn load_sources(&mut self, _name: &str, text: String, cache: &ImportCache) -> Sources {
        load_sources_with(self.root, text, cache, |path, _| {
            decode_import(self.inputs.read(path))
        })
    }

    fn read_mesh(&mut self, path: &Path) -> Result<Vec<u8>, String> {
        self.inputs.read(path)
    }
}

//! Builds sources to assets on disk.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;
use wavesmith_compiler::{CompileOutput, Compiler};

use crate::compile::DiskFiles;
use crate::find::canonical_path;
use crate::internal::{AssetFormat, Error, Inputs};
use crate::record::Record;
use crate::write::write_if_different;

/// Builds assets, several at a time, and skips those that are up to date.
#[derive(Clone, Debug)]
pub struct Builder {
    format: AssetFormat,
    cache: Option<PathBuf>,
}

/// The result of building one source.
#[derive(Debug)]
#[non_exhaustive]
pub struct Built {
    /// What the asset depends on.
    pub inputs: Inputs,
    /// What the compiler found. `None` if the asset was up to date, or the source could not be read.
    pub compiled: Option<CompileOutput>,
    /// Why the source could not be read, or the asset written.
    pub error: Option<Error>,
}

impl Built {
    /// Whether the asset on disk matches the current source.
    pub fn succeeded(&self) -> bool {
        let has_level = |compiled: &CompileOutput| compiled.compilation.level.is_some();
        self.error.is_none() && self.compiled.as_ref().is_none_or(has_level)
    }
}

impl Builder {
    /// `cache` is a folder for records of what each asset was built from. Without one, every source
    /// is compiled.
    pub fn new(format: AssetFormat, cache: Option<PathBuf>) -> Self {
        Self { format, cache }
    }

    /// Builds each source to the asset that it is paired with, and returns results in that order.
    /// `progress` is told how much is done, and how much there is.
    ///
    /// An asset is replaced in one step, and only if its bytes change. A source with errors leaves
    /// its asset as it was.
    pub fn build(
        &self,
        jobs: &[(PathBuf, PathBuf)],
        progress: &(dyn Fn(u64, u64) + Sync),
    ) -> Vec<Built> {
        const STEPS_PER_JOB: u64 = 1000;
        let done = AtomicU64::new(0);
        let build = |(source, output): &(PathBuf, PathBuf)| {
            let own = AtomicU64::new(0);
            let advance = |part: u64, whole: u64| {
                let steps = part * STEPS_PER_JOB / whole.max(1);
                let gain = steps.saturating_sub(own.fetch_max(steps, Ordering::Relaxed));
                let before = done.fetch_add(gain, Ordering::Relaxed);
                progress(before + gain, jobs.len() as u64 * STEPS_PER_JOB);
            };
            let mut built = Built {
                inputs: Inputs::default(),
                compiled: None,
                error: None,
            };
            built.error = self.build_one(source, output, &mut built, &advance).err();
            advance(1, 1);
            built
        };
        jobs.par_iter().map(build).collect()
    }

    fn build_one(
        &self,
        source: &Path,
        output: &Path,
        built: &mut Built,
        progress: &(dyn Fn(u64, u64) + Sync),
    ) -> Result<(), Error> {
        let cache = self.cache.as_deref();
        let record = cache.and_then(|cache| Record::new(cache, source, output, self.format));
        if let Some(inputs) = record.as_ref().and_then(Record::unchanged_inputs) {
            built.inputs = inputs;
            return Ok(());
        }

        let inputs = &mut built.inputs;
        let bytes = inputs.read_source(source)?;
        let compiled =
            DiskFiles::new(source, inputs).compile(&mut Compiler::new(), &bytes, None, progress);
        let compilation = &built.compiled.insert(compiled).compilation;
        let Some(level) = &compilation.level else {
            return Ok(());
        };
        let target = canonical_path(output);
        if inputs.paths().any(|input| canonical_path(input) == target) {
            let output = output.to_owned();
            return Err(Error::OutputIsSource { output });
        }
        let asset = self.format.encode(level);
        write_if_different(output, &asset)?;
        // A level with warnings is compiled each time, so that they are shown again.
        if let Some(record) = record.filter(|_| compilation.diagnostics.is_empty()) {
            record.write(&asset, inputs);
        }
        Ok(())
    }
}

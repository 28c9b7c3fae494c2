//! Builds sources to assets on disk.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use wavesmith_compiler::internal::Overrides;

use crate::batch::{in_pool, pool_for_writing};
use crate::compile::DiskFiles;
use crate::find::canonical_path;
use crate::internal::{AssetFormat, Batch, Error, Findings, Inputs};
use crate::record::Record;
use crate::write::{folder_of, remove_leftovers, write_if_different};

/// Builds assets, several at a time, and skips those that are up to date.
#[derive(Clone, Debug)]
pub struct Builder {
    format: AssetFormat,
    cache: Option<PathBuf>,
    overrides: Overrides,
}

/// The result of building one source.
#[derive(Debug)]
#[non_exhaustive]
pub struct Built {
    /// What the asset depends on.
    pub inputs: Inputs,
    /// What the compiler found. `None` if the asset was up to date, or the source could not be read.
    pub compiled: Option<Findings>,
    /// Why the source could not be read, or the asset written.
    pub error: Option<Error>,
}

impl Built {
    /// Whether the asset on disk matches the current source.
    pub fn succeeded(&self) -> bool {
        self.error.is_none() && self.compiled.as_ref().is_none_or(|it| it.has_level)
    }
}

impl Builder {
    /// `cache` is a folder for records of what each asset was built from. Without one, every source
    /// is compiled.
    pub fn new(format: AssetFormat, cache: Option<PathBuf>, overrides: Overrides) -> Self {
        Self {
            format,
            cache,
            overrides,
        }
    }

    /// Builds each source to the asset that it is paired with, and hands the results to `finish` in that order.
    /// `progress` is told how much is done, and how much there is.
    ///
    /// An asset is replaced in one step, and only if its bytes change. A source with errors leaves
    /// its asset as it was.
    pub fn build(
        &self,
        jobs: &[(PathBuf, PathBuf)],
        progress: &(dyn Fn(u64, u64) + Sync),
        finish: impl FnMut(&(PathBuf, PathBuf), Built),
    ) {
        let folders: BTreeSet<_> = jobs.iter().map(|(_, output)| folder_of(output)).collect();
        folders.into_iter().for_each(remove_leftovers);
        let sources = jobs.iter().map(|(source, _)| source.as_path());
        let batch = Batch::new(self.overrides.clone(), sources);
        let build = |(source, output): &(PathBuf, PathBuf),
                     progress: &(dyn Fn(u64, u64) + Sync)| {
            let mut built = Built {
                inputs: Inputs::default(),
                compiled: None,
                error: None,
            };
            built.error = self
                .build_one(&batch, source, output, &mut built, progress)
                .err();
            built
        };
        in_pool(pool_for_writing(jobs.len()), jobs, progress, build, finish);
    }

    fn build_one(
        &self,
        batch: &Batch,
        source: &Path,
        output: &Path,
        built: &mut Built,
        progress: &(dyn Fn(u64, u64) + Sync),
    ) -> Result<(), Error> {
        // A record cannot tell that the constant was removed from the one other file that had it.
        let cache = self
            .cache
            .as_deref()
            .filter(|_| batch.overrides.are_all_declared());
        let record = cache
            .and_then(|cache| Record::new(cache, source, output, self.format, &self.overrides));
        if let Some(inputs) = record.as_ref().and_then(Record::unchanged_inputs) {
            built.inputs = inputs;
            return Ok(());
        }

        let inputs = &mut built.inputs;
        let bytes = inputs.read_source(source)?;
        let compiled =
            DiskFiles::new(source, inputs).check(&mut batch.compiler(), &bytes, progress);
        let level = compiled.compilation.level.clone();
        let findings = built.compiled.insert(compiled.into());
        let Some(level) = &level else {
            return Ok(());
        };
        let is_input = || {
            let target = canonical_path(output);
            inputs.paths().any(|input| canonical_path(input) == target)
        };
        if output.exists() && is_input() {
            let output = output.to_owned();
            return Err(Error::OutputIsSource { output });
        }
        let asset = self.format.encode(level);
        write_if_different(output, &asset)?;
        // A level with warnings is compiled each time, so that they are shown again.
        if let Some(record) = record.filter(|_| findings.diagnostics.is_empty()) {
            record.write(&asset, inputs);
        }
        Ok(())
    }
}

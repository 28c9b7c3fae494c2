//! Compiles many levels with shared imports and settings, in memory that does not grow with their number.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use wavesmith_compiler::internal::baking::decode_text;
use wavesmith_compiler::internal::{ImportCache, Overrides};
use wavesmith_compiler::{CompileOutput, Compiler, Diagnostic, Sources, VolumeReport};

use crate::compile::DiskFiles;
use crate::internal::{Inputs, load_sources, read_input};

/// How many results each thread works out before they are handed over.
const CHUNK_PER_THREAD: usize = 32;
const MAX_SPARE_THREADS: usize = 8;

/// What the levels of one command or build script have in common.
#[derive(Clone, Debug, Default)]
pub struct Batch {
    imports: ImportCache,
    pub(crate) overrides: Overrides,
}

/// What there is to show about a level that was compiled. Unlike a [`CompileOutput`], it is small.
#[derive(Debug)]
#[non_exhaustive]
pub struct Findings {
    /// The texts that the rest points into.
    pub sources: Sources,
    /// The errors and warnings.
    pub diagnostics: Vec<Diagnostic>,
    /// A report for each volume that was baked.
    pub volumes: Vec<VolumeReport>,
    /// Whether there was a level.
    pub has_level: bool,
}

impl From<CompileOutput> for Findings {
    fn from(output: CompileOutput) -> Self {
        Self {
            has_level: output.compilation.level.is_some(),
            sources: output.sources,
            diagnostics: output.compilation.diagnostics,
            volumes: output.volumes,
        }
    }
}

impl Batch {
    /// Prepares to compile `sources`. A constant of `overrides` need only be in one of them. If it is in none, each
    /// of them gets an error, so nothing is built with a misspelt name.
    pub fn new<'a>(mut overrides: Overrides, sources: impl IntoIterator<Item = &'a Path>) -> Self {
        let imports = ImportCache::default();
        for path in sources {
            if overrides.are_all_declared() {
                break;
            }
            // This passes over pipes, which can be read only once.
            if let Some(text) = read_input(path)
                .ok()
                .and_then(|bytes| decode_text(&bytes).ok())
            {
                overrides.note_declarations(&load_sources(path, text, &imports, |_| None));
            }
        }
        Self { imports, overrides }
    }

    /// Compiles `bytes` as if they were the file at `path`, which need not exist. `progress` receives the number of
    /// cells baked so far and the total.
    pub fn compile(
        &self,
        path: &Path,
        bytes: &[u8],
        progress: &(dyn Fn(u64, u64) + Sync),
    ) -> CompileOutput {
        DiskFiles::new(path, &mut Inputs::default()).check(&mut self.compiler(), bytes, progress)
    }

    /// As [`compile`](Self::compile), with a [`compiler`](Self::compiler) that is kept from call to call, so that
    /// volumes which have not changed are not baked again.
    pub fn compile_again(compiler: &mut Compiler, path: &Path, bytes: &[u8]) -> CompileOutput {
        DiskFiles::new(path, &mut Inputs::default()).compile(compiler, bytes, None, &|_, _| ())
    }

    /// A compiler with the batch's constants and imports.
    pub fn compiler(&self) -> Compiler {
        Compiler::sharing(self.imports.clone(), self.overrides.clone())
    }
}

/// Does `work` on several items at a time, and hands the results to `finish` in the order of the items.
///
/// `work` gets a function to tell how much of its item is done and how much there is, and `progress` is told the same
/// of all items together.
pub fn in_parallel<T: Sync, R: Send>(
    items: &[T],
    progress: &(dyn Fn(u64, u64) + Sync),
    work: impl Fn(&T, &(dyn Fn(u64, u64) + Sync)) -> R + Sync,
    finish: impl FnMut(&T, R),
) {
    in_pool(None, items, progress, work, finish);
}

/// A pool with spare threads, which compile while others wait for the disk. `None` if there are too few `jobs` for
/// that to matter, or if the system has no more threads to give.
pub(crate) fn pool_for_writing(jobs: usize) -> Option<ThreadPool> {
    let threads = rayon::current_num_threads();
    let pool = ThreadPoolBuilder::new().num_threads(threads + threads.min(MAX_SPARE_THREADS));
    (jobs > CHUNK_PER_THREAD).then(|| pool.build().ok())?
}

/// As [`in_parallel`], on `pool` if there is one.
pub(crate) fn in_pool<T: Sync, R: Send>(
    pool: Option<ThreadPool>,
    items: &[T],
    progress: &(dyn Fn(u64, u64) + Sync),
    work: impl Fn(&T, &(dyn Fn(u64, u64) + Sync)) -> R + Sync,
    mut finish: impl FnMut(&T, R),
) {
    const STEPS_PER_ITEM: u64 = 1000;
    let done = AtomicU64::new(0);
    let run = |item| {
        let own = AtomicU64::new(0);
        let advance = |part: u64, whole: u64| {
            let steps = part * STEPS_PER_ITEM / whole.max(1);
            let gain = steps.saturating_sub(own.fetch_max(steps, Ordering::Relaxed));
            let before = done.fetch_add(gain, Ordering::Relaxed);
            progress(before + gain, items.len() as u64 * STEPS_PER_ITEM);
        };
        let result = work(item, &advance);
        advance(1, 1);
        result
    };
    for chunk in items.chunks(CHUNK_PER_THREAD * rayon::current_num_threads()) {
        let run_all = || chunk.par_iter().map(run).collect();
        let results: Vec<_> = pool.as_ref().map_or_else(run_all, |it| it.install(run_all));
        chunk
            .iter()
            .zip(results)
            .for_each(|(item, result)| finish(item, result));
    }
}

//! Compiling a file, with its imports read from disk.

use std::ops::ControlFlow;
use std::path::Path;

use wavesmith_compiler::internal::refused;
use wavesmith_compiler::{Compilation, Diagnostic, FileId, Sources, Span, compile};

use crate::imports::{as_text, gather};
use crate::internal::{Baker, Bakes, Inputs, TextError, decode_text};

/// A file's texts, and what the compiler made of them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Compiled {
    /// The file and its imports, which diagnostics point into.
    pub sources: Sources,
    /// The level, or why there is none.
    pub compilation: Compilation,
    /// What its volumes kept.
    pub bakes: Bakes,
}

/// Compiles `bytes` as if they were the file at `path`, which need not exist. An import that
/// cannot be read is one of its diagnostics.
pub fn compile_bytes(path: &Path, bytes: &[u8]) -> Compiled {
    compile_bytes_with_progress(path, bytes, &|_, _| ())
}

/// The same, and tells `progress` how many of the volumes' cells are baked and how many there are.
pub fn compile_bytes_with_progress(
    path: &Path,
    bytes: &[u8],
    progress: &(dyn Fn(u64, u64) + Sync),
) -> Compiled {
    let (mut baker, mut inputs) = (Baker::default(), Inputs::default());
    compile_with(path, bytes, &mut baker, &mut inputs, progress)
}

/// Adds the imports and meshes that it asks for to `inputs`.
pub(crate) fn compile_with(
    path: &Path,
    bytes: &[u8],
    baker: &mut Baker<'_>,
    inputs: &mut Inputs,
    progress: &(dyn Fn(u64, u64) + Sync),
) -> Compiled {
    let name = path.display().to_string();
    match decode_text(bytes) {
        Ok(text) => {
            let sources = gather(path, text, |path, _| as_text(inputs.read(path)));
            let mut compilation = compile(&sources);
            let read = |path: &Path| inputs.read(path);
            let bakes = baker.bake(&sources, &mut compilation, read, &|done, cells| {
                progress(done, cells);
                ControlFlow::Continue(())
            });
            Compiled {
                sources,
                compilation,
                bakes: bakes.unwrap_or_default(),
            }
        }
        Err(error) => unreadable(name, error),
    }
}

/// The text up to the fault stands in for the file, so that the error can point into it.
fn unreadable(
    name: String,
    TextError {
        cause, readable, ..
    }: TextError,
) -> Compiled {
    let text = format!("{readable}{}", char::REPLACEMENT_CHARACTER);
    let fault = FileId::ROOT.at(Span::new(readable.len(), text.len()));
    let compilation = refused(Diagnostic::error("not-text", fault, cause));
    Compiled {
        sources: Sources::new(name, text),
        compilation,
        bakes: Bakes::default(),
    }
}

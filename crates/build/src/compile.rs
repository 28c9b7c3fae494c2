//! Compiling a file, with its imports read from disk.

use std::collections::HashMap;
use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use wavesmith_compiler::internal::refused;
use wavesmith_compiler::{Compilation, Diagnostic, FileId, Import, Sources, Span, compile};

use crate::error::cause;
use crate::find::identity;
use crate::{Baker, Bakes, Error, Inputs, TextError, decode_text, read_file};

/// A file's texts, and what the compiler made of them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Compiled {
    /// The file and its imports, which diagnostics point into.
    pub sources: Sources,
    /// The level, or why there is none.
    pub compilation: Compilation,
    /// What its volumes kept, and the mesh files that it depends on.
    pub bakes: Bakes,
}

/// Compiles the file at `path`. An import that cannot be read is one of its diagnostics.
pub fn compile_file(path: &Path) -> Result<Compiled, Error> {
    Ok(compile_bytes(path, &read_file(path)?))
}

/// Compiles `bytes` as if they were the file at `path`, which need not exist.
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
    baker: &mut Baker,
    inputs: &mut Inputs,
    progress: &(dyn Fn(u64, u64) + Sync),
) -> Compiled {
    let name = path.display().to_string();
    match decode_text(bytes) {
        Ok(text) => {
            let sources = gather(path, text, |path, _| as_text(inputs.read(path)));
            let mut compilation = compile(&sources);
            let read = |path: &Path| inputs.read(path);
            let bakes = baker.bake_with(&sources, &mut compilation, read, &|done, cells| {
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

/// Gathers the imports of `text`, as if it were the file at `root`. An editor can stand in for the disk:
/// `unsaved` is asked for each file first, by its path without links.
///
/// Files are told apart as the system does it, so that one reached through a link counts once, and
/// `..` from a linked folder leads where a shell would go.
pub fn load_sources(
    root: &Path,
    text: String,
    mut unsaved: impl FnMut(&Path) -> Option<String>,
) -> Sources {
    gather(root, text, |path, file| {
        unsaved(file).map_or_else(|| as_text(read_input(path)), Ok)
    })
}

/// `read` gets each import's path, and the same without links.
fn gather(
    root: &Path,
    text: String,
    mut read: impl FnMut(&Path, &Path) -> Result<String, String>,
) -> Sources {
    let mut sources = Sources::new(root.display().to_string(), text);
    let root_name = sources.name(FileId::ROOT).to_owned();
    let mut names = HashMap::from([(identity(root), root_name.clone())]);
    let mut paths = HashMap::from([(root_name, root.to_owned())]);
    while let Some(mut import) = sources.next_import() {
        let path = locate(&import, &paths[sources.name(import.location.file)]);
        let file = identity(&path);
        if file.exists() && identity(import.path.as_ref()) != file {
            import.path = file.display().to_string();
        }
        let text = read(&path, &file);
        import.path = names.entry(file).or_insert(import.path).clone();
        paths.entry(import.path.clone()).or_insert(path);
        sources.provide(import, text);
    }
    sources
}

fn locate(import: &Import, importer: &Path) -> PathBuf {
    importer
        .parent()
        .unwrap_or(importer)
        .join(import.written.replace('\\', "/"))
}

fn as_text(bytes: Result<Vec<u8>, String>) -> Result<String, String> {
    decode_text(&bytes?).map_err(|error| error.to_string())
}

/// A file that a level names, or words that say why it cannot be had.
pub fn read_input(path: &Path) -> Result<Vec<u8>, String> {
    // Opening a pipe or a device could wait for ever.
    if fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir()) {
        return Err("it is not an ordinary file".to_owned());
    }
    match read_file(path) {
        Ok(bytes) => Ok(bytes),
        Err(Error::Read { source, .. }) => Err(cause(&source)),
        Err(other) => Err(other.to_string()),
    }
}

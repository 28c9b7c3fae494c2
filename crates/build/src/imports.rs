//! Reading a file's imports from disk.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use wavesmith_compiler::internal::baking::decode_import;
use wavesmith_compiler::internal::{ImportCache, sources_with_cache};
use wavesmith_compiler::{FileId, Import, Sources};

use crate::find::canonical_path;
use crate::internal::read_input;
use crate::spelling::as_on_disk;

/// Gathers the imports of `text`, as if it were the file at `root`. An editor can supply open buffers:
/// `unsaved` is asked for each file first, by its path without links.
///
/// Files are told apart as the system does it, so that one reached through a link counts once, and
/// `..` from a linked folder leads where a shell would go.
pub fn load_sources(
    root: &Path,
    text: String,
    cache: &ImportCache,
    mut unsaved: impl FnMut(&Path) -> Option<String>,
) -> Sources {
    load_sources_with(root, text, cache, |path, file| {
        unsaved(file).map_or_else(|| decode_import(read_input(path)), Ok)
    })
}

/// `read` gets each import's path, and the same without links.
pub(crate) fn load_sources_with(
    root: &Path,
    text: String,
    cache: &ImportCache,
    mut read: impl FnMut(&Path, &Path) -> Result<String, String>,
) -> Sources {
    let mut sources = sources_with_cache(root.display().to_string(), text, cache);
    let root_name = sources.name(FileId::ROOT).to_owned();
    let mut names = HashMap::from([(canonical_path(root), root_name.clone())]);
    let mut paths = HashMap::from([(root_name, root.to_owned())]);
    while let Some(mut import) = sources.next_import() {
        let path = locate(&import, &paths[sources.name(import.location.file)]);
        let file = canonical_path(&path);
        let named = Path::new(&import.path);
        if named != file && file.exists() && canonical_path(named) != file {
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
    let folder = importer.parent().unwrap_or(importer);
    as_on_disk(&folder.join(import.written.replace('\\', "/")))
}

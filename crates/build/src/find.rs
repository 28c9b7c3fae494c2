//! Finds the source files under the paths that a user names.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::internal::Error;

/// A source file, and its place under the path that was named.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SourceFile {
    /// Where to read it.
    pub path: PathBuf,
    /// Its path from the folder that was named; for a file named itself, its file name.
    pub relative: PathBuf,
}

impl SourceFile {
    /// A source that was found some other way.
    pub fn new(path: impl Into<PathBuf>, relative: impl Into<PathBuf>) -> Self {
        Self {
            path: path.into(),
            relative: relative.into(),
        }
    }
}

/// Lists the sources under `paths`, each once.
///
/// A file counts whatever it is called. A folder gives the `.wave` files (in any letter case) at any
/// depth, sorted by name, and must have one. Names that start with a dot are skipped, since those
/// are editors' locks and version control. Links are followed, but no folder is entered twice.
///
/// What cannot be read, such as a broken link or one of several paths, is listed all the same. It then
/// fails when it is read, and stops no other source.
pub fn find_sources(paths: &[impl AsRef<Path>]) -> Result<Vec<SourceFile>, Error> {
    let mut sources = Vec::new();
    for path in paths.iter().map(AsRef::as_ref) {
        if paths.len() == 1 {
            fs::metadata(path).map_err(|error| Error::read(path, error))?;
        }
        if path.is_dir() {
            sources.extend(search(path)?);
        } else {
            let relative = path.file_name().unwrap_or_default().into();
            sources.push(SourceFile {
                path: path.to_owned(),
                relative,
            });
        }
    }
    let mut seen = HashSet::new();
    sources.retain(|source| seen.insert(canonical_path(&source.path)));
    Ok(sources)
}

fn search(folder: &Path) -> Result<Vec<SourceFile>, Error> {
    let mut entered = HashSet::new();
    let walk = WalkDir::new(folder)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| {
            let hidden = entry.depth() > 0 && is_hidden(entry.path());
            !hidden && (!entry.file_type().is_dir() || entered.insert(canonical_path(entry.path())))
        });
    let mut sources = Vec::new();
    for entry in walk {
        let path = match entry {
            Ok(entry) if entry.file_type().is_file() && has_source_extension(entry.path()) => {
                entry.into_path()
            }
            Ok(_) => continue,
            Err(error) => {
                let path = error.path().unwrap_or(folder).to_owned();
                // A broken link matters only if it was meant to be a level.
                let harmless =
                    path.is_symlink() && (is_hidden(&path) || !has_source_extension(&path));
                match error.into_io_error() {
                    Some(error) if path == folder => return Err(Error::read(folder, error)),
                    Some(_) if !harmless => path,
                    _ => continue,
                }
            }
        };
        let relative = path.strip_prefix(folder).unwrap_or(&path).to_owned();
        sources.push(SourceFile { path, relative });
    }
    if sources.is_empty() {
        return Err(Error::NoSources {
            folder: folder.to_owned(),
        });
    }
    Ok(sources)
}

fn is_hidden(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

pub(crate) fn has_source_extension(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("wave"))
}

/// Resolves links, so that every path to one existing file compares equal. A path that does not exist
/// is returned unchanged.
pub(crate) fn canonical_path(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

//! The `.wave` files in the editor's folders, and which of them imports which.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};
use wavesmith_syntax::parse;

use crate::disk::read_text;
use crate::inputs::FileStamp;
use crate::uri;

/// Folders that are large and hold no levels.
const SKIPPED: &[&str] = &["node_modules", "target"];

/// A folder to search, and how deep.
pub(crate) type Folder = (PathBuf, usize);

/// The files as they were on disk, by identity.
#[derive(Clone, Debug, Default)]
pub(crate) struct Project(BTreeMap<PathBuf, Saved>);

#[derive(Clone, Debug)]
struct Saved {
    /// As it was found, which is how the editor would name it.
    path: PathBuf,
    stamp: FileStamp,
    imports: Vec<PathBuf>,
}

impl Project {
    /// Searches the folders again, and reads the files that have changed.
    pub fn rescan(&self, folders: &[Folder]) -> Self {
        let found = folders.iter().flat_map(|(folder, depth)| {
            let walk = WalkDir::new(folder).max_depth(*depth).into_iter();
            walk.filter_entry(is_searched).flatten()
        });
        let paths = found
            .map(DirEntry::into_path)
            .filter(|path| is_source(path));
        let files = paths.map(|path| {
            let (identity, stamp) = (uri::identity(&path), FileStamp::of(&path));
            let imports = match self.0.get(&identity) {
                Some(known) if known.stamp == stamp => known.imports.clone(),
                _ => imports_of(&path),
            };
            (
                identity,
                Saved {
                    path,
                    stamp,
                    imports,
                },
            )
        });
        Self(files.collect())
    }

    /// Each file's identity and path.
    pub fn files(&self) -> impl Iterator<Item = (&Path, &Path)> {
        self.0
            .iter()
            .map(|(identity, saved)| (&**identity, &*saved.path))
    }

    /// The paths of the files that import any of `files`, however indirectly, by identity.
    pub fn importers<'a>(
        &'a self,
        files: impl IntoIterator<Item = &'a Path>,
    ) -> BTreeMap<PathBuf, PathBuf> {
        let mut direct: HashMap<&Path, Vec<&Path>> = HashMap::new();
        for (identity, saved) in &self.0 {
            for import in &saved.imports {
                direct.entry(import).or_default().push(identity);
            }
        }
        let (mut found, mut pending) = (BTreeSet::new(), Vec::from_iter(files));
        while let Some(file) = pending.pop() {
            let importers = direct.remove(file).unwrap_or_default();
            pending.extend(importers.into_iter().filter(|&it| found.insert(it)));
        }
        let with_path = |file: &Path| (file.to_owned(), self.0[file].path.clone());
        found.into_iter().map(with_path).collect()
    }
}

fn is_source(path: &Path) -> bool {
    path.extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("wave"))
}

fn is_searched(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    entry.depth() == 0 || !(name.starts_with('.') || SKIPPED.contains(&&*name))
}

fn imports_of(path: &Path) -> Vec<PathBuf> {
    let Some(text) = read_text(path).filter(|text| text.contains("import")) else {
        return Vec::new();
    };
    let (parsed, folder) = (parse(&text), path.parent().unwrap_or(path));
    let imports = parsed.tree.imports();
    imports
        .map(|(_, written)| uri::identity(&folder.join(written.replace('\\', "/"))))
        .collect()
}

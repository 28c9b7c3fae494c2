//! The `.wave` files in the editor's folders, and which of them imports which.

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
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

/// The files as they were on disk, by the identity of their folder and their name. A link to a file is a level of its
/// own, because its imports start from the folder of the link.
#[derive(Clone, Debug, Default)]
pub(crate) struct Project(BTreeMap<PathBuf, SavedFile>);

#[derive(Clone, Debug)]
pub(crate) struct SavedFile {
    /// As it was found, which is how the editor would name it.
    pub path: PathBuf,
    pub identity: PathBuf,
    stamp: FileStamp,
    /// As they are written. Where they lead can change while the file does not.
    written_imports: Vec<String>,
    /// The identity of each import.
    imports: Vec<PathBuf>,
}

impl Project {
    /// Searches the folders again, and reads the files that have changed.
    pub fn rescan(&self, folders: &[Folder]) -> Self {
        let mut identities = HashMap::new();
        let mut identity = |path: PathBuf| -> PathBuf {
            let known = identities.entry(path);
            known.or_insert_with_key(|it| uri::identity(it)).clone()
        };
        let mut files = BTreeMap::new();
        for path in find_sources(folders) {
            let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
                continue;
            };
            let folder = identity(folder.to_owned());
            let (key, stamp) = (folder.join(name), FileStamp::of(&path));
            let written_imports = match self.0.get(&key) {
                Some(known) if known.stamp == stamp => known.written_imports.clone(),
                _ => imports_of(&path),
            };
            let imports = written_imports.iter().map(|it| identity(folder.join(it)));
            files.entry(key).or_insert(SavedFile {
                imports: imports.collect(),
                identity: uri::identity(&path),
                path,
                stamp,
                written_imports,
            });
        }
        Self(files)
    }

    /// Each file once, however many links lead to it.
    pub fn files(&self) -> impl Iterator<Item = &SavedFile> {
        let mut seen = BTreeSet::new();
        self.0.values().filter(move |it| seen.insert(&it.identity))
    }

    /// The files that import any of `identities`, however indirectly.
    pub fn importers<'a>(
        &'a self,
        identities: impl IntoIterator<Item = &'a Path>,
    ) -> Vec<&'a SavedFile> {
        let mut direct: HashMap<&Path, Vec<&SavedFile>> = HashMap::new();
        for saved in self.0.values() {
            for import in &saved.imports {
                direct.entry(import).or_default().push(saved);
            }
        }
        let (mut found, mut pending) = (BTreeMap::new(), Vec::from_iter(identities));
        while let Some(identity) = pending.pop() {
            for importer in direct.remove(identity).unwrap_or_default() {
                found.insert(&importer.path, importer);
                pending.push(&importer.identity);
            }
        }
        found.into_values().collect()
    }
}

/// Linked folders come last, so that a file is found by its plain path if it has one. Each is searched once, however
/// many links lead to it.
fn find_sources(folders: &[Folder]) -> Vec<PathBuf> {
    let mut pending = VecDeque::from_iter(folders.iter().cloned());
    let roots: Vec<_> = folders.iter().map(|(it, _)| uri::identity(it)).collect();
    let mut searched = BTreeSet::new();
    let mut found = Vec::new();
    while let Some((folder, depth)) = pending.pop_front() {
        let walk = WalkDir::new(folder).min_depth(1).max_depth(depth);
        for entry in walk.into_iter().filter_entry(is_searched).flatten() {
            if entry.path_is_symlink() && entry.path().is_dir() {
                let (target, left) = (uri::identity(entry.path()), depth - entry.depth());
                // A link to a folder above the editor's would bring in the whole disk.
                let leads_up = roots.iter().any(|root| root.starts_with(&target));
                if !leads_up && left > 0 && searched.insert(target) {
                    pending.push_back((entry.into_path(), left));
                }
            } else if is_source(entry.path()) {
                found.push(entry.into_path());
            }
        }
    }
    found
}

fn is_source(path: &Path) -> bool {
    path.extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("wave"))
}

fn is_searched(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    !(name.starts_with('.') || SKIPPED.contains(&&*name))
}

fn imports_of(path: &Path) -> Vec<String> {
    let Some(text) = read_text(path).filter(|text| text.contains("import")) else {
        return Vec::new();
    };
    let parsed = parse(&text);
    let imports = parsed.tree.imports();
    imports.map(|(_, it)| it.replace('\\', "/")).collect()
}

//! The crate's only access to files. A language server answers from the disk, and a web page from memory.

use std::path::Path;

use wavesmith_compiler::{Files, MemoryFiles};

/// Supplies the files around a level: their contents through [`Files`], and the names in a folder.
pub trait Host: Files {
    /// What a folder contains, in any order. It is empty if the folder cannot be read.
    ///
    /// `path` is the root file's folder joined to what the user has typed. It may be empty, or contain `..`.
    fn list_folder(&self, path: &Path) -> Vec<FolderEntry>;
}

/// A file or folder within a folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FolderEntry {
    /// The last part of its path.
    pub name: String,
    /// Whether it is a folder.
    pub is_folder: bool,
}

/// A folder exists if a file is in it.
impl Host for MemoryFiles {
    fn list_folder(&self, path: &Path) -> Vec<FolderEntry> {
        let entry = |path: &str| FolderEntry {
            name: path
                .split_once('/')
                .map_or(path, |(folder, _)| folder)
                .to_owned(),
            is_folder: path.contains('/'),
        };
        let mut entries: Vec<_> = self.paths_in(&path.to_string_lossy()).map(entry).collect();
        entries.retain(|it| !it.name.is_empty());
        entries.dedup();
        entries
    }
}

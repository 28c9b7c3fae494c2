//! The files that a piece of work depends on, and whether they have changed.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Changes when a file does. A file that is missing has one too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FileStamp(Option<(u64, Option<SystemTime>)>);

impl FileStamp {
    pub fn of(path: &Path) -> Self {
        Self(
            fs::metadata(path)
                .ok()
                .map(|it| (it.len(), it.modified().ok())),
        )
    }
}

/// A file that came from an editor's buffer has no stamp.
#[derive(Clone, Debug, Default)]
pub(crate) struct Inputs(BTreeMap<PathBuf, Option<FileStamp>>);

impl Inputs {
    /// Call it before reading, so that a change in between is noticed.
    pub fn add_from_disk(&mut self, file: &Path) {
        let stamp = || Some(FileStamp::of(file));
        self.0.entry(file.to_owned()).or_insert_with(stamp);
    }

    pub fn add_from_buffer(&mut self, file: &Path) {
        self.0.insert(file.to_owned(), None);
    }

    pub fn contains(&self, file: &Path) -> bool {
        self.0.contains_key(file)
    }

    pub fn have_changed(&self) -> bool {
        let mut files = self.0.iter();
        files.any(|(file, stamp)| stamp.is_some_and(|stamp| stamp != FileStamp::of(file)))
    }
}

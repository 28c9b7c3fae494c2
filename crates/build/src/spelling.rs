//! Unicode normalisation of file names. Some systems store `é` as one character and others as two,
//! and only some treat both forms as the same name.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

/// The other ways to spell a path: all composed, and all decomposed.
pub fn other_spellings(path: &Path) -> Vec<PathBuf> {
    let forms = |text: &str| [String::from_iter(text.nfc()), String::from_iter(text.nfd())];
    let spellings = path.to_str().into_iter().flat_map(forms).map(PathBuf::from);
    spellings.filter(|other| other != path).collect()
}

/// `path` with each of its names spelt as the disk has it.
pub(crate) fn as_on_disk(path: &Path) -> PathBuf {
    if path.exists() || path.to_str().is_none_or(str::is_ascii) {
        return path.to_owned();
    }
    let step = |folder: PathBuf, name: &OsStr| {
        let written = folder.join(name);
        let others = other_spellings(name.as_ref())
            .into_iter()
            .map(|other| folder.join(other));
        let mut all = [written.clone()].into_iter().chain(others);
        all.find(|path| path.exists()).unwrap_or(written)
    };
    path.iter().fold(PathBuf::new(), step)
}

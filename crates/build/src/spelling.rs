//! The ways in which one file name can be spelt. Some systems store `é` as one character and others
//! as two, and only some treat both forms, or both letter cases, as the same name.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use crate::write::folder_of;

/// The other ways to spell a path: all composed, and all decomposed.
pub fn other_spellings(path: &Path) -> Vec<PathBuf> {
    let forms = |text: &str| [String::from_iter(text.nfc()), String::from_iter(text.nfd())];
    let spellings = path.to_str().into_iter().flat_map(forms).map(PathBuf::from);
    spellings.filter(|other| other != path).collect()
}

/// `path` with each of its names spelt as the disk has it.
pub fn as_on_disk(path: &Path) -> PathBuf {
    if path.to_str().is_none_or(str::is_ascii) || path.exists() {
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

/// A path that is written in the file `writer`, with the capitals that the disk has, if those differ.
pub fn with_capitals_on_disk(writer: &Path, written: &str) -> Option<String> {
    let composed = |name: &str| String::from_iter(name.nfc());
    let (mut folder, mut names) = (folder_of(writer).to_owned(), Vec::new());
    for name in written.split(['/', '\\']) {
        let mut actual = name.to_owned();
        if may_differ_in_case(&folder, name) {
            let listed = fs::read_dir(&folder).ok()?.flatten();
            let alike: Vec<_> = (listed.filter_map(|entry| entry.file_name().into_string().ok()))
                .map(|other| composed(&other))
                .filter(|other| other.to_lowercase() == composed(name).to_lowercase())
                .collect();
            if !alike.contains(&composed(name)) {
                actual = alike.into_iter().min()?;
            }
        }
        folder = as_on_disk(&folder.join(&actual));
        names.push(actual);
    }
    let actual = names.join("/");
    (actual != written.replace('\\', "/") && Path::new(written).is_relative()).then_some(actual)
}

/// A quick test that saves listing the folder, where capitals count and the name is right.
fn may_differ_in_case(folder: &Path, name: &str) -> bool {
    let other_case = [name.to_uppercase(), name.to_lowercase()].into_iter();
    let mut other_case = other_case.filter(|other| other != name);
    other_case
        .next()
        .is_some_and(|other| !folder.join(name).exists() || folder.join(other).exists())
}

//! The files that a level was compiled from, as they were when they were read.

use std::fs;
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::internal::{Error, read_file, read_input};
use crate::spelling::as_on_disk;

/// Every file that a build read or tried to read: the source, its imports and its meshes.
#[derive(Clone, Debug, Default)]
pub struct Inputs(pub(crate) Vec<Input>);

#[derive(Clone, Debug)]
pub(crate) struct Input {
    pub(crate) path: PathBuf,
    /// Taken before the file was read, so that an edit made during a build is not missed.
    pub(crate) stamp: FileStamp,
    /// `None` if it could not be read.
    pub(crate) digest: Option<u64>,
}

/// A file's modification time and size, if it exists.
pub(crate) type FileStamp = Option<(Option<SystemTime>, u64)>;

impl Inputs {
    /// The files, in the order in which they were asked for. One may come twice.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.0.iter().map(|input| input.path.as_path())
    }

    /// Adds the inputs of another build.
    pub fn append(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// Reads the file that the user named, which may be a pipe.
    pub(crate) fn read_source(&mut self, path: &Path) -> Result<Vec<u8>, Error> {
        self.record(path, read_file)
    }

    /// Reads a file that a level names.
    pub(crate) fn read(&mut self, path: &Path) -> Result<Vec<u8>, String> {
        self.record(&as_on_disk(path), read_input)
    }

    fn record<E>(
        &mut self,
        path: &Path,
        read: fn(&Path) -> Result<Vec<u8>, E>,
    ) -> Result<Vec<u8>, E> {
        let stamp = stamp(path);
        let bytes = read(path);
        self.0.push(Input {
            path: path.to_owned(),
            stamp,
            digest: bytes.as_deref().ok().map(digest),
        });
        bytes
    }
}

pub(crate) fn stamp(path: &Path) -> FileStamp {
    let found = fs::metadata(path).ok()?;
    Some((found.modified().ok(), found.len()))
}

/// Stable for one build of this program, which is as long as a record is trusted.
pub(crate) fn digest(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish()
}

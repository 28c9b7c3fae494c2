//! Writing a file so that a failure leaves the old one whole.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use crate::find::canonical_path;
use crate::internal::Error;

/// Replaces the file at `path` in one step, making its folders if need be. A reader sees the old bytes
/// or the new, never a part. A link is written through, and a replaced file keeps its permissions.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    replace(&canonical_path(path), bytes).map_err(|source| Error::Write {
        path: path.to_owned(),
        source,
    })
}

/// Skips the write if the file already has these bytes, so that file watchers are not triggered.
pub(crate) fn write_if_different(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    match crate::internal::read_input(path) {
        Ok(old) if old == bytes => Ok(()),
        _ => write_atomically(path, bytes),
    }
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // Renaming over a device or a pipe would destroy it.
        return fs::write(path, bytes);
    }
    let folder = path
        .parent()
        .filter(|folder| *folder != Path::new(""))
        .unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // Create it with default permissions, because `tempfile` would make it private to its owner.
    let mut temporary = tempfile::Builder::new()
        .prefix(".wave-")
        .make_in(folder, |path| fs::File::create_new(path))?;
    temporary.write_all(bytes)?;
    if let Some(old) = old {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    temporary.as_file().sync_all()?;
    temporary.persist(path)?;
    Ok(())
}

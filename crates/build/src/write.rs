//! Writing a file so that a failure leaves the old one whole.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::Path;
use std::thread;
use std::time::Duration;

use crate::find::canonical_path;
use crate::internal::{Error, read_input};

/// A temporary file's name is these around random letters and digits.
const TEMPORARY_PREFIX: &str = ".wave-";
const TEMPORARY_SUFFIX: &str = ".partial";

/// The pauses before each further attempt at a write, in milliseconds.
const RETRY_PAUSES: [u64; 8] = [5, 10, 20, 50, 100, 200, 400, 800];

/// Replaces the file at `path` in one step, making its folders if need be. A reader sees the old bytes
/// or the new, never a part. A link is written through, and a replaced file keeps its permissions.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    remove_leftovers(folder_of(&canonical_path(path)));
    write(path, bytes)
}

/// As [`write_atomically`], for a file that a person edits. One that has several names is overwritten
/// in place, because replacing it would leave its other names with the old text.
pub fn rewrite_source(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    match count_links(path) {
        Ok(2..) => overwrite(path, bytes).map_err(|error| Error::write(path, error)),
        _ => write_atomically(path, bytes),
    }
}

/// Skips the write if the file already has these bytes, so that file watchers are not triggered.
pub(crate) fn write_if_different(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    match read_input(path) {
        Ok(old) if old == bytes => Ok(()),
        _ => write(path, bytes),
    }
}

/// Deletes the temporary files that killed processes left in `folder`. A running process holds a lock
/// on its own. This is only tidying, so it ignores failures.
pub(crate) fn remove_leftovers(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_temporary = (entry.file_name().to_str()).is_some_and(|name| {
            name.starts_with(TEMPORARY_PREFIX) && name.ends_with(TEMPORARY_SUFFIX)
        });
        if is_temporary
            && entry.file_type().is_ok_and(|it| it.is_file())
            && File::open(entry.path()).is_ok_and(|file| file.try_lock_shared().is_ok())
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    let folder = path.parent().filter(|folder| *folder != Path::new(""));
    folder.unwrap_or(Path::new("."))
}

fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let target = canonical_path(path);
    let old = fs::metadata(&target).ok();
    // Windows' devices, such as `NUL`, have no metadata, and are in no folder.
    let is_special = old.as_ref().is_some_and(|old| !old.is_file())
        || std::path::absolute(path).is_ok_and(|it| it.parent().is_none());
    let result = match is_special {
        // Renaming over a device or a pipe would destroy it.
        true => (File::options().write(true).open(path)).and_then(|mut it| it.write_all(bytes)),
        false => fs::create_dir_all(folder_of(&target))
            .and_then(|()| retry(|| replace(&target, bytes, old.as_ref()), is_transient)),
    };
    result.map_err(|error| Error::write(path, error))
}

fn replace(path: &Path, bytes: &[u8], old: Option<&fs::Metadata>) -> io::Result<()> {
    // Create it with default permissions, because `tempfile` would make it private to its owner.
    let mut temporary = tempfile::Builder::new()
        .prefix(TEMPORARY_PREFIX)
        .suffix(TEMPORARY_SUFFIX)
        .make_in(folder_of(path), |path| File::create_new(path))?;
    // Where there are no locks, `remove_leftovers` gets none either, and so deletes nothing.
    let _ = temporary.as_file().lock();
    temporary.write_all(bytes)?;
    if let Some(old) = old {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    temporary.as_file().sync_all()?;
    // Closed first, because on Windows the lock would stop a game from reading the new file.
    Ok(temporary.into_temp_path().persist(path)?)
}

/// Another process may delete the temporary file in the moments when it is not locked. And Windows
/// refuses to replace a file while a game or a virus scanner has it open.
fn is_transient(error: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    error.kind() == io::ErrorKind::NotFound
        || cfg!(windows)
            && matches!(
                error.raw_os_error(),
                Some(ACCESS_DENIED | SHARING_VIOLATION)
            )
}

fn retry(
    mut attempt: impl FnMut() -> io::Result<()>,
    may_pass: fn(&io::Error) -> bool,
) -> io::Result<()> {
    for pause in RETRY_PAUSES {
        match attempt() {
            Err(error) if may_pass(&error) => thread::sleep(Duration::from_millis(pause)),
            result => return result,
        }
    }
    attempt()
}

/// Never empties the file first, and puts the old bytes back if the new do not fit on the disk.
fn overwrite(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::read(path)?;
    let mut file = File::options().write(true).open(path)?;
    let mut put = |bytes: &[u8]| {
        file.rewind()?;
        file.write_all(bytes)?;
        file.set_len(bytes.len() as u64)?;
        file.sync_all()
    };
    put(bytes).or_else(|error| put(&old).and(Err(error)))
}

#[cfg(unix)]
fn count_links(path: &Path) -> io::Result<u64> {
    Ok(std::os::unix::fs::MetadataExt::nlink(&fs::metadata(path)?))
}

#[cfg(windows)]
fn count_links(path: &Path) -> io::Result<u64> {
    Ok(winapi_util::file::information(File::open(path)?)?.number_of_links())
}

#[cfg(not(any(unix, windows)))]
fn count_links(_: &Path) -> io::Result<u64> {
    Ok(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_failure_that_may_pass_is_tried_again() {
        let attempts_after = |failures: usize, kind: io::ErrorKind| {
            let mut attempts = 0;
            let attempt = || {
                attempts += 1;
                (attempts > failures).then_some(()).ok_or(kind.into())
            };
            let result = retry(attempt, |error| error.kind() == io::ErrorKind::ResourceBusy);
            (result.is_ok(), attempts)
        };
        assert_eq!(attempts_after(3, io::ErrorKind::ResourceBusy), (true, 4));
        assert_eq!(attempts_after(99, io::ErrorKind::ResourceBusy), (false, 9));
        assert_eq!(attempts_after(3, io::ErrorKind::StorageFull), (false, 1));
    }
}

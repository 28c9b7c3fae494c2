//! Reading whole files, up to a limit.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use wavesmith_compiler::internal::baking::MAX_FILE_MIB;

use crate::error::{Error, cause};
use crate::spelling::as_on_disk;

/// Reads a file of at most 256 MiB. The limit keeps an endless stream from filling the memory.
pub fn read_file(path: &Path) -> Result<Vec<u8>, Error> {
    let file = File::open(path).map_err(|error| match path.is_dir() {
        // Windows would say that permission is denied.
        true => Error::read(path, io::ErrorKind::IsADirectory.into()),
        false => Error::read(path, error),
    })?;
    let size = file
        .metadata()
        .map_or(0, |it| it.len().min(MAX_FILE_MIB << 20));
    read_into(Vec::with_capacity(size as usize), file, path)
}

/// The same for an open stream, which errors call `name`.
pub fn read_stream(stream: impl Read, name: &Path) -> Result<Vec<u8>, Error> {
    read_into(Vec::new(), stream, name)
}

fn read_into(mut bytes: Vec<u8>, stream: impl Read, name: &Path) -> Result<Vec<u8>, Error> {
    let mut limited = stream.take((MAX_FILE_MIB << 20) + 1);
    limited
        .read_to_end(&mut bytes)
        .map_err(|error| Error::read(name, error))?;
    if limited.limit() == 0 {
        return Err(Error::read(
            name,
            io::Error::other(format!("it is larger than {MAX_FILE_MIB} MiB")),
        ));
    }
    Ok(bytes)
}

/// Reads a file that a level names. The error is worded for a diagnostic.
pub fn read_input(path: &Path) -> Result<Vec<u8>, String> {
    let path = &as_on_disk(path);
    // Opening a pipe or a device could wait for ever.
    if fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir()) {
        return Err("it is not an ordinary file".to_owned());
    }
    match read_file(path) {
        Ok(bytes) => Ok(bytes),
        Err(Error::Read { source, .. }) => Err(cause(&source)),
        Err(other) => Err(other.to_string()),
    }
}

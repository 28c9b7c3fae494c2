use std::io;
use std::path::{Path, PathBuf};

use wavesmith_compiler::internal::printable;

/// A file could not be found, read or written. What is wrong *inside* a file is a diagnostic instead.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what the fields are")]
pub enum Error {
    #[error("cannot read `{}`: {}", path.display(), cause(source))]
    Read { path: PathBuf, source: io::Error },
    #[error("cannot write `{}`: {}", path.display(), cause(source))]
    Write { path: PathBuf, source: io::Error },
    #[error("there are no .wave files in `{}`", folder.display())]
    NoSources { folder: PathBuf },
    #[error("will not write an asset to `{}`: that would replace a source file, or pass for one", output.display())]
    OutputIsSource { output: PathBuf },
    #[error(
        "`{}` and `{}` would both be built to `{}`: rename one, or build them to different folders",
        first.display(), second.display(), output.display()
    )]
    Collision {
        first: PathBuf,
        second: PathBuf,
        output: PathBuf,
    },
    #[error(
        "in `{place}`, `{first}` and `{second}` would both be `{identifier}` in Rust: rename one"
    )]
    SameIdentifier {
        place: String,
        first: String,
        second: String,
        identifier: String,
    },
    #[error("`{name}` cannot name a module: give a plain name such as `hard`")]
    BadModule { name: String },
    #[error("OUT_DIR is not set: `compile_folder` is for build scripts")]
    NoOutDir,
}

impl Error {
    /// As the command prints it.
    pub(crate) fn rendered(&self) -> String {
        format!("error: {}\n", printable(&self.to_string()))
    }

    pub(crate) fn write(path: &Path, source: io::Error) -> Self {
        Self::Write {
            path: path.to_owned(),
            source,
        }
    }

    pub(crate) fn read(path: &Path, source: io::Error) -> Self {
        Self::Read {
            path: path.to_owned(),
            source,
        }
    }
}

/// Describes common I/O errors in the same words on every system.
pub(crate) fn cause(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "there is no such file or folder".to_owned(),
        io::ErrorKind::InvalidFilename => {
            "no file can have that name: it is too long, or has a forbidden character".to_owned()
        }
        io::ErrorKind::PermissionDenied => "permission denied".to_owned(),
        io::ErrorKind::IsADirectory => "it is a folder, not a file".to_owned(),
        io::ErrorKind::NotADirectory | io::ErrorKind::AlreadyExists => {
            "part of that path is a file, not a folder".to_owned()
        }
        _ => error.to_string(),
    }
}

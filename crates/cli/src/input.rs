//! The paths that a user names, where `-` is standard input.

use std::io;
use std::path::Path;

use wavesmith_build::internal::{decode_text, read_file, read_stream};

use crate::failure::{Failure, Outcome};

pub(crate) fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// What messages call a path.
pub(crate) fn name(path: &Path) -> String {
    if is_stdin(path) {
        "<stdin>".to_owned()
    } else {
        path.display().to_string()
    }
}

pub(crate) fn bytes(path: &Path) -> Outcome<Vec<u8>> {
    match is_stdin(path) {
        true => Ok(read_stream(io::stdin().lock(), name(path).as_ref())?),
        false => Ok(read_file(path)?),
    }
}

pub(crate) fn decode(path: &Path, bytes: &[u8]) -> Outcome<String> {
    decode_text(bytes).map_err(|error| located(path, error.line, error.column, &error.cause))
}

/// The text of a JSON file, in which the spaces and line ends that JSON does not know are plain ones.
pub(crate) fn decode_json(path: &Path, bytes: &[u8]) -> Outcome<String> {
    let text = decode(path, bytes)?;
    let (mut in_string, mut escaped) = (false, false);
    let plain = |(at, character): (usize, char)| {
        in_string ^= character == '"' && !escaped;
        escaped = character == '\\' && !escaped;
        match character {
            '\r' if !text[at..].starts_with("\r\n") => '\n',
            _ if character.is_ascii() || in_string => character,
            // Files that were joined keep their byte order marks.
            _ if character.is_whitespace() || character == '\u{feff}' => ' ',
            _ => character,
        }
    };
    Ok(text.char_indices().map(plain).collect())
}

/// An error in a file that is not source, with a place that editors can jump to.
pub(crate) fn located(path: &Path, line: usize, column: usize, cause: &str) -> Failure {
    Failure::Input(format!("{}:{line}:{column}: {cause}", name(path)))
}

/// Replacing a file asks only its folder's permission, which would undo a version control system's lock.
pub(crate) fn refuse_read_only(path: &Path) -> Outcome {
    match path
        .metadata()
        .is_ok_and(|file| file.permissions().readonly())
    {
        true => Err(Failure::Use(format!(
            "cannot write `{}`: it is read-only",
            name(path)
        ))),
        false => Ok(()),
    }
}

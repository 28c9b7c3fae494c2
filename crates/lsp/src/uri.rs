//! Between URIs and paths. `lsp-types` compares URIs as raw strings, and has no paths.

use std::fs;
use std::path::{Component, Path, PathBuf};

use lsp_types::Uri;
use percent_encoding::{
    AsciiSet, CONTROLS, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode,
};
use serde_json::Value;
use wavesmith_build::internal::as_on_disk;

const ESCAPED_IN_PATHS: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'-')
    .remove(b'_')
    .remove(b'.')
    .remove(b'~');

#[rustfmt::skip]
const NEVER_IN_URIS: &AsciiSet = &CONTROLS
    .add(b' ').add(b'"').add(b'<').add(b'>').add(b'[').add(b']').add(b'\\').add(b'^').add(b'`')
    .add(b'{').add(b'|').add(b'}');

/// The path of a `file:` URI.
pub(crate) fn to_path(uri: &Uri) -> Option<PathBuf> {
    let (scheme, rest) = uri.as_str().split_once(':')?;
    if !scheme.eq_ignore_ascii_case("file") {
        return None;
    }
    let local = rest.strip_prefix("//localhost").or(rest.strip_prefix("//"));
    let rest = local.filter(|path| path.starts_with('/')).unwrap_or(rest);
    let mut path = percent_decode_str(rest).decode_utf8_lossy().into_owned();
    if let [b'/', b'A'..=b'Z' | b'a'..=b'z', b':', ..] = path.as_bytes() {
        path[1..2].make_ascii_lowercase();
        if cfg!(windows) {
            path.remove(0);
        }
    }
    Some(path.into())
}

/// The same for every spelling of one URI. For a document that is no file, it is no real path.
pub(crate) fn key(uri: &Uri) -> PathBuf {
    to_path(uri).unwrap_or_else(|| uri.as_str().into())
}

/// For a file that the editor has not named. Where it has, its own spelling is echoed.
pub(crate) fn from_path(path: &Path) -> Uri {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let mut text = path.to_string_lossy().into_owned();
    if cfg!(windows) {
        text = text
            .replace(r"\\?\UNC\", r"\\")
            .replace(r"\\?\", "")
            .replace('\\', "/");
    }
    let start = match text.as_bytes() {
        [b'/', b'/', ..] if cfg!(windows) => "file:",
        [b'/', ..] => "file://",
        _ => "file:///",
    };
    format!("{start}{}", utf8_percent_encode(&text, ESCAPED_IN_PATHS))
        .parse()
        .expect("an escaped path is a valid URI")
}

/// The same for every way to one file, also when that file is not saved yet.
pub(crate) fn identity(path: &Path) -> PathBuf {
    let path = &as_on_disk(path);
    if let Ok(real) = fs::canonicalize(path) {
        return real;
    }
    let mut parts = path.components();
    match parts.next_back() {
        Some(Component::Normal(name)) if path.is_absolute() => {
            fs::canonicalize(parts.as_path()).map_or_else(|_| path.to_owned(), |it| it.join(name))
        }
        _ => path.to_owned(),
    }
}

/// Escapes what some editors leave bare in the URIs of a message, such as brackets, and `lsp-types` refuses.
pub(crate) fn escape_all(message: &mut Value) {
    match message {
        Value::Array(values) => values.iter_mut().for_each(escape_all),
        Value::Object(fields) => {
            for (name, value) in fields {
                match value {
                    Value::String(text) if name == "uri" || name.ends_with("Uri") => {
                        *text = utf8_percent_encode(text, NEVER_IN_URIS).to_string();
                    }
                    _ => escape_all(value),
                }
            }
        }
        _ => {}
    }
}

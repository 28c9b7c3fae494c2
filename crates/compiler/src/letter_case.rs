//! Paths whose capitals differ from those of the file that they mean. Such a path works on Windows and
//! macOS, and fails on Linux.

use crate::{Code, Compilation, FileId, Location, Sources};

/// Checks the path of each import and mesh. `on_disk` receives a path as written and the file that
/// wrote it, and returns the path with its capitals corrected if they are wrong.
///
/// A path that could not be read has an error already, which gains a fix. Any other gets a warning.
pub fn check_letter_case(
    sources: &Sources,
    compilation: &mut Compilation,
    mut on_disk: impl FnMut(FileId, &str) -> Option<String>,
) {
    let imports = sources.files().flat_map(|file| {
        let imports = sources.parse(file).tree.imports();
        imports.map(move |(span, written)| (file.at(span), written))
    });
    let volumes = compilation.internal.volumes.iter();
    let meshes = volumes.filter_map(|volume| volume.geometry.as_ref());
    let mut paths: Vec<(Location, &str)> = imports
        .chain(meshes.map(|path| (path.location, path.value.as_str())))
        .collect();
    paths.sort();
    paths.dedup();

    let diagnostics = &mut compilation.diagnostics;
    for (at, written) in paths {
        let Some(actual) = on_disk(at.file, written) else {
            continue;
        };
        let unreadable = diagnostics.iter().position(|it| {
            it.location == at
                && matches!(Code::of(it), Some(Code::MissingImport | Code::MissingMesh))
        });
        let diagnostic = match unreadable {
            Some(index) => (diagnostics.remove(index))
                .with_help(format!("capitals matter: the file is called `{actual}`")),
            None => Code::WrongCase
                .warning(
                    at,
                    format!("the file is called `{actual}`, not `{written}`"),
                )
                .with_help(
                    "this works here, but fails on systems where capitals matter, such as Linux",
                ),
        };
        let literal = format!("\"{}\"", actual.replace('"', "\\\""));
        diagnostics.push(diagnostic.with_fix(format!("write `{literal}`"), at, literal));
    }
    diagnostics.sort_by_key(|it| (it.location.file, it.location.span.start));
}

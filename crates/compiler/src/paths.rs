//! The paths of imports, worked out as text, so that they lead to the same names on every system.

/// Where a path that is written in the file `importer` leads.
pub(crate) fn resolve(importer: &str, written: &str) -> String {
    let is_absolute = written.starts_with(['/', '\\']) || written.get(1..2) == Some(":");
    let folder = importer.rfind(['/', '\\']).filter(|_| !is_absolute);
    let folder = folder.map_or("", |slash| &importer[..=slash]);
    normalise(&format!("{folder}{written}"))
}

/// Both kinds of slash separate, so that a level that builds on Windows builds everywhere.
pub(crate) fn normalise(path: &str) -> String {
    let relative = path.trim_start_matches(['/', '\\']);
    let root = &path[..path.len() - relative.len()];
    let mut parts = Vec::new();
    for part in relative.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            ".." if !root.is_empty() => {}
            _ => parts.push(part),
        }
    }
    root.replace('\\', "/") + &parts.join("/")
}

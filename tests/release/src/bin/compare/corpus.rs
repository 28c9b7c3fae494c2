//! Every level that the release's own files hold.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use wavesmith_release_check::Input;

/// Examples, assets, the compiler's cases, the manual's blocks, and levels in Rust strings.
pub fn read(release: &Path) -> io::Result<Vec<Input>> {
    let (mut inputs, mut snippets) = (Vec::new(), BTreeSet::new());
    for path in files(release)? {
        match path.extension().and_then(|it| it.to_str()) {
            Some("wavec") => inputs.push(Input::Asset(fs::read(&path)?)),
            Some("wave") if path.starts_with(release.join("crates/compiler/tests/cases")) => {
                inputs.extend(
                    fs::read_to_string(&path)?
                        .split("//# ")
                        .skip(1)
                        .map(compiler_case),
                );
            }
            Some("wave") => inputs.push(file(release, &path)?),
            Some("md") => inputs.extend(manual_blocks(&fs::read_to_string(&path)?)),
            Some("rs") => snippets.extend(levels_in_strings(&fs::read_to_string(&path)?)),
            _ => {}
        }
    }
    inputs.extend(snippets.into_iter().map(Input::text));
    Ok(inputs)
}

fn files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if !path.is_dir() {
            found.push(path);
        } else if !path.ends_with("target") && !path.ends_with("tests/release") {
            found.extend(files(&path)?);
        }
    }
    found.sort();
    Ok(found)
}

fn file(release: &Path, path: &Path) -> io::Result<Input> {
    let name = path
        .strip_prefix(release)
        .unwrap_or(path)
        .to_string_lossy()
        .into_owned();
    let (text, mut imports) = (fs::read_to_string(path)?, BTreeMap::new());
    wavesmith_compiler::Sources::load(&name, &text, |import| {
        let text = fs::read_to_string(release.join(import)).map_err(|it| it.to_string())?;
        imports.insert(import.to_owned(), text.clone());
        Ok(text)
    });
    Ok(Input::Source {
        name,
        text,
        imports,
    })
}

/// A title line, the root file, and then each import after `//+ NAME`.
fn compiler_case(case: &str) -> Input {
    let lines = case
        .split_inclusive('\n')
        .filter(|line| !line.starts_with("//~"));
    let case: String = lines.collect();
    let mut files = case
        .split("//+ ")
        .map(|file| file.split_once('\n').unwrap_or((file, "")));
    let (_title, text) = files.next().unwrap_or_default();
    let imports = files
        .map(|(name, text)| (name.into(), text.into()))
        .collect();
    Input::Source {
        name: "level.wave".into(),
        text: text.into(),
        imports,
    }
}

/// A block whose first line is `// NAME.wave` can be imported by the others of its page.
fn manual_blocks(page: &str) -> Vec<Input> {
    let blocks = page.split("```wave").skip(1);
    let blocks: Vec<_> = blocks
        .filter_map(|it| it.split_once('\n')?.1.split("```").next())
        .collect();
    let named = blocks.iter().filter_map(|&text| {
        let name = text.lines().next()?.strip_prefix("// ")?;
        name.ends_with(".wave")
            .then(|| (name.to_owned(), text.to_owned()))
    });
    let imports: BTreeMap<_, _> = named.collect();
    let input = |text: &&str| Input::Source {
        name: "level.wave".into(),
        text: (*text).into(),
        imports: imports.clone(),
    };
    blocks.iter().map(input).collect()
}

/// This only approximates Rust's strings, which does no harm: any text is a fair input.
fn levels_in_strings(rust: &str) -> Vec<String> {
    const STATEMENTS: [&str; 8] = [
        "spawn ", "table ", "segment ", "kind ", "const ", "signal ", "phase ", "emit ",
    ];
    let rust = rust.replace("'\"'", "").replace("\\\"", "\0");
    let strings = rust.split('"').skip(1).step_by(2);
    let levels = strings.filter(|it| STATEMENTS.iter().any(|word| it.contains(word)));
    let unescape = |it: &str| {
        it.replace("\\\n", "")
            .replace("\\n", "\n")
            .replace('\0', "\"")
    };
    levels.map(unescape).collect()
}

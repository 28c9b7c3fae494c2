//! What each asset depends on, in the form that make and ninja read.

use std::collections::BTreeSet;
use std::fs;
use std::path::{MAIN_SEPARATOR, Path};
use std::time::SystemTime;

use wavesmith_build::internal::{Inputs, write_atomically};

use super::Job;
use crate::failure::{Failure, Outcome};

/// `results` has each job's inputs, and whether it succeeded.
pub(super) fn write(path: &Path, jobs: &[Job], results: &[(Inputs, bool)]) -> Outcome {
    let (mut text, mut all_inputs) = (String::new(), BTreeSet::new());
    for ((_, output), (inputs, _)) in jobs.iter().zip(results) {
        refuse_to_replace(path, inputs.paths().chain([output.as_path()]))?;
        text += &format!("{}:", target(output)?);
        let mut listed = BTreeSet::new();
        for input in inputs.paths().filter(|&input| listed.insert(input)) {
            text += &format!(" {}", escaped(input)?);
        }
        text.push('\n');
        all_inputs.append(&mut listed);
    }
    // With an empty rule of its own, an input that is deleted does not stop make.
    for input in all_inputs {
        text += &format!("{}:\n", target(input)?);
    }
    write_atomically(path, text.as_bytes())?;
    let built = jobs
        .iter()
        .zip(results)
        .filter(|(_, (_, succeeded))| *succeeded);
    built.for_each(|((_, output), _)| touch(output));
    Ok(())
}

fn refuse_to_replace<'a>(depfile: &Path, mut files: impl Iterator<Item = &'a Path>) -> Outcome {
    let existing = fs::canonicalize(depfile).ok();
    let is_source = (depfile.extension()).is_some_and(|it| it.eq_ignore_ascii_case("wave"));
    if is_source
        || (existing.is_some() && files.any(|file| fs::canonicalize(file).ok() == existing))
    {
        return Err(Failure::Use(format!(
            "will not write the depfile to `{}`: that would replace a source or an asset",
            depfile.display()
        )));
    }
    Ok(())
}

/// Make goes by times, and would ask for ever for an asset whose bytes did not need to change.
fn touch(asset: &Path) {
    if asset.is_file()
        && let Ok(file) = fs::File::options().write(true).open(asset)
    {
        // Failing costs only another run of the command.
        let _ = file.set_modified(SystemTime::now());
    }
}

/// A `%` before the colon would make a pattern rule. After it, make would keep the backslash.
fn target(path: &Path) -> Outcome<String> {
    Ok(escaped(path)?.replace('%', "\\%"))
}

fn escaped(path: &Path) -> Outcome<String> {
    let is_unwritable = |character: char| character.is_control() || ";=|".contains(character);
    let text = path.to_str().filter(|text| !text.contains(is_unwritable));
    let text = text.ok_or_else(|| {
        Failure::Use(format!(
            "a depfile cannot name `{}`: make would misread it; rename it",
            path.display()
        ))
    })?;
    // Make reads a backslash as an escape, and matches targets as text.
    let text = text
        .replace(MAIN_SEPARATOR, "/")
        .replace('$', "$$")
        .replace(' ', "\\ ")
        .replace('#', "\\#");
    // On Windows a colon can only follow a drive's letter, and both tools expect it bare.
    Ok(if cfg!(windows) {
        text
    } else {
        text.replace(':', "\\:")
    })
}

//! `--playtests`: reads a folder of recordings.

use std::path::{Path, PathBuf};
use std::{fs, io};

use wavesmith::Level;
use wavesmith_sim::{Playtests, Scenario};

use crate::failure::{Failure, Outcome, Worst};
use crate::setup::{in_calls, read_calls};
use crate::terminal::{self, counted};

/// A damaged file is noted in `worst`, and stops no other.
pub(super) fn read(folder: &Path, level: &Level, worst: &mut Worst) -> Outcome<Playtests> {
    let paths = files_in(folder)
        .map_err(|error| Failure::Use(format!("cannot read `{}`: {error}", folder.display())))?;
    let (mut recordings, mut others) = (Vec::new(), Vec::new());
    for path in paths {
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        match worst.note(read_calls(&path)) {
            Some(calls) if calls.is_recording_of(level) => {
                let scenario = Scenario::new(level)
                    .with_calls(calls)
                    .map_err(|error| in_calls(&path, &error));
                recordings.extend(
                    worst
                        .note(scenario)
                        .map(|it| (name, it.with_bounded_work())),
                );
            }
            Some(_) => others.push(name),
            None => {}
        }
    }
    if let Some(first) = others.first() {
        terminal::note(&format!(
            "left out {} not recorded with this level, or not since it was last edited, such as `{first}`",
            counted(others.len(), "file")
        ));
    }
    match recordings.is_empty() {
        true => Err(Failure::Use(format!(
            "no .calls or .jsonl file in `{}` is a recording of this level",
            folder.display()
        ))),
        false => Ok(Playtests::new(recordings)),
    }
}

/// In the order of their names. A file stands for itself.
fn files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    if folder.is_file() {
        return Ok(vec![folder.to_owned()]);
    }
    let mut paths = fs::read_dir(folder)?
        .map(|entry| Ok(entry?.path()))
        .collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| {
        let is_hidden = path
            .file_name()
            .is_some_and(|it| it.as_encoded_bytes().starts_with(b"."));
        let extension = path.extension().unwrap_or_default();
        path.is_file()
            && !is_hidden
            && ["calls", "jsonl"]
                .iter()
                .any(|it| extension.eq_ignore_ascii_case(it))
    });
    paths.sort();
    Ok(paths)
}

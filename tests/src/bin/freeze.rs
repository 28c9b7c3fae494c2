//! Records a case of `tests/frozen` from its `level.wave`, with both kinds of save at each step given,
//! and a recording:
//! `cargo run -p wavesmith-tests --bin freeze -- FOLDER STEP…`. It never replaces a file.

use std::error::Error;
use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use wavesmith_compiler::Sources;
use wavesmith_tests::frozen::LAST_STEP;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let folder = PathBuf::from(arguments.next().ok_or("which folder?")?);
    let steps: Vec<u32> = arguments.map(|it| it.parse()).collect::<Result<_, _>>()?;
    let sources = Sources::new("level.wave", fs::read_to_string(folder.join("level.wave"))?);
    let level = (wavesmith_compiler::compile(&sources).level).ok_or("the level has errors")?;

    let mut files = vec![
        ("level.wavec".to_owned(), level.to_bytes()),
        ("level.json".to_owned(), level.to_json().into()),
    ];
    let transcript = wavesmith_tests::frozen::play(&level, |step, director| {
        if steps.contains(&step) {
            files.push((format!("{step}.save"), director.save()));
            files.push((format!("{step}.patchable"), director.save_patchable()));
        }
        match step {
            0 => director.record(usize::MAX),
            LAST_STEP => files.extend(
                director
                    .recording()
                    .map(|it| ("game.calls".to_owned(), it.into())),
            ),
            _ => {}
        }
    });
    files.push(("transcript.txt".to_owned(), transcript.into()));
    for (name, bytes) in files {
        File::create_new(folder.join(&name))
            .and_then(|mut file| file.write_all(&bytes))
            .map_err(|error| format!("{name}: {error}"))?;
    }
    Ok(())
}

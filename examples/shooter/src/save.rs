//! Saved games, and the recording.

use std::error::Error;
use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::game::{Game, World};
use crate::stats::Stats;

#[derive(Serialize, Deserialize)]
struct Save {
    /// Patchable, so that the save still opens after an edit.
    director: Vec<u8>,
    world: World,
}

pub fn write(game: &Game, path: &Path) -> Result<(), String> {
    let save = Save {
        director: game.director.save_patchable(),
        world: game.world.clone(),
    };
    replace(
        path,
        &serde_json::to_vec(&save).map_err(|error| error.to_string())?,
    )
}

/// Goes on from a saved game, in the level as it is now.
pub fn read(game: &mut Game, path: &Path) -> Result<(), String> {
    let mut load = || -> Result<(), Box<dyn Error>> {
        let save: Save = serde_json::from_slice(&fs::read(path)?)?;
        let stats = Stats::of_player(game.director.level())?;
        let losses = game.director.restore_patchable(&save.director)?;
        game.world = save.world;
        game.follow_level(stats, &losses, "Loaded");
        Ok(())
    };
    load().map_err(|error| format!("cannot load {}: {error}", path.display()))
}

/// Writes all that the game has told its director, for the `wave` command to replay.
pub fn write_recording(game: &Game, path: &Path) -> Result<(), String> {
    replace(
        path,
        game.director.recording().unwrap_or_default().as_bytes(),
    )
}

/// The file is renamed into place, so that a crash cannot leave half of one.
fn replace(path: &Path, bytes: &[u8]) -> Result<(), String> {
    let draft = path.with_added_extension("draft");
    fs::write(&draft, bytes)
        .and_then(|()| fs::rename(&draft, path))
        .map_err(|error| format!("cannot write {}: {error}", path.display()))
}

//! Saved games.

use std::error::Error;
use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};
use wavesmith::{Director, Level};

use crate::game::{Game, World};

#[derive(Serialize, Deserialize)]
struct Save {
    /// The level as it was, so that the save still opens after an edit.
    level: Vec<u8>,
    director: Vec<u8>,
    world: World,
}

pub fn write(game: &Game, path: &Path) -> Result<(), String> {
    let save = Save {
        level: game.director.level().to_bytes(),
        director: game.director.save(),
        world: game.world.clone(),
    };
    let bytes = serde_json::to_vec(&save).map_err(|error| error.to_string())?;
    // Renamed into place, so that a crash cannot leave half a save.
    let draft = path.with_added_extension("draft");
    fs::write(&draft, bytes)
        .and_then(|()| fs::rename(&draft, path))
        .map_err(|error| format!("cannot write {}: {error}", path.display()))
}

/// The saved game, carried over to `level`.
pub fn read(path: &Path, level: &Level) -> Result<Game, String> {
    let mut game =
        open(path).map_err(|error| format!("cannot load {}: {error}", path.display()))?;
    game.reload(level)?;
    Ok(game)
}

fn open(path: &Path) -> Result<Game, Box<dyn Error>> {
    let save: Save = serde_json::from_slice(&fs::read(path)?)?;
    let mut director = Director::from_level(&Level::from_bytes(&save.level)?, 0);
    director.restore(&save.director)?;
    Ok(Game {
        director,
        world: save.world,
    })
}

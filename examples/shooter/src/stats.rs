//! The properties that this game understands.

use std::error::Error;

use serde::{Deserialize, Serialize};
use wavesmith::{Level, Properties};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stats {
    pub hp: f32,
    pub damage: f32,
    pub radius: f32,
    pub colour: [u8; 3],
    #[serde(default)]
    pub move_speed: f32,
    /// In seconds.
    #[serde(default)]
    pub reload: f32,
    #[serde(default)]
    pub behaviours: Vec<Behaviour>,
    pub sight: Option<f32>,
    pub sides: Option<u8>,
    /// The name of a kind.
    pub summons: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Behaviour {
    Wander,
    Chase,
    Shoot,
    Summon,
    Heal,
}

/// The properties of `emit volley`.
#[derive(Deserialize)]
pub struct Volley {
    pub shots: u8,
    pub speed: f32,
}

impl Stats {
    pub fn read(kind: &str, properties: Properties<'_>) -> Result<Self, String> {
        (properties.deserialize()).map_err(|error| format!("error: kind `{kind}`: {error}"))
    }

    /// Reads every kind under every `with`, so that a mistake shows when the file is saved, not when the kind spawns.
    pub fn of_player(level: &Level) -> Result<Self, String> {
        let check = level.check_properties(|_, properties| -> Result<_, Box<dyn Error>> {
            let summons = properties.deserialize::<Self>()?.summons;
            Ok(summons.map(|name| level.kind(&name)).transpose()?)
        });
        check.map_err(|error| format!("error: {error}"))?;
        let name = crate::levels::arena::names::kinds::PLAYER;
        let player = level
            .kind(name)
            .map_err(|error| format!("error: {error}"))?;
        Self::read(name, level.properties(player))
    }

    pub fn has(&self, behaviour: Behaviour) -> bool {
        self.behaviours.contains(&behaviour)
    }
}

//! A level as a Bevy asset.

use std::sync::Arc;

use bevy_asset::Asset;
use bevy_reflect::TypePath;
use wavesmith::Level;

/// A level, loaded from a `.wave` or a `.wavec` file, or made [`from`](From) a [`Level`].
#[derive(Asset, TypePath, Clone, Debug)]
pub struct WaveLevel(Arc<Level>);

impl WaveLevel {
    /// The level itself.
    pub fn level(&self) -> &Level {
        &self.0
    }

    /// Whether the two came from one load.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl From<Level> for WaveLevel {
    fn from(level: Level) -> Self {
        Self(Arc::new(level))
    }
}

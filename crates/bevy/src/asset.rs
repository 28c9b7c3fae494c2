//! A level as a Bevy asset.

use std::sync::Arc;

use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetLoader, LoadContext};
use bevy_ecs::error::BevyError;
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

#[derive(TypePath)]
pub(crate) struct CompiledLoader;

impl AssetLoader for CompiledLoader {
    type Asset = WaveLevel;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        _: &mut LoadContext<'_>,
    ) -> Result<WaveLevel, BevyError> {
        Ok(Level::from_bytes(&read_all(reader).await?)?.into())
    }

    fn extensions(&self) -> &[&str] {
        &["wavec"]
    }
}

pub(crate) async fn read_all(reader: &mut dyn Reader) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).await?;
    Ok(bytes)
}

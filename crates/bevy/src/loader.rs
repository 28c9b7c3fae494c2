//! From a file to a [`WaveLevel`], or to words that say why not.

use bevy_asset::io::Reader;
use bevy_asset::{AssetLoadError, AssetLoader, LoadContext};
use bevy_ecs::error::BevyError;
use bevy_reflect::TypePath;
use wavesmith::Level;

use crate::WaveLevel;

/// One loader for both forms, so that Bevy picks it by the asset's type, whatever the letter case of
/// the extension. A game's `.meta` files hold its path, so that is fixed.
#[derive(TypePath)]
#[type_path = "wavesmith_bevy"]
pub(crate) struct WaveLevelLoader;

impl AssetLoader for WaveLevelLoader {
    type Asset = WaveLevel;
    type Settings = ();
    type Error = BevyError;

    #[cfg_attr(not(feature = "source"), expect(unused_variables))]
    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<WaveLevel, BevyError> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        #[cfg(feature = "source")]
        if !(context.path().path().extension()).is_some_and(|it| it.eq_ignore_ascii_case("wavec")) {
            return Ok(crate::source::load(&bytes, context).await?.into());
        }
        Ok(Level::from_bytes(&bytes)?.into())
    }

    fn extensions(&self) -> &[&str] {
        match cfg!(feature = "source") {
            true => &["wavec", "WAVEC", "wave", "WAVE"],
            false => &["wavec", "WAVEC"],
        }
    }
}

/// Without Bevy's preamble and backtrace, where the error is one of ours.
pub(crate) fn words_for(error: &AssetLoadError) -> String {
    let mut words = error.to_string();
    if let AssetLoadError::AssetLoaderError(error) = error {
        #[cfg(feature = "source")]
        if let Some(mistakes) = error.error().downcast_ref::<crate::source::Mistakes>() {
            return mistakes.text.clone();
        }
        if let Some(cause) = error.error().downcast_ref::<wavesmith::AssetError>() {
            words = format!("{}: {cause}", error.path());
        }
    }
    format!("error: {}\n", printable(&words))
}

/// Names come from files, and logs go to terminals.
pub(crate) fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

//! The frozen forms of a level: the `.wavec` asset, JSON and the fingerprint. `wire` is the binary
//! encoding, which saves use too.

mod asset;
mod checksum;
mod fingerprint;
#[cfg(feature = "json")]
mod json;
mod level;
pub(crate) mod wire;

pub use asset::AssetError;
pub(crate) use checksum::{Checksum, absorb};
pub(crate) use level::StoredLevel;

//! The frozen forms of a level: the `.wavec` asset, JSON and the fingerprint. `wire` is the binary
//! encoding, which saves use too.

mod asset;
mod fingerprint;
#[cfg(feature = "json")]
mod json;
mod level;
pub(crate) mod wire;

pub use asset::AssetError;
pub(crate) use fingerprint::checksum;
pub(crate) use level::StoredLevel;

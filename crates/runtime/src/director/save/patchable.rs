//! Saves that open in an edited level. One holds a strict save and the level that it was made with, so opening it is
//! a restore followed by a reload.

use alloc::vec::Vec;

use crate::api::{DirectorError, Loss};
use crate::director::Director;
use crate::format::AssetError;
use crate::format::StoredLevel;
use crate::format::wire::envelope::{self, EnvelopeError};
use crate::format::wire::{Reader, Writer};
use crate::level::Level;
use crate::play::reload::{Edit, renames};

/// A strict save begins with its version, which is never this.
pub(super) const MAGIC: [u8; 4] = *b"\0WVS";
const VERSION: u32 = 1;

/// A patchable save, taken apart.
pub(super) struct Parts<'a> {
    fingerprint: u64,
    asset: &'a [u8],
    pub strict: &'a [u8],
}

/// The level's asset with one spot left in each set. A baked volume can be megabytes, and no state depends on it.
fn small_asset(level: &Level) -> Vec<u8> {
    let mut blueprint = level.blueprint().clone();
    for set in blueprint.places.iter_mut() {
        set.points.truncate(1);
        set.regions.truncate(1);
    }
    StoredLevel::from(blueprint).to_bytes()
}

pub(in crate::director) fn write(director: &Director) -> Vec<u8> {
    let mut body = Writer::default();
    body.slice(&small_asset(&director.level));
    body.slice(&director.save());
    let header = [
        &MAGIC[..],
        &VERSION.to_le_bytes(),
        &director.level.fingerprint().to_le_bytes(),
    ];
    envelope::seal(&header.concat(), &body.bytes)
}

pub(super) fn open(bytes: &[u8]) -> Result<Parts<'_>, DirectorError> {
    let corrupt = |cause| DirectorError::Corrupt { cause };
    if let Some(&[_, _, _, _, version @ ..]) = bytes.first_chunk::<8>()
        && u32::from_le_bytes(version) != VERSION
    {
        return Err(DirectorError::NewerSave);
    }
    let (&[_, _, _, _, _, _, _, _, fingerprint @ ..], body) =
        envelope::open::<16>(bytes).map_err(EnvelopeError::of_save)?;
    let mut body = Reader::new(body);
    let (asset, strict) = (body.slice(), body.slice());
    body.finish().map_err(corrupt)?;
    Ok(Parts {
        fingerprint: u64::from_le_bytes(fingerprint),
        asset,
        strict,
    })
}

pub(in crate::director) fn read(
    level: &Level,
    bytes: &[u8],
) -> Result<(Director, Vec<Loss>), DirectorError> {
    if !bytes.starts_with(&MAGIC) {
        return Ok((super::read(level, bytes)?, Vec::new()));
    }
    let parts = open(bytes)?;
    let plays_alike = parts.fingerprint == level.fingerprint();
    if plays_alike && parts.asset == small_asset(level) {
        return Ok((super::read(level, parts.strict)?, Vec::new()));
    }
    let old = Level::from_bytes(parts.asset).map_err(|error| match error {
        AssetError::Newer { .. } => DirectorError::NewerSave,
        _ => DirectorError::Corrupt {
            cause: "the level in it cannot be read",
        },
    })?;
    let mut director = super::read_strict(&old, parts.fingerprint, parts.strict)?;
    let mut renamed = old.blueprint().clone();
    renames::apply(&mut renamed, level.blueprint());
    director.level = renamed.build()?;
    let losses = director.carry_over(level, Edit::Patch, plays_alike);
    Ok((director, losses))
}

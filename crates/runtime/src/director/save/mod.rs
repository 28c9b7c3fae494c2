//! Saves. Each is written in the oldest version that can hold it.

pub(super) mod patchable;
mod plain;
mod scripted;

use alloc::vec::Vec;

use self::scripted::Body;
use super::Director;
use crate::api::{DirectorError, NEWEST_SAVE_VERSION};
use crate::format::Checksum;
use crate::level::Level;
use crate::play::{DirectorState, Snapshot};

/// The version of a save of a plain schedule with no jitter and no changed weight.
pub const DIRECTOR_PLAIN_VERSION: u32 = 2;

/// The version of any other save of a plain schedule.
pub const DIRECTOR_VERSION: u32 = 3;

const SCRIPTED_VERSION: u32 = 4;

pub(super) fn write(director: &Director) -> Vec<u8> {
    let Some(view) = director.view() else {
        let mut out = Vec::new();
        plain::write(&director.level, &director.live.engine, &mut out);
        return out;
    };
    let body = Body {
        live: Snapshot::of(view).pack(view.level),
        checkpoint: director.checkpoint_snapshot().map(|it| it.pack(view.level)),
    };
    scripted::write(&director.level, &body)
}

pub(super) fn checksum(director: &Director) -> u64 {
    let (level, mut sum) = (&director.level, Checksum::new());
    let Some(view) = director.view() else {
        plain::write(level, &director.live.engine, &mut sum);
        return sum.finish();
    };
    sum.add(&level.fingerprint());
    Snapshot::hash(view, &mut sum);
    // A plain save leaves out the stream for jitter if no phase has any. So the stream must not enter the checksum
    // either, or a director that was restored would differ from the one that was saved, once both keep records.
    if level.is_scripted() || plain::has_jitter(level) {
        sum.add(&view.engine.pace_streams.jitters);
    }
    if let Some(checkpoint) = director
        .checkpoint
        .as_ref()
        .and_then(|it| it.view(view.level))
    {
        Snapshot::hash_checkpoint(checkpoint, &mut sum);
    }
    sum.finish()
}

pub(super) fn read(level: &Level, bytes: &[u8]) -> Result<Director, DirectorError> {
    let strict = match bytes.starts_with(&patchable::MAGIC) {
        true => patchable::open(bytes)?.strict,
        false => bytes,
    };
    read_strict(level, level.fingerprint(), strict)
}

/// `fingerprint` is the level's, or that of the level which it was cut down from.
fn read_strict(level: &Level, fingerprint: u64, bytes: &[u8]) -> Result<Director, DirectorError> {
    let (version, rest) = bytes.split_first_chunk().ok_or(DirectorError::Length)?;
    match u32::from_le_bytes(*version) {
        DIRECTOR_PLAIN_VERSION | DIRECTOR_VERSION if level.is_scripted() => {
            Err(DirectorError::Mismatch)
        }
        version @ (DIRECTOR_PLAIN_VERSION | DIRECTOR_VERSION) => {
            let engine = plain::read(level, version, rest)?;
            Ok(Director::with_state(
                level,
                DirectorState {
                    engine,
                    script: None,
                },
                None,
            ))
        }
        SCRIPTED_VERSION..=NEWEST_SAVE_VERSION => scripted::read(level, fingerprint, bytes),
        found => Err(DirectorError::Version { found }),
    }
}

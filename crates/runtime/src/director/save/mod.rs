//! Saves. Each is written in the oldest version that can hold it.

pub(super) mod patchable;
mod plain;
mod scripted;

use alloc::vec::Vec;

use self::scripted::Body;
use super::Director;
use crate::api::{DirectorError, NEWEST_SAVE_VERSION};
use crate::format;
use crate::level::Level;
use crate::play::{DirectorState, Snapshot};

/// The version of a save of a plain schedule with no jitter and no changed weight.
pub const DIRECTOR_PLAIN_VERSION: u32 = 2;

/// The version of any other save of a plain schedule.
pub const DIRECTOR_VERSION: u32 = 3;

const SCRIPTED_VERSION: u32 = 4;

pub(super) fn write(director: &Director) -> Vec<u8> {
    write_with(director, |snapshot| snapshot)
}

/// A plain save leaves out the stream for jitter if no phase has any. So the stream must not enter the checksum either,
/// or a director that was restored would differ from the one that was saved, once both keep records.
pub(super) fn checksum(director: &Director) -> u64 {
    let is_unused = !director.level.is_scripted() && !plain::has_jitter(&director.level);
    format::checksum(&write_with(director, |snapshot| {
        if is_unused {
            snapshot.without_jitter()
        } else {
            snapshot
        }
    }))
}

fn write_with(director: &Director, adjust: impl Fn(Snapshot) -> Snapshot) -> Vec<u8> {
    match director.view() {
        None => plain::write(&director.level, &director.live.engine),
        Some(view) => scripted::write(
            &director.level,
            &Body {
                live: adjust(Snapshot::of(view)).pack(view.level),
                checkpoint: director.checkpoint_snapshot().map(|it| it.pack(view.level)),
            },
        ),
    }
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

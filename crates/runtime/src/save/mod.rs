//! Saves. Each is written in the oldest version that can hold it.

mod plain;

use alloc::vec::Vec;

use crate::state::State;
use crate::{DirectorError, Level};

/// The version of a save of a plain schedule with no jitter and no changed weight.
pub const DIRECTOR_PLAIN_VERSION: u32 = 2;

/// The version of any other save of a plain schedule.
pub const DIRECTOR_VERSION: u32 = 3;

pub(crate) const NEWEST_VERSION: u32 = DIRECTOR_VERSION;

pub(crate) fn write(level: &Level, state: &State) -> Vec<u8> {
    plain::write(level, state)
}

pub(crate) fn read(level: &Level, bytes: &[u8]) -> Result<State, DirectorError> {
    let (version, rest) = bytes.split_first_chunk().ok_or(DirectorError::Length)?;
    match u32::from_le_bytes(*version) {
        version @ (DIRECTOR_PLAIN_VERSION | DIRECTOR_VERSION) => plain::read(level, version, rest),
        found => Err(DirectorError::Version { found }),
    }
}

//! Saves. Each is written in the oldest version that can hold it.

mod coherence;
mod plain;
mod revive;
pub(crate) mod scripted;
pub(crate) mod snapshot;

use alloc::vec::Vec;

use self::scripted::Body;
use self::snapshot::Snapshot;
use crate::director::Moment;
use crate::play::View;
use crate::{Director, DirectorError, Level};

/// The version of a save of a plain schedule with no jitter and no changed weight.
pub const DIRECTOR_PLAIN_VERSION: u32 = 2;

/// The version of any other save of a plain schedule.
pub const DIRECTOR_VERSION: u32 = 3;

const SCRIPTED_VERSION: u32 = 4;

pub(crate) const NEWEST_VERSION: u32 = SCRIPTED_VERSION;

pub(crate) fn write(director: &Director) -> Vec<u8> {
    let level = &director.level;
    match director.view() {
        None => plain::write(level, &director.live.state),
        Some(view) => scripted::write(
            level,
            &Body {
                live: Snapshot::of(view),
                checkpoint: checkpoint_of(director),
            },
        ),
    }
}

pub(crate) fn checkpoint_of(director: &Director) -> Option<Snapshot> {
    let Moment { state, play } = director.checkpoint.as_deref()?;
    let view = View::new(&director.level, state, play.as_ref()?);
    Some(Snapshot {
        replay: view.play.log.since_checkpoint(view.script),
        ..Snapshot::of(view)
    })
}

pub(crate) fn read(level: &Level, bytes: &[u8]) -> Result<Director, DirectorError> {
    let (version, rest) = bytes.split_first_chunk().ok_or(DirectorError::Length)?;
    match u32::from_le_bytes(*version) {
        DIRECTOR_PLAIN_VERSION | DIRECTOR_VERSION if level.is_scripted() => {
            Err(DirectorError::Mismatch)
        }
        version @ (DIRECTOR_PLAIN_VERSION | DIRECTOR_VERSION) => Ok(Director {
            level: level.clone(),
            live: Moment {
                state: plain::read(level, version, rest)?,
                play: None,
            },
            checkpoint: None,
        }),
        SCRIPTED_VERSION => scripted::read(level, bytes),
        found => Err(DirectorError::Version { found }),
    }
}

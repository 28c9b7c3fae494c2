//! Versions 4 and 5: a [`Snapshot`], and one for the last checkpoint, under a checksum.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::SCRIPTED_VERSION;
use crate::api::DirectorError;
use crate::director::Director;
use crate::format::wire::envelope::{self, EnvelopeError};
use crate::format::wire::{Reader, Wire, Writer, records};
use crate::level::Level;
use crate::play::Snapshot;

pub(super) struct Body {
    pub live: Snapshot,
    pub checkpoint: Option<Snapshot>,
}

records! {
    Body { 1: live, 2: checkpoint }
}

pub(super) fn write(level: &Level, body: &Body) -> Vec<u8> {
    let mut out = Writer::default();
    body.write(&mut out);
    let header = [
        &(SCRIPTED_VERSION + out.revision).to_le_bytes()[..],
        &level.fingerprint().to_le_bytes(),
    ];
    envelope::seal(&header.concat(), &out.bytes)
}

pub(super) fn read(level: &Level, expected: u64, bytes: &[u8]) -> Result<Director, DirectorError> {
    let corrupt = |cause| DirectorError::Corrupt { cause };
    let (&[_, _, _, _, fingerprint @ ..], body) =
        envelope::open::<12>(bytes).map_err(EnvelopeError::of_save)?;
    if u64::from_le_bytes(fingerprint) != expected {
        return Err(DirectorError::Mismatch);
    }
    let Body { live, checkpoint } = Reader::whole(body).map_err(corrupt)?;
    let restore = |snapshot: Snapshot| {
        let snapshot = snapshot
            .unpack(level.compiled())
            .ok_or(DirectorError::Mismatch)?;
        snapshot.restore(level.compiled()).map_err(corrupt)
    };
    Ok(Director::with_state(
        level,
        restore(live)?,
        checkpoint.map(restore).transpose()?.map(Box::new),
    ))
}

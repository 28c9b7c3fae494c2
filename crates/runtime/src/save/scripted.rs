//! Version 4: a [`Snapshot`], and one for the last checkpoint, under a checksum.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::SCRIPTED_VERSION;
use super::snapshot::Snapshot;
use crate::wire::envelope::{self, Broken};
use crate::wire::{self, Reader};
use crate::{Director, DirectorError, Level};

pub(crate) struct Body {
    pub live: Snapshot,
    pub checkpoint: Option<Snapshot>,
}

pub(super) fn write(level: &Level, body: &Body) -> Vec<u8> {
    let header = [
        &SCRIPTED_VERSION.to_le_bytes()[..],
        &level.fingerprint().to_le_bytes(),
    ];
    envelope::seal(&header.concat(), &wire::encode(body))
}

pub(super) fn read(level: &Level, bytes: &[u8]) -> Result<Director, DirectorError> {
    let corrupt = |cause| DirectorError::Corrupt { cause };
    let (&[_, _, _, _, fingerprint @ ..], body) =
        envelope::open::<12>(bytes).map_err(|broken| match broken {
            Broken::Short | Broken::Long => DirectorError::Length,
            Broken::Checksum => corrupt("its checksum does not match"),
        })?;
    if u64::from_le_bytes(fingerprint) != level.fingerprint() {
        return Err(DirectorError::Mismatch);
    }
    let Body { live, checkpoint } = Reader::whole(body).map_err(corrupt)?;
    let revive = |snapshot: Snapshot| {
        snapshot.check(level).map_err(corrupt)?;
        Ok(snapshot.revive(level))
    };
    Ok(Director {
        level: level.clone(),
        live: revive(live)?,
        checkpoint: checkpoint.map(revive).transpose()?.map(Box::new),
    })
}

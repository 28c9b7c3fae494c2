//! The `.wavec` asset: a magic number, a version, and numbered, length-prefixed sections.

use alloc::string::String;
use alloc::vec::Vec;

use super::StoredLevel;
use super::wire::envelope::{self, EnvelopeError};
use super::wire::{Reader, Writer};
use crate::api::DirectorError;
use crate::base::Damage;

/// The first byte is not text, so that no editor or line-end conversion takes it for some.
const MAGIC: [u8; 4] = *b"\0WVC";
/// Of the asset and of the JSON form. A level is written in the oldest version that can hold it.
pub(super) const NEWEST_VERSION: u32 = 2;

/// Why bytes or JSON could not be loaded as a [`Level`](crate::Level).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message is its description")]
pub enum AssetError {
    #[error("this is not a compiled level; `wave build` makes one from a `.wave` file")]
    NotAnAsset,
    #[error(
        "the level has format version {found}, which is newer than this runtime can read (up to {supported})"
    )]
    Newer { found: u32, supported: u32 },
    #[error("the level is cut short")]
    Truncated,
    #[error("the level is damaged: {cause}")]
    Damaged { cause: &'static str },
    #[error("the JSON is not a level: {message}")]
    Json { message: String },
    #[error("the level fails its load checks: {0}")]
    Invalid(DirectorError),
}

impl AssetError {
    pub(super) fn check_version(found: u32, supported: u32) -> Result<(), Self> {
        match found {
            0 => Err(Self::Damaged {
                cause: "its format version is 0",
            }),
            _ if found > supported => Err(Self::Newer { found, supported }),
            _ => Ok(()),
        }
    }
}

macro_rules! sections {
    ($($number:literal: $field:ident),* $(,)?) => {
        fn write_sections(level: &StoredLevel) -> Writer<'static> {
            let StoredLevel { $($field),* } = level;
            let (mut out, empty) = (Writer::default(), StoredLevel::default());
            $(if *$field != empty.$field {
                out.push($number);
                out.sized($field);
            })*
            out
        }

        fn read_sections(body: &[u8]) -> Result<StoredLevel, Damage> {
            let (mut input, mut level) = (Reader::new(body), StoredLevel::default());
            $(if input.takes($number) {
                level.$field = input.sized();
            })*
            input.require(input.is_empty(), "a section is unknown, or out of place");
            input.finish().map(|()| level)
        }
    };
}

sections! { 1: schedule, 2: kinds, 3: entry_kinds, 4: names, 5: script, 6: details }

impl StoredLevel {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, AssetError> {
        if bytes
            .iter()
            .zip(MAGIC)
            .any(|(&found, wanted)| found != wanted)
        {
            return Err(AssetError::NotAnAsset);
        }
        // Before the checksum, which a newer version is free to work out in another way.
        if let Some(&[_, _, _, _, version @ ..]) = bytes.first_chunk::<8>() {
            AssetError::check_version(u32::from_le_bytes(version), NEWEST_VERSION)?;
        }
        let (_, body) = envelope::open::<8>(bytes).map_err(|error| match error {
            EnvelopeError::Short => AssetError::Truncated,
            EnvelopeError::Long => AssetError::Damaged {
                cause: "there are bytes after its end",
            },
            EnvelopeError::Checksum => AssetError::Damaged {
                cause: "its checksum does not match",
            },
        })?;
        read_sections(body).map_err(|cause| AssetError::Damaged { cause })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let out = write_sections(self);
        envelope::seal(
            &[MAGIC, (1 + out.revision).to_le_bytes()].concat(),
            &out.bytes,
        )
    }

    #[cfg(feature = "json")]
    pub(super) fn version(&self) -> u32 {
        1 + write_sections(self).revision
    }
}

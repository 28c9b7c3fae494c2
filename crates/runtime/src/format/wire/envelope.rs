//! What wraps an asset or a version 4 save: a header, the body's length, the body, and a CRC-32 of
//! all three.

use alloc::vec::Vec;

use crate::api::DirectorError;

static CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);

pub(crate) enum EnvelopeError {
    Short,
    Long,
    Checksum,
}

impl EnvelopeError {
    pub fn of_save(self) -> DirectorError {
        match self {
            Self::Short | Self::Long => DirectorError::Length,
            Self::Checksum => DirectorError::Corrupt {
                cause: "its checksum does not match",
            },
        }
    }
}

pub(crate) fn seal(header: &[u8], body: &[u8]) -> Vec<u8> {
    let mut out = [header, &(body.len() as u64).to_le_bytes(), body].concat();
    out.extend(CRC.checksum(&out).to_le_bytes());
    out
}

/// Returns the header and the body.
pub(crate) fn open<const HEADER: usize>(
    bytes: &[u8],
) -> Result<(&[u8; HEADER], &[u8]), EnvelopeError> {
    let (sealed, checksum) = bytes.split_last_chunk().ok_or(EnvelopeError::Short)?;
    let (header, rest) = sealed.split_first_chunk().ok_or(EnvelopeError::Short)?;
    let (length, body) = rest.split_first_chunk().ok_or(EnvelopeError::Short)?;
    match (body.len() as u64).cmp(&u64::from_le_bytes(*length)) {
        core::cmp::Ordering::Less => Err(EnvelopeError::Short),
        core::cmp::Ordering::Greater => Err(EnvelopeError::Long),
        _ if CRC.checksum(sealed) != u32::from_le_bytes(*checksum) => Err(EnvelopeError::Checksum),
        _ => Ok((header, body)),
    }
}

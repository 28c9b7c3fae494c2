//! From the bytes of a `.gltf` or a `.glb` to its JSON and its binary part.

use std::borrow::Cow;

use crate::MeshError;
use crate::mesh::text;

const HEADER: usize = 12;

pub(super) fn split(bytes: &[u8]) -> Result<(Cow<'_, str>, Option<&[u8]>), MeshError> {
    if !bytes.starts_with(b"glTF") {
        let json = text::decode(bytes);
        if !json.trim_ascii_start().starts_with('{') {
            return Err(damaged("it does not start as a glTF file does"));
        }
        return Ok((json, None));
    }
    check_glb_header(bytes)?;
    let mut rest = &bytes[HEADER..];
    let mut chunks = std::iter::from_fn(|| next_chunk(&mut rest));
    let Some((b"JSON", json)) = chunks.next() else {
        return Err(damaged("its JSON part is missing, or has a wrong length"));
    };
    // Extensions may add chunks of their own.
    let blob = chunks.find(|(tag, _)| *tag == b"BIN\0");
    // Some exporters pad the JSON with zeros, and not with spaces.
    let padding = json.iter().rev().take_while(|&&byte| byte == 0).count();
    let json = text::decode(&json[..json.len() - padding]);
    Ok((json, blob.map(|(_, blob)| blob)))
}

/// Takes a chunk's type and contents off the front of `rest`.
fn next_chunk<'a>(rest: &mut &'a [u8]) -> Option<(&'a [u8; 4], &'a [u8])> {
    let (length, after) = rest.split_first_chunk()?;
    let (tag, after) = after.split_first_chunk()?;
    let (contents, after) = after.split_at_checked(u32::from_le_bytes(*length) as usize)?;
    *rest = after;
    Some((tag, contents))
}

fn check_glb_header(bytes: &[u8]) -> Result<(), MeshError> {
    let [_, version, length, ..] = bytes.as_chunks().0 else {
        return Err(MeshError::Truncated("it ends within its header".into()));
    };
    let (version, length) = (
        u32::from_le_bytes(*version),
        u32::from_le_bytes(*length) as usize,
    );
    match bytes.len() {
        _ if version != 2 => Err(MeshError::Unsupported(format!("glTF version {version}"))),
        _ if length < HEADER => Err(damaged("its header gives a wrong length")),
        has if has < length => Err(MeshError::Truncated(format!(
            "it has {has} of its {length} bytes"
        ))),
        _ => Ok(()),
    }
}

fn damaged(fault: &str) -> MeshError {
    MeshError::Damaged(fault.into())
}

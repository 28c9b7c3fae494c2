//! From the bytes of a `.gltf` or a `.glb` to its JSON and its binary part.

use gltf::json::Root;

use super::{MeshError, limits};

pub(super) fn parse(bytes: &[u8]) -> Result<(Root, Option<Vec<u8>>), MeshError> {
    if bytes.starts_with(b"glTF") {
        check_glb_header(bytes)?;
        let length = bytes
            .as_chunks()
            .0
            .get(3)
            .map_or(0, |it| u32::from_le_bytes(*it));
        check_json_size(bytes.iter().skip(20).take(length as usize))?;
    } else if bytes.trim_ascii_start().starts_with(b"{") {
        check_json_size(bytes.iter())?;
    } else {
        return Err(MeshError::Damaged(
            "it does not start as a glTF file does".into(),
        ));
    }
    // Validation would refuse a file over its materials, which do not matter here.
    match gltf::Gltf::from_slice_without_validation(bytes) {
        Ok(file) => Ok((file.document.into_json(), file.blob)),
        Err(gltf::Error::Deserialize(error)) if error.is_eof() => {
            Err(MeshError::Truncated("its JSON never ends".into()))
        }
        Err(error) => Err(MeshError::Damaged(error.to_string())),
    }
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
        _ if length < 12 => Err(MeshError::Damaged("its header gives a wrong length".into())),
        has if has < length => Err(MeshError::Truncated(format!(
            "it has {has} of its {length} bytes"
        ))),
        _ => Ok(()),
    }
}

/// Two bytes of JSON can become hundreds once they are parsed.
fn check_json_size<'a>(json: impl Iterator<Item = &'a u8> + Clone) -> Result<(), MeshError> {
    let count = |mark: u8| json.clone().filter(|&&byte| byte == mark).count() as u64;
    limits::OBJECTS.check(count(b'{'))?;
    limits::VALUES.check(count(b','))
}

//! Reads the triangles of a glTF's default scene.
//!
//! Only what those triangles depend on is parsed, so nothing in a material, an animation or another
//! scene can refuse a file or cost memory. General glTF readers parse, and judge, the whole document.

mod accessor;
mod buffers;
mod container;
mod document;
mod extensions;
mod nodes;
mod scene;
mod schema;
mod skin;

use super::{Mesh, MeshError, ReadFile};
use document::Document;

pub(super) fn read(bytes: &[u8], read_file: &mut ReadFile<'_>) -> Result<Mesh, MeshError> {
    let (json, blob) = container::split(bytes)?;
    let document = Document::parse(&json)?;
    let unknown_extensions = extensions::check(&document.required_extensions)?;
    match scene::flatten(&document, blob, read_file) {
        Ok(mesh) => Ok(Mesh {
            unknown_extensions,
            ..mesh
        }),
        // A sound file that is read by the wrong rules looks damaged or empty.
        Err(error @ (MeshError::Damaged(_) | MeshError::NoTriangles)) => Err(
            match (document.other_version(), unknown_extensions.first()) {
                (Some(version), _) => MeshError::Unsupported(format!("glTF version {version}")),
                (_, Some(name)) => MeshError::Unsupported(format!("the extension `{name}`")),
                _ => error,
            },
        ),
        Err(error) => Err(error),
    }
}

//! Which of a glTF's extensions bear on its triangles.

use crate::MeshError;

/// Without these the triangles cannot be had, when a file requires them.
const COMPRESSIONS: [&str; 3] = [
    "KHR_draco_mesh_compression",
    "EXT_meshopt_compression",
    "KHR_meshopt_compression",
];

/// A node that has it is refused. Ignoring it would leave out every copy of a mesh but one.
pub(super) const INSTANCING: &str = "EXT_mesh_gpu_instancing";

/// Extensions that are understood, or that cannot move a triangle.
const HARMLESS: [&str; 7] = [
    INSTANCING,
    "KHR_mesh_quantization",
    "KHR_animation_pointer",
    "KHR_techniques_webgl",
    "KHR_xmp",
    "KHR_xmp_json_ld",
    "MSFT_lod",
];

/// Likewise, for any vendor: the second word of names such as `EXT_texture_webp`.
const HARMLESS_SUBJECTS: [&str; 4] = ["materials", "texture", "lights", "audio"];

/// Refuses compression, and returns the required extensions whose effect is not known.
pub(super) fn check(required: &[String]) -> Result<Vec<String>, MeshError> {
    if let Some(name) = required
        .iter()
        .find(|it| COMPRESSIONS.contains(&it.as_str()))
    {
        return Err(MeshError::Unsupported(format!("compression ({name})")));
    }
    let is_harmless = |name: &str| {
        let subject = name.split('_').nth(1).unwrap_or_default();
        HARMLESS.contains(&name) || HARMLESS_SUBJECTS.contains(&subject)
    };
    Ok(required
        .iter()
        .filter(|it| !is_harmless(it))
        .cloned()
        .collect())
}

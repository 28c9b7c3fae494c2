use tobj::{LoadError, LoadOptions};

use super::{Mesh, MeshError, Parts};

pub(super) fn read(bytes: &[u8]) -> Result<Mesh, MeshError> {
    // Names and comments come in any encoding, and only the numbers matter here.
    let text = String::from_utf8_lossy(bytes)
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    let options = LoadOptions {
        triangulate: true,
        ignore_points: true,
        ignore_lines: true,
        ..LoadOptions::default()
    };
    let mut unread = text.as_bytes();
    let (models, _) = tobj::load_obj_buf(&mut unread, &options, |_| Ok(Default::default()))
        .map_err(|error| {
            let line = text[..text.len() - unread.len()].lines().count();
            MeshError::Damaged(match error {
                LoadError::PositionParseError => {
                    format!("the vertex on line {line} is not three numbers")
                }
                LoadError::FaceParseError => format!("the face on line {line} cannot be read"),
                LoadError::FaceVertexOutOfBounds => "a face uses a vertex that is not there".into(),
                other => format!("{other}, at or before line {line}"),
            })
        })?;

    let mut parts = Parts::default();
    for model in models {
        let (vertices, _) = model.mesh.positions.as_chunks::<3>();
        let vertices: Vec<_> = vertices.iter().map(|at| at.map(f64::from)).collect();
        parts.add(&vertices, model.mesh.indices.as_chunks().0)?;
    }
    parts.finish()
}

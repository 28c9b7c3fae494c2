use tobj::{LoadError, LoadOptions};

use super::{Mesh, MeshError, Parts, limits};

pub(super) fn read(bytes: &[u8]) -> Result<Mesh, MeshError> {
    let text = vertices_and_faces(bytes)?;
    let options = LoadOptions {
        triangulate: true,
        ignore_points: true,
        ignore_lines: true,
        ..LoadOptions::default()
    };
    let mut unread = text.as_slice();
    let (models, _) = tobj::load_obj_buf(&mut unread, &options, |_| Ok(Default::default()))
        .map_err(|error| {
            let line = text[..text.len() - unread.len()]
                .split_inclusive(|&byte| byte == b'\n')
                .count();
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

/// The file with every other line left empty. Names come in any encoding, and each would cost memory.
fn vertices_and_faces(bytes: &[u8]) -> Result<Vec<u8>, MeshError> {
    let (mut text, mut vertices, mut triangles) = (Vec::new(), 0, 0);
    let lines = bytes.split(|&byte| byte == b'\n').flat_map(|line| {
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        line.split(|&byte| byte == b'\r')
    });
    for line in lines {
        let line = line.split(|&byte| byte == b'#').next().unwrap_or_default();
        // As the parser splits it, so that the count of corners is the parser's.
        let line = String::from_utf8_lossy(line);
        let mut words = line.split_whitespace();
        match words.next() {
            Some("v") => {
                vertices += 1;
                // What follows the position is a weight or a colour.
                text.push(b'v');
                words
                    .take(3)
                    .for_each(|word| text.extend(b" ".iter().chain(word.as_bytes())));
            }
            Some("f") => {
                triangles += (words.count() as u64).max(3) - 2;
                text.extend(line.as_bytes());
            }
            _ => {}
        }
        text.push(b'\n');
        limits::TRIANGLES.check(triangles)?;
        limits::VERTICES.check(vertices)?;
    }
    Ok(text)
}

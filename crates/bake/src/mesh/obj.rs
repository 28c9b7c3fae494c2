//! Reads the faces of a Wavefront OBJ file.

use tobj::{LoadError, LoadOptions};

use super::{Mesh, MeshError, Parts, check_vertices, limits, polygon, text};

pub(super) fn read(bytes: &[u8]) -> Result<Mesh, MeshError> {
    let text = vertices_and_faces(&text::decode(bytes))?;
    let options = LoadOptions {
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
    for tobj::Model { mesh, .. } in models {
        let (vertices, _) = mesh.positions.as_chunks::<3>();
        let vertices: Vec<_> = vertices.iter().map(|at| at.map(f64::from)).collect();
        check_vertices(&vertices)?;
        let (mut triangles, mut rest) = (Vec::new(), mesh.indices.as_slice());
        for &corners in &mesh.face_arities {
            let (face, after) = rest.split_at(corners as usize);
            polygon::triangulate(&vertices, face, &mut triangles)?;
            rest = after;
        }
        // There are no arities if every face is a triangle.
        triangles.extend(rest.as_chunks::<3>().0);
        parts.add(&vertices, &triangles)?;
    }
    parts.finish()
}

/// Keeps the positions of vertices and the corners of faces, and leaves every other line empty, so
/// that line numbers stay right. A statement that is continued with `\` moves to its last line.
fn vertices_and_faces(file: &str) -> Result<String, MeshError> {
    let (mut text, mut vertices, mut triangles) = (String::new(), 0, 0);
    let mut lines = (file.lines().flat_map(|line| line.split('\r')))
        .map(|line| line.split('#').next().unwrap_or_default().trim_end());
    let mut joined = String::new();
    while let Some(mut line) = lines.next() {
        // In any other statement, a last `\` is more likely to end a folder's name.
        if line.ends_with('\\') && matches!(line.split_whitespace().next(), Some("v" | "f")) {
            joined.clear();
            while let Some(start) = line.strip_suffix('\\') {
                joined.extend([start, " "]);
                text.push('\n');
                line = lines.next().unwrap_or_default();
            }
            joined.push_str(line);
            line = &joined;
        }
        let mut words = line.split_whitespace();
        match words.next() {
            Some("v") => {
                vertices += 1;
                // What follows the position is a weight or a colour.
                text.push('v');
                text.extend(words.take(3).flat_map(|word| [" ", word]));
            }
            Some("f") => {
                triangles += (words.clone().count() as u64).max(3) - 2;
                // What follows a slash is a texture coordinate or a normal.
                let corners = words.map(|word| match word.split_once('/') {
                    Some((position, _)) if !position.is_empty() => position,
                    _ => word,
                });
                text.push('f');
                text.extend(corners.flat_map(|corner| [" ", corner]));
            }
            _ => {}
        }
        text.push('\n');
        limits::TRIANGLES.check(triangles)?;
        limits::VERTICES.check(vertices)?;
    }
    if triangles == 0 && file.contains('\0') {
        return Err(MeshError::Damaged(
            "it is not text in UTF-8 or UTF-16".into(),
        ));
    }
    Ok(text)
}

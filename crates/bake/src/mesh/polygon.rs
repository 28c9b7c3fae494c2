//! Cuts a face of any number of corners into triangles.

use earcut::Earcut;
use parry3d_f64::glamx::DVec3;

use super::{MeshError, limits};

/// How much of a face's area may be turned over by the rounding of corners that lie on a straight edge.
const ROUNDING: f64 = 1e-5;

/// An axis shows a face's outline if at least this share of its area is seen along it.
const FACE_ON: f64 = 0.25;

/// Adds the triangles of the face that has these corners, which index `vertices`.
pub(super) fn triangulate(
    vertices: &[[f64; 3]],
    corners: &[u32],
    triangles: &mut Vec<[u32; 3]>,
) -> Result<(), MeshError> {
    let at = |corner: u32| DVec3::from_array(vertices[corner as usize]);
    let normal_of = |[a, b, c]: [u32; 3]| (at(b) - at(a)).cross(at(c) - at(a));
    let fan = (corners.windows(2).skip(1)).map(|edge| [corners[0], edge[0], edge[1]]);
    let normal: DVec3 = fan.clone().map(normal_of).sum();

    // A fan covers the face exactly if none of its triangles is turned over. A bent face, such as a
    // steep square of terrain, may seem concave along its own normal and yet not from above.
    let fan_fits_along = |view: DVec3| {
        let area = normal.dot(view);
        let agrees = |triangle| normal_of(triangle).dot(view) / area >= -ROUNDING;
        area.abs() >= FACE_ON * normal.length() && fan.clone().all(agrees)
    };
    let Some(facing) = normal.try_normalize() else {
        triangles.extend(fan);
        return Ok(());
    };
    if [facing, DVec3::X, DVec3::Y, DVec3::Z]
        .into_iter()
        .any(fan_fits_along)
    {
        triangles.extend(fan);
        return Ok(());
    }

    limits::CONCAVE_CORNERS.check(corners.len() as u64)?;
    let dropped_axis = normal.abs().max_position();
    let flat = (corners.iter()).map(|&it| [1, 2].map(|axis| at(it)[(dropped_axis + axis) % 3]));
    let mut positions: Vec<u32> = Vec::new();
    Earcut::new().earcut(flat, &[], &mut positions);
    for triangle in positions.as_chunks().0 {
        let [a, b, c] = triangle.map(|position| corners[position as usize]);
        let is_turned = normal_of([a, b, c])[dropped_axis] * normal[dropped_axis] < 0.0;
        triangles.push(if is_turned { [a, c, b] } else { [a, b, c] });
    }
    Ok(())
}

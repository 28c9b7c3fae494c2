//! Small meshes with z up, and short ways to bake against them.

use wavesmith_bake::{Bake, BakeError, Baked, Geometry, Mesh, Shape, Volume};

pub type Point = [f64; 3];
pub type Face = [Point; 3];

pub fn boxed(min: [i32; 3], max: [i32; 3], spacing: f64) -> Volume {
    Volume::new(Shape::Box { min, max }, spacing)
}

pub fn quad([a, b, c, d]: [Point; 4]) -> Vec<Face> {
    vec![[a, b, c], [a, c, d]]
}

/// Squares of `step` from the origin, at the heights that `height` gives their corners.
pub fn terrain(squares: u32, step: f64, height: impl Fn(f64, f64) -> f64) -> Vec<Face> {
    let corner = |x: u32, y: u32| {
        let (x, y) = (f64::from(x) * step, f64::from(y) * step);
        [x, y, height(x, y)]
    };
    (0..squares * squares)
        .map(|square| (square % squares, square / squares))
        .flat_map(|(x, y)| {
            quad([
                corner(x, y),
                corner(x + 1, y),
                corner(x + 1, y + 1),
                corner(x, y + 1),
            ])
        })
        .collect()
}

/// A closed box that faces outwards.
pub fn block(min: Point, max: Point) -> Vec<Face> {
    let corner = |bits: usize| [0, 1, 2].map(|axis| [min, max][bits >> axis & 1][axis]);
    [
        [0, 2, 3, 1],
        [4, 5, 7, 6],
        [0, 1, 5, 4],
        [2, 6, 7, 3],
        [0, 4, 6, 2],
        [1, 3, 7, 5],
    ]
    .into_iter()
    .flat_map(|side| quad(side.map(corner)))
    .collect()
}

pub fn mesh(faces: &[Face]) -> Mesh {
    let triangles = (0..faces.len() as u32).map(|face| [0, 1, 2].map(|corner| 3 * face + corner));
    Mesh::new(faces.as_flattened().to_vec(), triangles.collect()).unwrap()
}

pub fn bake(volume: &Volume, faces: &[Face]) -> Result<Baked, BakeError> {
    Bake::new(volume)
        .against(&Geometry::new(&mesh(faces), 1.0))
        .run()
}

pub fn points(volume: &Volume) -> Vec<[i32; 3]> {
    Bake::new(volume).run().unwrap().points
}

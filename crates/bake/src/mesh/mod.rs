mod error;
mod gltf;
mod limits;
mod obj;
mod polygon;
mod text;

pub use error::MeshError;
pub use limits::MAX_TRIANGLES;

/// No coordinate may be larger, so that no product of them overflows.
const FARTHEST: f64 = 1e15;

/// Hands over a file that a glTF names, or says why it cannot.
type ReadFile<'a> = dyn FnMut(&str) -> Result<Vec<u8>, String> + 'a;

/// Checked triangles, in the units and axes of their file.
#[derive(Clone, Debug, PartialEq)]
pub struct Mesh {
    vertices: Vec<[f64; 3]>,
    triangles: Vec<[u32; 3]>,
    unknown_extensions: Vec<String>,
}

impl Mesh {
    /// Each triangle is three indexes into `vertices`.
    pub fn new(vertices: Vec<[f64; 3]>, triangles: Vec<[u32; 3]>) -> Result<Self, MeshError> {
        check_vertices(&vertices)?;
        check_indexes(triangles.as_flattened(), vertices.len())?;
        limits::TRIANGLES.check(triangles.len() as u64)?;
        if triangles.is_empty() {
            return Err(MeshError::NoTriangles);
        }
        Ok(Self {
            vertices,
            triangles,
            unknown_extensions: Vec::new(),
        })
    }

    /// Reads the bytes of a `.gltf`, `.glb` or `.obj` file; the ending of `name` tells which.
    ///
    /// A glTF may keep its vertices in other files. `read_file` is asked for each by its path
    /// relative to this one. Textures and materials are never asked for.
    pub fn read(
        name: &str,
        bytes: &[u8],
        mut read_file: impl FnMut(&str) -> Result<Vec<u8>, String>,
    ) -> Result<Self, MeshError> {
        let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes);
        let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending);
        match ending.to_ascii_lowercase().as_str() {
            "gltf" | "glb" | "obj" if bytes.starts_with(b"version https://git-lfs") => {
                Err(MeshError::LfsPointer)
            }
            "gltf" | "glb" => gltf::read(bytes, &mut read_file),
            "obj" => obj::read(bytes),
            _ => Err(MeshError::UnknownFormat),
        }
    }

    /// How many triangles it has.
    pub fn triangle_count(&self) -> usize {
        self.triangles.len()
    }

    /// The extensions that its glTF requires, and whose effect on its triangles is not known.
    pub fn unknown_extensions(&self) -> &[String] {
        &self.unknown_extensions
    }

    pub(crate) fn triangle(&self, index: u32) -> [[f64; 3]; 3] {
        self.triangles[index as usize].map(|corner| self.vertices[corner as usize])
    }
}

fn check_vertices(vertices: &[[f64; 3]]) -> Result<(), MeshError> {
    let is_sound = |vertex: &[f64; 3]| vertex.iter().all(|at| at.abs() <= FARTHEST);
    let Some(vertex) = vertices.iter().find(|vertex| !is_sound(vertex)) else {
        return Ok(());
    };
    let [x, y, z] = vertex.map(|at| at as f32);
    Err(MeshError::BadVertex(format!("({x:?}, {y:?}, {z:?})")))
}

fn check_indexes(indexes: &[u32], vertices: usize) -> Result<(), MeshError> {
    match indexes.iter().find(|&&index| index as usize >= vertices) {
        Some(index) => Err(MeshError::Damaged(format!(
            "a triangle uses vertex {index}, and there are only {vertices}"
        ))),
        None => Ok(()),
    }
}

/// Gathers a file's parts, which are known to be within the limits, into one mesh.
#[derive(Default)]
struct Parts {
    vertices: Vec<[f64; 3]>,
    triangles: Vec<[u32; 3]>,
}

impl Parts {
    fn add(&mut self, vertices: &[[f64; 3]], triangles: &[[u32; 3]]) -> Result<(), MeshError> {
        check_indexes(triangles.as_flattened(), vertices.len())?;
        let first = self.vertices.len() as u32;
        self.vertices.extend(vertices);
        self.triangles
            .extend(triangles.iter().map(|corners| corners.map(|at| first + at)));
        Ok(())
    }

    fn finish(self) -> Result<Mesh, MeshError> {
        Mesh::new(self.vertices, self.triangles)
    }
}

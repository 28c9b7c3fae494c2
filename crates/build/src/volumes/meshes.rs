//! Mesh files, each read and indexed once however many volumes use it.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use wavesmith_bake::{Geometry, MAX_TRIANGLES, Mesh, MeshError};
use wavesmith_compiler::Diagnostic;
use wavesmith_compiler::internal::volume::Written;

use super::Read;

#[derive(Default)]
pub(super) struct Meshes {
    loaded: Vec<Loaded>,
    loads: u64,
    hasher: RandomState,
}

struct Loaded {
    /// No two loads have the same.
    number: u64,
    scale: f64,
    /// The mesh's own file and then its buffers, each with a hash of what reading it gave.
    files: Vec<(PathBuf, u64)>,
    mesh: Result<Mesh, Fault>,
    geometry: OnceLock<Geometry>,
    /// The level at hand uses it, and its files have been seen not to have changed.
    is_current: bool,
}

#[derive(Clone)]
pub(super) enum Fault {
    Unreadable(String),
    Unusable(MeshError),
}

impl Meshes {
    pub(super) fn start_level(&mut self) {
        self.loaded
            .iter_mut()
            .for_each(|mesh| mesh.is_current = false);
    }

    pub(super) fn forget_unused(&mut self) {
        self.loaded.retain(|mesh| mesh.is_current);
    }

    /// A number that stands for the mesh as its files are at present.
    pub(super) fn load(
        &mut self,
        path: &Path,
        scale: f64,
        read: &mut Read<'_>,
    ) -> Result<u64, Fault> {
        // From the end, where the latest version of a file is.
        let known = self
            .loaded
            .iter()
            .rposition(|mesh| mesh.files[0].0 == path && mesh.scale == scale);
        let known = known.filter(|&index| {
            let Loaded {
                is_current, files, ..
            } = &self.loaded[index];
            *is_current
                || files
                    .iter()
                    .all(|(path, hash)| self.hasher.hash_one(read(path)) == *hash)
        });
        let index = known.unwrap_or_else(|| self.read(path, scale, read));
        let loaded = &mut self.loaded[index];
        loaded.is_current = true;
        loaded
            .mesh
            .as_ref()
            .map(|_| loaded.number)
            .map_err(Fault::clone)
    }

    fn read(&mut self, path: &Path, scale: f64, read: &mut Read<'_>) -> usize {
        let mut files = Vec::new();
        let mut read = |path: PathBuf| {
            let bytes = read(&path);
            files.push((path, self.hasher.hash_one(&bytes)));
            bytes
        };
        let name = path.to_string_lossy();
        let mesh = read(path.to_owned())
            .map_err(|why| match Mesh::read(&name, &[], |_| Ok(Vec::new())) {
                // To find the file would not help.
                Err(error @ MeshError::UnknownFormat) => Fault::Unusable(error),
                _ => Fault::Unreadable(why),
            })
            .and_then(|bytes| {
                let beside = |buffer: &str| read(path.with_file_name(buffer.replace('\\', "/")));
                Mesh::read(&name, &bytes, beside).map_err(Fault::Unusable)
            });
        let mesh = mesh.and_then(|mesh| self.admit(mesh));
        self.loads += 1;
        self.loaded.push(Loaded {
            number: self.loads,
            scale,
            files,
            mesh,
            geometry: OnceLock::new(),
            is_current: true,
        });
        self.loaded.len() - 1
    }

    /// A level's meshes are all held at once, so together they have the limit of one.
    fn admit(&self, mesh: Mesh) -> Result<Mesh, Fault> {
        let current = self.loaded.iter().filter(|other| other.is_current);
        let others = current.filter_map(|other| other.mesh.as_ref().ok());
        match others.chain([&mesh]).map(Mesh::triangle_count).sum() {
            0..=MAX_TRIANGLES => Ok(mesh),
            _ => Err(Fault::Unusable(MeshError::TooLarge(
                "5,000,000 triangles, with the level's other meshes",
            ))),
        }
    }

    pub(super) fn geometry(&self, number: u64) -> &Geometry {
        match self.loaded.iter().find(|mesh| mesh.number == number) {
            Some(Loaded {
                mesh: Ok(mesh),
                geometry,
                scale,
                ..
            }) => geometry.get_or_init(|| Geometry::new(mesh, *scale)),
            _ => unreachable!(
                "a number is given only to a sound mesh, which is kept while its level is"
            ),
        }
    }
}

impl Fault {
    pub(super) fn at(&self, geometry: &Written<String>) -> Diagnostic {
        let Written {
            value: name,
            location,
        } = geometry;
        let error = match self {
            Self::Unreadable(why) => {
                return Diagnostic::error(
                    "missing-mesh",
                    *location,
                    format!("cannot read `{name}`: {why}"),
                )
                .with_help("the path starts from the folder of this file");
            }
            Self::Unusable(error) => error,
        };
        let (code, help) = match error {
            MeshError::MissingBuffer { .. } => (
                "missing-mesh",
                "keep a .gltf together with its .bin files, or export it as one .glb",
            ),
            MeshError::UnknownFormat => ("bad-mesh", "export it as glTF or OBJ"),
            MeshError::LfsPointer => ("bad-mesh", "run `git lfs pull`"),
            MeshError::Unsupported(_) => (
                "bad-mesh",
                "export it again as plain glTF 2, without compression or instancing",
            ),
            MeshError::TooLarge(_) => (
                "bad-mesh",
                "use the level's collision mesh, or a simpler copy",
            ),
            MeshError::NoTriangles => (
                "bad-mesh",
                "check that the export includes the level's meshes",
            ),
            MeshError::BadVertex(_) => (
                "bad-mesh",
                "mend or delete that vertex in your modelling program, and export again",
            ),
            _ => ("bad-mesh", "export or copy the file again"),
        };
        Diagnostic::error(code, *location, format!("cannot use `{name}`: {error}")).with_help(help)
    }
}

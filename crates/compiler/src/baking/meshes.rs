//! A cache of mesh files, so that each is parsed and indexed once however many volumes use it.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use wavesmith_bake::{Geometry, MAX_TRIANGLES, Mesh, MeshError};

use super::baker::ReadFile;
use crate::Diagnostic;
use crate::internal::volume::Written;

#[derive(Default)]
pub(super) struct MeshCache {
    loaded: Vec<CachedMesh>,
    last_id: u64,
    hasher: RandomState,
}

struct CachedMesh {
    /// Unique to this version of the file, so that a bake can be cached by it.
    id: u64,
    scale: f64,
    /// The mesh's own file and then its buffers, each with a hash of what reading it gave.
    files: Vec<(PathBuf, u64)>,
    mesh: Result<Mesh, LoadError>,
    geometry: OnceLock<Geometry>,
    /// The current level uses it, and its files have been checked for changes.
    is_current: bool,
}

#[derive(Clone)]
pub(super) enum LoadError {
    Unreadable(String),
    Unusable(MeshError),
}

impl MeshCache {
    pub(super) fn start_level(&mut self) {
        self.loaded
            .iter_mut()
            .for_each(|mesh| mesh.is_current = false);
    }

    pub(super) fn remove_unused(&mut self) {
        self.loaded.retain(|mesh| mesh.is_current);
    }

    /// Returns the id of the mesh, parsing it again if any of its files changed.
    pub(super) fn load(
        &mut self,
        path: &Path,
        scale: f64,
        read: &mut ReadFile<'_>,
    ) -> Result<u64, LoadError> {
        // Search from the end to find the latest version of the file.
        let known = self
            .loaded
            .iter()
            .rposition(|mesh| mesh.files[0].0 == path && mesh.scale == scale);
        let known = known.filter(|&index| {
            let CachedMesh {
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
            .map(|_| loaded.id)
            .map_err(LoadError::clone)
    }

    fn read(&mut self, path: &Path, scale: f64, read: &mut ReadFile<'_>) -> usize {
        let mut files = Vec::new();
        let mut read = |path: PathBuf| {
            let bytes = read(&path);
            files.push((path, self.hasher.hash_one(&bytes)));
            bytes
        };
        let name = path.to_string_lossy();
        let mesh = read(path.to_owned())
            .map_err(|reason| match Mesh::read(&name, &[], |_| Ok(Vec::new())) {
                // Report an unsupported extension first, since supplying the file would not help.
                Err(error @ MeshError::UnknownFormat) => LoadError::Unusable(error),
                _ => LoadError::Unreadable(reason),
            })
            .and_then(|bytes| {
                let read_buffer =
                    |buffer: &str| read(path.with_file_name(buffer.replace('\\', "/")));
                Mesh::read(&name, &bytes, read_buffer).map_err(LoadError::Unusable)
            });
        let mesh = mesh.and_then(|mesh| self.check_total_size(mesh));
        self.last_id += 1;
        self.loaded.push(CachedMesh {
            id: self.last_id,
            scale,
            files,
            mesh,
            geometry: OnceLock::new(),
            is_current: true,
        });
        self.loaded.len() - 1
    }

    /// A level's meshes are all held at once, so the triangle limit applies to their sum.
    fn check_total_size(&self, mesh: Mesh) -> Result<Mesh, LoadError> {
        let current = self.loaded.iter().filter(|other| other.is_current);
        let others = current.filter_map(|other| other.mesh.as_ref().ok());
        match others.chain([&mesh]).map(Mesh::triangle_count).sum() {
            0..=MAX_TRIANGLES => Ok(mesh),
            _ => Err(LoadError::Unusable(MeshError::TooLarge(
                "5,000,000 triangles, with the level's other meshes",
            ))),
        }
    }

    pub(super) fn geometry(&self, id: u64) -> &Geometry {
        match self.loaded.iter().find(|mesh| mesh.id == id) {
            Some(CachedMesh {
                mesh: Ok(mesh),
                geometry,
                scale,
                ..
            }) => geometry.get_or_init(|| Geometry::new(mesh, *scale)),
            _ => unreachable!(
                "only a valid mesh gets an id, and it stays cached while its level is baked"
            ),
        }
    }
}

impl LoadError {
    pub(super) fn to_diagnostic(&self, geometry: &Written<String>) -> Diagnostic {
        let Written {
            value: name,
            location,
        } = geometry;
        let error = match self {
            Self::Unreadable(reason) => {
                return Diagnostic::error(
                    "missing-mesh",
                    *location,
                    format!("cannot read `{name}`: {reason}"),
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

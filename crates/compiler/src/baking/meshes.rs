//! A cache of mesh files, so that each is parsed and indexed once however many volumes use it.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use wavesmith_bake::{Geometry, MAX_TRIANGLES, Mesh, MeshError};

use super::baker::ReadFile;
use crate::internal::volume::Written;
use crate::words::quoted;
use crate::{Code, Diagnostic};

#[derive(Default)]
pub(super) struct MeshCache {
    loaded: Vec<CachedMesh>,
    last_id: u64,
    /// How many more triangles the current level may load. Its meshes are all held at once, so the limit applies to
    /// their sum.
    triangles_left: usize,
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
    /// The mesh is valid, but does not fit beside the level's others.
    OverLevelLimit,
}

impl MeshCache {
    pub(super) fn start_level(&mut self) {
        self.triangles_left = MAX_TRIANGLES;
        // Whether a mesh fits depends on the level, so that answer is not kept.
        self.loaded
            .retain(|it| !matches!(it.mesh, Err(LoadError::OverLevelLimit)));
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
        if !loaded.is_current
            && let Ok(mesh) = &loaded.mesh
        {
            match self.triangles_left.checked_sub(mesh.triangle_count()) {
                Some(left) => self.triangles_left = left,
                None => {
                    loaded.mesh = Err(LoadError::OverLevelLimit);
                    loaded.geometry = OnceLock::new();
                }
            }
        }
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
        self.last_id += 1;
        self.loaded.push(CachedMesh {
            id: self.last_id,
            scale,
            files,
            mesh,
            geometry: OnceLock::new(),
            is_current: false,
        });
        self.loaded.len() - 1
    }

    /// What there is to say about a mesh that could be loaded.
    pub(super) fn warning(&self, id: u64, path: &Written<String>) -> Option<Diagnostic> {
        let cached = self.loaded.iter().find(|mesh| mesh.id == id)?;
        let extension = cached.mesh.as_ref().ok()?.unknown_extensions().first()?;
        let message = format!(
            "`{}` requires the extension {}, which is not known and was ignored",
            path.value,
            quoted(extension)
        );
        let help = "if it changes the geometry, the points are wrong: export the mesh without it";
        Some(
            Code::UnknownExtension
                .warning(path.location, message)
                .with_help(help),
        )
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
                return Code::MissingMesh
                    .error(*location, format!("cannot read `{name}`: {reason}"))
                    .with_help("the path starts from the folder of this file");
            }
            Self::Unusable(error) => error,
            Self::OverLevelLimit => {
                &MeshError::TooLarge("5,000,000 triangles, with the level's other meshes")
            }
        };
        let (code, help) = match error {
            MeshError::MissingBuffer { .. } => (
                Code::MissingMesh,
                "keep a .gltf together with its .bin files, or export it as one .glb",
            ),
            MeshError::UnknownFormat => (Code::BadMesh, "export it as glTF or OBJ"),
            MeshError::LfsPointer => (Code::BadMesh, "run `git lfs pull`"),
            MeshError::Unsupported(_) => (
                Code::BadMesh,
                "export it again as plain glTF 2, without compression, instancing or other extensions",
            ),
            MeshError::TooLarge(_) => (
                Code::BadMesh,
                "use the level's collision mesh, or a simpler copy",
            ),
            MeshError::NoTriangles => (
                Code::BadMesh,
                "check that the export includes the level's meshes",
            ),
            MeshError::BadVertex(_) => (
                Code::BadMesh,
                "fix or delete that vertex in your modelling program, and export again",
            ),
            _ => (Code::BadMesh, "export or copy the file again"),
        };
        code.error(*location, format!("cannot use `{name}`: {error}"))
            .with_help(help)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Loads meshes of one triangle each, in a level that has room for only one, and says which of them fit.
    fn fit(cache: &mut MeshCache, names: &[&str]) -> Vec<bool> {
        cache.start_level();
        cache.triangles_left = 1;
        let mut read = |_: &Path| Ok(b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n".to_vec());
        let fit = names
            .iter()
            .map(|name| cache.load(Path::new(name), 1.0, &mut read).is_ok())
            .collect();
        cache.remove_unused();
        fit
    }

    #[test]
    fn the_triangle_limit_does_not_depend_on_earlier_levels() {
        let mut cache = MeshCache::default();
        assert_eq!(fit(&mut cache, &["a.obj", "b.obj"]), [true, false]);
        // What was refused fits once it is alone, and counts once however often it is used.
        assert_eq!(fit(&mut cache, &["b.obj", "b.obj"]), [true, true]);
        // What is cached still counts.
        assert_eq!(fit(&mut cache, &["a.obj", "b.obj"]), [true, false]);
    }
}

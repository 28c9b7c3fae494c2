//! Bakes the volumes of a compilation, and caches the results between compilations.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use wavesmith_bake::{Bake, BakeError, Baked};

#[cfg(feature = "mesh")]
use super::meshes::MeshCache;
use super::{VolumeReport, convert, errors};
use crate::internal::volume::{Volume, Written, provide_points};
use crate::{Compilation, Diagnostic, Sources};

/// Returns a file's bytes, or the reason that it cannot be read.
pub(super) type ReadFile<'a> = dyn FnMut(&Path) -> Result<Vec<u8>, String> + 'a;

/// A game's own test of whether to keep a point. It receives the volume's name and the point.
pub type PointFilter<'a> = &'a (dyn Fn(&str, [i32; 3]) -> bool + Sync);

/// Receives the number of a level's cells baked so far and the total. `Break` cancels the bake.
pub type BakeProgress<'a> = &'a (dyn Fn(u64, u64) -> ControlFlow<()> + Sync);

/// Bakes volumes, and caches the last level's meshes and points. Keep one for a file that is being
/// edited, and only the volumes that changed are baked again.
#[derive(Default)]
pub struct Baker {
    #[cfg(feature = "mesh")]
    meshes: MeshCache,
    /// By the name of the volume.
    cache: HashMap<String, (Job, Result<Baked, BakeError>)>,
}

/// Everything that a volume's points depend on.
#[derive(Clone, PartialEq)]
struct Job {
    name: String,
    volume: wavesmith_bake::Volume,
    /// The id of its geometry in the mesh cache.
    mesh: Option<u64>,
    /// Filters cannot be compared, so filtered points are never reused.
    is_filtered: bool,
}

impl Baker {
    /// Bakes the volumes of `compilation`, adds the level or the errors to it, and returns a report for
    /// each volume that kept points. Returns `None`, with `compilation` unchanged, if `progress` cancels.
    ///
    /// `read` receives the path that a source wrote, joined to the folder in that source's name.
    pub fn bake(
        &mut self,
        sources: &Sources,
        compilation: &mut Compilation,
        mut read: impl FnMut(&Path) -> Result<Vec<u8>, String>,
        progress: BakeProgress<'_>,
    ) -> Option<Vec<VolumeReport>> {
        self.bake_filtered(sources, compilation, &mut read, None, progress)
    }

    /// As [`bake`](Self::bake), but also drops the points that `filter` rejects.
    pub(super) fn bake_filtered(
        &mut self,
        sources: &Sources,
        compilation: &mut Compilation,
        read: &mut ReadFile<'_>,
        filter: Option<PointFilter<'_>>,
        progress: BakeProgress<'_>,
    ) -> Option<Vec<VolumeReport>> {
        let (mut reports, mut errors) = (Vec::new(), Vec::new());
        let jobs = self.plan(
            sources,
            &compilation.internal.volumes,
            filter.is_some(),
            read,
            &mut errors,
        );
        #[cfg(feature = "mesh")]
        for (volume, job, _) in &jobs {
            let mesh = job.mesh.zip(volume.geometry.as_ref());
            errors.extend(mesh.and_then(|(id, path)| self.meshes.warning(id, path)));
        }
        let names: HashSet<_> = jobs.iter().map(|(_, job, _)| &job.name).collect();
        self.cache.retain(|name, _| names.contains(name));

        let (mut done, total) = (0, jobs.iter().map(|(_, _, cells)| cells).sum());
        let mut points = Vec::new();
        for (volume, job, cells) in jobs {
            match self.run(job, filter, &|step| progress(done + step, total))? {
                Ok(baked) => {
                    reports.push(VolumeReport::new(volume, baked));
                    points.push(baked.points.clone());
                }
                Err(error) => errors.push(errors::bake_failed(volume, error)),
            }
            done += cells;
        }

        // Volumes that extend one volume repeat its errors.
        errors.sort_by_key(|error| error.location);
        errors.dedup_by_key(|error| (error.location, error.code));
        provide_points(compilation, points, errors);
        Some(reports)
    }

    /// The volumes that can be baked, each with its number of cells.
    fn plan<'v>(
        &mut self,
        sources: &Sources,
        volumes: &'v [Volume],
        is_filtered: bool,
        read: &mut ReadFile<'_>,
        errors: &mut Vec<Diagnostic>,
    ) -> Vec<(&'v Volume, Job, u64)> {
        #[cfg(feature = "mesh")]
        self.meshes.start_level();
        let (mut jobs, mut total) = (Vec::new(), 0);
        for volume in volumes {
            let converted = convert::to_bake_volume(volume);
            let cells = converted
                .cells()
                .map_err(|error| errors::bake_failed(volume, &error));
            let mesh = volume.geometry.as_ref().map(|geometry| {
                self.load_mesh(geometry, &mesh_path(sources, geometry), volume.scale, read)
            });
            match (cells, mesh.transpose()) {
                (Ok(cells), Ok(_)) if total + cells > errors::MAX_LEVEL_CELLS => {
                    errors.push(errors::level_too_large(volume, total + cells));
                    return Vec::new();
                }
                (Ok(cells), Ok(mesh)) => {
                    total += cells;
                    let job = Job {
                        name: volume.name.value.clone(),
                        volume: converted,
                        mesh,
                        is_filtered,
                    };
                    jobs.push((volume, job, cells));
                }
                (cells, mesh) => {
                    errors.extend(cells.err());
                    errors.extend(mesh.err().map(|error| *error));
                }
            }
        }
        #[cfg(feature = "mesh")]
        self.meshes.remove_unused();
        jobs
    }

    #[cfg(feature = "mesh")]
    fn load_mesh(
        &mut self,
        geometry: &Written<String>,
        path: &Path,
        scale: f64,
        read: &mut ReadFile<'_>,
    ) -> Result<u64, Box<Diagnostic>> {
        let loaded = self.meshes.load(path, scale, read);
        loaded.map_err(|error| Box::new(error.to_diagnostic(geometry)))
    }

    #[cfg(not(feature = "mesh"))]
    fn load_mesh(
        &mut self,
        geometry: &Written<String>,
        _: &Path,
        _: f64,
        _: &mut ReadFile<'_>,
    ) -> Result<u64, Box<Diagnostic>> {
        let error = crate::Code::BadMesh.error(
            geometry.location,
            "this program was built without support for meshes",
        );
        Err(Box::new(error.with_help(
            "turn on the `mesh` feature of `wavesmith-build` or `wavesmith-compiler`",
        )))
    }

    /// Bakes one volume, unless its result is cached. Returns `None` if `progress` cancels.
    fn run(
        &mut self,
        job: Job,
        filter: Option<PointFilter<'_>>,
        progress: &(dyn Fn(u64) -> ControlFlow<()> + Sync),
    ) -> Option<&Result<Baked, BakeError>> {
        if self
            .cache
            .get(&job.name)
            .is_some_and(|(old, _)| *old == job && !job.is_filtered)
        {
            return Some(&self.cache[&job.name].1);
        }
        self.cache.remove(&job.name);
        let progress = |step: wavesmith_bake::Progress| progress(step.done);
        let keeps = |point| filter.is_none_or(|filter| filter(&job.name, point));
        let bake = Bake::new(&job.volume)
            .keep_if(&keeps)
            .on_progress(&progress);
        #[cfg(feature = "mesh")]
        let bake = job
            .mesh
            .map_or(bake, |mesh| bake.against(self.meshes.geometry(mesh)));
        let result = bake.run();
        if result == Err(BakeError::Stopped) {
            return None;
        }
        let entry = self.cache.entry(job.name.clone());
        Some(&entry.or_insert((job, result)).1)
    }
}

/// A `geometry` is relative to the file that it is written in, which may be an import.
fn mesh_path(sources: &Sources, geometry: &Written<String>) -> PathBuf {
    let file = Path::new(sources.name(geometry.location.file));
    let folder = file.parent().unwrap_or(Path::new(""));
    folder.join(geometry.value.replace('\\', "/"))
}

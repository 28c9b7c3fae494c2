//! Carries out the bakes that the compiler describes.

mod faults;
#[cfg(feature = "mesh")]
mod meshes;
mod recipe;
mod report;

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;
use std::path::Path;

use wavesmith_bake::{Bake, BakeError, Baked};
use wavesmith_compiler::internal::volume::{Volume, Written, provide_points};
use wavesmith_compiler::{Compilation, Diagnostic, Sources};

pub use report::VolumeReport;

/// Gives a file's bytes, or says why it cannot.
type Read<'a> = dyn FnMut(&Path) -> Result<Vec<u8>, String> + 'a;

/// A game's own test of a point, which also gets the volume's name.
type Keeps<'a> = &'a (dyn Fn(&str, [i32; 3]) -> bool + Sync);

/// Is told how many of a level's cells are done, and how many there are. `Break` stops the work.
type BakeProgress<'a> = &'a (dyn Fn(u64, u64) -> ControlFlow<()> + Sync);

/// What baking a level's volumes gave, beside the level itself.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Bakes {
    /// One for each volume that kept points.
    pub reports: Vec<VolumeReport>,
}

/// Bakes volumes, and remembers the last level's meshes and points. Keep one for a file that is being
/// edited, and only the volumes that changed are baked again.
#[derive(Default)]
pub struct Baker<'a> {
    #[cfg(feature = "mesh")]
    meshes: meshes::Meshes,
    keeps: Option<Keeps<'a>>,
    /// By the name of the volume.
    remembered: HashMap<String, (Job, Result<Baked, BakeError>)>,
}

/// All that a volume's points depend on.
#[derive(Clone, PartialEq)]
struct Job {
    name: String,
    recipe: wavesmith_bake::Volume,
    /// The number that [`meshes::Meshes`] gave its geometry.
    mesh: Option<u64>,
}

impl<'a> Baker<'a> {
    /// A baker that also drops the points that `keeps` refuses.
    pub(crate) fn keeping(keeps: Keeps<'a>) -> Self {
        Self {
            keeps: Some(keeps),
            ..Self::default()
        }
    }

    /// Gives `compilation` its level, or the errors that keep it from one. `None` if `progress`
    /// stopped the work, which leaves `compilation` as it was.
    ///
    /// `read` gets the folder in the name of a source, joined to the path that the source wrote.
    pub fn bake(
        &mut self,
        sources: &Sources,
        compilation: &mut Compilation,
        mut read: impl FnMut(&Path) -> Result<Vec<u8>, String>,
        progress: BakeProgress<'_>,
    ) -> Option<Bakes> {
        let (mut bakes, mut errors) = (Bakes::default(), Vec::new());
        let jobs = self.plan(
            sources,
            &compilation.internal.volumes,
            &mut read,
            &mut errors,
        );
        let names: HashSet<_> = jobs.iter().map(|(_, job, _)| &job.name).collect();
        self.remembered.retain(|name, _| names.contains(name));

        let (mut done, all) = (0, jobs.iter().map(|(_, _, cells)| cells).sum());
        let mut points = Vec::new();
        for (volume, job, cells) in jobs {
            match self.run(job, &|step| progress(done + step, all))? {
                Ok(baked) => {
                    bakes.reports.push(VolumeReport::new(volume, baked));
                    points.push(baked.points.clone());
                }
                Err(error) => errors.push(faults::of_bake(volume, error)),
            }
            done += cells;
        }

        // Volumes that extend one volume share its faults.
        errors.sort_by_key(|error| error.location);
        errors.dedup_by_key(|error| (error.location, error.code));
        provide_points(compilation, points, errors);
        Some(bakes)
    }

    /// The volumes that can be baked, each with its number of cells.
    fn plan<'v>(
        &mut self,
        sources: &Sources,
        volumes: &'v [Volume],
        read: &mut Read<'_>,
        errors: &mut Vec<Diagnostic>,
    ) -> Vec<(&'v Volume, Job, u64)> {
        #[cfg(feature = "mesh")]
        self.meshes.start_level();
        let (mut jobs, mut total) = (Vec::new(), 0);
        for volume in volumes {
            let recipe = recipe::of(volume);
            let cells = recipe
                .cells()
                .map_err(|error| faults::of_bake(volume, &error));
            let mesh = volume.geometry.as_ref().map(|geometry| {
                let folder = Path::new(sources.name(geometry.location.file)).parent();
                let path = folder
                    .unwrap_or("".as_ref())
                    .join(geometry.value.replace('\\', "/"));
                self.load(geometry, &path, volume.scale, read)
            });
            match (cells, mesh.transpose()) {
                (Ok(cells), Ok(_)) if total + cells > faults::MAX_LEVEL_CELLS => {
                    errors.push(faults::level_too_large(volume, total + cells));
                    return Vec::new();
                }
                (Ok(cells), Ok(mesh)) => {
                    total += cells;
                    jobs.push((
                        volume,
                        Job {
                            name: volume.name.value.clone(),
                            recipe,
                            mesh,
                        },
                        cells,
                    ));
                }
                (cells, mesh) => errors.extend(
                    cells
                        .err()
                        .into_iter()
                        .chain(mesh.err().map(|error| *error)),
                ),
            }
        }
        #[cfg(feature = "mesh")]
        self.meshes.forget_unused();
        jobs
    }

    #[cfg(feature = "mesh")]
    fn load(
        &mut self,
        geometry: &Written<String>,
        path: &Path,
        scale: f64,
        read: &mut Read<'_>,
    ) -> Result<u64, Box<Diagnostic>> {
        let loaded = self.meshes.load(path, scale, read);
        loaded.map_err(|fault| Box::new(fault.at(geometry)))
    }

    #[cfg(not(feature = "mesh"))]
    fn load(
        &mut self,
        geometry: &Written<String>,
        _: &Path,
        _: f64,
        _: &mut Read<'_>,
    ) -> Result<u64, Box<Diagnostic>> {
        let error = Diagnostic::error(
            "bad-mesh",
            geometry.location,
            "this program was built without support for meshes",
        );
        Err(Box::new(error.with_help(
            "turn on the `mesh` feature of `wavesmith-build`",
        )))
    }

    fn run(
        &mut self,
        job: Job,
        progress: &(dyn Fn(u64) -> ControlFlow<()> + Sync),
    ) -> Option<&Result<Baked, BakeError>> {
        if self
            .remembered
            .get(&job.name)
            .is_some_and(|(old, _)| *old == job)
        {
            return Some(&self.remembered[&job.name].1);
        }
        self.remembered.remove(&job.name);
        let progress = |step: wavesmith_bake::Progress| progress(step.done);
        let keeps = |point| self.keeps.is_none_or(|keeps| keeps(&job.name, point));
        let bake = Bake::new(&job.recipe)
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
        let entry = self.remembered.entry(job.name.clone());
        Some(&entry.or_insert((job, result)).1)
    }
}

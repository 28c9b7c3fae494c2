use std::ops::{ControlFlow, Range};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use crate::dropped::Reason;
#[cfg(feature = "mesh")]
use crate::geometry::{Geometry, Survey};
use crate::grid::Grid;
use crate::{BakeError, Dropped, Layout, Shape, Volume};

/// Cells that a thread takes at a time, and between two reports of progress.
const BATCH: u64 = 1024;

/// A bake that is about to run, on rayon's current thread pool.
#[derive(Clone, Copy)]
#[must_use = "a bake does nothing until it is run"]
pub struct Bake<'a> {
    volume: &'a Volume,
    #[cfg(feature = "mesh")]
    survey: Option<Survey<'a>>,
    keeps: &'a (dyn Fn([i32; 3]) -> bool + Sync),
    progress: &'a (dyn Fn(Progress) -> ControlFlow<()> + Sync),
}

/// What a bake gave.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Baked {
    /// The points that were kept, all different, in the order of their cells.
    pub points: Vec<[i32; 3]>,
    /// Why the other cells gave none.
    pub dropped: Dropped,
}

/// How far a bake has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Cells that are finished.
    pub done: u64,
    /// All the cells.
    pub cells: u64,
}

impl<'a> Bake<'a> {
    /// A bake of the bare shape.
    pub fn new(volume: &'a Volume) -> Self {
        Self {
            volume,
            #[cfg(feature = "mesh")]
            survey: None,
            keeps: &|_| true,
            progress: &|_| ControlFlow::Continue(()),
        }
    }

    /// Keeps the points out of `geometry`, and gives [`Layout::Ground`] something to land on.
    #[cfg(feature = "mesh")]
    pub fn against(self, geometry: &'a Geometry) -> Self {
        let survey = Some(Survey::new(geometry, self.volume));
        Self { survey, ..self }
    }

    /// Adds the game's own validity test. It is asked last, from several threads and in no set
    /// order, so its answer must depend on the point alone.
    pub fn keep_if(self, keeps: &'a (dyn Fn([i32; 3]) -> bool + Sync)) -> Self {
        Self { keeps, ..self }
    }

    /// Reports progress, one call at a time and always rising. `Break` stops the bake.
    pub fn on_progress(self, progress: &'a (dyn Fn(Progress) -> ControlFlow<()> + Sync)) -> Self {
        Self { progress, ..self }
    }

    /// Visits every cell. To keep no point at all is an error.
    pub fn run(self) -> Result<Baked, BakeError> {
        let grid = Grid::new(self.volume)?;
        let shape = self.volume.shape.upright(self.volume.up);
        let cells = grid.cells();
        let done = Mutex::new(0);

        let batches = (0..cells.div_ceil(BATCH) as usize)
            .into_par_iter()
            .with_max_len(1)
            .map(|batch| {
                let first = batch as u64 * BATCH;
                let end = cells.min(first + BATCH);
                let baked = self.batch(&grid, &shape, first..end);
                let mut done = done.lock().unwrap_or_else(PoisonError::into_inner);
                *done += end - first;
                let go_on = (self.progress)(Progress { done: *done, cells });
                go_on.is_continue().then_some(baked)
            })
            .collect::<Option<Vec<Baked>>>()
            .ok_or(BakeError::Stopped)?;

        let mut all = Baked::default();
        all.points
            .reserve_exact(batches.iter().map(|batch| batch.points.len()).sum());
        for batch in batches {
            all.points.extend(batch.points);
            all.dropped.add(&batch.dropped);
        }
        if all.points.is_empty() {
            return Err(BakeError::Empty(all.dropped));
        }
        Ok(all)
    }

    fn batch(&self, grid: &Grid, shape: &Shape, cells: Range<u64>) -> Baked {
        let mut baked = Baked::default();
        for cell in cells {
            match self.judge(shape, grid.point(cell)) {
                Ok(point) => baked.points.push(point),
                Err(reason) => baked.dropped.count(reason),
            }
        }
        baked
    }

    fn judge(&self, shape: &Shape, offered @ [a, b, _]: [f64; 3]) -> Result<[i32; 3], Reason> {
        let column = || shape.column([a, b]).ok_or(Reason::Outside);
        let upright = match self.volume.layout {
            Layout::Grid if shape.contains(offered) => self.float(offered)?,
            Layout::Grid => return Err(Reason::Outside),
            Layout::Surface => self.float([a, b, column()?.1.floor()])?,
            Layout::Ground => [a, b, self.land([a, b], column()?)?],
        };
        let point = self.volume.up.restore(upright).map(|at| at as i32);
        (self.keeps)(point).then_some(point).ok_or(Reason::Refused)
    }

    fn float(&self, point: [f64; 3]) -> Result<[f64; 3], Reason> {
        #[cfg(feature = "mesh")]
        if let Some(survey) = &self.survey {
            survey.check_open_space(point)?;
        }
        Ok(point)
    }

    #[cfg_attr(not(feature = "mesh"), expect(unused_variables))]
    fn land(&self, place: [f64; 2], (bottom, top): (f64, f64)) -> Result<f64, Reason> {
        #[cfg(feature = "mesh")]
        if let Some(survey) = &self.survey {
            return survey.land(place, bottom, top);
        }
        Ok(bottom.ceil())
    }
}

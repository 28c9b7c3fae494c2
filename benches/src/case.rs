use std::time::{Duration, Instant};

use crate::Row;

/// A case is sampled for this long, and for this many rounds at least.
const BUDGET: Duration = Duration::from_secs(2);
const ROUNDS: usize = 5;

/// One piece of work that can be timed again and again.
pub struct Workload {
    /// What it does, within its case.
    pub name: String,
    /// How many ticks, points or the like one sample covers.
    pub units: u64,
    /// Whether `instructions.sh` counts it.
    pub is_counted: bool,
    run: Box<dyn FnMut() -> Duration>,
}

impl Workload {
    /// `run` times itself, so that it can leave out its own setting up.
    pub(crate) fn new(
        name: impl Into<String>,
        units: u64,
        run: impl FnMut() -> Duration + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            units,
            is_counted: true,
            run: Box::new(run),
        }
    }

    /// For a baseline, which is not our code, and for work whose threads race.
    pub(crate) fn uncounted(self) -> Self {
        Self {
            is_counted: false,
            ..self
        }
    }

    /// Does the work once.
    pub fn sample(&mut self) -> Duration {
        (self.run)()
    }
}

/// Turns each workload's seconds a unit into rows.
type Judge = dyn FnOnce(&[f64]) -> Vec<Row>;

/// Workloads that are compared with each other.
pub struct Case {
    /// They are sampled in turn, so that a slow spell of the machine hits them all.
    pub workloads: Vec<Workload>,
    judge: Box<Judge>,
}

impl Case {
    pub(crate) fn new<const N: usize>(
        workloads: [Workload; N],
        judge: impl FnOnce([f64; N]) -> Vec<Row> + 'static,
    ) -> Self {
        Self {
            workloads: workloads.into(),
            judge: Box::new(|seconds| judge(std::array::from_fn(|index| seconds[index]))),
        }
    }

    /// Judges the fastest sample of each workload: noise only ever adds time.
    pub fn measure(mut self) -> Vec<Row> {
        let mut fastest = vec![f64::MAX; self.workloads.len()];
        let (start, mut rounds) = (Instant::now(), 0);
        while !fastest.is_empty() && (rounds < ROUNDS || start.elapsed() < BUDGET) {
            for (workload, fastest) in self.workloads.iter_mut().zip(&mut fastest) {
                *fastest = fastest.min(workload.sample().as_secs_f64() / workload.units as f64);
            }
            rounds += 1;
        }
        (self.judge)(&fastest)
    }
}

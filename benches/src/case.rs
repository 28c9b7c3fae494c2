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
    run_in_laps: Option<Box<RunInLaps>>,
}

/// Does a workload's work, and calls its argument before the first tick and after each.
type RunInLaps = dyn FnMut(&mut dyn FnMut());

/// What a workload took, in seconds.
#[derive(Clone, Copy)]
pub(crate) struct Timing {
    /// For one unit.
    pub(crate) mean: f64,
    pub(crate) worst_tick: Option<f64>,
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
            run_in_laps: None,
        }
    }

    /// Lets each tick be timed by itself.
    pub(crate) fn with_laps(self, run: impl FnMut(&mut dyn FnMut()) + 'static) -> Self {
        Self {
            run_in_laps: Some(Box::new(run)),
            ..self
        }
    }

    /// Every run plays the same ticks, so each tick's fastest time is free of the machine's interruptions.
    fn worst_tick(&mut self) -> Option<f64> {
        let run = self.run_in_laps.as_mut()?;
        let mut fastest = vec![Duration::MAX; self.units as usize];
        let mut laps = Vec::with_capacity(fastest.len() + 1);
        for _ in 0..ROUNDS {
            laps.clear();
            run(&mut || laps.push(Instant::now()));
            for (fastest, pair) in fastest.iter_mut().zip(laps.windows(2)) {
                *fastest = (pair[1] - pair[0]).min(*fastest);
            }
        }
        fastest.iter().max().map(Duration::as_secs_f64)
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

/// Turns each workload's timing into rows.
type Judge = dyn FnOnce(&[Timing]) -> Vec<Row>;

/// Workloads that are compared with each other.
pub struct Case {
    /// They are sampled in turn, so that a slow spell of the machine hits them all.
    pub workloads: Vec<Workload>,
    judge: Box<Judge>,
}

impl Case {
    /// `judge` gets each workload's seconds a unit.
    pub(crate) fn new<const N: usize>(
        workloads: [Workload; N],
        judge: impl FnOnce([f64; N]) -> Vec<Row> + 'static,
    ) -> Self {
        Self::of_ticks(workloads, |timings| judge(timings.map(|it| it.mean)))
    }

    /// `judge` also gets each workload's worst tick.
    pub(crate) fn of_ticks<const N: usize>(
        workloads: [Workload; N],
        judge: impl FnOnce([Timing; N]) -> Vec<Row> + 'static,
    ) -> Self {
        Self {
            workloads: workloads.into(),
            judge: Box::new(|timings| judge(std::array::from_fn(|index| timings[index]))),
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
        let timings = (self.workloads.iter_mut().zip(fastest)).map(|(workload, mean)| Timing {
            mean,
            worst_tick: workload.worst_tick(),
        });
        (self.judge)(&Vec::from_iter(timings))
    }
}

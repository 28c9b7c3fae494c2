//! `wave build --watch`.

use std::thread;
use std::time::{Duration, Instant};

use wavesmith_build::internal::{Built, Inputs, Watch};

use super::{Arguments, Job, Record, depfile};
use crate::failure::{Outcome, Worst};
use crate::terminal::{self, printable};

const PAUSE: Duration = Duration::from_millis(100);

/// The least time between two attempts at a write that failed.
const RETRY_INTERVAL: Duration = Duration::from_secs(1);

/// Builds, waits for an edit, and builds again, until the user stops it.
pub(super) fn run(arguments: &Arguments) -> Outcome {
    let mut jobs = Some(arguments.jobs()?);
    loop {
        let mut record = Record::default();
        if let Some(jobs) = &jobs {
            Worst::default().note(arguments.build(jobs, &mut record));
        }
        terminal::message("Watching for changes. Ctrl+C stops.\n");
        wait_for_change(arguments, jobs.as_deref(), &record);
        terminal::message("\n");
        jobs = Worst::default().note(arguments.jobs());
    }
}

/// Returns when a file has been edited, a level has come or gone, or a write that failed has worked.
fn wait_for_change(arguments: &Arguments, jobs: Option<&[Job]>, record: &Record) {
    let mut inputs = Inputs::default();
    (record.results.iter()).for_each(|(read, _)| inputs.append(read.clone()));
    let mut watch = Watch::new(inputs);
    let (mut search, mut retry) = (Periodic::new(PAUSE), Periodic::new(RETRY_INTERVAL));
    while !watch.has_changed() {
        thread::sleep(PAUSE);
        if search.test(|| arguments.jobs().ok().as_deref() != jobs) {
            // A file that has just come may not be whole yet.
            return thread::sleep(PAUSE);
        }
        if jobs.is_some_and(|jobs| retry.test(|| retry_writes(arguments, jobs, record))) {
            return;
        }
    }
}

/// Whether any write works now. Those that still fail have been reported already.
fn retry_writes(arguments: &Arguments, jobs: &[Job], record: &Record) -> bool {
    let mut any = false;
    if !record.unwritten_assets.is_empty() {
        let finish = |(_, asset): &Job, built: Built| {
            if built.succeeded() {
                any = true;
                terminal::message(&format!("Wrote {}.\n", printable(&asset.to_string_lossy())));
            }
        };
        (arguments.builder()).build(&record.unwritten_assets, &|_, _| (), finish);
    }
    let depfile = arguments.depfile.as_ref().filter(|_| record.depfile_failed);
    any || depfile.is_some_and(|path| depfile::write(path, jobs, &record.results).is_ok())
}

/// Spaces out a test, so that even a slow one takes at most a twentieth of a core.
struct Periodic {
    interval: Duration,
    next: Instant,
}

impl Periodic {
    fn new(interval: Duration) -> Self {
        let next = Instant::now() + interval;
        Self { interval, next }
    }

    /// False until the test is due.
    fn test(&mut self, test: impl FnOnce() -> bool) -> bool {
        let start = Instant::now();
        if start < self.next {
            return false;
        }
        let result = test();
        self.next = start + self.interval.max(20 * start.elapsed());
        result
    }
}

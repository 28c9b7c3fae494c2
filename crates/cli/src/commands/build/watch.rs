//! `wave build --watch`.

use std::thread;
use std::time::{Duration, Instant};

use wavesmith_build::internal::{Inputs, Watch};

use super::{Arguments, Job};
use crate::failure::{Outcome, Worst};
use crate::terminal;

const PAUSE: Duration = Duration::from_millis(100);

/// Builds, waits for an edit, and builds again, until the user stops it.
pub(super) fn run(arguments: &Arguments) -> Outcome {
    let mut jobs = Some(arguments.jobs()?);
    loop {
        let mut inputs = Inputs::default();
        if let Some(jobs) = &jobs {
            Worst::default().note(arguments.build(jobs, &mut inputs));
        }
        terminal::message("Watching for changes. Ctrl+C stops.\n");
        wait_for_change(arguments, jobs.as_deref(), Watch::new(inputs));
        terminal::message("\n");
        jobs = Worst::default().note(arguments.jobs());
    }
}

fn wait_for_change(arguments: &Arguments, jobs: Option<&[Job]>, mut watch: Watch) {
    let mut next_search = Instant::now();
    while !watch.has_changed() {
        thread::sleep(PAUSE);
        let start = Instant::now();
        if start < next_search {
            continue;
        }
        if arguments.jobs().ok().as_deref() != jobs {
            // A file that has just come may not be whole yet.
            return thread::sleep(PAUSE);
        }
        // So a huge folder takes at most a twentieth of a core.
        next_search = start + 20 * start.elapsed();
    }
}

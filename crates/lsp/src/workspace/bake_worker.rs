//! Bakes one document's volumes and then searches it for softlocks, on a thread of its own, so that neither delays
//! diagnostics or requests.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Weak};
use std::thread;

use wavesmith_ide::Baker;

use crate::event::Event;
use crate::snapshot::Snapshot;

/// Dropping it stops the work and ends the thread.
pub(super) struct BakeWorker {
    /// Weak, so that the snapshots that pile up behind a long bake are freed.
    jobs: Sender<(u64, Weak<Snapshot>)>,
    /// The number of the only job that is still wanted.
    wanted: Arc<AtomicU64>,
}

impl BakeWorker {
    pub fn new(events: Sender<Event>) -> Self {
        let (jobs, queue) = mpsc::channel::<(u64, Weak<Snapshot>)>();
        let wanted = Arc::new(AtomicU64::new(0));
        let latest = Arc::clone(&wanted);
        thread::spawn(move || {
            let mut baker = Baker::default();
            for (number, snapshot) in queue {
                let is_wanted = || latest.load(Ordering::Relaxed) == number;
                let Some(snapshot) = snapshot.upgrade().filter(|_| is_wanted()) else {
                    continue;
                };
                bake(&mut baker, &snapshot, &is_wanted);
                if !snapshot.analysis.has_checks_to_come() && events.send(Event::Baked).is_err() {
                    return;
                }
            }
        });
        Self { jobs, wanted }
    }

    pub fn start(&self, snapshot: &Arc<Snapshot>) {
        let number = self.wanted.fetch_add(1, Ordering::Relaxed) + 1;
        // The thread only ends once the server has.
        let _ = self.jobs.send((number, Arc::downgrade(snapshot)));
    }

    pub fn stop(&self) {
        self.wanted.fetch_add(1, Ordering::Relaxed);
    }
}

impl Drop for BakeWorker {
    fn drop(&mut self) {
        self.stop();
    }
}

/// After a panic the level goes without its bake, and the baker starts afresh.
fn bake(baker: &mut Baker, snapshot: &Snapshot, is_wanted: &(dyn Fn() -> bool + Sync)) {
    let work = || {
        (snapshot.analysis).bake(baker, &mut snapshot.host(), is_wanted);
        if is_wanted() {
            snapshot.analysis.play();
        }
    };
    if panic::catch_unwind(AssertUnwindSafe(work)).is_err() {
        *baker = Baker::default();
        snapshot.analysis.skip_bake();
    }
}

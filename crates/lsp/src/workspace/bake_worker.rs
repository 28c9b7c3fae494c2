//! Bakes one document's volumes on a thread of its own.

use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Weak};
use std::thread;

use wavesmith_build::internal::Baker;

use super::Inputs;
use crate::analysis::{Analysis, Bake};
use crate::event::Event;

/// Dropping it stops the work and ends the thread.
pub(super) struct Oven {
    /// Weak, so that the analyses that pile up behind a long bake are freed.
    orders: Sender<(u64, Weak<Analysis>)>,
    /// The number of the only order that is still wanted.
    wanted: Arc<AtomicU64>,
}

impl Oven {
    pub fn new(events: Sender<Event>) -> Self {
        let (orders, queue) = mpsc::channel::<(u64, Weak<Analysis>)>();
        let wanted = Arc::new(AtomicU64::new(0));
        let latest = Arc::clone(&wanted);
        thread::spawn(move || {
            let mut baker = Baker::default();
            for (number, analysis) in queue {
                let is_wanted = || latest.load(Ordering::Relaxed) == number;
                if let Some(analysis) = analysis.upgrade().filter(|_| is_wanted())
                    && let Some(bake) = bake(&mut baker, &analysis, &is_wanted)
                {
                    analysis.bake.get_or_init(|| bake);
                    if events.send(Event::Baked).is_err() {
                        return;
                    }
                }
            }
        });
        Self { orders, wanted }
    }

    pub fn start(&self, analysis: &Arc<Analysis>) {
        let number = self.wanted.fetch_add(1, Ordering::Relaxed) + 1;
        // The thread only ends once the server has.
        let _ = self.orders.send((number, Arc::downgrade(analysis)));
    }

    pub fn stop(&self) {
        self.wanted.fetch_add(1, Ordering::Relaxed);
    }
}

impl Drop for Oven {
    fn drop(&mut self) {
        self.stop();
    }
}

fn bake(
    baker: &mut Baker,
    analysis: &Analysis,
    is_wanted: &(dyn Fn() -> bool + Sync),
) -> Option<Bake> {
    let mut compilation = analysis.compilation.clone();
    let progress = |_, _| match is_wanted() {
        true => ControlFlow::Continue(()),
        false => ControlFlow::Break(()),
    };
    let mut meshes = Inputs::default();
    let read = |path: &_| {
        meshes.add_from_disk(path);
        wavesmith_build::internal::read_input(path)
    };
    let work = || baker.bake(&analysis.sources, &mut compilation, read, &progress);
    let reports = panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| {
        *baker = Baker::default();
        Some(Vec::new())
    })?;
    Some(Bake {
        diagnostics: compilation.diagnostics,
        reports,
        meshes,
    })
}

//! What differs when `instructions.sh` builds the benchmarks to count their instructions.

use std::hint::black_box;
use std::sync::atomic::{AtomicUsize, Ordering};

const COUNTING: bool = option_env!("WAVESMITH_COUNTING").is_some();

static STRETCHES: AtomicUsize = AtomicUsize::new(0);

/// A count has no noise to average out, and callgrind is slow, so large workloads shrink.
pub(crate) const fn size<T: Copy>(when_timed: T, when_counted: T) -> T {
    if COUNTING { when_counted } else { when_timed }
}

/// Does one stretch of measured work.
pub(crate) fn counted<T>(work: impl FnOnce() -> T) {
    if COUNTING {
        work_begins();
    }
    black_box(work());
    if COUNTING {
        work_ends();
    }
}

/// How many stretches of work have been counted since the last call.
pub fn take_stretches() -> usize {
    STRETCHES.swap(0, Ordering::Relaxed)
}

/// Callgrind is told, by this name, to zero its count here.
#[inline(never)]
fn work_begins() {
    black_box(());
}

/// Callgrind is told, by this name, to write its count here.
#[inline(never)]
fn work_ends() {
    STRETCHES.fetch_add(1, Ordering::Relaxed);
}

use std::time::{Duration, Instant};

use crate::counting::counted;

/// The time that work on this thread takes. Where the system can tell, it is the thread's own CPU
/// time, which other programs disturb far less.
pub(crate) fn thread_time<T>(work: impl FnOnce() -> T) -> Duration {
    #[cfg(unix)]
    let start = cpu_time::ThreadTime::now();
    #[cfg(not(unix))]
    let start = Instant::now();
    counted(work);
    start.elapsed()
}

/// The time that work on several threads takes.
pub(crate) fn wall_time<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    counted(work);
    start.elapsed()
}

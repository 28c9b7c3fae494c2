//! Recompiles a level whenever its files change while a game runs.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use wavesmith::Level;
use wavesmith_compiler::Compiler;

use crate::internal::{Inputs, Watch};
use crate::level::{CompileError, compile_level};

/// Compiles a `.wave` file on a thread of its own: once at the start, and again whenever it, an import
/// or a mesh is saved.
///
/// ```
/// # let level = wavesmith::Level::from_schedule(Default::default()).unwrap();
/// # let mut director = wavesmith::Director::from_level(&level, 0);
/// let live = wavesmith_build::LiveLevel::new("levels/arena.wave");
///
/// // Once a frame:
/// match live.poll() {
///     Some(Ok(level)) => director.reload(&level).iter().for_each(|loss| println!("{loss}")),
///     Some(Err(error)) => eprintln!("{error}"),
///     None => {}
/// }
/// ```
#[derive(Debug)]
pub struct LiveLevel {
    results: Receiver<Result<Level, CompileError>>,
    /// The thread ends when this is dropped.
    _shutdown: Sender<()>,
}

impl LiveLevel {
    /// Starts to watch the file at `path`, which need not exist yet.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self::with_compiler(path.into(), Compiler::new())
    }

    pub(crate) fn with_compiler(path: PathBuf, compiler: Compiler) -> Self {
        let ((sender, results), (shutdown_sender, shutdown)) = (mpsc::channel(), mpsc::channel());
        thread::spawn(move || compile_on_change(&path, compiler, &sender, &shutdown));
        Self {
            results,
            _shutdown: shutdown_sender,
        }
    }

    /// The next version of the level, or why there is none. `None` if nothing has changed.
    /// It never blocks.
    pub fn poll(&self) -> Option<Result<Level, CompileError>> {
        self.results.try_recv().ok()
    }
}

fn compile_on_change(
    path: &Path,
    mut compiler: Compiler,
    sender: &Sender<Result<Level, CompileError>>,
    shutdown: &Receiver<()>,
) {
    loop {
        let mut inputs = Inputs::default();
        if sender
            .send(compile_level(path, &mut compiler, None, &mut inputs))
            .is_err()
        {
            return;
        }
        let mut watch = Watch::new(inputs);
        while !watch.has_changed() {
            if shutdown.recv_timeout(Duration::from_millis(100)) != Err(RecvTimeoutError::Timeout) {
                return;
            }
        }
    }
}

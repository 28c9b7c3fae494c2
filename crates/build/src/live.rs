//! A level that follows its source while a game runs.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use wavesmith::Level;
use wavesmith_compiler::{Format, render_all};

use crate::compile::compile_with;
use crate::{Baker, Inputs, Watch};

/// Compiles a `.wave` file on a thread of its own: once at the start, and again whenever it, an import
/// or a mesh is saved.
///
/// ```no_run
/// # let mut director: wavesmith::Director = unimplemented!();
/// let live = wavesmith_build::LiveLevel::new("levels/arena.wave");
///
/// // Once a frame:
/// match live.poll() {
///     Some(Ok(level)) => director.reload(&level).iter().for_each(|loss| println!("{loss}")),
///     Some(Err(errors)) => eprintln!("{errors}"),
///     None => {}
/// }
/// ```
#[derive(Debug)]
pub struct LiveLevel {
    results: Receiver<Result<Level, String>>,
    /// The thread ends when this is dropped.
    _alive: Sender<()>,
}

impl LiveLevel {
    /// Starts to follow the file at `path`, which need not exist yet.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        let ((answers, results), (alive, owner)) = (mpsc::channel(), mpsc::channel());
        thread::spawn(move || follow(&path, &answers, &owner));
        Self {
            results,
            _alive: alive,
        }
    }

    /// The next version of the level, or its errors as `wave check` prints them. `None` if there is no
    /// news. It never waits.
    pub fn poll(&self) -> Option<Result<Level, String>> {
        self.results.try_recv().ok()
    }
}

fn follow(path: &Path, answers: &Sender<Result<Level, String>>, owner: &Receiver<()>) {
    let mut baker = Baker::default();
    loop {
        let mut inputs = Inputs::default();
        if answers
            .send(compile(path, &mut baker, &mut inputs))
            .is_err()
        {
            return;
        }
        let mut watch = Watch::new(inputs);
        while !watch.has_changed() {
            if owner.recv_timeout(Duration::from_millis(100)) != Err(RecvTimeoutError::Timeout) {
                return;
            }
        }
    }
}

fn compile(path: &Path, baker: &mut Baker, inputs: &mut Inputs) -> Result<Level, String> {
    let bytes = inputs
        .read_source(path)
        .map_err(|error| format!("error: {error}\n"))?;
    let compiled = compile_with(path, &bytes, baker, inputs, &|_, _| ());
    let (diagnostics, plain) = (
        compiled.compilation.diagnostics,
        Format::Human { colour: false },
    );
    (compiled.compilation.level).ok_or_else(|| render_all(&diagnostics, &compiled.sources, plain))
}

//! Detects edits by polling.
//!
//! File system notifications are not used: they depend on how an editor saves, cannot cover a file
//! that does not exist yet, and do not work on network drives.

use std::time::{Duration, Instant};

use crate::inputs::{FileStamp, stamp};
use crate::internal::Inputs;

/// How long files must be unchanged before an edit counts. An editor may empty a file before it writes it.
const DEBOUNCE: Duration = Duration::from_millis(80);

/// Tells when the inputs of a build have been edited.
#[derive(Debug)]
pub struct Watch {
    inputs: Inputs,
    last_seen: Vec<FileStamp>,
    last_poll: Instant,
}

impl Watch {
    /// Watches for any change since `inputs` were read.
    pub fn new(inputs: Inputs) -> Self {
        Self {
            last_seen: inputs.0.iter().map(|input| input.stamp).collect(),
            last_poll: Instant::now(),
            inputs,
        }
    }

    /// Whether a file was changed, created or deleted, and the change seems complete. It never
    /// blocks, and polls about a dozen times a second at most.
    pub fn has_changed(&mut self) -> bool {
        if self.last_poll.elapsed() < DEBOUNCE {
            return false;
        }
        let seen: Vec<_> = self.inputs.paths().map(stamp).collect();
        let is_settled = seen == self.last_seen;
        (self.last_seen, self.last_poll) = (seen, Instant::now());
        let when_read = self.inputs.0.iter().map(|input| &input.stamp);
        is_settled && when_read.ne(&self.last_seen)
    }
}

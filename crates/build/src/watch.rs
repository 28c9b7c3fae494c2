//! Detects edits by polling.
//!
//! File system notifications are not used: they depend on how an editor saves, cannot cover a file
//! that does not exist yet, and do not work on network drives.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use crate::inputs::{FileStamp, digest, stamp};
use crate::internal::{Inputs, read_input};

/// How long files must be unchanged before an edit counts. An editor may empty a file before it writes it.
const DEBOUNCE: Duration = Duration::from_millis(80);

/// The least time between two comparisons of the files' contents.
const COMPARISON_INTERVAL: Duration = Duration::from_millis(500);

/// Tells when the inputs of a build have been edited.
#[derive(Debug)]
pub struct Watch {
    inputs: Inputs,
    last_seen: Vec<FileStamp>,
    last_poll: Instant,
    next_comparison: Instant,
}

impl Watch {
    /// Watches for any change since `inputs` were read.
    pub fn new(inputs: Inputs) -> Self {
        Self {
            last_seen: inputs.0.iter().map(|input| input.stamp).collect(),
            last_poll: Instant::now(),
            next_comparison: Instant::now() + COMPARISON_INTERVAL,
            inputs,
        }
    }

    /// Whether a file was changed, created or deleted, and the change seems complete. It never
    /// waits, and polls about a dozen times a second at most.
    pub fn has_changed(&mut self) -> bool {
        if self.last_poll.elapsed() < DEBOUNCE {
            return false;
        }
        let seen: Vec<_> = self.inputs.paths().map(stamp).collect();
        let is_settled = seen == self.last_seen;
        (self.last_seen, self.last_poll) = (seen, Instant::now());
        let when_read = self.inputs.0.iter().map(|input| &input.stamp);
        is_settled && (when_read.ne(&self.last_seen) || self.contents_differ())
    }

    /// An edit may keep a file's size and time: some tools restore the time, and some disks store it
    /// only to the second.
    fn contents_differ(&mut self) -> bool {
        let start = Instant::now();
        if start < self.next_comparison {
            return false;
        }
        let mut compared = HashSet::new();
        let differs = (self.inputs.0.iter())
            .filter(|input| compared.insert((&input.path, input.digest)) && input.path.is_file())
            .any(|input| read_input(&input.path).ok().as_deref().map(digest) != input.digest);
        if !differs {
            // So that large meshes take at most a fiftieth of a core.
            self.next_comparison = start + COMPARISON_INTERVAL.max(50 * start.elapsed());
        }
        differs
    }
}

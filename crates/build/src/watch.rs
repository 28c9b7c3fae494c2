//! Noticing edits.
//!
//! It looks at the files themselves, because the system's notices differ with the editor's way of
//! saving, cannot cover a file that does not exist yet, and do not come from shared drives.

use std::time::{Duration, Instant};

use crate::inputs::{State, state};
use crate::internal::Inputs;

/// How long files must stay as they are. An editor may empty a file before it writes it.
const SETTLING_TIME: Duration = Duration::from_millis(80);

/// Tells when the inputs of a build have been edited.
#[derive(Debug)]
pub struct Watch {
    inputs: Inputs,
    last_seen: Vec<State>,
    last_look: Instant,
}

impl Watch {
    /// Watches for any change since `inputs` were read.
    pub fn new(inputs: Inputs) -> Self {
        Self {
            last_seen: inputs.0.iter().map(|input| input.state).collect(),
            last_look: Instant::now(),
            inputs,
        }
    }

    /// Whether a file has changed, come or gone, and the change seems complete. It never waits, and
    /// asks the disk about a dozen times a second at most.
    pub fn has_changed(&mut self) -> bool {
        if self.last_look.elapsed() < SETTLING_TIME {
            return false;
        }
        let seen: Vec<_> = self.inputs.paths().map(state).collect();
        let is_settled = seen == self.last_seen;
        (self.last_seen, self.last_look) = (seen, Instant::now());
        let when_read = self.inputs.0.iter().map(|input| &input.state);
        is_settled && when_read.ne(&self.last_seen)
    }
}

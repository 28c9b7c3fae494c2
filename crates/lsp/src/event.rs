//! What wakes the server.

use lsp_server::{Message, Response};

use crate::workspace::Project;

pub(crate) enum Event {
    Message(Message),
    /// A frame could not be read, and this says why.
    Malformed(Response),
    /// A frame could not be read, and has no id to answer to.
    Unreadable(String),
    EndOfInput,
    /// An analysis has been given its bake.
    Baked,
    Scanned(Project),
}

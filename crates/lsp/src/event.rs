//! What wakes the server.

use lsp_server::{Message, Response};

use crate::project::Project;

pub(crate) enum Event {
    Message(Message),
    /// A frame could not be read, and this says why.
    Malformed(Response),
    /// A frame could not be read, and has no id to answer to.
    Unreadable(String),
    EndOfInput,
    /// A snapshot's volumes have been baked.
    Baked,
    /// The search of the folders has finished.
    Scanned(Project),
}

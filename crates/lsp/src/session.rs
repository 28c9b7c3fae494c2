//! The server without its streams.

use std::sync::mpsc::{self, Receiver};

use lsp_server::{Notification, Request};
use serde_json::{Value, json};

use crate::event::Event;
use crate::server::Server;

/// A server that is driven by calls, with the protocol's JSON. It does not catch panics, as [`serve`](crate::serve) does.
///
/// ```
/// use serde_json::json;
///
/// let mut session = wavesmith_lsp::Session::new();
/// session.request("initialize", json!({ "capabilities": {} }))?;
/// let document = json!({ "uri": "untitled:1", "languageId": "wave", "version": 1, "text": "cap = 30" });
/// session.notify("textDocument/didOpen", json!({ "textDocument": document }));
/// let sent = session.settle();
/// assert_eq!(sent[0]["params"]["diagnostics"][0]["code"], "misused-equals");
/// # Ok::<(), wavesmith_lsp::Refusal>(())
/// ```
pub struct Session {
    server: Server,
    events: Receiver<Event>,
}

/// The error response to a request.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Refusal {
    /// The protocol's number for it.
    pub code: i32,
    /// Why.
    pub message: String,
}

impl Default for Session {
    fn default() -> Self {
        Self::new()
    }
}

impl Session {
    /// A server that waits for `initialize`.
    pub fn new() -> Self {
        let (sender, events) = mpsc::channel();
        Self {
            server: Server::new(sender),
            events,
        }
    }

    /// Sends a request, and gives its result.
    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, Refusal> {
        let (id, method) = (0.into(), method.to_owned());
        let result = self
            .server
            .answer(Request { id, method, params }, &mut || true);
        result.map_err(|error| Refusal {
            code: error.code,
            message: error.message,
        })
    }

    /// Sends a notification. The work that it causes waits for [`settle`](Self::settle).
    pub fn notify(&mut self, method: &str, params: Value) {
        let method = method.to_owned();
        let message = Notification { method, params }.into();
        self.server.handle(Event::Message(message));
    }

    /// Does what the server does when it is idle, waits for its other threads, and gives all that it has sent
    /// unasked, such as diagnostics.
    pub fn settle(&mut self) -> Vec<Value> {
        self.server.poll_disk();
        loop {
            if let Ok(event) = self.events.try_recv() {
                self.server.handle(event);
            } else if self.server.has_work() {
                self.server.work();
            } else if self.server.is_waiting()
                && let Ok(event) = self.events.recv()
            {
                self.server.handle(event);
            } else {
                break;
            }
        }
        let sent = self.server.take_output();
        sent.iter().map(|message| json!(message)).collect()
    }
}

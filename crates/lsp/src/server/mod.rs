//! The protocol's life cycle. The server has no streams of its own: it takes events and collects messages.

mod capabilities;
mod notifications;
mod requests;

use std::mem;
use std::sync::mpsc::Sender;

use lsp_server::{ErrorCode, Message, Notification, Request, ResponseError};
use lsp_types::notification::{Notification as _, PublishDiagnostics};
use serde_json::{Value, json};

use crate::client::Client;
use crate::event::Event;
use crate::uri;
use crate::workspace::Workspace;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    New,
    Running,
    ShutDown,
    Exited { orderly: bool },
}

pub(crate) struct Server {
    stage: Stage,
    client: Client,
    workspace: Workspace,
    output: Vec<Message>,
    requests_sent: i32,
}

fn refuse(code: ErrorCode, message: impl Into<String>) -> ResponseError {
    ResponseError {
        code: code as i32,
        message: message.into(),
        data: None,
    }
}

impl Server {
    /// Other threads report to `events`, and whoever reads those hands them to [`handle`](Self::handle).
    pub fn new(events: Sender<Event>) -> Self {
        Self {
            stage: Stage::New,
            client: Client::default(),
            workspace: Workspace::new(events),
            output: Vec::new(),
            requests_sent: 0,
        }
    }

    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// Takes any event but a request, which is for [`answer`](Self::answer).
    pub fn handle(&mut self, event: Event) {
        match event {
            Event::Message(Message::Notification(notification)) => {
                self.handle_notification(notification)
            }
            Event::Message(_) | Event::Unreadable(_) => {}
            Event::Malformed(response) => self.send(response),
            Event::EndOfInput => self.stage = Stage::Exited { orderly: true },
            Event::Baked => self.workspace.finish_bakes(),
            Event::Scanned(project) => self.workspace.finish_scan(project),
        }
        self.send_diagnostics();
    }

    /// Long work asks `is_wanted` now and then, and is cut short once that is false.
    pub fn answer(
        &mut self,
        mut request: Request,
        is_wanted: &mut dyn FnMut() -> bool,
    ) -> Result<Value, ResponseError> {
        uri::escape_all(&mut request.params);
        match (self.stage, request.method.as_str()) {
            (Stage::New, "initialize") => Ok(self.initialize(&request.params)),
            (Stage::New, _) => Err(refuse(
                ErrorCode::ServerNotInitialized,
                "`initialize` must come first",
            )),
            (Stage::Running, "initialize") => Err(refuse(
                ErrorCode::InvalidRequest,
                "the server is already initialized",
            )),
            (Stage::Running, "shutdown") => {
                self.stage = Stage::ShutDown;
                Ok(Value::Null)
            }
            (Stage::Running, _) => self.dispatch(request, is_wanted),
            _ => Err(refuse(
                ErrorCode::InvalidRequest,
                "the server has shut down",
            )),
        }
    }

    pub fn has_work(&self) -> bool {
        self.stage == Stage::Running && self.workspace.has_work()
    }

    /// Whether the next piece of work is to check a document that was just edited.
    pub fn has_unchecked_edit(&self) -> bool {
        self.stage == Stage::Running && self.workspace.has_unchecked_edit()
    }

    /// Whether another thread has yet to report.
    pub fn is_waiting(&self) -> bool {
        self.stage == Stage::Running && self.workspace.is_waiting()
    }

    /// Does one piece of the work that edits have caused.
    pub fn work(&mut self) {
        let needs_refresh = self.workspace.work();
        self.send_diagnostics();
        for uri in mem::take(&mut self.workspace.changed_on_disk) {
            if self.client.follows_inputs {
                let method = "wavesmith/inputsChanged".to_owned();
                self.send(Notification::new(method, json!({ "uri": uri })));
            }
        }
        if needs_refresh && self.client.refreshes_hints {
            self.send_request("workspace/inlayHint/refresh", Value::Null);
        }
        if needs_refresh && self.client.refreshes_tokens {
            self.send_request("workspace/semanticTokens/refresh", Value::Null);
        }
    }

    pub fn abandon_work(&mut self) {
        self.workspace.abandon_work();
        self.send_diagnostics();
    }

    pub fn poll_disk(&mut self) {
        self.workspace.poll_disk();
    }

    pub fn send(&mut self, message: impl Into<Message>) {
        self.output.push(message.into());
    }

    pub fn take_output(&mut self) -> Vec<Message> {
        mem::take(&mut self.output)
    }

    fn initialize(&mut self, params: &Value) -> Value {
        self.stage = Stage::Running;
        self.client = Client::new(params);
        self.workspace.client = self.client;
        let listed = params["workspaceFolders"]
            .as_array()
            .filter(|it| !it.is_empty());
        let uris = match listed {
            Some(folders) => folders.iter().map(|folder| &folder["uri"]).collect(),
            None => vec![&params["rootUri"]],
        };
        let path = |uri: &Value| uri::to_path(&uri.as_str()?.parse().ok()?);
        self.workspace.folders = uris.into_iter().filter_map(path).collect();
        self.workspace.request_scan();
        json!({
            "capabilities": capabilities::offered(self.client),
            "serverInfo": { "name": "wavesmith", "version": env!("CARGO_PKG_VERSION") },
        })
    }

    /// Sends a request whose answer does not matter.
    fn send_request(&mut self, method: &str, params: Value) {
        self.requests_sent = self.requests_sent.wrapping_add(1);
        self.send(Request::new(
            self.requests_sent.into(),
            method.to_owned(),
            params,
        ));
    }

    fn send_diagnostics(&mut self) {
        for update in self.workspace.take_updates() {
            self.send(Notification::new(
                PublishDiagnostics::METHOD.to_owned(),
                update,
            ));
        }
    }
}

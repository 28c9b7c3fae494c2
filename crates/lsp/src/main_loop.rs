//! Runs the server on two streams.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use lsp_server::{ErrorCode, Message, Request, RequestId, Response};
use serde::Deserialize;
use serde_json::json;

use crate::event::Event;
use crate::server::{Server, Stage};
use crate::transport;

/// Not every editor watches files, so the server looks for itself this often.
const DISK_POLL: Duration = Duration::from_secs(1);

/// What editors ask again by themselves after each edit, so that an answer for an older text is wasted.
const ASKED_AFTER_EVERY_EDIT: &[&str] = &[
    "textDocument/codeAction",
    "textDocument/documentHighlight",
    "textDocument/documentSymbol",
    "textDocument/foldingRange",
    "textDocument/inlayHint",
    "textDocument/semanticTokens/full",
];

/// Why [`serve`] did not end well.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The protocol asks for a failing exit status in this case.
    #[error("the editor sent `exit` before `shutdown`")]
    NoShutdown,
    /// The output was closed.
    #[error("cannot write to the editor: {0}")]
    Write(#[from] io::Error),
}

/// Serves one editor, until it says `exit` or `input` ends.
pub fn serve(input: impl Read + Send + 'static, mut output: impl Write) -> Result<(), Error> {
    let (sender, events) = mpsc::channel();
    let mut server = Server::new(sender.clone());
    // Never joined: after `exit` it may wait for ever on an input that the editor keeps open.
    thread::spawn(move || {
        let mut input = BufReader::new(input);
        loop {
            let event = transport::read(&mut input);
            let is_last = matches!(event, Event::EndOfInput);
            if sender.send(event).is_err() || is_last {
                return;
            }
        }
    });

    let (mut waiting, mut polled) = (VecDeque::new(), Instant::now());
    loop {
        waiting.extend(events.try_iter());
        match waiting.pop_front() {
            Some(Event::Message(Message::Request(request))) => {
                let id = request.id.clone();
                if let Some((code, why)) = reason_to_drop(&request, &waiting) {
                    server.send(Response::new_err(id, code as i32, why.to_owned()));
                } else if !survives(|| server.handle(Event::Message(request.into()))) {
                    let why = "the server met a bug of its own; its log has the details";
                    let code = ErrorCode::InternalError as i32;
                    server.send(Response::new_err(id, code, why.to_owned()));
                }
            }
            Some(Event::Unreadable(cause)) => write_parse_error(&mut output, &cause)?,
            Some(event) => drop(survives(|| server.handle(event))),
            None if server.has_work() => {
                if !survives(|| server.work()) {
                    server.abandon_work();
                }
            }
            None => match events.recv_timeout(DISK_POLL.saturating_sub(polled.elapsed())) {
                Ok(event) => waiting.push_back(event),
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
                Err(RecvTimeoutError::Timeout) => {
                    server.look_at_disk();
                    polled = Instant::now();
                }
            },
        }
        for message in server.take_output() {
            message.write(&mut output)?;
        }
        match server.stage() {
            Stage::Exited { orderly: true } => return Ok(()),
            Stage::Exited { orderly: false } => return Err(Error::NoShutdown),
            _ => {}
        }
    }
}

fn survives(work: impl FnOnce()) -> bool {
    panic::catch_unwind(AssertUnwindSafe(work)).is_ok()
}

/// Whether a message that waits behind a request has made it pointless.
fn reason_to_drop(
    request: &Request,
    waiting: &VecDeque<Event>,
) -> Option<(ErrorCode, &'static str)> {
    let is_asked_again = ASKED_AFTER_EVERY_EDIT.contains(&request.method.as_str());
    waiting.iter().find_map(|event| {
        let Event::Message(Message::Notification(later)) = event else {
            return None;
        };
        match later.method.as_str() {
            "$/cancelRequest" => (RequestId::deserialize(&later.params["id"]).ok()? == request.id)
                .then_some((ErrorCode::RequestCanceled, "the request was cancelled")),
            "textDocument/didChange" if is_asked_again => (later.params["textDocument"]["uri"]
                == request.params["textDocument"]["uri"])
                .then_some((ErrorCode::ContentModified, "the text has changed")),
            _ => None,
        }
    })
}

/// JSON-RPC wants a null id here, which a [`Response`] cannot hold.
fn write_parse_error(output: &mut impl Write, cause: &str) -> io::Result<()> {
    let error = json!({ "code": ErrorCode::ParseError as i32, "message": cause });
    let body = json!({ "jsonrpc": "2.0", "id": null, "error": error }).to_string();
    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    output.flush()
}

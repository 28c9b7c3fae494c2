//! Runs the server on two streams.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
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

/// Requests that editors repeat after each edit.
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
            // An edit's diagnostics matter more than its hints and colours, and both need the same compiling.
            Some(Event::Message(Message::Request(request)))
                if is_asked_again(&request)
                    && server.has_unchecked_edit()
                    && demand_for(&request, &waiting) == Demand::Wanted =>
            {
                waiting.push_front(Event::Message(request.into()));
                work(&mut server);
            }
            Some(Event::Message(Message::Request(request))) => {
                let response = respond(&mut server, request, &mut waiting, &events);
                server.send(response);
            }
            Some(Event::Unreadable(cause)) => write_parse_error(&mut output, &cause)?,
            Some(event) => drop(catch_panic(|| server.handle(event))),
            None if server.has_work() => work(&mut server),
            None => match events.recv_timeout(DISK_POLL.saturating_sub(polled.elapsed())) {
                Ok(event) => waiting.push_back(event),
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
                Err(RecvTimeoutError::Timeout) => {
                    server.poll_disk();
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

fn work(server: &mut Server) {
    if catch_panic(|| server.work()).is_none() {
        server.abandon_work();
    }
}

fn respond(
    server: &mut Server,
    request: Request,
    waiting: &mut VecDeque<Event>,
    events: &Receiver<Event>,
) -> Response {
    let mut demand = demand_for(&request, &*waiting);
    let mut answer = None;
    if demand != Demand::Cancelled {
        let mut is_wanted = || {
            let known = waiting.len();
            waiting.extend(events.try_iter());
            demand = demand.max(demand_for(&request, waiting.range(known..)));
            demand == Demand::Wanted
        };
        answer = catch_panic(|| server.answer(request.clone(), &mut is_wanted));
    }
    let (code, why) = match answer {
        _ if demand == Demand::Cancelled => {
            (ErrorCode::RequestCanceled, "the request was cancelled")
        }
        Some(response_result) => {
            return Response {
                id: request.id,
                response_result,
            };
        }
        None => (
            ErrorCode::InternalError,
            "the server met a bug of its own; its log has the details",
        ),
    };
    Response::new_err(request.id, code as i32, why.to_owned())
}

fn catch_panic<T>(work: impl FnOnce() -> T) -> Option<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).ok()
}

fn is_asked_again(request: &Request) -> bool {
    ASKED_AFTER_EVERY_EDIT.contains(&request.method.as_str())
}

/// How much the editor still needs the answer to a request.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Demand {
    Wanted,
    /// An edit waits behind it, so the editor will ask again. The protocol still wants an answer for the older text,
    /// and not `ContentModified`, but slow work may be left out of it.
    Overtaken,
    Cancelled,
}

fn demand_for<'a>(request: &Request, waiting: impl IntoIterator<Item = &'a Event>) -> Demand {
    let demands = waiting.into_iter().filter_map(|event| {
        let Event::Message(Message::Notification(later)) = event else {
            return None;
        };
        match later.method.as_str() {
            "$/cancelRequest" => (RequestId::deserialize(&later.params["id"]).ok()? == request.id)
                .then_some(Demand::Cancelled),
            "textDocument/didChange" if is_asked_again(request) => {
                (later.params["textDocument"]["uri"] == request.params["textDocument"]["uri"])
                    .then_some(Demand::Overtaken)
            }
            _ => None,
        }
    });
    demands.max().unwrap_or(Demand::Wanted)
}

/// JSON-RPC wants a null id here, which a [`Response`] cannot hold.
fn write_parse_error(output: &mut impl Write, cause: &str) -> io::Result<()> {
    let error = json!({ "code": ErrorCode::ParseError as i32, "message": cause });
    let body = json!({ "jsonrpc": "2.0", "id": null, "error": error }).to_string();
    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    output.flush()
}

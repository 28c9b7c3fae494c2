//! The server on real streams.

use std::io::{self, BufRead, BufReader, PipeReader, PipeWriter, Read, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use serde_json::{Value, json};
use wavesmith_lsp::{Error, serve};

fn frame(body: impl ToString) -> Vec<u8> {
    let body = body.to_string();
    format!("Content-Length: {}\r\n\r\n{body}", body.len()).into_bytes()
}

fn request(id: u32, method: &str) -> Vec<u8> {
    let params = json!({ "textDocument": { "uri": "untitled:1" }, "position": { "line": 0, "character": 1 } });
    frame(json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params }))
}

fn notification(method: &str, params: Value) -> Vec<u8> {
    frame(json!({ "jsonrpc": "2.0", "method": method, "params": params }))
}

fn open(text: &str) -> Vec<u8> {
    let document = json!({ "uri": "untitled:1", "languageId": "wave", "version": 0, "text": text });
    notification("textDocument/didOpen", json!({ "textDocument": document }))
}

/// An input that tells when all that came before it has been read, and so is waiting in the server's queue.
struct Signal(Sender<()>);

impl Read for Signal {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.send(()).map(|()| 0).map_err(io::Error::other)
    }
}

/// An output that holds the server up, as slow work would, until the signal.
struct Held(Option<Receiver<()>>, PipeWriter);

impl Write for Held {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.take().map(|signal| signal.recv());
        self.1.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.1.flush()
    }
}

struct Connection {
    input: PipeWriter,
    output: BufReader<PipeReader>,
    server: JoinHandle<Result<(), Error>>,
}

impl Connection {
    /// `waiting` is all in the queue by the time that `initialize` has been answered.
    fn new(waiting: &[Vec<u8>]) -> Self {
        let ((later, input), (output, written)) = (io::pipe().unwrap(), io::pipe().unwrap());
        let (signal, held) = mpsc::channel();
        let first = io::Cursor::new([request(0, "initialize"), waiting.concat()].concat());
        let server = thread::spawn(|| {
            serve(
                first.chain(Signal(signal)).chain(later),
                Held(Some(held), written),
            )
        });
        let mut connection = Self {
            input,
            output: BufReader::new(output),
            server,
        };
        assert_eq!(
            connection.read()["result"]["serverInfo"]["name"],
            "wavesmith"
        );
        connection
    }

    fn send(&mut self, bytes: &[u8]) {
        self.input.write_all(bytes).unwrap();
    }

    fn read(&mut self) -> Value {
        let mut header = String::new();
        while !header.ends_with("\r\n\r\n") {
            assert_ne!(
                self.output.read_line(&mut header).unwrap(),
                0,
                "the server has ended"
            );
        }
        let mut body = vec![0; header["Content-Length:".len()..].trim().parse().unwrap()];
        self.output.read_exact(&mut body).unwrap();
        serde_json::from_slice(&body).unwrap()
    }

    fn error(&mut self) -> (Value, i64) {
        let response = self.read();
        (
            response["id"].clone(),
            response["error"]["code"].as_i64().unwrap(),
        )
    }
}

#[test]
fn a_malformed_frame_is_answered_and_the_next_one_is_read() {
    let mut connection = Connection::new(&[]);
    for (bytes, id, code) in [
        (frame("{ not json"), Value::Null, -32700),
        (frame("[1, 2]"), Value::Null, -32700),
        (frame("[".repeat(5000)), Value::Null, -32700),
        (frame(r#"{"id": 7}"#), json!(7), -32600),
        (
            b"Content-Length: 2\r\n\r\n\xff\xfe".to_vec(),
            Value::Null,
            -32700,
        ),
        (
            b"Content-Length: many\r\n\r\n{}".to_vec(),
            Value::Null,
            -32700,
        ),
        (
            b"Content-Length: 99999999999999\r\n\r\n{}".to_vec(),
            Value::Null,
            -32700,
        ),
        (
            b"Content-Length: 3\r\n\r\n{\"too\": \"long\"}".to_vec(),
            Value::Null,
            -32700,
        ),
        (b"hello\r\n\r\n".to_vec(), Value::Null, -32700),
    ] {
        connection.send(&bytes);
        assert_eq!(
            connection.error(),
            (id, code),
            "{}",
            String::from_utf8_lossy(&bytes)
        );
        connection.send(&request(1, "textDocument/hover"));
        assert_eq!(
            connection.read(),
            json!({ "jsonrpc": "2.0", "id": 1, "result": null })
        );
    }
}

#[test]
fn half_an_emoji_does_not_lose_the_edit() {
    let body = r#"{"method":"textDocument/didOpen","params":{"textDocument":
        {"uri":"untitled:1","languageId":"wave","version":0,"text":"const t: \"\ud83d\ud83d\ude00\\\\ud83d\", cap = 1"}}}"#;
    let published = Connection::new(&[frame(body)]).read();
    let diagnostics = published["params"]["diagnostics"].as_array().unwrap();
    let error = diagnostics
        .iter()
        .find(|it| it["code"] == "misused-equals")
        .unwrap();
    assert_eq!(error["range"]["start"]["character"], 27);
}

#[test]
fn unknown_and_cancelled_requests_are_answered() {
    let mut connection = Connection::new(&[
        request(1, "textDocument/unheardOf"),
        request(2, "textDocument/hover"),
        request(3, "textDocument/hover"),
        notification("$/cancelRequest", json!({ "id": 2 })),
        notification("$/cancelRequest", json!({ "id": "never sent" })),
        frame(json!({ "id": 99, "result": null })),
    ]);
    assert_eq!(connection.error(), (json!(1), -32601));
    assert_eq!(connection.error(), (json!(2), -32800));
    assert_eq!(
        connection.read(),
        json!({ "jsonrpc": "2.0", "id": 3, "result": null })
    );
}

#[test]
fn a_request_that_an_edit_has_overtaken_is_answered_for_its_own_text() {
    let mut burst = vec![open("")];
    for version in 1..=100 {
        let document = json!({ "uri": "untitled:1", "version": version });
        let changes = json!([{ "text": format!("table t{version} {{}}") }]);
        burst.push(notification(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": changes }),
        ));
        burst.push(request(version, "textDocument/documentSymbol"));
    }
    let mut connection = Connection::new(&burst);
    // No diagnostics come in between: those of the older texts would be thrown away.
    for version in 1..100 {
        assert_eq!(
            connection.read()["result"][0]["name"],
            format!("t{version}")
        );
    }
    assert_eq!(connection.read()["params"]["version"], 100);
    assert_eq!(connection.read()["result"][0]["name"], "t100");
}

#[test]
fn hints_that_take_long_give_way_to_an_edit() {
    let phases = (0..2000)
        .map(|index| format!("phase p{index} for 1h {{ table: t, rate: 100/s -> 200/s }}\n"));
    let range =
        json!({ "start": { "line": 0, "character": 0 }, "end": { "line": 9999, "character": 0 } });
    let params = json!({ "textDocument": { "uri": "untitled:1" }, "range": range });
    let mut connection = Connection::new(&[
        open(&(String::from_iter(phases) + "table t { entry a }")),
        frame(json!({ "id": 1, "method": "textDocument/inlayHint", "params": params })),
    ]);
    assert_eq!(connection.read()["params"]["version"], 0);
    let document = json!({ "uri": "untitled:1", "version": 1 });
    let edit = json!({ "textDocument": document, "contentChanges": [{ "text": "" }] });
    connection.send(&notification("textDocument/didChange", edit));
    let hints = connection.read()["result"].as_array().unwrap().len();
    assert!(hints < 300, "all {hints} were worked out");
    assert_eq!(connection.read()["params"]["version"], 1);
}

#[test]
fn it_ends_on_exit_although_its_input_stays_open() {
    let mut connection = Connection::new(&[
        request(1, "shutdown"),
        open("cap = 1"),
        request(2, "textDocument/hover"),
    ]);
    assert_eq!(connection.read()["id"], 1);
    assert_eq!(connection.error(), (json!(2), -32600));
    connection.send(&notification("exit", Value::Null));
    connection.server.join().unwrap().unwrap();

    let connection = Connection::new(&[notification("exit", Value::Null)]);
    assert!(matches!(
        connection.server.join().unwrap(),
        Err(Error::NoShutdown)
    ));
}

#[test]
fn it_ends_with_its_input_even_within_a_frame() {
    for last in [&b""[..], b"Content-Le", b"Content-Length: 50\r\n\r\n{"] {
        let mut connection = Connection::new(&[]);
        connection.send(last);
        drop(connection.input);
        connection.server.join().unwrap().unwrap();
    }
}

#[test]
fn requests_before_initialize_are_refused() {
    let mut output = Vec::new();
    serve(
        io::Cursor::new([open("cap = 1"), request(1, "textDocument/hover")].concat()),
        &mut output,
    )
    .unwrap();
    assert!(
        String::from_utf8(output)
            .unwrap()
            .contains("\"code\":-32002")
    );
}

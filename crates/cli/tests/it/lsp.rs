//! The process around the language server, which has tests of its own.

use std::io::Write;

use crate::sandbox::Sandbox;

const INITIALIZE: &str = r#"{"id":1,"method":"initialize","params":{"capabilities":{}}}"#;
const SHUTDOWN: &str = r#"{"id":2,"method":"shutdown"}"#;
const EXIT: &str = r#"{"method":"exit"}"#;

fn frames(bodies: &[&str]) -> String {
    let frame = |body: &&str| format!("Content-Length: {}\r\n\r\n{body}", body.len());
    bodies.iter().map(frame).collect()
}

#[test]
fn it_ends_at_the_end_of_its_input() {
    let ran = Sandbox::new().piped("lsp --stdio", frames(&[INITIALIZE]));
    assert_eq!((ran.status, ran.stderr.as_str()), (0, ""));
    assert!(ran.stdout.starts_with("Content-Length: ") && ran.stdout.contains("hoverProvider"));
}

#[test]
fn it_ends_on_exit_while_its_input_is_open() {
    for (bodies, status) in [
        (&[INITIALIZE, SHUTDOWN, EXIT][..], 0),
        (&[INITIALIZE, EXIT], 1),
    ] {
        let sandbox = Sandbox::new();
        let mut server = sandbox.command("lsp").spawn().unwrap();
        let mut input = server.stdin.take().unwrap();
        input.write_all(frames(bodies).as_bytes()).unwrap();
        assert_eq!(server.wait().unwrap().code(), Some(status));
    }
}

#[test]
fn it_takes_the_arguments_that_the_protocol_has_editors_pass() {
    for arguments in ["--clientProcessId=123", "--stdio --clientProcessId 123"] {
        let ran = Sandbox::new().piped(&format!("lsp {arguments}"), frames(&[INITIALIZE]));
        assert!(
            ran.status == 0 && ran.stdout.contains("hoverProvider"),
            "{arguments}"
        );
    }
    for arguments in ["--pipe=name", "--socket --port=1", "--node-ipc"] {
        let ran = Sandbox::new().wave(&format!("lsp {arguments}"));
        assert!(
            ran.status == 2 && ran.stderr.contains("transport to stdio"),
            "{arguments}"
        );
    }
}

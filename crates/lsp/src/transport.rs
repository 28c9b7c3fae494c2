//! Reads frames, and goes on after a broken one. The reader of `lsp-server` would stop, and trusts any length.

use std::io::{self, BufRead, Read};

use lsp_server::{ErrorCode, Message, RequestId, Response};
use serde::Deserialize;
use serde_json::Value;

use crate::event::Event;

const LENGTH_HEADER: &str = "content-length:";
const MAX_HEADER_BYTES: u64 = 1 << 20;
const MAX_BODY_BYTES: u64 = 256 << 20;

/// The next frame, or what was wrong with it.
pub(crate) fn read(input: &mut impl BufRead) -> Event {
    match read_body(input) {
        Ok(Ok(body)) => decode(&body),
        Ok(Err(cause)) => Event::Unreadable(cause),
        Err(_) => Event::EndOfInput,
    }
}

fn read_body(input: &mut impl BufRead) -> io::Result<Result<Vec<u8>, String>> {
    let length = match read_headers(input)? {
        Some(length @ ..=MAX_BODY_BYTES) => length,
        Some(length) => return Ok(Err(format!("a message of {length} bytes is too long"))),
        None => return Ok(Err("a message has no valid Content-Length".to_owned())),
    };
    let mut body = Vec::new();
    if input.take(length).read_to_end(&mut body)? as u64 != length {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    Ok(Ok(body))
}

fn read_headers(input: &mut impl BufRead) -> io::Result<Option<u64>> {
    let (mut length, mut started) = (None, false);
    loop {
        let mut line = Vec::new();
        if input.take(MAX_HEADER_BYTES).read_until(b'\n', &mut line)? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        let line = String::from_utf8_lossy(line.trim_ascii()).to_ascii_lowercase();
        if line.is_empty() && started {
            return Ok(length);
        }
        started |= !line.is_empty();
        // The unread body of a broken frame may stand before the header, on the same line.
        if let Some((_, value)) = line.rsplit_once(LENGTH_HEADER) {
            length = value.trim().parse().ok();
        }
    }
}

fn decode(body: &[u8]) -> Event {
    let text = String::from_utf8_lossy(body);
    let parsed = serde_json::from_str::<Value>(&text)
        .or_else(|_| serde_json::from_str(&without_lone_surrogates(&text)));
    let value = match parsed {
        Ok(value) => value,
        Err(error) => return Event::Unreadable(format!("a message is not JSON: {error}")),
    };
    let id = value
        .get("id")
        .and_then(|id| RequestId::deserialize(id).ok());
    let cause = "a message is not a request, a response or a notification".to_owned();
    match (serde_json::from_value::<Message>(value), id) {
        (Ok(message), _) => Event::Message(message),
        (Err(_), Some(id)) => Event::Malformed(Response::new_err(
            id,
            ErrorCode::InvalidRequest as i32,
            cause,
        )),
        (Err(_), None) => Event::Unreadable(cause),
    }
}

/// JavaScript can send half of an emoji. Losing the edit that holds it would leave the document stale for good,
/// so the half becomes U+FFFD, which is as long in UTF-16.
fn without_lone_surrogates(mut json: &str) -> String {
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let mut repaired = String::with_capacity(json.len());
    while let Some(backslash) = json.find('\\') {
        repaired.push_str(&json[..backslash]);
        json = &json[backslash..];
        let (length, is_lone) = match (unit(json), json.get(6..).and_then(unit)) {
            (Some(0xd800..0xdc00), Some(0xdc00..0xe000)) => (12, false),
            (Some(0xd800..0xe000), _) => (6, true),
            _ => (json.ceil_char_boundary(2), false),
        };
        repaired.push_str(if is_lone { "\\ufffd" } else { &json[..length] });
        json = &json[length..];
    }
    repaired + json
}

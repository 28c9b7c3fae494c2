//! What the server offers.

use serde_json::{Value, json};

use crate::client::Client;
use crate::positions::Encoding;

pub(super) fn offered(client: Client) -> Value {
    const INCREMENTAL: u8 = 2;
    json!({
        "positionEncoding": match client.encoding {
            Encoding::Utf8 => "utf-8",
            Encoding::Utf16 => "utf-16",
        },
        "textDocumentSync": { "openClose": true, "change": INCREMENTAL, "save": true },
        "codeActionProvider": { "codeActionKinds": ["quickfix"] },
        "documentFormattingProvider": true,
        "hoverProvider": true,
        "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
    })
}

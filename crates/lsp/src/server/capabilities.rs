//! What the server offers.

use serde_json::{Value, json};
use wavesmith_ide::{COMPLETION_TRIGGERS, SIGNATURE_TRIGGERS};

use crate::client::{Client, Fixes};
use crate::positions::Encoding;
use crate::protocol::diagnostics::APPLY_FIX;
use crate::protocol::semantic_tokens::{MODIFIERS, TYPES};

pub(super) fn offered(client: Client) -> Value {
    const INCREMENTAL: u8 = 2;
    let mut offered = json!({
        "positionEncoding": match client.encoding {
            Encoding::Utf8 => "utf-8",
            Encoding::Utf16 => "utf-16",
        },
        "textDocumentSync": { "openClose": true, "change": INCREMENTAL, "save": true },
        "documentFormattingProvider": true,
        "hoverProvider": true,
        "completionProvider": { "triggerCharacters": COMPLETION_TRIGGERS },
        "signatureHelpProvider": { "triggerCharacters": SIGNATURE_TRIGGERS },
        "definitionProvider": true,
        "referencesProvider": true,
        "documentHighlightProvider": true,
        "renameProvider": true,
        "documentSymbolProvider": true,
        "workspaceSymbolProvider": true,
        "foldingRangeProvider": true,
        "inlayHintProvider": true,
        "semanticTokensProvider": {
            "legend": { "tokenTypes": TYPES, "tokenModifiers": MODIFIERS },
            "full": true,
        },
        "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
    });
    if client.prepares_renames {
        offered["renameProvider"] = json!({ "prepareProvider": true });
    }
    match client.fixes {
        Fixes::Actions => {
            offered["codeActionProvider"] = json!({ "codeActionKinds": ["quickfix"] })
        }
        Fixes::Commands => {
            offered["codeActionProvider"] = json!(true);
            offered["executeCommandProvider"] = json!({ "commands": [APPLY_FIX] });
        }
        Fixes::Unsupported => {}
    }
    offered
}

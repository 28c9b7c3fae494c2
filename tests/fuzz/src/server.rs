use serde_json::json;
use wavesmith_lsp::Session;

const REQUESTS: [&str; 12] = [
    "hover",
    "completion",
    "definition",
    "references",
    "documentHighlight",
    "rename",
    "codeAction",
    "inlayHint",
    "documentSymbol",
    "foldingRange",
    "semanticTokens/full",
    "formatting",
];

/// Opens any text, and makes each request. The last two bytes are the cursor's line and column.
pub fn serve(bytes: &[u8]) {
    let Some((text, &[line, column])) = bytes.split_last_chunk() else {
        return;
    };
    let text = String::from_utf8_lossy(text);
    let mut session = Session::new();
    let options = json!({ "capabilities": {}, "initializationOptions": { "svgHovers": true } });
    session.request("initialize", options).expect("it starts");
    let document = json!({ "uri": "untitled:1", "languageId": "wave", "version": 1, "text": text });
    session.notify("textDocument/didOpen", json!({ "textDocument": document }));
    session.settle();

    let position =
        json!({ "line": usize::from(line) % (text.lines().count() + 1), "character": column % 48 });
    let params = json!({
        "textDocument": { "uri": "untitled:1" },
        "position": position,
        "range": { "start": { "line": 0, "character": 0 }, "end": position },
        "context": { "includeDeclaration": true, "diagnostics": [], "triggerKind": 1 },
        "options": { "tabSize": 2, "insertSpaces": true },
        "newName": "renamed",
    });
    for request in REQUESTS {
        // A refusal is an answer.
        _ = session.request(&format!("textDocument/{request}"), params.clone());
    }
}

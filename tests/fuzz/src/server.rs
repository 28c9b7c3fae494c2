use serde_json::json;
use wavesmith_lsp::Session;

const REQUESTS: [&str; 13] = [
    "prepareRename",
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

const EDITS: [&str; 7] = ["", "", "1", " ", "\r\n", "{", "é😀"];

/// Opens any text, edits it at the cursor, and makes each request. The last three bytes are the
/// cursor's line and column, and the choice of edit and client.
pub fn serve(bytes: &[u8]) {
    let Some((text, &[line, column, choice])) = bytes.split_last_chunk() else {
        return;
    };
    let text = String::from_utf8_lossy(text);
    let mut session = Session::new();
    let encoding = ["utf-8", "utf-16", "utf-32"][usize::from(choice) % 3];
    let options = json!({
        "capabilities": {
            "general": { "positionEncodings": [encoding] },
            "textDocument": { "documentSymbol": { "hierarchicalDocumentSymbolSupport": choice & 1 == 0 } },
        },
        "initializationOptions": { "svgHovers": choice & 2 == 0 },
    });
    session.request("initialize", options).expect("it starts");
    let document = json!({ "uri": "untitled:1", "languageId": "wave", "version": 1, "text": text });
    session.notify("textDocument/didOpen", json!({ "textDocument": document }));

    let position =
        json!({ "line": usize::from(line) % (text.lines().count() + 1), "character": column % 48 });
    let change = json!({
        "range": { "start": position, "end": { "line": position["line"], "character": column % 48 + choice % 5 } },
        "text": EDITS[usize::from(choice) % EDITS.len()],
    });
    let document = json!({ "uri": "untitled:1", "version": 2 });
    session.notify(
        "textDocument/didChange",
        json!({ "textDocument": document, "contentChanges": [change] }),
    );
    session.settle();

    let params = json!({
        "textDocument": { "uri": "untitled:1" },
        "position": position,
        "range": { "start": { "line": 0, "character": 0 }, "end": position },
        "context": { "includeDeclaration": true, "diagnostics": [], "triggerKind": 1 },
        "options": { "tabSize": 2, "insertSpaces": true },
        "newName": "renamed",
        "query": "e",
    });
    for request in REQUESTS {
        // A refusal is an answer.
        _ = session.request(&format!("textDocument/{request}"), params.clone());
    }
    _ = session.request("workspace/symbol", params);
}
